//! The predicates, and two segments.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::pointers::{one, output};
use crate::status::{Failure, guard, toleft_status};
use toleft::{Error, Intersect, LinearIntersection, Segment, Sign};

#[inline]
unsafe fn decide<const POINTS: usize, const WIDTH: usize, T>(
    pointers: [*const f64; POINTS],
    answer: *mut T,
    predicate: impl FnOnce([[f64; WIDTH]; POINTS]) -> Option<T>,
) -> toleft_status {
    guard(|| {
        let mut points = [[0.0; WIDTH]; POINTS];
        for (point, pointer) in points.iter_mut().zip(pointers) {
            *point = unsafe { *one(pointer.cast(), "a point")? };
        }
        unsafe { output(answer, "the output")? }.write(predicate(points).ok_or(Error::NotFinite)?);
        Ok(())
    })
}

fn whole(sign: Option<Sign>) -> Option<i32> {
    sign.map(|sign| sign as i32)
}

/// Whether p lies strictly to the left of the line from a to b. A point is 2 numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_to_left(
    a: *const f64,
    b: *const f64,
    p: *const f64,
    is_left: *mut bool,
) -> toleft_status {
    let predicate = |[a, b, p]: [[f64; 2]; 3]| Some(toleft::orient2d(a, b, p)? == Sign::Positive);
    unsafe { decide([a, b, p], is_left, predicate) }
}

/// Which way the path through a, b and c turns: 1 left, 0 straight, -1 right. A point is 2 numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_orient2d(
    a: *const f64,
    b: *const f64,
    c: *const f64,
    sign: *mut i32,
) -> toleft_status {
    let predicate = |[a, b, c]: [[f64; 2]; 3]| whole(toleft::orient2d(a, b, c));
    unsafe { decide([a, b, c], sign, predicate) }
}

/// 1 if d is inside the circle through a, b and c, 0 if on it, -1 outside; the reverse if those
/// three run clockwise. A point is 2 numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_incircle(
    a: *const f64,
    b: *const f64,
    c: *const f64,
    d: *const f64,
    sign: *mut i32,
) -> toleft_status {
    let predicate = |[a, b, c, d]: [[f64; 2]; 4]| whole(toleft::incircle(a, b, c, d));
    unsafe { decide([a, b, c, d], sign, predicate) }
}

/// 1 if d is below the plane of a, b and c, 0 if in it, -1 above. From above, those three run
/// counter-clockwise. A point is 3 numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_orient3d(
    a: *const f64,
    b: *const f64,
    c: *const f64,
    d: *const f64,
    sign: *mut i32,
) -> toleft_status {
    let predicate = |[a, b, c, d]: [[f64; 3]; 4]| whole(toleft::orient3d(a, b, c, d));
    unsafe { decide([a, b, c, d], sign, predicate) }
}

/// 1 if e is inside the sphere through a, b, c and d, 0 if on it, -1 outside; the reverse if the
/// orient3d of those four is -1. A point is 3 numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_insphere(
    a: *const f64,
    b: *const f64,
    c: *const f64,
    d: *const f64,
    e: *const f64,
    sign: *mut i32,
) -> toleft_status {
    let predicate = |[a, b, c, d, e]: [[f64; 3]; 5]| whole(toleft::insphere(a, b, c, d, e));
    unsafe { decide([a, b, c, d, e], sign, predicate) }
}

pub fn segment([x1, y1, x2, y2]: [f64; 4]) -> Result<Segment, Failure> {
    Ok(Segment::new([x1, y1], [x2, y2])?)
}

/// What two segments, each x1 y1 x2 y2, have in common. `count` becomes 0, 1 for a point, or 2 for
/// the ends of an overlap. `points` has room for 4 numbers, of which the unused become NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_segment_intersection(
    a: *const f64,
    b: *const f64,
    points: *mut f64,
    count: *mut usize,
) -> toleft_status {
    guard(|| {
        let (a, b) = unsafe { (*one(a.cast(), "a")?, *one(b.cast(), "b")?) };
        let (points, count) =
            unsafe { (output(points.cast(), "points")?, output(count, "count")?) };
        let found = match segment(a)?.intersection(&segment(b)?) {
            LinearIntersection::None => [None, None],
            LinearIntersection::Point(point) => [Some(point.point()), None],
            LinearIntersection::Overlap(it) => [it.start(), it.end()].map(|end| Some(end?.point())),
        };
        points.write(found.map(|point| point.map_or([f64::NAN; 2], <[f64; 2]>::from)));
        count.write(found.iter().flatten().count());
        Ok(())
    })
}
