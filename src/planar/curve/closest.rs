//! The nearest point of a curve.

use crate::number::power_of_two;
use crate::planar::measure::{Closest, norm};
use crate::planar::{Aabb, Arc, Curve, Parameter, Path, Polygon, Polyline, Shape, Subcurve, View};
use crate::point::Point;

impl Curve {
    /// The nearest point of the curve, correctly rounded. Where several legs are as near, it is on
    /// the first. `None` if `point` is not finite, or the curve has no parts.
    pub fn closest_point(&self, point: impl Into<Point>) -> Option<Point> {
        self.view().closest_point(point.into())
    }

    /// The parameter of the [closest point](Self::closest_point).
    pub fn closest_parameter(&self, point: impl Into<Point>) -> Option<Parameter> {
        let (leg, subcurve, closest) = self.view().closest(point.into())?;
        Some(Parameter { leg, t: subcurve.parameter_of(&closest.point) })
    }
}

impl View<'_> {
    fn closest_point(self, target: Point) -> Option<Point> {
        Some(self.closest(target)?.2.point.point())
    }

    /// The index of the nearest leg, that leg, and its nearest point.
    fn closest(self, target: Point) -> Option<(usize, Subcurve, Closest)> {
        let target = target.checked().ok()?;
        // Only a leg whose box is nearer than the far side of every box is measured exactly.
        let ranges: Vec<_> = self.legs().map(|leg| distance_range(leg.bounds(), target)).collect();
        let reach = ranges.iter().map(|&[_, most]| most).fold(f64::INFINITY, f64::min);
        let reach = reach * (1.0 + power_of_two(-48)) + f64::MIN_POSITIVE;
        let near = self.legs().enumerate().filter(|&(index, _)| ranges[index][0] <= reach);
        let measured = near.map(|(index, leg)| {
            let closest = leg.closest(target);
            (index, leg, closest)
        });
        measured.reduce(|best, next| if next.2.is_nearer_than(&best.2) { next } else { best })
    }
}

/// The least and the greatest distance from `target` to a box, each within two ulps.
fn distance_range(bounds: Option<Aabb>, target: Point) -> [f64; 2] {
    let Aabb { min, max } = bounds.unwrap_or(Aabb::EVERYTHING);
    let gaps = [[min.x - target.x, target.x - max.x], [min.y - target.y, target.y - max.y]];
    [gaps.map(|[a, b]| a.max(b).max(0.0)), gaps.map(|[a, b]| a.min(b))].map(norm)
}

impl Path {
    /// As [`Curve::closest_point`].
    pub fn closest_point(&self, point: impl Into<Point>) -> Option<Point> {
        self.view().closest_point(point.into())
    }
}

impl Polyline {
    /// As [`Curve::closest_point`].
    pub fn closest_point(&self, point: impl Into<Point>) -> Option<Point> {
        self.view().closest_point(point.into())
    }
}

impl Arc {
    /// As [`Curve::closest_point`].
    pub fn closest_point(&self, point: impl Into<Point>) -> Option<Point> {
        self.view().closest_point(point.into())
    }
}

impl Polygon {
    /// The point itself if the polygon has it, and otherwise the nearest point of the rings,
    /// correctly rounded. `None` if `point` is not finite, or there are no rings.
    pub fn closest_point(&self, point: impl Into<Point>) -> Option<Point> {
        let point = point.into().checked().ok()?;
        if self.contains(point) { Some(point) } else { self.outline().closest_point(point) }
    }
}
