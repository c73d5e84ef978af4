//! DE-9IM matrices: of the pairs that a join finds, and of pairs that are given.

use super::elementwise::pairs_of;
use super::geometries::visit_members;
use super::jobs::Job;
use super::operand::Operand;
use crate::arrays::{Column, Table, table};
use crate::errors::{refused, refused_in};
use crate::work::interruptibly;
use numpy::{IntoPyArray, PyReadonlyArray2};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use std::sync::Arc;
use toleft::internal::map_on_threads;
use toleft::relate::{Matrix, Predicate, Prepared};
use toleft::topology::Geometry;
use toleft::{Cancel, Error};

/// The features of a side are prepared if each is in at least this many pairs.
const PAIRS_WORTH_PREPARING: usize = 16;

fn predicate(text: &str) -> PyResult<Predicate> {
    text.parse().map_err(|cause| PyValueError::new_err(format!("predicate {text:?}: {cause}")))
}

/// Few matrices differ, so each is a code: its index among the distinct ones.
#[derive(IntoPyObject)]
pub struct Matrices<'py> {
    codes: Column<'py, u16>,
    distinct: Vec<String>,
}

impl<'py> Matrices<'py> {
    fn new(py: Python<'py>, matrices: impl Iterator<Item = Matrix>) -> Self {
        let mut distinct = Vec::new();
        let code = |matrix| {
            distinct.iter().position(|&known| known == matrix).unwrap_or_else(|| {
                distinct.push(matrix);
                distinct.len() - 1
            }) as u16
        };
        Self {
            codes: matrices.map(code).collect::<Vec<_>>().into_pyarray(py),
            distinct: distinct.iter().map(Matrix::to_string).collect(),
        }
    }
}

#[pymethods]
impl Job {
    /// The rows of each pair, their matrices, and for each operand the rows that are invalid.
    fn join<'py>(
        &self,
        py: Python<'py>,
        name: &str,
    ) -> PyResult<(Table<'py, i64>, Matrices<'py>, [Vec<usize>; 2])> {
        let predicate = predicate(name)?;
        if predicate.needs_disjoint() {
            let hint = "a join has only pairs that meet; how=\"left\" keeps what meets nothing";
            return Err(PyValueError::new_err(format!("predicate {name:?}: {hint}")));
        }
        let found = self.compute(py, move |a, b| a.join(b, predicate))?;
        let rows = found.pairs().iter().map(|pair| {
            [self.row_of(0, pair.first()) as i64, self.row_of(1, pair.second()) as i64]
        });
        let matrices = Matrices::new(py, found.pairs().iter().map(|it| it.matrix()));
        Ok((table(py, rows.collect()), matrices, self.rows_by_operand(found.invalid())))
    }
}

/// The matrix of each of `pairs`.
#[pyfunction]
pub fn relate_pairs<'py>(
    py: Python<'py>,
    operands: [PyRef<'_, Operand>; 2],
    pairs: PyReadonlyArray2<'_, i64>,
    threads: usize,
) -> PyResult<Matrices<'py>> {
    Ok(Matrices::new(py, matrices_of(py, operands, pairs_of(&pairs), threads)?.into_iter()))
}

/// Whether a predicate, which is a name or a pattern, holds for each of `pairs`.
#[pyfunction]
pub fn holds_for_pairs<'py>(
    py: Python<'py>,
    name: &str,
    operands: [PyRef<'_, Operand>; 2],
    pairs: PyReadonlyArray2<'_, i64>,
    threads: usize,
) -> PyResult<Column<'py, bool>> {
    let predicate = predicate(name)?;
    let matrices = matrices_of(py, operands, pairs_of(&pairs), threads)?;
    Ok(Vec::from_iter(matrices.into_iter().map(|it| predicate.holds(it))).into_pyarray(py))
}

fn matrices_of(
    py: Python<'_>,
    operands: [PyRef<'_, Operand>; 2],
    pairs: Vec<[usize; 2]>,
    threads: usize,
) -> PyResult<Vec<Matrix>> {
    let operands = operands.map(|operand| Arc::clone(&operand.0));
    interruptibly(py, move |cancel| {
        let sides = operands.each_ref().map(|operand| operand.geometries());
        require_bounded(sides)?;
        let fewer = usize::from(sides[1].len() < sides[0].len());
        let is_worth = sides[fewer].len() * PAIRS_WORTH_PREPARING <= pairs.len();
        let prepare = |row: usize| unless(cancel, || Prepared::new(sides[fewer][row].clone()));
        let count = if is_worth { sides[fewer].len() } else { 0 };
        let prepared: PyResult<Vec<_>> =
            map_on_threads(threads, count, prepare).into_iter().collect();
        let prepared = prepared?;
        let matrices = map_on_threads(threads, pairs.len(), |place| {
            let [a, b] = pairs[place];
            unless(cancel, || match (is_worth, fewer) {
                (false, _) => Matrix::of(&sides[0][a], &sides[1][b]),
                (true, 0) => prepared[a].relate(&sides[1][b]),
                (true, _) => prepared[b].relate(&sides[0][a]).map(Matrix::transposed),
            })
        });
        matrices.into_iter().collect()
    })
}

/// One matrix cannot be cancelled, so the switch is looked at before each.
fn unless<T>(cancel: &Cancel, work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    if cancel.is_cancelled() {
        Err(PyKeyboardInterrupt::new_err(()))
    } else {
        work().map_err(refused)
    }
}

/// A matrix would refuse a ray or a line too, but could not say whose it is.
fn require_bounded(sides: [&[Geometry]; 2]) -> PyResult<()> {
    let is_unbounded = |geometry: &Geometry| {
        let mut found = false;
        visit_members(geometry, &mut |member| {
            if let Geometry::Lines(lines) = member {
                let mut curves = lines.iter().filter_map(|line| line.curve());
                found |= curves.any(|curve| curve.length().is_infinite());
            }
        });
        found
    };
    for (operand, geometries) in sides.into_iter().enumerate() {
        if let Some(row) = geometries.iter().position(is_unbounded) {
            return Err(refused_in(operand, row, Error::Endless));
        }
    }
    Ok(())
}
