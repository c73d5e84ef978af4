//! The checks of maps, drawings and meshes.

use crate::areas::{Operand, Region};
use crate::arrays::{Floats, ListArrays, Lists, Table, row, table};
use crate::options::{checked_window, optional_tolerance};
use crate::work::{each_row, interrupted, interruptibly};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::sync::Arc;
use toleft::Point;
use toleft::topology::{Check, Finding, Rule};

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
    let tolerance = optional_tolerance("tolerance", options.tolerance)?;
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
