//! Checks, contacts and noding.

use crate::areas::{Operand, Region};
use crate::arrays::{Column, Floats, ListArrays, Lists, Table, row, table};
use crate::errors::{refused, refused_row};
use crate::layer::{Content, Layer, ROUND_REGION_FIRST, with_curves};
use crate::search::{checked_window, lists_in_layer};
use crate::work::{each_row, interrupted, interruptibly};
use numpy::IntoPyArray;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::sync::Arc;
use toleft::topology::{
    Check, Contact, Finding, Grid, Noding, NodingError, Proximity, Rule, Tolerance,
};
use toleft::{Cancel, Point};

pub fn checked_tolerance(name: &str, distance: f64) -> PyResult<Tolerance> {
    Tolerance::new(distance).map_err(|_| refused(format!("{name} must be finite and above zero")))
}

pub fn checked_grid(spacing: &str) -> PyResult<Grid> {
    spacing.parse().map_err(|_| refused("grid must be a finite number or fraction above zero"))
}

/// Each finding's rule, problem and reason; its x, y, z, gap and area; its features; and its region.
type Findings<'py> =
    (Vec<[&'static str; 3]>, Table<'py, f64>, ListArrays<'py>, Vec<Option<Region>>);

/// `row_of` gives the row of the argument that stands for a feature.
fn describe<'py>(
    py: Python<'py>,
    findings: &[Finding],
    row_of: impl Fn(usize) -> usize,
) -> Findings<'py> {
    let words = |it: &Finding| [it.rule().name(), it.problem().name(), it.problem().reason()];
    let numbers = |it: &Finding| {
        let (Point { x, y }, area) = (it.point(), it.region().map(toleft::Region::area));
        [Some(x), Some(y), it.z(), it.gap(), area].map(|number| number.unwrap_or(f64::NAN))
    };
    let mut features = Lists::with_room(findings.len());
    findings.iter().for_each(|it| features.push(it.features().iter().map(|&each| row_of(each))));
    let numbers = py.detach(|| findings.iter().map(numbers).collect());
    let regions = findings.iter().map(|it| it.region().cloned().map(Region)).collect();
    (findings.iter().map(words).collect(), table(py, numbers), features.into_arrays(py), regions)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CheckOptions {
    tolerance: Option<f64>,
    max_gap: Option<f64>,
    window: Option<[f64; 4]>,
    threads: usize,
}

#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    operand: &Operand,
    rules: Vec<String>,
    options: CheckOptions,
) -> PyResult<Findings<'py>> {
    let rule = |name: &String| {
        let known = || Rule::ALL.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(", ");
        let unknown = |_| format!("there is no rule {name:?}; the rules are: {}", known());
        name.parse::<Rule>().map_err(unknown).map_err(PyValueError::new_err)
    };
    let rules = rules.iter().map(rule).collect::<PyResult<Vec<_>>>()?;
    let tolerance = options.tolerance.map(|it| checked_tolerance("tolerance", it)).transpose()?;
    let (features, window) = (Arc::clone(&operand.0), checked_window(options.window)?);
    let findings = interruptibly(py, move |cancel| {
        let check = Check::features(features.geometries()).rules(&rules).cancel_with(cancel);
        let check = tolerance.into_iter().fold(check.threads(options.threads), Check::tolerance);
        let found = options.max_gap.into_iter().fold(check, Check::max_gap).run();
        let mut found = found.map_err(interrupted)?;
        found.retain(|finding| window.is_none_or(|own| toleft_cli::has_finding(&own, finding)));
        Ok(found)
    })?;
    Ok(describe(py, &findings, |feature| operand.0.origin(feature)))
}

/// Each row holds the nine numbers of a triangle.
#[pyfunction]
pub fn check_mesh<'py>(
    py: Python<'py>,
    corners: Floats<'py>,
    window: Option<[f64; 4]>,
    threads: usize,
) -> PyResult<Findings<'py>> {
    let (corners, window) = (corners.as_array(), checked_window(window)?);
    let triangles = each_row(py, corners.nrows(), |place| {
        let numbers = row::<9>(&corners, place);
        Ok(std::array::from_fn(|corner| numbers.as_chunks().0[corner]))
    })?;
    let mut findings = interruptibly(py, move |cancel| {
        Check::mesh(&triangles).threads(threads).cancel_with(cancel).run().map_err(interrupted)
    })?;
    findings.retain(|finding| window.is_none_or(|own| toleft_cli::has_finding(&own, finding)));
    Ok(describe(py, &findings, |triangle| triangle))
}

/// Each contact's kind; its x, y, x2, y2 and gap; and its curves in each layer.
type Contacts<'py> = (Vec<&'static str>, Table<'py, f64>, [ListArrays<'py>; 2]);

#[pyfunction]
pub fn contacts<'py>(
    py: Python<'py>,
    layers: Vec<PyRef<'py, Layer>>,
    tolerance: f64,
    threads: usize,
) -> PyResult<Contacts<'py>> {
    let tolerance = checked_tolerance("tolerance", tolerance)?;
    let layers: Vec<_> = layers.iter().map(|layer| Arc::clone(&layer.0)).collect();
    let found = interruptibly(py, move |cancel| {
        if layers.iter().any(|layer| matches!(**layer, Content::Regions(_))) {
            return Err(refused(ROUND_REGION_FIRST));
        }
        let curves: Vec<_> = layers.iter().map(|layer| layer.curves()).collect();
        let proximity = match &curves[..] {
            [first, second] => Proximity::between(first, second, tolerance),
            _ => Proximity::within(&curves[0], tolerance),
        };
        proximity.threads(threads).cancel_with(cancel).run().map_err(interrupted)
    })?;
    let numbers = |it: &Contact| {
        let far = it.far_point().unwrap_or(Point::new(f64::NAN, f64::NAN));
        [it.point().x, it.point().y, far.x, far.y, it.gap()]
    };
    let curves = [false, true].map(|is_second| {
        lists_in_layer(found.iter().map(Contact::curves), found.len(), is_second).into_arrays(py)
    });
    let kinds = found.iter().map(|it| it.kind().name()).collect();
    Ok((kinds, table(py, found.iter().map(numbers).collect()), curves))
}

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
    let flatten = flatten.map(|it| checked_tolerance("flatten", it)).transpose()?;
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
