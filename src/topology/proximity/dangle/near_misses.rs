//! The suggestion of a tolerance.

use super::exact_dangles;
use crate::planar::{Aabb, Shape, Tolerance};
use crate::search::Runner;
use crate::topology::proximity::subdivision::Subdivision;

/// A gap below this fraction of the drawing's size cannot be seen, and so was hardly meant.
const UNSEEN: f64 = 1e-6;

/// Ends that miss a curve by less than a millionth of the drawing's size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearMisses {
    /// How many there are.
    pub count: usize,
    /// The widest of their gaps.
    pub widest: f64,
    /// A round number that closes them all.
    pub tolerance: Tolerance,
}

/// Tells whether a drawing needs a tolerance to be read as it was meant, and suggests one. It runs
/// on one thread.
///
/// ```
/// use toleft::{Segment, topology};
///
/// let corner = [Segment::new([0.0, 0.0], [9.0, 0.0])?, Segment::new([9.0, 3e-9], [9.0, 9.0])?];
/// assert_eq!(topology::near_misses(&corner).unwrap().tolerance.distance(), 1e-8);
/// # Ok::<(), toleft::Error>(())
/// ```
pub fn near_misses(curves: &[impl Shape]) -> Option<NearMisses> {
    let runner = Runner { threads: 1, ..Runner::default() };
    let survey = runner.survey(curves).ok()?;
    let Aabb { min, max } = survey.finite_bounds()?;
    let unseen = (UNSEEN * max.x - UNSEEN * min.x).max(UNSEEN * max.y - UNSEEN * min.y);
    let dangles = exact_dangles(&survey, &Subdivision::of(&survey, None), unseen, &runner).ok()?;
    let gaps: Vec<_> =
        dangles.iter().filter_map(|dangle| dangle.gap).filter(|&gap| gap < unseen).collect();
    let widest = gaps.iter().copied().reduce(f64::max)?;
    // Twice the widest gap also joins two ends that each miss a third curve.
    let exponent = libm::log10(2.0 * widest).ceil().max(-307.0);
    let tolerance = Tolerance::new(format!("1e{exponent}").parse().ok()?).ok()?;
    Some(NearMisses { count: gaps.len(), widest, tolerance })
}
