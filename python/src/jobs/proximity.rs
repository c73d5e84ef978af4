//! Where curves come within a tolerance of each other.

use super::search::lists_in_layer;
use crate::arrays::{ListArrays, Table, table};
use crate::errors::refused;
use crate::layer::{Content, Layer, ROUND_REGION_FIRST};
use crate::options::checked_tolerance;
use crate::work::{interrupted, interruptibly};
use pyo3::prelude::*;
use std::sync::Arc;
use toleft::Point;
use toleft::topology::{Contact, Proximity};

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
