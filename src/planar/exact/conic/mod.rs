//! Circles and ellipses, each as the image of the unit circle under a rational affine map.
//!
//! To intersect a conic with another curve, that curve's equation is written in the conic's parameter
//! ([`equation`]). Certified floats solve ordinary cases ([`certified`]), and exact arithmetic solves
//! the rest ([`root`]): lines and circles in closed form ([`chord`]), and pairs with an ellipse by
//! Sturm sequences.
//!
//! A conic's *frame* is that map from the unit circle. Its *weight* is the common denominator of its
//! coefficients, which is kept apart so that no formula divides.

pub(crate) mod certified;
mod chord;
pub(crate) mod equation;
mod form;
mod guess;
mod image;
mod monotone;
mod nearest;
mod parametric;
mod root;
#[cfg(test)]
mod tests;

pub(crate) use certified::{FloatConic, count_crossings};
use chord::ExactChord;
pub(crate) use form::{ConicDef, bulging, through};
pub(crate) use monotone::MonotoneArc;
pub(crate) use parametric::Parametric;
pub(crate) use root::Root;

use super::point::exact_sign;
use crate::number::{Dyadic, Interval, Ring, Sign, Vec2, Vec3};
use crate::planar::{Axis, ExactPoint, Map, SupportLine};
use crate::point::Point;
use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc as Shared, OnceLock};

/// A circle or an ellipse. All but its definition is computed when first needed.
pub(crate) struct Conic {
    pub form: ConicDef,
    floats: OnceLock<FloatConic>,
    frame: OnceLock<Box<Map<Dyadic>>>,
    inverse: OnceLock<Box<Map<Dyadic>>>,
}

/// The curve that a conic is intersected with.
#[derive(Clone, Debug)]
pub(crate) enum OtherCurve {
    Line(SupportLine),
    Conic(Shared<Conic>),
    /// The diameter through the conic's two extremes along an axis.
    Extremes(Axis),
}

/// Common points with their multiplicities, sorted as a search sorts its rows.
pub(crate) type CommonPoints = Vec<(ExactPoint, u32)>;

impl Conic {
    pub fn new(form: ConicDef) -> Shared<Self> {
        Shared::new(Self {
            form,
            floats: OnceLock::new(),
            frame: OnceLock::new(),
            inverse: OnceLock::new(),
        })
    }

    #[inline]
    pub fn floats(&self) -> &FloatConic {
        self.floats.get_or_init(|| FloatConic::of(self))
    }

    pub fn centre(&self) -> ExactPoint {
        ExactPoint::rational(self.frame().apply(&Vec3::of(0.0, 0.0, 1.0)))
    }

    /// Takes the unit circle onto the conic. Its weight is positive.
    pub fn frame(&self) -> &Map<Dyadic> {
        self.frame.get_or_init(|| Box::new(self.form.frame::<Dyadic>().normalised()))
    }

    /// Takes the conic onto the unit circle. Its weight is positive.
    pub fn inverse(&self) -> &Map<Dyadic> {
        self.inverse.get_or_init(|| Box::new(self.frame().inverse().normalised()))
    }

    /// Where `other_curve` meets the conic, or `None` if it is the same curve.
    pub fn intersect(self: &Shared<Self>, other_curve: &OtherCurve) -> Option<CommonPoints> {
        self.intersect_knowing(other_curve, || None)
    }

    /// [`Self::intersect`]. If floats fail, `known` is asked for a rational common point, such
    /// as a shared end. That root then needs no search.
    pub fn intersect_knowing(
        self: &Shared<Self>,
        other_curve: &OtherCurve,
        known: impl FnOnce() -> Option<ExactPoint>,
    ) -> Option<CommonPoints> {
        if matches!(other_curve, OtherCurve::Conic(other) if other.form == self.form) {
            return None;
        }
        let Some(points) = certified::intersect(self, other_curve) else {
            return root::intersect_exactly(self, other_curve, known);
        };
        Some(points.iter().map(|&point| (self.certified_point(point, other_curve), 1)).collect())
    }

    fn certified_point(
        self: &Shared<Self>,
        (point, is_float): (Point, bool),
        other_curve: &OtherCurve,
    ) -> ExactPoint {
        if is_float { ExactPoint::float(point) } else { Root::unsolved(point, self, other_curve) }
    }

