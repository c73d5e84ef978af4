//! Cutting a conic in floats. Every step carries its error, and gives up unless it is sure.

mod circle;
mod quartic;

use super::{Conic, Cutter, Form, equation};
use crate::number::{Double, Enclosure, Ring, Rung, Sign, Vec2, Vec3};
use crate::planar::{Axis, Carrier, Map};
use crate::point::Point;
use crate::simd::fused;
use arrayvec::ArrayVec;
use circle::{chord_on_line, common_chord, cut_circle, misses};
use quartic::cut_by_ellipse;

/// A conic's frame on rung 2, with its weight divided out.
#[repr(C)]
pub(crate) struct Near {
    centre: Vec2<Double>,
    /// Of a circle. It is beside the centre, since the two are all that most of its cuts read.
    square_radius: Option<Double>,
    axes: [Vec2<Double>; 2],
    /// The columns of the inverse of `axes`. They make the equations free of scale.
    inverse: [Vec2<Double>; 2],
}

/// Rounded points, each with whether it is exact.
type Points = ArrayVec<(Point, bool), 4>;

impl Near {
    pub(super) fn of(form: &Form) -> Self {
        fused(
            #[inline(always)]
            || {
                let Map { mut x, mut y, mut offset, weight } = form.frame::<Double>();
                if weight.as_float() != Some(1.0) {
                    let scale = Double::from_f64(1.0).over(weight);
                    (x, y) = (x.scaled(&scale), y.scaled(&scale));
                    offset = Vec2 { x: offset.x.over(weight), y: offset.y.over(weight) };
                }
                let scale = Double::from_f64(1.0).over(x.cross(&y));
                let inverse = [
                    Vec2 { x: y.y, y: -x.y }.scaled(&scale),
                    Vec2 { x: -y.x, y: x.x }.scaled(&scale),
                ];
                let square_radius = if form.is_circle() { Some(x.dot(&x)) } else { None };
                Self { centre: offset, square_radius, axes: [x, y], inverse }
            },
        )
    }

    #[inline(always)]
    pub fn frame<N: Ring + From<Double>>(&self) -> Map<N> {
        let [x, y] = &self.axes;
        Map { x: x.cast(), y: y.cast(), offset: self.centre.cast(), weight: N::from_f64(1.0) }
    }

    #[inline(always)]
    fn unscale<N: Ring + From<Double>>(&self, vector: &Vec2<N>) -> Vec2<N> {
        self.inverse[0]
            .cast::<N>()
            .scaled(&vector.x)
            .plus(&self.inverse[1].cast::<N>().scaled(&vector.y))
    }

    /// This conic, as seen from where `other` is the unit circle.
    #[inline(always)]
    pub fn seen_from<N: Ring + From<Double>>(&self, other: &Self) -> Map<N> {
        let Map { x, y, offset, weight } = self.frame::<N>();
        let offset = other.unscale(&offset.minus(&other.centre.cast()));
        Map { x: other.unscale(&x), y: other.unscale(&y), offset, weight }
    }

    /// Whatever rounds to `point`, as seen from where this conic is the unit circle.
    #[inline(always)]
    pub fn to_unit(&self, point: Point) -> Vec2<Enclosure> {
        let point = Vec2 { x: Enclosure::rounding_to(point.x), y: Enclosure::rounding_to(point.y) };
        self.unscale(&point.minus(&self.centre.cast()))
    }

    /// An outward normal at whatever rounds to `point`.
    #[inline(always)]
    pub fn normal(&self, point: Point) -> Vec2<Enclosure> {
        let unit = self.to_unit(point);
        Vec2 { x: unit.dot(&self.inverse[0].cast()), y: unit.dot(&self.inverse[1].cast()) }
    }

    /// Positive if whatever rounds to `point` is above the diameter between the conic's halves.
    #[inline(always)]
    pub fn half(&self, point: Point) -> Option<Sign> {
        match self.square_radius {
            Some(_) => Enclosure::rounding_to(point.y) - self.centre.y.into(),
            None => self.normal(point).y,
        }
        .certain_sign()
    }

    /// The conic's point for the point of the unit circle.
    #[inline(always)]
    fn round(&self, unit: Vec2<Double>) -> Option<(Point, bool)> {
        let [a, b] = &self.axes;
        round(a.scaled(&unit.x).plus(&b.scaled(&unit.y)).plus(&self.centre))
    }
}

#[inline(always)]
fn round(Vec2 { x, y }: Vec2<Double>) -> Option<(Point, bool)> {
    let point = Rung::Wide.tried(x.rounded().zip(y.rounded()))?;
    Some((point.into(), x.as_float().and(y.as_float()).is_some()))
}

