//! Places along a curve.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::curves::toleft_curves;
use crate::intersections::toleft_found;
use crate::pointers::{one, optional_output, output};
use crate::status::{Failure, guard, toleft_status};
use toleft::{Curve, Error, Parameter};

/// A place along a curve. It is passed by value, so this struct never grows.
#[repr(C)]
pub struct toleft_parameter {
    /// The number of a leg, as in `toleft_curves_chains`.
    pub leg: usize,
    /// From 0 to 1, in proportion to length on a segment and to the angle on an arc. On a ray it
    /// is the distance from the origin, and on a line from the point nearest to (0, 0).
    pub t: f64,
}

impl From<Parameter> for toleft_parameter {
    fn from(Parameter { leg, t }: Parameter) -> Self {
        Self { leg, t }
    }
}

unsafe fn curve_at<'a>(curves: *const toleft_curves, curve: usize) -> Result<&'a Curve, Failure> {
    let found = unsafe { one(curves, "curves")? }.0.get(curve);
    found.ok_or_else(|| Failure::bad_argument(format!("there is no curve {curve}")))
}

/// Writes x y of the point at a parameter of one curve, within 2^-44 times the leg's largest
/// coordinate; and x y of the unit tangent there, which is NaN on a leg of no length.
/// `tangent` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_point_at(
    curves: *const toleft_curves,
    curve: usize,
    at: toleft_parameter,
    point: *mut f64,
    tangent: *mut f64,
) -> toleft_status {
    guard(|| {
        let (curve, toleft_parameter { leg, t }) = (unsafe { curve_at(curves, curve)? }, at);
        let point = unsafe { output(point.cast::<[f64; 2]>(), "point")? };
        let tangent = unsafe { optional_output(tangent.cast::<[f64; 2]>(), "tangent")? };
        let missing = || Failure::bad_argument(format!("there is no parameter {t} on leg {leg}"));
        point.write(curve.point_at((leg, t)).ok_or_else(missing)?.point().into());
        if let Some(tangent) = tangent {
            tangent.write(curve.tangent_at((leg, t)).unwrap_or([f64::NAN; 2]));
        }
        Ok(())
    })
}

/// The parameter at which one curve is nearest to `point`, which is 2 numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_closest_parameter(
    curves: *const toleft_curves,
    curve: usize,
    point: *const f64,
    parameter: *mut toleft_parameter,
) -> toleft_status {
    guard(|| {
        let curve = unsafe { curve_at(curves, curve)? };
        let (&point, parameter) =
            unsafe { (one(point.cast::<[f64; 2]>(), "point")?, output(parameter, "parameter")?) };
        parameter.write(curve.closest_parameter(point).ok_or(Error::NotFinite)?.into());
        Ok(())
    })
}

/// The first parameter at which one curve passes exactly through the point of a row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_found_parameter(
    found: *const toleft_found,
    row: usize,
    curves: *const toleft_curves,
    curve: usize,
    parameter: *mut toleft_parameter,
) -> toleft_status {
    guard(|| {
        let (found, parameter) = unsafe { (one(found, "found")?, output(parameter, "parameter")?) };
        let all = unsafe { curve_at(curves, curve)? }.parameters_of(&found.exact_point(row)?);
        let missing = || Failure::bad_argument(format!("row {row} is not on curve {curve}"));
        parameter.write((*all.first().ok_or_else(missing)?).into());
        Ok(())
    })
}
