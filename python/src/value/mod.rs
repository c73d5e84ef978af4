//! One handle for every shape, angle and map. Each of the package's classes wraps one.
//!
//! [`Value`] has one method for each operation, and the files here group those methods. The
//! package's classes decide which value gets which call, so a value of the wrong kind arrives only
//! as a user's argument, and gives a `TypeError`.

mod along;
mod answers;
mod constructors;
mod form;
mod identity;
mod intersection;
mod path;
mod polygon;
mod properties;
mod queries;

pub use form::Form;

use crate::errors::refused;
use form::Variant;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

#[pyclass(frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Value(pub Form);

impl Value {
    fn new(value: impl Into<Form>) -> Self {
        Self(value.into())
    }

    /// The result of one of the kernel's constructors, or its refusal as a `GeometryError`.
    fn checked(value: Result<impl Into<Form>, toleft::Error>) -> PyResult<Self> {
        value.map(Self::new).map_err(refused)
    }

    pub fn downcast<T: Variant>(&self) -> PyResult<&T> {
        let error = || PyTypeError::new_err(format!("expected {}, not {}", T::KIND, self.kind()));
        T::within(&self.0).ok_or_else(error)
    }
}

#[pymethods]
impl Value {
    /// The name of the kernel's type, for messages.
    pub fn kind(&self) -> &'static str {
        self.0.kind()
    }
}

/// The error for operands that an operation does not take.
fn undefined<'a>(operation: &str, operands: impl IntoIterator<Item = &'a Form>) -> PyErr {
    let kinds: Vec<_> = operands.into_iter().map(Form::kind).collect();
    PyTypeError::new_err(format!("{operation} is not defined for {}", kinds.join(" and ")))
}
