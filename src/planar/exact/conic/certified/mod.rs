//! Intersects a conic with another curve in floats. Every step carries its error, and gives up unless it is sure.

mod circle;
mod float_conic;
mod proposal;
mod quartic;

use super::{Conic, OtherCurve, equation};
use crate::number::{DoubleDouble, Interval, Ring, Sign, Vec2, Vec3};
use crate::planar::{Axis, ExactPoint, Map, SupportLine};
use crate::point::Point;
use crate::simd::fused;
use circle::{chord_ends, chord_on_line, common_chord, misses};
pub(crate) use float_conic::FloatConic;
use float_conic::MODERATE;
use proposal::{Enclosed, Points, Proposal, Proposals, confirm};
use quartic::intersect_ellipse;

/// How many times two conics cross, if the filter is sure of that and that they nowhere touch.
#[inline(always)]
pub(crate) fn count_crossings(
    ours: &FloatConic,
    theirs: &FloatConic,
    seen: &Map<Interval>,
) -> Option<usize> {
    if equation::is_separated(seen) {
        Some(0)
    } else if ours.square_radius.is_some() && theirs.square_radius.is_some() {
        count_on_line(&equation::radical_line(seen))
    } else {
        let count = equation::count_simple_roots(&equation::quartic(seen));
        count.or_else(|| equation::is_nested(seen).then_some(0))
    }
}

/// All common points, sorted, if each is a simple root and no two round alike.
pub(super) fn intersect(conic: &Conic, other_curve: &OtherCurve) -> Option<Points> {
    match other_curve {
        OtherCurve::Extremes(axis) => confirm(extremes(conic.floats(), *axis)?, |point| {
            conic.holds(point)
                && conic.facing(&ExactPoint::float(point), axis.other()) == Sign::Zero
        }),
        OtherCurve::Line(line) => intersect_support_line(conic, line),
        OtherCurve::Conic(other) => intersect_conic(conic, other),
    }
}

fn extremes<P: Enclosed>(floats: &FloatConic, axis: Axis) -> Option<Proposals<P>> {
    let Some(square_radius) = floats.square_radius else {
        return intersect_line(floats, &equation::stationary_line(&floats.frame(), axis));
    };
    fused(
        #[inline(always)]
        || {
            let Vec2 { x: along, y: across } = floats.axes[0];
            let radius = if across.as_float() == Some(0.0) { along } else { square_radius.sqrt() };
            let (Vec2 { x, y }, mut points) = (floats.centre, Proposals::new());
            for step in [-radius, radius] {
                points.push(P::enclosed(if axis == Axis::X {
                    Vec2 { x: x + step, y }
                } else {
                    Vec2 { x, y: y + step }
                })?);
            }
            Some(points)
        },
    )
}

/// [`intersect`], for a line.
pub(crate) fn intersect_support_line(conic: &Conic, line: &SupportLine) -> Option<Points> {
    confirm(on_support_line(conic.floats(), line)?, |point| {
        conic.holds(point) && ExactPoint::float(point).side_of(line) == Sign::Zero
    })
}

