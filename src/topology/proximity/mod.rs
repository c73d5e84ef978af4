//! Where curves come within a tolerance of each other.
//!
//! The curves are cut into short parts by a [`subdivision`], and a [`tree`] finds the pairs of parts
//! that may be near. From those pairs come the [`contact`]s, and from the contacts the [`dangle`]s.

mod contact;
mod dangle;
mod subdivision;
mod tree;

pub(crate) use contact::{Component, HeldTip, Side, components};
pub use contact::{Contact, ContactKind};
pub(crate) use dangle::{Dangle, dangles_within, exact_dangles};
pub use dangle::{NearMisses, near_misses, near_misses_between};
pub(crate) use subdivision::{Role, Subdivision, are_near, distance};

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
        let subdivision = Subdivision::of(&survey, Some(self.tolerance));
        let components = components(&survey, &subdivision, self.tolerance, &self.runner)?;
        let describe =
            |component: &Component<'_>| self.runner.check().map(|()| component.contact(&survey));
        let mut contacts: Vec<_> = components.iter().map(describe).collect::<Result<_, _>>()?;
        contacts.sort_by(Contact::order);
        Ok(contacts)
    }
}
