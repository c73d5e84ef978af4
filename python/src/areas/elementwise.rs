//! Boolean operations on pairs of features, each pair alone.

use super::geometries::{Geometries, has_lines_or_points};
use super::operand::Operand;
use super::options::{OPERATIONS, Precision, feature_error, region_error};
use crate::errors::{refused_in, refused_row};
use crate::options::chosen;
use crate::work::interruptibly;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use std::slice::from_ref;
use std::sync::Arc;
use toleft::overlay::{Features, How};
use toleft::region::{Operation, RegionError};
use toleft::topology::Geometry;
use toleft::{Cancel, Layer};

/// The result for one pair, and whether each of the two has an invalid polygon.
struct Combined {
    geometry: Geometry,
    is_invalid: [bool; 2],
}

/// The rows of each pair in its two operands.
pub fn pairs_of(pairs: &PyReadonlyArray2<'_, i64>) -> Vec<[usize; 2]> {
    pairs.as_array().rows().into_iter().map(|it| [it[0] as usize, it[1] as usize]).collect()
}

/// `place` is the pair's own index, and `rows` are those of its features, for errors.
fn combine(
    operation: Operation,
    [a, b]: [&Geometry; 2],
    (place, rows): (usize, [usize; 2]),
    precision: Precision,
    cancel: &Cancel,
) -> PyResult<Combined> {
    let are_areas = [a, b].map(|it| !has_lines_or_points(it));
    // An intersection is a clip, whose mask comes second and must be an area.
    let is_swapped = operation == Operation::Intersection && !are_areas[1];
    let [first, second] = if is_swapped { [b, a] } else { [a, b] };
    let job = precision.applied_to(Features::new(from_ref(first))).threads(1).cancel_with(cancel);
    let other = from_ref(second);
    let result = match (operation, are_areas) {
        (Operation::Union, [true, true]) => job.overlay_merged(other, How::Union),
        (Operation::Xor, [true, true]) => job.overlay_merged(other, How::Xor),
        (Operation::Union | Operation::Xor, _) => {
            return Err(refused_row(place, "both must be areas; toleft.node unites lines"));
        }
        (_, [false, false]) => {
            let cause = "one of the two must be an area; toleft.intersections meets lines";
            return Err(refused_row(place, cause));
        }
        (Operation::Intersection, _) => job.clip(other),
        _ => job.clip_outside(other),
    };
    let side = |layer| usize::from((layer == Layer::Second) != is_swapped);
    let result = result.map_err(|error| {
        feature_error(error, |feature, cause| {
            let side = side(feature.layer());
            refused_in(side, rows[side], cause)
        })
    })?;
    let mut is_invalid = [false; 2];
    result.invalid().iter().for_each(|feature| is_invalid[side(feature.layer())] = true);
    let empty = || match first {
        Geometry::Points(_) => Geometry::Points(Vec::new()),
        Geometry::Lines(_) => Geometry::Lines(Vec::new()),
        _ => Geometry::Polygons(Vec::new()),
    };
    let geometry = result.into_rows().pop().map_or_else(empty, |row| row.into_geometry());
    Ok(Combined { geometry, is_invalid })
}

/// A geometry for each of `pairs`, and for each operand the rows whose polygons are invalid.
#[pyfunction]
pub fn combine_pairs(
    py: Python<'_>,
    operation: &str,
    operands: [PyRef<'_, Operand>; 2],
    pairs: PyReadonlyArray2<'_, i64>,
    grid: Option<&str>,
    flatten: Option<f64>,
    threads: usize,
) -> PyResult<(Geometries, [Vec<usize>; 2])> {
    let operation = chosen("operation", operation, &OPERATIONS)?;
    let (precision, pairs) = (Precision::new(grid, flatten)?, pairs_of(&pairs));
    let operands = operands.map(|operand| Arc::clone(&operand.0));
    interruptibly(py, move |cancel| {
        let results = toleft::internal::map_on_threads(threads, pairs.len(), |place| {
            if cancel.is_cancelled() {
                return Err(region_error(RegionError::Cancelled));
            }
            let pair = [0, 1].map(|side| &operands[side].geometries()[pairs[place][side]]);
            combine(operation, pair, (place, pairs[place]), precision, cancel)
        });
        let results = results.into_iter().collect::<PyResult<Vec<_>>>()?;
        let invalid = [0, 1].map(|side| {
            let flagged = pairs.iter().zip(&results).filter(|(_, it)| it.is_invalid[side]);
            let mut rows: Vec<_> = flagged.map(|(pair, _)| pair[side]).collect();
            rows.sort_unstable();
            rows.dedup();
            rows
        });
        Ok((Geometries(results.into_iter().map(|it| it.geometry).collect()), invalid))
    })
}
