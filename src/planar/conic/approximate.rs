//! Cutting a conic in floats. Every step carries its error, and gives up unless it is sure.

use super::{Conic, Cutter, Form, equation, guess};
use crate::number::{Double, Enclosure, Ring, Sign, Vec2, Vec3};
use crate::planar::Map;
use crate::point::Point;
use crate::simd::fused;
use arrayvec::ArrayVec;

/// A conic's frame on rung 2, with its weight divided out.
pub(crate) struct Near {
    centre: Vec2<Double>,
    axes: [Vec2<Double>; 2],
    /// The columns of the inverse of `axes`. They make the equations free of scale.
    inverse: [Vec2<Double>; 2],
    is_circle: bool,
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
                Self { centre: offset, axes: [x, y], inverse, is_circle: form.is_circle() }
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

    /// The conic's point for the point of the unit circle.
    #[inline(always)]
    fn round(&self, unit: Vec2<Double>) -> Option<(Point, bool)> {
        let [a, b] = &self.axes;
        let Vec2 { x, y } = a.scaled(&unit.x).plus(&b.scaled(&unit.y)).plus(&self.centre);
        Some((Point::new(x.rounded()?, y.rounded()?), x.as_float().and(y.as_float()).is_some()))
    }
}

/// How many times two conics cross, if rung 1 is sure of that and that they nowhere touch.
#[inline(always)]
pub(crate) fn count_crossings(ours: &Near, theirs: &Near, seen: &Map<Enclosure>) -> Option<usize> {
    if equation::is_separated(seen) {
        Some(0)
    } else if ours.is_circle && theirs.is_circle {
        count_on_line(&equation::radical_line(seen))
    } else {
        equation::count_simple_roots(&equation::quartic(seen))
    }
}

/// All common points, sorted, if each is a simple root and no two round alike.
pub(super) fn cut(conic: &Conic, cutter: &Cutter) -> Option<Points> {
    let near = conic.near();
    let mut points = match cutter {
        Cutter::Extremes(axis) => {
            cut_by_line(near, &equation::stationary_line(&near.frame(), *axis))
        }
        Cutter::Line(line) => {
            let rough = near.frame::<Enclosure>().pull_back(&line.coefficients());
            if count_on_line(&rough) == Some(0) {
                return Some(Points::new());
            }
            let line = fused(
                #[inline(always)]
                || near.frame::<Double>().pull_back(&line.coefficients()),
            );
            cut_by_line(near, &line)
        }
        Cutter::Conic(other) => cut_by_conic(near, other.near()),
    }?;
    points.sort_unstable_by(|a, b| a.0.order(b.0));
    points.windows(2).all(|pair| pair[0].0 != pair[1].0).then_some(points)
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

fn cut_by_conic(near: &Near, other: &Near) -> Option<Points> {
    fused(
        #[inline(always)]
        || {
            let count = count_crossings(near, other, &near.seen_from(other));
            if count == Some(0) {
                return Some(Points::new());
            }
            let seen = near.seen_from::<Double>(other);
            if near.is_circle && other.is_circle {
                return cut_by_line(near, &equation::radical_line(&seen));
            }
            let terms = equation::quartic(&seen);
            let count = match count {
                Some(count) => count,
                None => equation::count_simple_roots(&terms)?,
            };
            cut_by_quartic(near, terms, count)
        },
    )
}

/// Certifies `count` roots. They are distinct if their points round apart, and then they are all.
#[inline(always)]
fn cut_by_quartic(near: &Near, mut terms: [Double; 5], count: usize) -> Option<Points> {
    // Roots near t = π have a huge u. Where that end is the worse, solve for 1/u = tan((π - t)/2).
    let mirrored = Enclosure::from(terms[0]).value.abs() > Enclosure::from(terms[4]).value.abs();
    if mirrored {
        terms.reverse();
    }
    let mut points = Points::new();
    for guess in guess::quartic_roots(terms.map(|term| Enclosure::from(term).value)) {
        let u = certify_root(&terms, guess)?;
        let one = Double::from_f64(1.0);
        let share = Double::from_f64(2.0).over(one + u * u);
        let cos = if mirrored { one - share } else { share - one };
        points.push(near.round(Vec2 { x: cos, y: share * u })?);
    }
    (points.len() == count).then_some(points)
}

/// A step of the interval Newton method. If the step stays within the interval on which the slope
/// was bounded, the quartic changes sign there, once, and the step encloses that root.
#[inline(always)]
fn certify_root(terms: &[Double; 5], guess: f64) -> Option<Double> {
    let mut value = terms[4];
    for term in terms[..4].iter().rev() {
        value = value.times_float(guess) + *term;
    }
    let rough = terms.map(Enclosure::from);
    let (value, mut slope_at_guess) = (Enclosure::from(value), 0.0);
    for power in (1..5).rev() {
        slope_at_guess = slope_at_guess * guess + power as f64 * rough[power].value;
    }
    let reach = 2.0 * (value.value.abs() + value.error()) / slope_at_guess.abs()
        + crate::number::TINY.sqrt();
    let (around, mut slope) = (Enclosure::new(guess, reach), rough[4] * Enclosure::from_f64(4.0));
    for power in (1..4).rev() {
        slope = slope * around + rough[power] * Enclosure::from_f64(power as f64);
    }
    let step = value.over(slope);
    (step.value.abs() + step.error() < reach).then(|| Double::new(guess, -step.value, step.error()))
}
