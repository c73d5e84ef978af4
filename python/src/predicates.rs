//! The predicates, row by row.

use crate::arrays::{Column, Floats, row};
use crate::errors::refused_row;
use crate::work::each_row;
use numpy::IntoPyArray;
use numpy::ndarray::ArrayView2;
use pyo3::prelude::*;
use toleft::{Error, Sign, incircle, insphere, orient2d, orient3d};

#[pyclass(frozen, rename_all = "UPPERCASE")]
pub enum Predicate {
    Orient2d,
    Incircle,
    Orient3d,
    Insphere,
}

/// The predicate's sign for each row. Each of `points` has one point in each row.
#[pyfunction]
pub fn signs<'py>(
    py: Python<'py>,
    predicate: &Predicate,
    points: Vec<Floats<'py>>,
) -> PyResult<Column<'py, i8>> {
    let points: Vec<_> = points.iter().map(|array| array.as_array()).collect();
    let signs = match predicate {
        Predicate::Orient2d => each(py, &points, |[a, b, c]: [[f64; 2]; 3]| orient2d(a, b, c)),
        Predicate::Incircle => {
            each(py, &points, |[a, b, c, d]: [[f64; 2]; 4]| incircle(a, b, c, d))
        }
        Predicate::Orient3d => {
            each(py, &points, |[a, b, c, d]: [[f64; 3]; 4]| orient3d(a, b, c, d))
        }
        Predicate::Insphere => {
            each(py, &points, |[a, b, c, d, e]: [[f64; 3]; 5]| insphere(a, b, c, d, e))
        }
    };
    Ok(signs?.into_pyarray(py))
}

fn each<const POINTS: usize, const WIDTH: usize>(
    py: Python<'_>,
    points: &[ArrayView2<'_, f64>],
    predicate: impl Fn([[f64; WIDTH]; POINTS]) -> Option<Sign> + Sync,
) -> PyResult<Vec<i8>> {
    each_row(py, points[0].nrows(), |place| {
        let sign = predicate(std::array::from_fn(|point| row(&points[point], place)));
        sign.map(|sign| sign as i8).ok_or_else(|| refused_row(place, Error::NotFinite))
    })
}
