//! The exact segments and arcs that curves and regions are made of.

use crate::errors::refused;
use crate::exact::ExactPoint;
use crate::value::{Form, Value};
use pyo3::prelude::*;
use toleft::{Affine, Error, Point};

#[pyclass(frozen)]
pub struct Leg(pub toleft::Leg);

pub fn finite_point(at: [f64; 2]) -> PyResult<Point> {
    Some(Point::from(at)).filter(|point| point.is_finite()).ok_or_else(|| refused(Error::NotFinite))
}

fn value(shape: impl Into<Form>) -> Value {
    Value(shape.into())
}

#[pymethods]
impl Leg {
    fn ends(&self) -> [Option<ExactPoint>; 2] {
        [self.0.start(), self.0.end()].map(|end| end.cloned().map(ExactPoint))
    }

    fn is_curved(&self) -> bool {
        self.0.is_curved()
    }

    fn is_counter_clockwise(&self) -> bool {
        self.0.is_counter_clockwise()
    }

    fn ellipse(&self) -> Option<Value> {
        self.0.ellipse().map(value)
    }

    fn centre(&self) -> Option<ExactPoint> {
        self.0.centre().map(ExactPoint)
    }

    fn radius(&self) -> Option<f64> {
        self.0.radius()
    }

    fn angles(&self) -> Option<(f64, f64)> {
        self.0.angles().map(Into::into)
    }

    fn sweep(&self) -> Option<f64> {
        self.0.sweep()
    }

    fn bulge(&self) -> Option<f64> {
        self.0.bulge()
    }

    fn length(&self) -> f64 {
        self.0.length()
    }

    fn point_at(&self, t: f64) -> Option<ExactPoint> {
        self.0.point_at(t).map(ExactPoint)
    }

    fn tangent_at(&self, t: f64) -> Option<(f64, f64)> {
        self.0.tangent_at(t).map(Into::into)
    }

    fn parameter_of(&self, point: &ExactPoint) -> Option<f64> {
        self.0.parameter_of(&point.0)
    }

    fn closest_point(&self, point: [f64; 2]) -> PyResult<ExactPoint> {
        self.0.closest_point(point).map(ExactPoint).ok_or_else(|| refused(Error::NotFinite))
    }

    fn part(&self, start: f64, end: f64) -> Option<Self> {
        self.0.part(start, end).map(Self)
    }

    fn reversed(&self) -> Self {
        Self(self.0.reversed())
    }

    fn transformed(&self, map: &Value) -> PyResult<Self> {
        Ok(Self(self.0.transformed(map.downcast::<Affine>()?)))
    }

    fn to_curve(&self) -> Option<Value> {
        self.0.to_curve().map(value)
    }

    fn rounded(&self) -> PyResult<Value> {
        self.0.rounded().map(value).map_err(refused)
    }

    fn extended_to(&self, py: Python<'_>, target: &Value) -> PyResult<Option<Self>> {
        let target = target.curve()?;
        Ok(py.detach(|| self.0.extended_to(&*target)).map(Self))
    }

    /// The first leg, the arc and the second leg.
    fn fillet(&self, following: &Self, radius: f64) -> PyResult<(Value, Value, Value)> {
        let it = self.0.fillet(&following.0, radius).map_err(refused)?;
        Ok((value(it.first().clone()), value(it.arc().clone()), value(it.second().clone())))
    }
}
