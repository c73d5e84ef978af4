//! Noding, and its network as arrays.

use crate::arrays::{Column, ListArrays, Lists, Table, table};
use crate::errors::{refused, refused_row};
use crate::layer::{Layer, with_curves};
use crate::options::{checked_grid, optional_tolerance};
use crate::work::interruptibly;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::sync::Arc;
use toleft::Cancel;
use toleft::topology::{Grid, Noding, NodingError};

#[derive(IntoPyObject)]
pub struct Network<'py> {
    points: Table<'py, f64>,
    offsets: Column<'py, i64>,
    sources: ListArrays<'py>,
    reversed: ListArrays<'py>,
    ends: Table<'py, i64>,
    nodes: Table<'py, f64>,
    degrees: Column<'py, i64>,
    collapsed_curves: Column<'py, i64>,
    collapsed_points: Table<'py, f64>,
    drift: f64,
    grid: Option<f64>,
}

/// One text for all the ways in which each of these levels may be written.
#[pyfunction]
pub fn level_names(texts: Vec<String>) -> Vec<String> {
    texts.iter().map(|text| toleft_cli::level(text)).collect()
}

/// `levels` has a number for each curve, or is empty if there is only one.
#[pyfunction]
pub fn node<'py>(
    py: Python<'py>,
    layer: &Layer,
    levels: Vec<usize>,
    grid: Option<&str>,
    flatten: Option<f64>,
    threads: usize,
) -> PyResult<Network<'py>> {
    let grid = grid.map(checked_grid).transpose()?;
    let flatten = optional_tolerance("flatten", flatten)?;
    let layer = Arc::clone(&layer.0);
    let run = move |cancel: &Cancel| {
        with_curves!(&*layer, |curves| {
            let noding = Noding::of(curves).levels(&levels).threads(threads).cancel_with(cancel);
            flatten
                .into_iter()
                .fold(grid.into_iter().fold(noding, Noding::grid), Noding::flatten)
                .run()
        })
    };
    let network = interruptibly(py, move |cancel| run(cancel).map_err(noding_error))?;
    let (edges, nodes, collapsed) = (network.edges(), network.nodes(), network.collapsed());
    let (mut points, mut offsets, mut sources) =
        (Vec::new(), vec![0], Lists::with_room(edges.len()));
    let mut reversed = Lists::with_room(edges.len());
    for edge in edges {
        reversed.push(edge.reversed().iter().copied());
        points.extend(edge.points().iter().map(|&point| <[f64; 2]>::from(point)));
        offsets.push(points.len() as i64);
        sources.push(edge.sources().iter().copied());
    }
    let collapsed_curves: Vec<_> = collapsed.iter().map(|it| it.curve() as i64).collect();
    Ok(Network {
        points: table(py, points),
        offsets: offsets.into_pyarray(py),
        sources: sources.into_arrays(py),
        reversed: reversed.into_arrays(py),
        ends: table(py, edges.iter().map(|it| it.nodes().map(|node| node as i64)).collect()),
        nodes: table(py, nodes.iter().map(|it| <[f64; 2]>::from(it.point())).collect()),
        degrees: Vec::from_iter(nodes.iter().map(|it| it.degree() as i64)).into_pyarray(py),
        collapsed_curves: collapsed_curves.into_pyarray(py),
        collapsed_points: table(
            py,
            collapsed.iter().map(|it| <[f64; 2]>::from(it.point())).collect(),
        ),
        drift: network.drift(),
        grid: network.grid().map(Grid::spacing),
    })
}

fn noding_error(error: NodingError) -> PyErr {
    match (error, error.curve()) {
        (NodingError::Curved(row), _) => refused_row(row, "it has an arc; give flatten"),
        (_, Some(row)) => refused_row(row, error),
        _ => refused(error),
    }
}
