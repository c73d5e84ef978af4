//! The words and numbers that jobs on areas take, and their refusals.

use crate::errors::refused;
use crate::options::{checked_grid, chosen, optional_tolerance};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use toleft::overlay::Features;
use toleft::region::{Operation, RegionError};
use toleft::topology::{Grid, Tolerance};
use toleft::{CurveId, Error, Fill};

pub const OPERATIONS: [(&str, Operation); 4] = [
    ("union", Operation::Union),
    ("intersection", Operation::Intersection),
    ("difference", Operation::Difference),
    ("xor", Operation::Xor),
];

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
        let flatten = optional_tolerance("flatten", flatten)?;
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

/// As [`region_error`], but `blame` words the fault of a feature, since only the caller knows its row.
pub fn feature_error(error: RegionError, blame: impl FnOnce(CurveId, Error) -> PyErr) -> PyErr {
    match error {
        RegionError::NotFinite(feature) => blame(feature, Error::NotFinite),
        RegionError::Unbounded(feature) => blame(feature, Error::Endless),
        _ => region_error(error),
    }
}
