//! Healing, and its curves and changes as arrays.

use super::geometries::Geometries;
use super::operand::Operand;
use crate::arrays::{Column, ListArrays, Lists, Table, table};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use toleft::topology::Change;

#[derive(IntoPyObject)]
pub struct Healed<'py> {
    geometries: Geometries,
    sources: ListArrays<'py>,
    main_sources: Column<'py, i64>,
    closed: Column<'py, bool>,
    /// The changes, and then the gaps that were left: each one's kind; its x, y and size; its rows.
    changes: (Vec<&'static str>, Table<'py, f64>, ListArrays<'py>),
}

#[pyfunction]
pub fn heal<'py>(
    py: Python<'py>,
    operand: &Operand,
    tolerance: f64,
    threads: usize,
) -> PyResult<Healed<'py>> {
    let healed = operand.heal(py, tolerance, threads)?;
    let (curves, changes) = (healed.curves(), healed.changes().iter().chain(healed.unjoined()));
    let (mut sources, mut concerned) = (Lists::with_room(curves.len()), Lists::with_room(0));
    curves.iter().for_each(|it| sources.push(it.sources().iter().copied()));
    changes.clone().for_each(|it| concerned.push(it.sources().iter().copied()));
    let numbers = |it: &Change| [it.point().x, it.point().y, it.size()];
    let main_sources: Vec<_> = curves.iter().map(|it| it.main_source() as i64).collect();
    Ok(Healed {
        geometries: Geometries(curves.iter().map(|it| it.curve().clone().into()).collect()),
        sources: sources.into_arrays(py),
        main_sources: main_sources.into_pyarray(py),
        closed: curves.iter().map(|it| it.is_closed()).collect::<Vec<_>>().into_pyarray(py),
        changes: (
            changes.clone().map(|it| it.kind().name()).collect(),
            table(py, changes.map(numbers).collect()),
            concerned.into_arrays(py),
        ),
    })
}
