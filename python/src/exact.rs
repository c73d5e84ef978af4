//! Points and stretches that floats cannot hold.

use crate::value::{Form, Value};
use num_rational::BigRational;
use pyo3::prelude::*;

/// A constructed point, held exactly. Points compare exactly: by x, then y.
#[pyclass(frozen, eq, ord, module = "toleft")]
#[derive(PartialEq, PartialOrd)]
pub struct ExactPoint(pub toleft::ExactPoint);

#[pymethods]
impl ExactPoint {
    /// Each coordinate rounded to the nearest float.
    #[getter]
    fn point(&self) -> (f64, f64) {
        (self.0.point().x, self.0.point().y)
    }

    /// The exact coordinates as fractions, or None if one is irrational.
    fn to_rational(&self) -> Option<(BigRational, BigRational)> {
        self.0.to_rational().map(|[x, y]| (x.into(), y.into()))
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.point().into_pyobject(py)?.hash()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }
}

#[pyclass(frozen, eq)]
#[derive(PartialEq)]
pub struct Stretch(pub toleft::Stretch);

#[pymethods]
impl Stretch {
    fn ends(&self) -> [Option<ExactPoint>; 2] {
        [self.0.start(), self.0.end()].map(|end| end.cloned().map(ExactPoint))
    }

    fn is_curved(&self) -> bool {
        self.0.is_curved()
    }

    fn to_curve(&self) -> Value {
        Value(Form::Curve(self.0.to_curve()))
    }

    fn flatten(&self, steps_per_turn: u32) -> Option<Vec<[f64; 2]>> {
        Some(self.0.flatten(steps_per_turn)?.into_iter().map(Into::into).collect())
    }
}
