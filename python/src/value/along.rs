//! Any curve, taken apart into legs; and the places along it.

use super::form::for_kinds;
use super::{Form, Value, undefined};
use crate::errors::refused;
use crate::exact::ExactPoint;
use crate::leg::{Leg, finite_point};
use pyo3::prelude::*;
use std::borrow::Cow;
use toleft::{Circle, Curve, Ellipse, Parameter};

/// The index of a leg, and the parameter on it.
type Place = (usize, f64);

fn place(Parameter { leg, t }: Parameter) -> Place {
    (leg, t)
}

impl Value {
    /// A curve itself, or the boundary of a filled shape of the plane.
    pub fn curve(&self) -> PyResult<Cow<'_, Curve>> {
        match &self.0 {
            Form::Curve(curve) => Ok(Cow::Borrowed(curve)),
            other => other.outline().map(Cow::Owned).ok_or_else(|| undefined("outline", [other])),
        }
    }

    /// Asks about the curve without the GIL.
    fn along<T: Send>(&self, py: Python<'_>, ask: impl FnOnce(&Curve) -> T + Send) -> PyResult<T> {
        py.detach(|| Ok(ask(&*self.curve()?)))
    }
}

#[pymethods]
impl Value {
    fn legs(&self, py: Python<'_>) -> PyResult<Vec<Leg>> {
        self.along(py, |curve| curve.legs().map(Leg).collect())
    }

    fn leg(&self, py: Python<'_>, index: usize) -> PyResult<Option<Leg>> {
        self.along(py, |curve| curve.leg(index).map(Leg))
    }

    fn parts(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.along(py, |curve| curve.parts().iter().cloned().map(Self::new).collect())
    }

    fn length(&self, py: Python<'_>) -> PyResult<f64> {
        self.along(py, Curve::length)
    }

    fn parameters_of(&self, py: Python<'_>, point: &ExactPoint) -> PyResult<Vec<Place>> {
        self.along(py, |curve| curve.parameters_of(&point.0).into_iter().map(place).collect())
    }

    fn closest_parameter(&self, py: Python<'_>, point: [f64; 2]) -> PyResult<Option<Place>> {
        let point = finite_point(point)?;
        self.along(py, |curve| curve.closest_parameter(point).map(place))
    }

    fn part(&self, py: Python<'_>, start: Place, end: Place) -> PyResult<Option<Self>> {
        self.along(py, |curve| curve.part(start, end).map(Self::new))
    }

    fn reversed_curve(&self, py: Python<'_>) -> PyResult<Self> {
        self.along(py, Curve::reversed).map(Self::new)
    }

    fn rounded(&self, py: Python<'_>) -> PyResult<Self> {
        Self::checked(self.along(py, Curve::rounded)?)
    }

    fn fit_arcs(&self, py: Python<'_>, tolerance: f64) -> PyResult<Self> {
        Self::checked(self.along(py, |curve| curve.fit_arcs(tolerance))?)
    }

    fn flatten(&self, py: Python<'_>, tolerance: f64) -> PyResult<Vec<Self>> {
        let polylines = self.along(py, |curve| curve.flatten(tolerance))?.map_err(refused)?;
        Ok(polylines.into_iter().map(Self::new).collect())
    }

    fn extended_to(&self, py: Python<'_>, target: &Self) -> PyResult<Option<Self>> {
        let target = target.curve()?;
        self.along(py, |curve| curve.extended_to(&*target).map(Self::new))
    }

    fn tangents_from(&self, point: [f64; 2]) -> PyResult<Vec<ExactPoint>> {
        let point = finite_point(point)?;
        let touches = for_kinds!(&self.0, [Circle, Ellipse], |it| it.tangents_from(point));
        let touches = touches.ok_or_else(|| undefined("tangents_from", [&self.0]))?;
        Ok(touches.into_iter().map(ExactPoint).collect())
    }

    fn common_tangents(&self, other: &Self) -> PyResult<Vec<(ExactPoint, ExactPoint)>> {
        let tangents = self.downcast::<Circle>()?.common_tangents(other.downcast()?);
        Ok(tangents.into_iter().map(|touches| touches.map(ExactPoint).into()).collect())
    }

    fn is_circle(&self) -> PyResult<bool> {
        Ok(self.downcast::<Ellipse>()?.is_circle())
    }

    fn radii(&self) -> PyResult<(f64, f64)> {
        Ok(self.downcast::<Ellipse>()?.radii().into())
    }

    fn axes(&self) -> PyResult<((f64, f64), (f64, f64))> {
        Ok(self.downcast::<Ellipse>()?.axes().map(<(f64, f64)>::from).into())
    }
}
