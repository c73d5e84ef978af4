//! Offsets of regions and of curves.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::cancel;
use crate::chains::{Role, toleft_chains};
use crate::curves::toleft_curves;
use crate::options;
use crate::pointers::{give, one, output};
use crate::regions::toleft_region;
use crate::status::{Failure, guard, toleft_status};
use toleft::Curve;
use toleft::region::{Cap, Join, Offset, OffsetStyle, Side};

/// What fills the gap at a convex corner.
pub type toleft_join_style = i32;

/// An arc about the corner.
pub const TOLEFT_JOIN_ROUND: toleft_join_style = 0;
/// The two tangents, as far as they meet or the limit lets them go.
pub const TOLEFT_JOIN_MITER: toleft_join_style = 1;
/// One segment.
pub const TOLEFT_JOIN_BEVEL: toleft_join_style = 2;

/// What closes the offset of an open curve at each end.
pub type toleft_cap_style = i32;

/// A half circle.
pub const TOLEFT_CAP_ROUND: toleft_cap_style = 0;
/// A segment through the end.
pub const TOLEFT_CAP_FLAT: toleft_cap_style = 1;
/// Half a square.
pub const TOLEFT_CAP_SQUARE: toleft_cap_style = 2;

/// A side of a curve, as it runs.
pub type toleft_side = i32;

/// The side that is inside a counter-clockwise ring.
pub const TOLEFT_SIDE_LEFT: toleft_side = 0;
/// The other side.
pub const TOLEFT_SIDE_RIGHT: toleft_side = 1;

/// How to offset. Zeros are the defaults.
#[repr(C)]
pub struct toleft_offset_options {
    /// The size of this struct.
    pub size: usize,
    /// The most to use, or 0 for one a core. It never changes the answer.
    pub threads: usize,
    /// At every convex corner.
    pub join: toleft_join_style,
    /// At both ends of every open curve.
    pub cap: toleft_cap_style,
    /// A miter is cut off at this many times the distance from its corner; with 0, at 5 times.
    pub miter_limit: f64,
    /// How far the arcs that stand for an ellipse's offset may stray; with 0, 2^-20 of its radius.
    pub fit: f64,
}

impl toleft_offset_options {
    fn applied_to<'a>(&self, offset: Offset<'a>) -> Result<Offset<'a>, Failure> {
        let joins = [
            (TOLEFT_JOIN_ROUND, Join::Round),
            (TOLEFT_JOIN_MITER, Join::Miter),
            (TOLEFT_JOIN_BEVEL, Join::Bevel),
        ];
        let caps = [
            (TOLEFT_CAP_ROUND, Cap::Round),
            (TOLEFT_CAP_FLAT, Cap::Flat),
            (TOLEFT_CAP_SQUARE, Cap::Square),
        ];
        let mut style = OffsetStyle::default()
            .join(options::chosen("join", self.join, &joins)?)
            .cap(options::chosen("cap", self.cap, &caps)?);
        if self.miter_limit != 0.0 {
            let limited = style.miter_limit(self.miter_limit);
            style = limited.map_err(|cause| Failure::from(cause).of("miter_limit"))?;
        }
        let style = options::distance("fit", self.fit)?.into_iter().fold(style, OffsetStyle::fit);
        Ok(offset.style(style).threads(self.threads).cancel_with(&cancel::current()))
    }
}

/// The region grown by `distance`, or shrunk if that is below zero. Lines and arcs give lines and
/// arcs, within 2^-40 times the sum of the largest coordinate and the distance. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_offset(
    region: *const toleft_region,
    distance: f64,
    options: *const toleft_offset_options,
    result: *mut *mut toleft_region,
) -> toleft_status {
    guard(|| {
        let (region, options) = unsafe { (one(region, "region")?, options::read(options)?) };
        let result = unsafe { output(result, "result")? };
        result
            .write(give(toleft_region(options.applied_to(Offset::of(&region.0))?.run(distance)?)));
        Ok(())
    })
}

/// The points within `distance` of any curve of a list, with the bound of `toleft_region_offset`.
/// A curve encloses nothing here, even if it is closed. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_offset(
    curves: *const toleft_curves,
    distance: f64,
    options: *const toleft_offset_options,
    result: *mut *mut toleft_region,
) -> toleft_status {
    guard(|| {
        let (curves, options) = unsafe { (one(curves, "curves")?, options::read(options)?) };
        let (all, result) = (Curve::group(curves.0.clone()), unsafe { output(result, "result")? });
        result.write(give(toleft_region(options.applied_to(Offset::around(&all))?.run(distance)?)));
        Ok(())
    })
}

/// The parallel of each curve at `distance` on one side, or on the other if that is below zero.
/// It breaks into several chains where the curve comes too near to itself. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_parallel(
    curves: *const toleft_curves,
    distance: f64,
    side: toleft_side,
    options: *const toleft_offset_options,
    chains: *mut *mut toleft_chains,
) -> toleft_status {
    guard(|| {
        let (curves, options) = unsafe { (one(curves, "curves")?, options::read(options)?) };
        let (mut all, chains) = (toleft_chains::default(), unsafe { output(chains, "chains")? });
        let sides = [(TOLEFT_SIDE_LEFT, Side::Left), (TOLEFT_SIDE_RIGHT, Side::Right)];
        let side = options::chosen("side", side, &sides)?;
        for (place, curve) in curves.0.iter().enumerate() {
            let parallel = options.applied_to(Offset::around(curve))?.parallel(distance, side);
            let parallel = parallel.map_err(|it| Failure::from(it).of(format!("curve {place}")))?;
            all.add(&parallel, &[place], Role::Line);
        }
        chains.write(give(all));
        Ok(())
    })
}
