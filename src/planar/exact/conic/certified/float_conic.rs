//! A conic in floats.

use crate::number::{DoubleDouble, Interval, Ring, Sign, Vec2, power_of_two};
use crate::planar::Map;
use crate::planar::conic::{Conic, ConicDef};
use crate::point::Point;
use crate::simd::fused;
use std::ops::Range;

/// The sizes whose fourth power neither overflows nor underflows, as the closed forms for circles need.
/// A circle of any other size is treated as an ellipse. This affects only speed.
pub(super) const MODERATE: Range<f64> = power_of_two(-220)..power_of_two(240);

/// A conic's frame in double-doubles, with its weight divided out.
#[repr(C)]
pub(crate) struct FloatConic {
    pub centre: Vec2<DoubleDouble>,
    /// Present for a circle of [`MODERATE`] size. It is stored beside the centre, since most
    /// intersections with a circle read only these two.
    pub square_radius: Option<DoubleDouble>,
    pub(super) axes: [Vec2<DoubleDouble>; 2],
    /// The columns of the inverse of `axes`. They make the equations free of scale.
    inverse: [Vec2<DoubleDouble>; 2],
    /// Roughly the length of an axis.
    pub(super) size: f64,
}

impl FloatConic {
    pub(in crate::planar::exact::conic) fn of(conic: &Conic) -> Self {
        fused(
            #[inline(always)]
            || Self::of_moderate(&conic.form),
        )
        .unwrap_or_else(|| Self::of_extreme(conic))
    }

    #[inline(always)]
    fn of_moderate(form: &ConicDef) -> Option<Self> {
        let Map { mut x, mut y, mut offset, weight } = form.frame::<DoubleDouble>();
        if weight.as_float() != Some(1.0) {
            let scale = DoubleDouble::from_f64(1.0).over(weight);
            (x, y) = (x.scaled(&scale), y.scaled(&scale));
            offset = Vec2 { x: offset.x.over(weight), y: offset.y.over(weight) };
        }
        let (size, scale) = (size_of(&x), DoubleDouble::from_f64(1.0).over(x.cross(&y)));
        let inverse =
            [Vec2 { x: y.y, y: -x.y }.scaled(&scale), Vec2 { x: -y.x, y: x.x }.scaled(&scale)];
        let square_radius = if form.is_circle() { Some(x.dot(&x)) } else { None };
        MODERATE.contains(&size).then_some(Self {
            centre: offset,
            square_radius,
            axes: [x, y],
            inverse,
            size,
        })
    }

    /// The exact maps are divided out with no product that could leave the range of floats.
    #[cold]
    fn of_extreme(conic: &Conic) -> Self {
        let [[x, y, centre], [u, v, _]] = [conic.frame(), conic.inverse()].map(|map| {
            let Map { x, y, offset, weight } = map.lift::<DoubleDouble>();
            [x, y, offset].map(|column| column.convert(|component| component.over(weight)))
        });
        let size = size_of(&x).clamp(f64::MIN_POSITIVE, f64::MAX);
        Self { centre, square_radius: None, axes: [x, y], inverse: [u, v], size }
    }

    #[inline(always)]
    pub fn frame<N: Ring + From<DoubleDouble>>(&self) -> Map<N> {
        let [x, y] = &self.axes;
        Map { x: x.cast(), y: y.cast(), offset: self.centre.cast(), weight: N::from_f64(1.0) }
    }

    #[inline(always)]
    fn unscale<N: Ring + From<DoubleDouble>>(&self, vector: &Vec2<N>) -> Vec2<N> {
        self.inverse[0]
            .cast::<N>()
            .scaled(&vector.x)
            .plus(&self.inverse[1].cast::<N>().scaled(&vector.y))
    }

    /// This conic, in the coordinates in which `other` is the unit circle.
    #[inline(always)]
    pub fn seen_from<N: Ring + From<DoubleDouble>>(&self, other: &Self) -> Map<N> {
        let Map { x, y, offset, weight } = self.frame::<N>();
        let offset = other.unscale(&offset.minus(&other.centre.cast()));
        Map { x: other.unscale(&x), y: other.unscale(&y), offset, weight }
    }

    /// Encloses whatever rounds to `point`, in the coordinates in which this conic is the unit circle.
    #[inline(always)]
    pub fn to_unit(&self, point: Point) -> Vec2<Interval> {
        let point = Vec2 { x: Interval::rounding_to(point.x), y: Interval::rounding_to(point.y) };
        self.unscale(&point.minus(&self.centre.cast()))
    }

    /// An outward normal, free of scale, at whatever rounds to `point`.
    #[inline(always)]
    pub fn normal(&self, point: Point) -> Vec2<Interval> {
        let unit = self.to_unit(point).scaled(&Interval::from_f64(self.size));
        Vec2 { x: unit.dot(&self.inverse[0].cast()), y: unit.dot(&self.inverse[1].cast()) }
    }

    /// Positive if whatever rounds to `point` is above the diameter between the conic's halves.
    #[inline(always)]
    pub fn half(&self, point: Point) -> Option<Sign> {
        match self.square_radius {
            Some(_) => Interval::rounding_to(point.y) - self.centre.y.into(),
            None => self.normal(point).y,
        }
        .certain_sign()
    }

    /// The vector from the centre to a point.
    #[inline(always)]
    pub fn radial(&self, point: Point) -> Vec2<DoubleDouble> {
        Vec2::of(point).minus(&self.centre)
    }

    /// An outward normal at an enclosed point. For a circle it is the vector from the centre.
    pub fn fine_normal(&self, point: &Vec2<DoubleDouble>) -> Vec2<DoubleDouble> {
        fused(
            #[inline(always)]
            || {
                let radial = point.minus(&self.centre);
                if self.square_radius.is_some() {
                    return radial;
                }
                let unit = self.unscale(&radial).scaled(&DoubleDouble::from_f64(self.size));
                Vec2 { x: unit.dot(&self.inverse[0]), y: unit.dot(&self.inverse[1]) }
            },
        )
    }

    /// Negative inside and positive outside, if double-doubles are sure. They can be sure of a zero.
    pub fn fine_side(&self, point: &Vec2<DoubleDouble>) -> Option<Sign> {
        fused(
            #[inline(always)]
            || {
                let radial = point.minus(&self.centre);
                let (offset, square) = match self.square_radius {
                    Some(square) => (radial, square),
                    None => (self.unscale(&radial), DoubleDouble::from_f64(1.0)),
                };
                (offset.dot(&offset) - square).certain_sign()
            },
        )
    }
}

#[inline(always)]
fn size_of(vector: &Vec2<DoubleDouble>) -> f64 {
    Interval::from(vector.x).value.abs() + Interval::from(vector.y).value.abs()
}
