//! Lists of curves.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::pointers::{free, give, many, one, one_mut, output};
use crate::predicates::segment;
use crate::status::{Failure, guard, toleft_status};
use toleft::{Angle, Arc, Circle, Curve, Ellipse, Line, Path, Polyline, Ray, Segment};

/// A kind of curve. Each says which numbers it takes. Later releases may add kinds.
pub type toleft_shape = i32;

/// x1 y1 x2 y2. The ends may be equal.
pub const TOLEFT_SEGMENT: toleft_shape = 0;
/// x1 y1 x2 y2: from the first point through the second.
pub const TOLEFT_RAY: toleft_shape = 1;
/// x1 y1 x2 y2: through both points.
pub const TOLEFT_LINE: toleft_shape = 2;
/// x1 y1 x2 y2 ...: two or more points. It is closed if the last is the first.
pub const TOLEFT_POLYLINE: toleft_shape = 3;
/// cx cy r.
pub const TOLEFT_CIRCLE: toleft_shape = 4;
/// x1 y1 x2 y2 x3 y3: from the first point through the second to the third.
pub const TOLEFT_ARC: toleft_shape = 5;
/// cx cy ax ay ratio: one semi-axis is (ax, ay), and the other ratio * (-ay, ax).
pub const TOLEFT_ELLIPSE: toleft_shape = 6;
/// cx cy ax ay ratio start end: the ellipse from one parameter up to another, in radians.
pub const TOLEFT_ELLIPTICAL_ARC: toleft_shape = 7;
/// x1 y1 bulge x2 y2 bulge ... xn yn: legs with bulges as in DXF, of which 0 is straight.
pub const TOLEFT_PATH: toleft_shape = 8;

/// A list of curves. Results name them by their places in it, from 0.
pub struct toleft_curves(pub Vec<Curve>);

pub unsafe fn curve(
    shape: toleft_shape,
    numbers: *const f64,
    count: usize,
) -> Result<Curve, Failure> {
    let numbers = unsafe { many(numbers, count, "numbers")? };
    Ok(match (shape, numbers) {
        (TOLEFT_SEGMENT, &[x1, y1, x2, y2]) => Segment::new([x1, y1], [x2, y2])?.into(),
        (TOLEFT_RAY, &[x1, y1, x2, y2]) => Ray::through([x1, y1], [x2, y2])?.into(),
        (TOLEFT_LINE, &[x1, y1, x2, y2]) => Line::through([x1, y1], [x2, y2])?.into(),
        (TOLEFT_POLYLINE, _) if count.is_multiple_of(2) => {
            Polyline::new(numbers.as_chunks::<2>().0.iter().copied())?.into()
        }
        (TOLEFT_CIRCLE, &[x, y, radius]) => Circle::new([x, y], radius)?.into(),
        (TOLEFT_ARC, &[x1, y1, x2, y2, x3, y3]) => {
            Arc::through([x1, y1], [x2, y2], [x3, y3])?.into()
        }
        (TOLEFT_ELLIPSE, &[x, y, ax, ay, ratio]) => {
            Ellipse::from_axis([x, y], [ax, ay], ratio)?.into()
        }
        (TOLEFT_ELLIPTICAL_ARC, &[x, y, ax, ay, ratio, start, end]) => {
            let whole = Ellipse::from_axis([x, y], [ax, ay], ratio)?;
            whole.arc(Angle::radians(start)?, Angle::radians(end)?)?.into()
        }
        (TOLEFT_PATH, &[x, y, ref legs @ ..]) if legs.len() % 3 == 0 => {
            let leg = |path: Path, &[bulge, x, y]: &[f64; 3]| path.bulge_to([x, y], bulge);
            legs.as_chunks().0.iter().try_fold(Path::new([x, y])?, leg)?.into()
        }
        _ => {
            return Err(Failure::bad_argument(format!(
                "there is no shape {shape} of {count} numbers"
            )));
        }
    })
}

/// Makes an empty list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_new(curves: *mut *mut toleft_curves) -> toleft_status {
    guard(|| {
        unsafe { output(curves, "curves")? }.write(give(toleft_curves(Vec::new())));
        Ok(())
    })
}

/// Frees a list, or does nothing for NULL. Results outlive it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_free(curves: *mut toleft_curves) {
    unsafe { free(curves) }
}

/// The number of curves; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_count(curves: *const toleft_curves) -> usize {
    unsafe { one(curves, "curves") }.map_or(0, |curves| curves.0.len())
}

/// Adds one curve, from `count` numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_add(
    curves: *mut toleft_curves,
    shape: toleft_shape,
    numbers: *const f64,
    count: usize,
) -> toleft_status {
    guard(|| {
        let (curves, curve) =
            unsafe { (one_mut(curves, "curves")?, curve(shape, numbers, count)?) };
        curves.0.push(curve);
        Ok(())
    })
}

/// Adds `count` segments, each x1 y1 x2 y2; or, if one is refused, none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_add_segments(
    curves: *mut toleft_curves,
    ends: *const f64,
    count: usize,
) -> toleft_status {
    guard(|| {
        let (toleft_curves(curves), ends) =
            unsafe { (one_mut(curves, "curves")?, many(ends.cast(), count, "ends")?) };
        let before = curves.len();
        curves.reserve(count);
        let added = ends.iter().enumerate().try_for_each(|(row, &ends)| {
            curves.push(segment(ends).map_err(|cause| cause.of(format!("row {row}")))?.into());
            Ok(())
        });
        added.inspect_err(|_| curves.truncate(before))
    })
}
