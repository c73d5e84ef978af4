//! Answers of any form, which can be made without the GIL.

use super::parts::Flat;
use crate::exact::{ExactPoint, Stretch};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use toleft::{Penetration, Position};

/// A list reaches Python as a tuple, whose fields the package names.
pub enum Answer {
    Nothing,
    Truth(bool),
    Whole(i64),
    Number(f64),
    Word(&'static str),
    Exact(toleft::ExactPoint),
    Shared(toleft::Stretch),
    List(Vec<Self>),
}

impl<'py> IntoPyObject<'py> for Answer {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Nothing => py.None().into_bound_py_any(py),
            Self::Truth(it) => it.into_bound_py_any(py),
            Self::Whole(it) => it.into_bound_py_any(py),
            Self::Number(it) => it.into_bound_py_any(py),
            Self::Word(it) => it.into_bound_py_any(py),
            Self::Exact(it) => ExactPoint(it).into_bound_py_any(py),
            Self::Shared(it) => Stretch(it).into_bound_py_any(py),
            Self::List(items) => PyTuple::new(py, items).map(Bound::into_any),
        }
    }
}

pub fn vector(point: impl Flat) -> Answer {
    Answer::List(point.flat().into_iter().map(Answer::Number).collect())
}

pub fn penetration<P: Position<Vector: Flat>>(it: Penetration<P>) -> Answer {
    Answer::List(vec![Answer::Number(it.depth()), vector(it.normal()), vector(it.translation())])
}
