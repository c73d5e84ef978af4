//! The style of an offset, and the exact offsets of one region or curve.

use super::options::region_error;
use super::region::Region;
use crate::errors::refused;
use crate::options::{chosen, optional_tolerance};
use crate::value::Value;
use crate::work::interruptibly;
use pyo3::prelude::*;
use toleft::region::{self, Cap, Join, Offset, Side};

#[pyclass(frozen)]
pub struct OffsetStyle(pub region::OffsetStyle);

pub fn side(word: &str) -> PyResult<Side> {
    chosen("side", word, &[("left", Side::Left), ("right", Side::Right)])
}

#[pymethods]
impl OffsetStyle {
    #[new]
    fn new(join: &str, miter_limit: f64, cap: &str, fit: Option<f64>) -> PyResult<Self> {
        let joins = [("round", Join::Round), ("miter", Join::Miter), ("bevel", Join::Bevel)];
        let caps = [("round", Cap::Round), ("flat", Cap::Flat), ("square", Cap::Square)];
        let style = region::OffsetStyle::default()
            .join(chosen("join", join, &joins)?)
            .cap(chosen("cap", cap, &caps)?)
            .miter_limit(miter_limit)
            .map_err(|_| refused("miter_limit must be finite and above zero"))?;
        let fit = optional_tolerance("fit", fit)?;
        Ok(Self(fit.into_iter().fold(style, region::OffsetStyle::fit)))
    }

    fn of_region(&self, py: Python<'_>, region: &Region, distance: f64) -> PyResult<Region> {
        let (style, region) = (self.0, region.0.clone());
        interruptibly(py, move |cancel| {
            let offset = Offset::of(&region).style(style).cancel_with(cancel);
            offset.run(distance).map(Region).map_err(region_error)
        })
    }

    fn around(&self, py: Python<'_>, curve: &Value, distance: f64) -> PyResult<Region> {
        let (style, curve) = (self.0, curve.curve()?.into_owned());
        interruptibly(py, move |cancel| {
            let offset = Offset::around(&curve).style(style).cancel_with(cancel);
            offset.run(distance).map(Region).map_err(region_error)
        })
    }

    fn parallel(&self, py: Python<'_>, curve: &Value, distance: f64, on: &str) -> PyResult<Value> {
        let (style, curve, side) = (self.0, curve.curve()?.into_owned(), side(on)?);
        interruptibly(py, move |cancel| {
            let offset = Offset::around(&curve).style(style).cancel_with(cancel);
            Ok(Value(offset.parallel(distance, side).map_err(region_error)?.into()))
        })
    }
}
