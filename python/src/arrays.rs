//! Rows from and to NumPy.

use crate::errors::refused_row;
use numpy::ndarray::{Array2, ArrayView2};
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

pub type Floats<'py> = PyReadonlyArray2<'py, f64>;
pub type Column<'py, T> = Bound<'py, PyArray1<T>>;
pub type Table<'py, T> = Bound<'py, PyArray2<T>>;

/// A row of an array that has `WIDTH` columns, whatever its strides.
#[inline]
pub fn row<const WIDTH: usize>(array: &ArrayView2<'_, f64>, place: usize) -> [f64; WIDTH] {
    std::array::from_fn(|column| array[[place, column]])
}

#[inline]
pub fn finite_row<const WIDTH: usize>(
    array: &ArrayView2<'_, f64>,
    place: usize,
) -> PyResult<[f64; WIDTH]> {
    let numbers = row(array, place);
    let is_finite = numbers.iter().all(|number| number.is_finite());
    if is_finite { Ok(numbers) } else { Err(refused_row(place, toleft::Error::NotFinite)) }
}

/// Takes the rows over, with no copy.
pub fn table<T: Element, const WIDTH: usize>(
    py: Python<'_>,
    rows: Vec<[T; WIDTH]>,
) -> Table<'_, T> {
    let array = Array2::from_shape_vec((rows.len(), WIDTH), rows.into_flattened());
    array.expect("every row is as wide").into_pyarray(py)
}

/// A list of numbers for each row, as `toleft.Lists` holds them.
pub struct Lists {
    offsets: Vec<i64>,
    values: Vec<i64>,
}

impl Lists {
    pub fn with_room(rows: usize) -> Self {
        let mut offsets = Vec::with_capacity(rows + 1);
        offsets.push(0);
        Self { offsets, values: Vec::with_capacity(2 * rows) }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = usize>) {
        self.values.extend(list.into_iter().map(|value| value as i64));
        self.offsets.push(self.values.len() as i64);
    }

    pub fn into_arrays(self, py: Python<'_>) -> ListArrays<'_> {
        (self.offsets.into_pyarray(py), self.values.into_pyarray(py))
    }
}

pub type ListArrays<'py> = (Column<'py, i64>, Column<'py, i64>);
