//! Arcs of circles and ellipses.

use crate::error::{Error, require, require_finite};
use crate::number::Sign;
use crate::planar::conic::{Conic, ConicDef};
use crate::planar::{Affine, Ellipse, ExactPoint, Subcurve, Support, Turn};
use crate::point::Point;
use crate::predicates::orient2d;
use std::sync::Arc as Shared;

/// A part of a circle or of an ellipse, between two different ends that are exactly on it.
///
/// Besides the constructors here, there are [`Circle::arc`](crate::Circle::arc) and [`Ellipse::arc`].
///
/// ```
/// use toleft::{Arc, Point};
/// let half = Arc::from_bulge([0.0, 0.0], [2.0, 0.0], 1.0)?;
/// assert_eq!(half.ellipse().centre().point(), Point::new(1.0, 0.0));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arc {
    subcurve: Box<Subcurve>,
}

impl Arc {
    /// The circular arc from `start` through `middle` to `end`.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::DegenerateArc`] if the points are on one line.
    pub fn through(
        start: impl Into<Point>,
        middle: impl Into<Point>,
        end: impl Into<Point>,
    ) -> Result<Self, Error> {
        let points = [start.into().checked()?, middle.into().checked()?, end.into().checked()?];
        let turn = orient2d(points[0], points[1], points[2]);
        require(turn != Some(Sign::Zero), Error::DegenerateArc)?;
        let ends = [points[0], points[2]].map(ExactPoint::float);
        Ok(Self::new(Conic::new(ConicDef::Through(points)), ends, turn == Some(Sign::Positive)))
    }

    /// The circular arc from `start` to `end` whose bulge, as in DXF, is the tangent of a quarter
    /// of its sweep: positive for counter-clockwise, and 1 for a half circle.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::DegenerateArc`] if the ends are equal or the bulge is zero.
    pub fn from_bulge(
        start: impl Into<Point>,
        end: impl Into<Point>,
        bulge: f64,
    ) -> Result<Self, Error> {
        let ends = [start.into().checked()?, end.into().checked()?];
        require_finite(&[bulge])?;
        require(ends[0] != ends[1] && bulge != 0.0, Error::DegenerateArc)?;
        Ok(Self::new(
            Conic::new(ConicDef::Bulge { ends, bulge }),
            ends.map(ExactPoint::float),
            bulge > 0.0,
        ))
    }

    /// Where the arc starts.
    pub fn start(&self) -> &ExactPoint {
        self.subcurve.start.as_ref().expect("an arc has ends")
    }

    /// Where the arc ends.
    pub fn end(&self) -> &ExactPoint {
        self.subcurve.end.as_ref().expect("an arc has ends")
    }

    /// Whether the arc turns left on its way from start to end.
    pub fn is_counter_clockwise(&self) -> bool {
        self.subcurve.turn() == Some(Turn::CounterClockwise)
    }

    /// The whole ellipse, or circle, that the arc is a part of.
    pub fn ellipse(&self) -> Ellipse {
        Ellipse(Shared::clone(self.subcurve.conic().expect("an arc is curved")))
    }

    /// The centre of the arc's circle or ellipse.
    pub fn centre(&self) -> ExactPoint {
        self.ellipse().centre()
    }

    /// The radius, correctly rounded. `None` if the arc is not circular.
    pub fn radius(&self) -> Option<f64> {
        self.subcurve.conic()?.radius()
    }

    /// The angles of the start and the end, in radians from 0 to 2π, each within 2^-48.
    ///
    /// On a circle they are counter-clockwise from the x axis. On an ellipse each is the t of
    /// `centre + major·cos t + minor·sin t`, with the vectors of [`Ellipse::axes`], as in DXF.
    pub fn angles(&self) -> [f64; 2] {
        self.subcurve.angles().expect("an arc is curved")
    }

    /// How far the [angle](Self::angles) turns from the start to the end: positive for
    /// counter-clockwise. Its relative error is below 2^-50.
    pub fn sweep(&self) -> f64 {
        self.subcurve.sweep().expect("an arc is curved")
    }

    /// The tangent of a quarter of the sweep, as in DXF. It is exact for an arc that was given by its
    /// bulge, and otherwise its relative error is below 2^-49. `None` if the arc is not circular.
    pub fn bulge(&self) -> Option<f64> {
        self.subcurve.bulge()
    }

    /// The same points, from the end to the start.
    pub fn reversed(&self) -> Self {
        Self::of(self.subcurve.reversed())
    }

    /// The exact image under `map`.
    pub fn transformed(&self, map: &Affine) -> Self {
        Self::of(self.subcurve.transformed(map))
    }

    /// The ends must be rational, different, and on the conic.
    pub(crate) fn new(
        conic: Shared<Conic>,
        [start, end]: [ExactPoint; 2],
        is_counter_clockwise: bool,
    ) -> Self {
        let turn = Turn::counter_clockwise_if(is_counter_clockwise);
        Self::of(Subcurve::new(Support::Conic { conic, turn }, Some(start), Some(end)))
    }

    /// The subcurve must be curved, with ends that are rational and different.
    pub(crate) fn of(subcurve: Subcurve) -> Self {
        Self { subcurve: Box::new(subcurve) }
    }

    pub(crate) fn subcurve(&self) -> &Subcurve {
        &self.subcurve
    }
}
