//! Where curves come within a tolerance of each other.
//!
//! Curves are cut into [`strand`]s, so little bent that those points of one which are near a given
//! point are connected. A [`tree`] finds the pairs of strands that may be near. Each pair is a
//! [`cell`] of the space of pairs of points, and the parts of cells, or [`patches`], are joined into [`contacts`].

mod contact;
mod dangle;
mod subdivision;
mod tree;

pub use contact::{Contact, ContactKind};
pub use dangle::{NearMisses, near_misses};
pub(super) use subdivision::Strands;

use super::runner_controls;
use crate::planar::{Shape, Tolerance};
use crate::search::{Cancelled, Runner};

/// A search for the [`Contact`]s among curves, or between two layers. Nothing is moved.
///
/// Between straight curves, every decision is exact. A distance to a circle or an ellipse may be
/// off by a thousandth of the tolerance; or, if the tolerance is below 2^-40 of the coordinates, by
/// 2^-40 of those.
///
/// ```
/// use toleft::topology::{ContactKind, Proximity, Tolerance};
/// use toleft::{Angle, Circle, Curve, Segment};
///
/// // A fillet that is a hair too large, and so crosses its line a little way from the joint.
/// let fillet = Circle::new([0.0, 1.0], 1.000_000_1)?.arc(Angle::degrees(269.0)?, Angle::ZERO)?;
/// let line = Segment::new([-5.0, 0.0], [0.0, 0.0])?;
/// let curves: [Curve; 2] = [line.into(), fillet.into()];
/// let contacts = Proximity::within(&curves, Tolerance::new(1e-6)?).run()?;
/// assert_eq!(contacts.iter().map(|contact| contact.kind()).collect::<Vec<_>>(), [ContactKind::Touch]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "a search does nothing until it is run"]
pub struct Proximity<'a, A, B = A> {
    first: &'a [A],
    second: Option<&'a [B]>,
    tolerance: Tolerance,
    runner: Runner,
}

impl<'a, A: Shape> Proximity<'a, A> {
    /// Among `curves`, where one comes near itself included.
    pub fn within(curves: &'a [A], tolerance: Tolerance) -> Self {
        Self { first: curves, second: None, tolerance, runner: Runner::default() }
    }
}

impl<'a, A: Shape, B: Shape> Proximity<'a, A, B> {
    /// Only of a curve of `first` with one of `second`.
    pub fn between(first: &'a [A], second: &'a [B], tolerance: Tolerance) -> Self {
        Self { first, second: Some(second), tolerance, runner: Runner::default() }
    }

    runner_controls!();

    /// Every contact, sorted by its point's x, then y, then by its curves. Overlaps come last.
    ///
    /// # Errors
    /// Only if it is [cancelled](Self::cancel_with).
    pub fn run(self) -> Result<Vec<Contact>, Cancelled> {
        let survey = match self.second {
            Some(second) => self.runner.survey_between(self.first, second),
            None => self.runner.survey(self.first),
        }?;
        let strands = Strands::of(&survey, Some(self.tolerance));
        Ok(strands.contacts(&survey, self.tolerance, &self.runner)?.0)
    }
}