/// How many times two conics cross, if rung 1 is sure of that and that they nowhere touch.
#[inline(always)]
pub(crate) fn count_crossings(ours: &Near, theirs: &Near, seen: &Map<Enclosure>) -> Option<usize> {
    if equation::is_separated(seen) {
        Some(0)
    } else if ours.square_radius.is_some() && theirs.square_radius.is_some() {
        count_on_line(&equation::radical_line(seen))
    } else {
        equation::count_simple_roots(&equation::quartic(seen))
    }
}

/// All common points, sorted, if each is a simple root and no two round alike.
pub(super) fn cut(conic: &Conic, cutter: &Cutter) -> Option<Points> {
    match cutter {
        Cutter::Extremes(axis) => sorted(extremes(conic.near(), *axis)?),
        Cutter::Line(line) => cut_by_carrier(conic.near(), line),
        Cutter::Conic(other) => cut_by_conic(conic.near(), other.near()),
    }
}

#[inline(always)]
fn sorted(mut points: Points) -> Option<Points> {
    points.sort_unstable_by(|a, b| a.0.order(b.0));
    points.windows(2).all(|pair| pair[0].0 != pair[1].0).then_some(points)
}

fn extremes(near: &Near, axis: Axis) -> Option<Points> {
    let Some(square_radius) = near.square_radius else {
        return cut_by_line(near, &equation::stationary_line(&near.frame(), axis));
    };
    fused(
        #[inline(always)]
        || {
            let Vec2 { x: along, y: across } = near.axes[0];
            let radius = if across.as_float() == Some(0.0) { along } else { square_radius.sqrt() };
            let (Vec2 { x, y }, mut points) = (near.centre, Points::new());
            for step in [-radius, radius] {
                points.push(round(if axis == Axis::X {
                    Vec2 { x: x + step, y }
                } else {
                    Vec2 { x, y: y + step }
                })?);
            }
            Some(points)
        },
    )
}

/// As [`cut`].
pub(crate) fn cut_by_carrier(near: &Near, line: &Carrier) -> Option<Points> {
    sorted(fused(
        #[inline(always)]
        || {
            if let Some(square_radius) = near.square_radius {
                if misses(&chord_on_line::<Enclosure>(near, line), square_radius.into()) {
                    return Some(Points::new());
                }
                return cut_circle(near, square_radius, chord_on_line(near, line));
            }
            if count_on_line(&near.frame::<Enclosure>().pull_back(&line.coefficients())) == Some(0)
            {
                return Some(Points::new());
            }
            cut_by_line(near, &near.frame::<Double>().pull_back(&line.coefficients()))
        },
    )?)
}

/// Positive if a line in (cos t, sin t, 1) crosses the unit circle.
#[inline(always)]
fn discriminant<N: Ring>(line: &Vec3<N>) -> N {
    line.x.times(&line.x) + line.y.times(&line.y) - line.z.times(&line.z)
}

#[inline(always)]
fn count_on_line<N: Ring>(line: &Vec3<N>) -> Option<usize> {
    match discriminant(line).certain_sign()? {
        Sign::Negative => Some(0),
        Sign::Zero => None,
        Sign::Positive => Some(2),
    }
}

/// The closed form: the foot of the perpendicular from the centre, and half a chord each way.
fn cut_by_line(near: &Near, line: &Vec3<Double>) -> Option<Points> {
    fused(
        #[inline(always)]
        || {
            let mut points = Points::new();
            if count_on_line(line)? == 2 {
                let normal = Vec2 { x: line.x, y: line.y };
                let length = normal.dot(&normal);
                let foot = normal.scaled(&-line.z);
                let half_chord = normal.perpendicular().scaled(&discriminant(line).sqrt());
                for end in [foot.plus(&half_chord), foot.minus(&half_chord)] {
                    points.push(near.round(Vec2 { x: end.x.over(length), y: end.y.over(length) })?);
                }
            }
            Some(points)
        },
    )
}

/// As [`cut`].
pub(crate) fn cut_by_conic(near: &Near, other: &Near) -> Option<Points> {
    let (Some(ours), Some(theirs)) = (near.square_radius, other.square_radius) else {
        return sorted(cut_by_ellipse(near, other)?);
    };
    sorted(fused(
        #[inline(always)]
        || {
            if misses(&common_chord([near, other], [ours, theirs]), ours.into()) {
                return Some(Points::new());
            }
            cut_circle(near, ours, common_chord([near, other], [ours, theirs]))
        },
    )?)
}
