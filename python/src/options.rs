//! The words and numbers that many jobs take, checked.

use crate::errors::refused;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use toleft::Aabb;
use toleft::topology::{Grid, Tolerance};

/// The meaning of `word` among the `choices` of an argument.
pub fn chosen<T: Copy>(argument: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(name, _)| *name == word);
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        PyValueError::new_err(format!("{argument} is one of {}, not {word:?}", names.join(", ")))
    })
}

pub fn checked_tolerance(name: &str, distance: f64) -> PyResult<Tolerance> {
    Tolerance::new(distance).map_err(|_| refused(format!("{name} must be finite and above zero")))
}

pub fn checked_grid(spacing: &str) -> PyResult<Grid> {
    spacing.parse().map_err(|_| refused("grid must be a finite number or fraction above zero"))
}

pub fn optional_tolerance(name: &str, distance: Option<f64>) -> PyResult<Option<Tolerance>> {
    distance.map(|distance| checked_tolerance(name, distance)).transpose()
}

pub fn checked_window(window: Option<[f64; 4]>) -> PyResult<Option<Aabb>> {
    let window = window.map(|[left, bottom, right, top]| Aabb::new([left, bottom], [right, top]));
    window.transpose().map_err(|cause| refused(format!("window: {cause}")))
}
