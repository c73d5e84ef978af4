//! The words and numbers that jobs on areas take, and their refusals.

use crate::errors::refused;
use crate::topology::{checked_grid, checked_tolerance};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use toleft::Fill;
use toleft::overlay::Features;
use toleft::region::{Operation, RegionError};
use toleft::topology::{Grid, Tolerance};

pub const OPERATIONS: [(&str, Operation); 4] = [
    ("union", Operation::Union),
    ("intersection", Operation::Intersection),
    ("difference", Operation::Difference),
    ("xor", Operation::Xor),
];

/// The meaning of `word` among the `choices` of an argument.
pub fn chosen<T: Copy>(argument: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(name, _)| *name == word);
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        PyValueError::new_err(format!("{argument} is one of {}, not {word:?}", names.join(", ")))
    })
}

pub fn fill_rule(word: &str) -> PyResult<Fill> {
    let rules = [
        ("even-odd", Fill::EvenOdd),
        ("nonzero", Fill::NonZero),
        ("positive", Fill::Positive),
        ("negative", Fill::Negative),
    ];
    chosen("fill", word, &rules)
}

/// The form that a result is rounded to.
#[derive(Clone, Copy)]
pub struct Precision {
    pub grid: Option<Grid>,
    pub flatten: Option<Tolerance>,
}

impl Precision {
    pub fn new(grid: Option<&str>, flatten: Option<f64>) -> PyResult<Self> {
        let flatten = flatten.map(|distance| checked_tolerance("flatten", distance)).transpose()?;
        Ok(Self { grid: grid.map(checked_grid).transpose()?, flatten })
    }

    pub fn applied_to(self, features: Features<'_>) -> Features<'_> {
        let features = self.grid.into_iter().fold(features, Features::grid);
        self.flatten.into_iter().fold(features, Features::flatten)
    }
}

/// Adds the argument that would help, if there is one.
pub fn region_error(error: RegionError) -> PyErr {
    match error {
        RegionError::Cancelled => PyKeyboardInterrupt::new_err(()),
        RegionError::Curved => {
            refused("the result has arcs, and only segments go on a grid: give flatten")
        }
        _ => refused(error),
    }
}
