//! The kernel's refusals, as Python exceptions.

use pyo3::PyErr;
use std::fmt::Display;

pyo3::import_exception!(toleft._errors, GeometryError);

pub fn refused(cause: impl Display) -> PyErr {
    GeometryError::new_err((format!("{cause:#}"),))
}

pub fn refused_row(row: usize, cause: impl Display) -> PyErr {
    GeometryError::new_err((format!("{cause:#}"), row))
}

/// `operand` is 0 for the argument `a`, and 1 for `b`.
pub fn refused_in(operand: usize, row: usize, cause: impl Display) -> PyErr {
    GeometryError::new_err((format!("{cause:#}"), row, ["a", "b"][operand]))
}
