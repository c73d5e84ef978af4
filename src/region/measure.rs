//! The area and the length of exact contours.

use crate::number::{DoubleDouble, Dyadic, Interval, Ring, Vec2, Vec3, power_of_two};
use crate::planar::{Contour, ExactPoint, Outline, Run};
use crate::point::Point;
use crate::simd::fused;

/// An area is worked out until its error is below this fraction of it, which is a quarter of an ulp.
const AREA_BITS: i32 = 55;

/// Made smaller by this many bits, the largest region has an area that is a float.
const SHRINK_BITS: i32 = 550;

/// Of the rings, as [`Region::area`](super::Region::area) states it.
pub(crate) fn area(outline: &Outline) -> f64 {
    // Rounding may leave a curved sliver a little below zero.
    signed_area(outline).max(0.0)
}

/// What runs clockwise counts against it.
pub(crate) fn signed_area(outline: &Outline) -> f64 {
    let rings = outline.contours().filter(|ring| ring.kind.is_ring());
    #[expect(
        clippy::redundant_closure,
        reason = "only a closure is inlined, and so gets fused products"
    )]
    let twice = fused(
        #[inline(always)]
        || {
            twice_area_of_chords(
                rings.clone(),
                #[inline(always)]
                |point| double_double(point),
            )
        },
    );
    let ([high, _], error) = twice.parts();
    let is_rough = |end: &ExactPoint| end.is_root();
    let is_rational =
        outline.is_straight() && !outline.subcurves().flat_map(|leg| &leg.end).any(is_rough);
    // A straight area is rounded correctly, so that it does not depend on how it was added up.
    let is_close = error <= high.abs() * power_of_two(-AREA_BITS) && high.is_finite();
    let chords = if is_close && (!is_rational || twice.rounded().is_some()) {
        high / 2.0
    } else {
        precise_area_of_chords(outline, rings.clone(), is_rational).rounded()
    };
    let with_lenses = |chords: f64, scale: f64| {
        rings.clone().flat_map(Contour::runs).fold(chords, |total, run| match run {
            Run::Subcurve(leg) => total + leg.scaled_chord_area(scale),
            _ => total,
        })
    };
    let area = with_lenses(chords, 1.0);
    if area.is_finite() || outline.is_straight() {
        return area;
    }
    // Terms that overflow may cancel, so they are added up again at a scale where none does.
    let scale = power_of_two(-SHRINK_BITS);
    let chords = precise_area_of_chords(outline, rings.clone(), false);
    with_lenses(chords.shifted(-2 * i64::from(SHRINK_BITS)).rounded(), scale) / scale / scale
}

/// The shoelace formula, in the form with one product to a side.
#[inline(always)]
pub(super) fn twice_area_of_chords<'a, N: Ring>(
    rings: impl Iterator<Item = Contour<'a>>,
    vertex: impl Fn(&ExactPoint) -> Vec2<N>,
) -> N {
    let mut total = N::from_f64(0.0);
    for ring in rings {
        // A constructed vertex is costly, so it is kept from one leg for the next.
        let mut here = None;
        for run in ring.runs() {
            match run {
                Run::Floats(points) => {
                    for side in points.windows(2) {
                        let (from, to) = (side[0], side[1]);
                        total = total + N::difference(from.x, to.x) * N::difference(from.y, -to.y);
                    }
                    here = None;
                }
                Run::Subcurve(leg) => {
                    let Some([start, end]) = leg.ends() else { continue };
                    let (from, to) = (here.unwrap_or_else(|| vertex(start)), vertex(end));
                    total = total + from.x.minus(&to.x) * from.y.plus(&to.y);
                    here = Some(to);
                }
                Run::Segment(_) => unreachable!("only a path has such legs"),
            }
        }
    }
    total
}

/// A rational point with its error; any other is taken as it rounds.
#[inline(always)]
fn double_double(point: &ExactPoint) -> Vec2<DoubleDouble> {
    if point.is_float() || point.is_root() {
        return Vec2::of(point.point());
    }
    // What rounding has left out is tiny, so plain floats are enough to divide it.
    let (Vec3 { x, y, z }, rounded) = (point.homogeneous::<DoubleDouble>(), point.point());
    let x_rest = Interval::from(x - z.times_float(rounded.x)).over(z.into());
    let y_rest = Interval::from(y - z.times_float(rounded.y)).over(z.into());
    Vec2 {
        x: DoubleDouble::new(rounded.x, x_rest.value, x_rest.error()),
        y: DoubleDouble::new(rounded.y, y_rest.value, y_rest.error()),
    }
}

/// For slivers, and sizes whose squares leave the range of floats. An exact sum of n quotients
/// would take time n², so the vertices are cut off after more and more bits until that suffices.
/// It does in the end, since the area of a straight region is not zero.
#[cold]
fn precise_area_of_chords<'a>(
    outline: &Outline,
    rings: impl Iterator<Item = Contour<'a>> + Clone,
    is_rational: bool,
) -> Dyadic {
    let size = |point: &Point| point.x.abs().max(point.y.abs());
    let largest =
        Dyadic::from_f64(outline.points().iter().map(size).fold(f64::MIN_POSITIVE, f64::max));
    let mut precisions = (8..).map(|doublings| 1_i64 << doublings);
    let attempt = |bits: i64| {
        let exponent = largest.magnitude() - bits;
        let twice = twice_area_of_chords(rings.clone(), |point| {
            if point.is_float() || point.is_root() {
                return Vec2::of(point.point());
            }
            let Vec3 { x, y, z } = point.rational_parts();
            Vec2 { x: x.truncated_over(&z, exponent), y: y.truncated_over(&z, exponent) }
        });
        // Each factor of a side's term is at most 3·largest, and is off by 2·2^exponent at most.
        let sides = Dyadic::from(16 * outline.subcurves().count() as i64);
        let error = (sides * largest.clone()).shifted(exponent + i64::from(AREA_BITS));
        (!is_rational || error <= twice.abs()).then(|| twice.shifted(-1))
    };
    precisions.find_map(attempt).expect("the precisions never run out")
}

/// The length of all contours.
pub(crate) fn length<'a>(contours: impl Iterator<Item = Contour<'a>>) -> f64 {
    let (mut total, mut lost) = (0.0, 0.0);
    let mut add = |length: f64| {
        let (sum, error) = crate::number::error_free::two_sum(total, length);
        (total, lost) = (sum, lost + error);
    };
    for run in contours.flat_map(Contour::runs) {
        match run {
            Run::Floats(points) => {
                let sides = points.windows(2);
                sides.for_each(|side| {
                    add(libm::hypot(side[1].x - side[0].x, side[1].y - side[0].y))
                });
            }
            Run::Subcurve(leg) => add(leg.length()),
            Run::Segment(_) => unreachable!("only a path has such legs"),
        }
    }
    if total.is_finite() { total + lost } else { total }
}
