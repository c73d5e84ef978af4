//! How far a point has strayed from the segment that it came from.

use crate::algebra::{Surd, construct};
use crate::number::{Ring, Sign, Vec2, sign_of};
use crate::point::Point;

/// The greater of `drift` and the correctly rounded distance from `point` to a segment.
pub(super) fn widened(drift: f64, [start, end]: [Point; 2], point: Point) -> f64 {
    let is_beyond = |&[near, far]: &[Point; 2]| {
        sign_of!(|N| Vec2::<N>::between(near, far).dot(&Vec2::between(near, point)))
            != Sign::Positive
    };
    let nearest_end =
        [[start, end], [end, start]].into_iter().find(is_beyond).map(|[near, _]| near);
    // Comparing costs less than rounding a distance.
    let excess = sign_of!(|N| {
        let [top, bottom] = square_distance::<N>([start, end], nearest_end, point);
        top - N::from_f64(drift.min(f64::MAX)) * N::from_f64(drift.min(f64::MAX)) * bottom
    });
    if excess != Sign::Positive {
        return drift;
    }
    drift.max(construct!(|N| {
        let [top, bottom] = square_distance::<N>([start, end], nearest_end, point);
        Surd::new(N::from_f64(0.0), N::from_f64(1.0), top.times(&bottom), bottom).round()
    }))
}

/// As a numerator and a denominator.
#[inline(always)]
fn square_distance<N: Ring>(
    [start, end]: [Point; 2],
    nearest_end: Option<Point>,
    point: Point,
) -> [N; 2] {
    let offset = Vec2::<N>::between(nearest_end.unwrap_or(start), point);
    if nearest_end.is_some() {
        return [offset.dot(&offset), N::from_f64(1.0)];
    }
    let along = Vec2::<N>::between(start, end);
    let height = along.cross(&offset);
    [height.times(&height), along.dot(&along)]
}