#[inline(always)]
fn on_support_line<P: Enclosed>(floats: &FloatConic, line: &SupportLine) -> Option<Proposals<P>> {
    fused(
        #[inline(always)]
        || {
            if let Some(square_radius) = floats.square_radius {
                if misses(&chord_on_line::<Interval>(floats, line), square_radius.into()) {
                    return Some(Proposals::new());
                }
                return chord_ends(floats, square_radius, chord_on_line(floats, line), false);
            }
            if count_on_line(&floats.frame::<Interval>().pull_back(&line.coefficients())) == Some(0)
            {
                return Some(Proposals::new());
            }
            intersect_line(floats, &floats.frame::<DoubleDouble>().pull_back(&line.coefficients()))
        },
    )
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
fn intersect_line<P: Enclosed>(
    floats: &FloatConic,
    line: &Vec3<DoubleDouble>,
) -> Option<Proposals<P>> {
    fused(
        #[inline(always)]
        || {
            let mut points = Proposals::new();
            // The equation grows with the conic, and is about to be squared.
            let line = &if MODERATE.contains(&floats.size) {
                *line
            } else {
                line.scaled(&DoubleDouble::from_f64(floats.size.recip()))
            };
            if count_on_line(line)? == 2 {
                let normal = Vec2 { x: line.x, y: line.y };
                let length = normal.dot(&normal);
                let foot = normal.scaled(&-line.z);
                let half_chord = normal.perpendicular().scaled(&discriminant(line).sqrt());
                for end in [foot.plus(&half_chord), foot.minus(&half_chord)] {
                    let ([a, b], [cos, sin]) =
                        (&floats.axes, [end.x.over(length), end.y.over(length)]);
                    points.push(P::enclosed(
                        a.scaled(&cos).plus(&b.scaled(&sin)).plus(&floats.centre),
                    )?);
                }
            }
            Some(points)
        },
    )
}

/// [`intersect`], for a second conic.
pub(crate) fn intersect_conic(conic: &Conic, other_conic: &Conic) -> Option<Points> {
    let proposals = on_radical_line(conic, other_conic).or_else(|| {
        let pair @ [floats, other] = [conic.floats(), other_conic.floats()];
        let are_circles = pair.iter().all(|floats| floats.square_radius.is_some());
        if are_circles { None } else { intersect_ellipse(floats, other) }
    });
    confirm(proposals?, |point| conic.holds(point) && other_conic.holds(point))
}

/// The enclosure of the common point that rounds to `rounded`, if a closed form gives one.
pub(super) fn enclose(
    conic: &Conic,
    other_curve: &OtherCurve,
    rounded: Point,
) -> Option<Vec2<DoubleDouble>> {
    let mut roots: Proposals<Vec2<DoubleDouble>> = match other_curve {
        OtherCurve::Extremes(axis) => extremes(conic.floats(), *axis),
        OtherCurve::Line(line) => on_support_line(conic.floats(), line),
        OtherCurve::Conic(other) => on_radical_line(conic, other),
    }?;
    let may_round_to = |exact: DoubleDouble, float| exact.rounded().is_none_or(|it| it == float);
    roots.retain(|root| may_round_to(root.x, rounded.x) && may_round_to(root.y, rounded.y));
    if let [root] = roots[..] { Some(root) } else { None }
}

/// The closed form for two circles, or two ellipses of one shape.
#[inline(always)]
fn on_radical_line<P: Enclosed>(conic: &Conic, other_conic: &Conic) -> Option<Proposals<P>> {
    let pair @ [floats, other] = [conic.floats(), other_conic.floats()];
    match floats.square_radius.zip(other.square_radius) {
        Some((ours, theirs)) => fused(
            #[inline(always)]
            || {
                if misses(&common_chord(pair, [ours, theirs]), ours.into()) {
                    return Some(Proposals::new());
                }
                let are_equal = ours.parts() == theirs.parts() && ours.parts().1 == 0.0;
                chord_ends(floats, ours, common_chord(pair, [ours, theirs]), are_equal)
            },
        ),
        None if conic.form.has_shape_of(&other_conic.form) => intersect_alike(floats, other),
        None => None,
    }
}

/// Ellipses that differ only in place and size are circles in either's coordinates, and so meet on a line.
fn intersect_alike<P: Enclosed>(floats: &FloatConic, other: &FloatConic) -> Option<Proposals<P>> {
    let line = fused(
        #[inline(always)]
        || {
            let rough = equation::radical_line(&floats.seen_from::<Interval>(other));
            (count_on_line(&rough) != Some(0))
                .then(|| equation::radical_line(&floats.seen_from(other)))
        },
    );
    line.map_or(Some(Proposals::new()), |line| intersect_line(floats, &line))
}
