//! The exact images of lines, conics and their common points under an affine map.

use super::{Conic, ConicDef, OtherCurve, Parametric, Root, equation};
use crate::number::Dyadic;
use crate::planar::{Axis, ExactPoint, Map, SupportLine};
use crate::point::Point;
use std::sync::Arc as Shared;

impl SupportLine {
    pub fn transformed(&self, map: &Map<Dyadic>) -> Self {
        let line = Self::exact(map.inverse().normalised().pull_back(&self.coefficients()));
        // A mirror swaps left and right, and with them the way that the coefficients point.
        if map.mirrors() { line.reversed() } else { line }
    }
}

impl Conic {
    /// A point of the image has the same parameter as the point that it is the image of.
    pub fn transformed(&self, map: &Map<Dyadic>) -> Shared<Self> {
        Self::new(ConicDef::Mapped(Box::new(self.frame().then(map))))
    }
}

impl Root {
    /// The image of the root that rounds to `rounded`. The map's weight must be positive.
    pub fn transformed(&self, rounded: Point, map: &Map<Dyadic>) -> ExactPoint {
        let solution = self.solution(rounded);
        let mut image =
            Parametric::new(map.lift().apply(&solution.point), solution.parameter.clone());
        if let Some(rational) = image.evident_rational() {
            return ExactPoint::rational(rational);
        }
        let other_curve = match &self.other_curve {
            OtherCurve::Line(line) => OtherCurve::Line(line.transformed(map)),
            OtherCurve::Conic(other) => OtherCurve::Conic(other.transformed(map)),
            // The images of a conic's extremes are not the extremes of its image.
            OtherCurve::Extremes(axis) => OtherCurve::Line(self.diameter(*axis).transformed(map)),
        };
        let (rounded, conic) = (image.round(), self.conic.transformed(map));
        ExactPoint::root(rounded, Self::new(conic, other_curve, false, Some(image)))
    }

    /// A conic and another curve, among whose common points the root is.
    #[cfg(feature = "serde")]
    pub fn definition(&self) -> (&Shared<Conic>, OtherCurve) {
        match self.other_curve {
            OtherCurve::Extremes(axis) => (&self.conic, OtherCurve::Line(self.diameter(axis))),
            OtherCurve::Line(_) | OtherCurve::Conic(_) => (&self.conic, self.other_curve.clone()),
        }
    }

    /// The line through the conic's two extremes along an axis.
    fn diameter(&self, axis: Axis) -> SupportLine {
        let diameter = equation::stationary_line(self.conic.frame(), axis);
        SupportLine::exact(self.conic.inverse().pull_back(&diameter))
    }
}