    /// The least and the greatest point along an axis.
    pub fn extremes(self: &Shared<Self>, axis: Axis) -> [ExactPoint; 2] {
        let diameter = OtherCurve::Extremes(axis);
        let [a, b] = match certified::intersect(self, &diameter).as_deref() {
            Some(&[a, b]) => {
                [self.certified_point(a, &diameter), self.certified_point(b, &diameter)]
            }
            _ => {
                let common = root::intersect_exactly(self, &diameter, || None);
                let ends = common.and_then(|common| <[_; 2]>::try_from(common).ok());
                ends.expect("a diameter has two ends").map(|(end, _)| end)
            }
        };
        if a.compare_along(&b, axis).is_lt() { [a, b] } else { [b, a] }
    }

    /// [`Self::extremes`], rounded.
    pub fn rounded_extremes(self: &Shared<Self>, axis: Axis) -> [Point; 2] {
        match certified::intersect(self, &OtherCurve::Extremes(axis)).as_deref() {
            Some(&[(a, _), (b, _)]) if axis.pick(a.x < b.x, a.y < b.y) => [a, b],
            Some(&[(a, _), (b, _)]) if axis.pick(b.x < a.x, b.y < a.y) => [b, a],
            _ => self.extremes(axis).map(|extreme| extreme.point()),
        }
    }

    /// Negative inside the conic, and positive outside.
    pub fn side(&self, point: &ExactPoint) -> Sign {
        self.rough_side(point.point()).unwrap_or_else(|| self.close_side(point))
    }

    fn holds(&self, point: Point) -> bool {
        self.close_side(&ExactPoint::float(point)) == Sign::Zero
    }

    fn close_side(&self, point: &ExactPoint) -> Sign {
        let float = point.is_float().then(|| point.point());
        if float.is_some_and(|float| self.form.points().contains(&float))
            || point.as_root().is_some_and(|root| root.was_found_on(self))
        {
            return Sign::Zero;
        }
        point.enclosure().and_then(|point| self.floats().fine_side(&point)).unwrap_or_else(|| {
            exact_sign!(point, |N, point| {
                let unit = self.inverse().lift::<N>().apply(point);
                unit.x.times(&unit.x) + unit.y.times(&unit.y) - unit.z.times(&unit.z)
            })
        })
    }

    /// Whether the filter is sure that a point is strictly inside.
    pub fn surely_encloses(&self, point: Point) -> bool {
        self.rough_side(point) == Some(Sign::Negative)
    }

    fn rough_side(&self, point: Point) -> Option<Sign> {
        let unit = self.floats().to_unit(point);
        (unit.dot(&unit) - Interval::from_f64(1.0)).certain_sign()
    }

    /// The sign of the outward normal's component along an axis. Along y, it tells the upper half of
    /// the conic from the lower. It is defined off the conic too, by the side of a diameter.
    pub fn facing(&self, point: &ExactPoint, axis: Axis) -> Sign {
        let normal = self.floats().normal(point.point());
        axis.pick(normal.x, normal.y).certain_sign().unwrap_or_else(|| {
            if point.as_root().is_some_and(|root| root.is_extreme_of(self, axis.other())) {
                return Sign::Zero;
            }
            let normal = point.enclosure().map(|point| self.floats().fine_normal(&point));
            if let Some(sign) =
                normal.and_then(|normal| axis.pick(normal.x, normal.y).certain_sign())
            {
                return sign;
            }
            if self.form.is_circle() {
                return exact_sign!(point, |N, point| {
                    let Map { offset, weight, .. } = self.frame().lift::<N>();
                    let [ours, centre] = axis.pick([&point.x, &offset.x], [&point.y, &offset.y]);
                    ours.times(&weight) - centre.times(&point.z)
                });
            }
            exact_sign!(point, |N, point| {
                let inverse = self.inverse().lift::<N>();
                let unit = inverse.apply(point);
                Vec2 { x: unit.x, y: unit.y }.dot(axis.pick(&inverse.x, &inverse.y))
            })
        })
    }

    /// The order of two points of the conic, counter-clockwise from its left extreme.
    pub fn order_around(&self, a: &ExactPoint, b: &ExactPoint) -> Ordering {
        let [a_is_upper, b_is_upper] = [a, b].map(|point| self.leads_into_upper_half(point));
        a_is_upper.cmp(&b_is_upper).then_with(|| if a_is_upper { b.cmp(a) } else { a.cmp(b) })
    }

    /// Whether a point of the conic is followed, counter-clockwise, by its upper half.
    pub fn leads_into_upper_half(&self, point: &ExactPoint) -> bool {
        match self.facing(point, Axis::Y) {
            Sign::Zero => self.facing(point, Axis::X) == Sign::Positive,
            half => half == Sign::Positive,
        }
    }
}

impl fmt::Debug for Conic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.form.fmt(f)
    }
}
