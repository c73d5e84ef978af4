//! Where a circle meets a line or another circle, in closed form.

use super::{Enclosed, FloatConic, Proposals};
use crate::number::{DoubleDouble, Interval, Ring, Rung, Sign, Vec2, Vec3};
use crate::planar::SupportLine;
use crate::planar::conic::equation::CentredLine;

#[inline(always)]
pub(super) fn chord_on_line<N: Ring + From<DoubleDouble>>(
    floats: &FloatConic,
    line: &SupportLine,
) -> CentredLine<N> {
    let Vec3 { x, y, z } = line.coefficients::<N>();
    let normal = Vec2 { x, y };
    CentredLine {
        square_normal: normal.dot(&normal),
        level: -(normal.dot(&floats.centre.cast()) + z),
        normal,
    }
}

/// The radical line of two circles.
#[inline(always)]
pub(super) fn common_chord<N: Ring + From<DoubleDouble>>(
    [ours, theirs]: [&FloatConic; 2],
    squares: [DoubleDouble; 2],
) -> CentredLine<N> {
    let apart = theirs.centre.cast::<N>().minus(&ours.centre.cast());
    CentredLine::radical(&apart, [squares[0].into(), squares[1].into()])
}

#[inline(always)]
pub(super) fn misses(chord: &CentredLine<Interval>, square_radius: Interval) -> bool {
    let room = square_radius * chord.square_normal - chord.level * chord.level;
    Rung::Float.tried(room.certain_sign().filter(|&sign| sign == Sign::Negative)).is_some()
}

/// The ends of the chord on a line, which are half its length each way from its middle.
///
/// Between equal circles that middle is half way from centre to centre. In a grid it is often a tie in
/// rounding, which only a form with no division can settle.
#[inline(always)]
pub(super) fn chord_ends<P: Enclosed>(
    floats: &FloatConic,
    square_radius: DoubleDouble,
    chord: CentredLine<DoubleDouble>,
    is_between_equals: bool,
) -> Option<Proposals<P>> {
    let scale = DoubleDouble::from_f64(1.0).over(chord.square_normal);
    let rise = if is_between_equals { DoubleDouble::from_f64(0.25) } else { chord.level * scale };
    let mut points = Proposals::new();
    let square_reach = square_radius * scale - rise * rise;
    match square_reach.certain_sign()? {
        Sign::Negative => {}
        Sign::Zero => return None,
        Sign::Positive => {
            let middle = floats.centre.plus(&chord.normal.scaled(&rise));
            let half = chord.normal.perpendicular().scaled(&square_reach.sqrt());
            points.extend([P::enclosed(middle.plus(&half))?, P::enclosed(middle.minus(&half))?]);
        }
    }
    Some(points)
}
