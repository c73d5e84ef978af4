//! Curves in floats, leg by leg.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::curves::{
    TOLEFT_ARC, TOLEFT_CIRCLE, TOLEFT_ELLIPSE, TOLEFT_ELLIPTICAL_ARC, TOLEFT_LINE, TOLEFT_RAY,
    TOLEFT_SEGMENT, toleft_curves, toleft_shape,
};
use crate::pointers::{free, give, item, one, one_mut, output};
use crate::status::{guard, toleft_status};
use toleft::{Curve, ExactPoint, Leg};

/// A segment or an arc of a chain; or a whole ray, line, circle or ellipse. What it lacks is NaN.
#[repr(C)]
pub struct toleft_leg {
    /// Any shape but `TOLEFT_POLYLINE` and `TOLEFT_PATH`.
    pub shape: toleft_shape,
    /// Correctly rounded, and so the very end of the leg before. A whole conic has none.
    pub start: [f64; 2],
    /// Correctly rounded.
    pub end: [f64; 2],
    /// As in DXF: tan(sweep / 4) for a circular arc, and 0 for a segment.
    pub bulge: f64,
    /// That of a curved leg, correctly rounded.
    pub centre: [f64; 2],
    /// The major and the minor radius. For a circle they are equal, and correctly rounded.
    pub radii: [f64; 2],
    /// The major semi-axis, as a vector from the centre.
    pub axis: [f64; 2],
    /// The angle that a curved leg sweeps, in radians: positive if it runs counter-clockwise.
    pub sweep: f64,
    /// Within 2^-44 times the largest coordinate. That of a ray or a line is infinite.
    pub length: f64,
}

/// Legs that are joined end to end.
#[repr(C)]
pub struct toleft_chain {
    /// One or more. Ask for each with `toleft_chains_leg`.
    pub leg_count: usize,
    /// The places of the curves that it comes from, ascending. A region's contours have none.
    pub sources: *const usize,
    /// How many those are.
    pub source_count: usize,
    /// Whether it ends exactly where it starts.
    pub is_closed: bool,
    /// Whether it is a hole of the last chain before it that is not one.
    pub is_hole: bool,
}

/// A list of chains: the contours of a region, or curves that were healed or taken apart.
#[derive(Default)]
pub struct toleft_chains {
    chains: Vec<toleft_chain>,
    legs: Vec<Vec<toleft_leg>>,
    curves: Vec<Curve>,
    /// The chains point into these. Moving a vector does not move its items, and none is changed.
    sources: Vec<Vec<usize>>,
}

impl From<Leg> for toleft_leg {
    fn from(leg: Leg) -> Self {
        const NONE: [f64; 2] = [f64::NAN; 2];
        let rounded = |point: Option<&ExactPoint>| point.map_or(NONE, |it| it.point().into());
        let (ellipse, ends) = (leg.ellipse(), leg.start().iter().chain(&leg.end()).count());
        let shape = match (ellipse.as_ref().map(|it| it.is_circle()), ends) {
            (None, 0) => TOLEFT_LINE,
            (None, 1) => TOLEFT_RAY,
            (None, _) => TOLEFT_SEGMENT,
            (Some(true), 0) => TOLEFT_CIRCLE,
            (Some(true), _) => TOLEFT_ARC,
            (Some(false), 0) => TOLEFT_ELLIPSE,
            (Some(false), _) => TOLEFT_ELLIPTICAL_ARC,
        };
        Self {
            shape,
            start: rounded(leg.start()),
            end: rounded(leg.end()),
            bulge: leg.bulge().unwrap_or(f64::NAN),
            centre: rounded(leg.centre().as_ref()),
            radii: ellipse.as_ref().map_or(NONE, |it| it.radii()),
            axis: ellipse.as_ref().map_or(NONE, |it| it.axes()[0]),
            sweep: leg.sweep().unwrap_or(f64::NAN),
            length: leg.length(),
        }
    }
}

/// What a chain is to an area.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Line,
    Shell,
    Hole,
}

impl toleft_chains {
    /// Adds a chain for each part of `curve`.
    pub fn add(&mut self, curve: &Curve, sources: &[usize], role: Role) {
        for part in curve.parts() {
            let (mut legs, sources) = (part.legs().collect::<Vec<_>>(), sources.to_vec());
            // A whole conic has only one direction as a curve, but a hole runs clockwise.
            if let [leg] = &mut legs[..]
                && role == Role::Hole
                && leg.is_counter_clockwise()
            {
                *leg = leg.reversed();
            }
            self.chains.push(toleft_chain {
                leg_count: legs.len(),
                sources: sources.as_ptr(),
                source_count: sources.len(),
                is_closed: part.is_closed(),
                is_hole: role == Role::Hole,
            });
            self.legs.push(legs.into_iter().map(Into::into).collect());
            self.curves.push(part.clone());
            self.sources.push(sources);
        }
    }
}

/// Takes each curve of a list apart into one chain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_chains(
    curves: *const toleft_curves,
    chains: *mut *mut toleft_chains,
) -> toleft_status {
    guard(|| {
        let (curves, chains) = unsafe { (one(curves, "curves")?, output(chains, "chains")?) };
        let mut all = toleft_chains::default();
        curves.0.iter().enumerate().for_each(|(at, curve)| all.add(curve, &[at], Role::Line));
        chains.write(give(all));
        Ok(())
    })
}

/// Adds a curve for each chain, exactly as the library holds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_curves_add_chains(
    curves: *mut toleft_curves,
    chains: *const toleft_chains,
) -> toleft_status {
    guard(|| {
        let (curves, chains) = unsafe { (one_mut(curves, "curves")?, one(chains, "chains")?) };
        curves.0.extend_from_slice(&chains.curves);
        Ok(())
    })
}

/// The number of chains; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_chains_count(chains: *const toleft_chains) -> usize {
    unsafe { one(chains, "chains") }.map_or(0, |chains| chains.chains.len())
}

/// One chain, which lasts as long as the list; NULL if there is no such chain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_chains_chain(
    chains: *const toleft_chains,
    chain: usize,
) -> *const toleft_chain {
    item(unsafe { one(chains, "chains") }.ok().map(|chains| &chains.chains[..]), chain)
}

/// One leg of a chain, which lasts as long as the list; NULL if there is no such leg.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_chains_leg(
    chains: *const toleft_chains,
    chain: usize,
    leg: usize,
) -> *const toleft_leg {
    let legs = unsafe { one(chains, "chains") }.ok().and_then(|chains| chains.legs.get(chain));
    item(legs.map(Vec::as_slice), leg)
}

/// Frees a list of chains, or does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_chains_free(chains: *mut toleft_chains) {
    unsafe { free(chains) }
}
