//! Where curves come within a tolerance of each other.
//!
//! A [`tree`] finds the legs that may be near, which are [`neighbours`]. Their chains are cut into short
//! parts by a [`subdivision`]. From pairs of parts come the [`contact`]s, and from those the [`dangle`]s.

mod contact;
mod dangle;
mod neighbours;
mod spokes;
mod subdivision;
#[cfg(test)]
mod tests;
mod tree;
mod window;

pub(crate) use contact::{Component, HeldTip, Side, components};
pub use contact::{Contact, ContactKind};
pub(crate) use dangle::{Dangle, Dangles};
pub use dangle::{NearMisses, near_misses, near_misses_between};
pub(crate) use neighbours::Neighbours;
pub(crate) use subdivision::{Role, Subdivision, are_near, distance};

use super::runner_controls;
use crate::planar::{Aabb, Shape, Tolerance};
use crate::search::{Cancelled, Runner, Survey};
use window::AnyShape;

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
    window: Option<Aabb>,
    runner: Runner,
}

impl<'a, A: Shape> Proximity<'a, A> {
    /// Among `curves`, where one comes near itself included.
    pub fn within(curves: &'a [A], tolerance: Tolerance) -> Self {
        Self { first: curves, second: None, tolerance, window: None, runner: Runner::default() }
    }
}

impl<'a, A: Shape, B: Shape> Proximity<'a, A, B> {
    /// Only of a curve of `first` with one of `second`.
    pub fn between(first: &'a [A], second: &'a [B], tolerance: Tolerance) -> Self {
        Self { first, second: Some(second), tolerance, window: None, runner: Runner::default() }
    }

    /// Reports only the contacts whose point is in `window`, and the overlaps whose chord from
    /// [point](Contact::point) to [far point](Contact::far_point) meets it.
    pub fn window(self, window: Aabb) -> Self {
        Self { window: Some(window), ..self }
    }

    runner_controls!();

    /// Every contact, sorted by its point's x, then y, then by its curves. Overlaps come last.
    ///
    /// # Errors
    /// Only if it is [cancelled](Self::cancel_with).
    pub fn run(self) -> Result<Vec<Contact>, Cancelled> {
        let survey = self.survey()?;
        let neighbours = Neighbours::find(&survey, self.tolerance, &self.runner)?;
        let subdivision = Subdivision::of(
            &survey,
            self.tolerance,
            |ids| neighbours.may_matter(ids),
            &self.runner,
        )?;
        let components =
            components(&survey, &neighbours, &subdivision, self.tolerance, &self.runner)?;
        let describe =
            |component: &Component<'_>| self.runner.check().map(|()| component.contact(&survey));
        let mut contacts: Vec<_> = components.iter().map(describe).collect::<Result<_, _>>()?;
        contacts.retain(|contact| self.window.is_none_or(|it| window::reaches(contact, &it)));
        contacts.sort_by(Contact::order);
        Ok(contacts)
    }

    fn survey(&self) -> Result<Survey, Cancelled> {
        let second = self.second.into_iter().flatten().map(Shape::view);
        let curves: Vec<_> =
            self.first.iter().map(Shape::view).chain(second).map(AnyShape).collect();
        let second_layer = self.second.map(|_| self.first.len());
        match self.window {
            Some(area) => {
                window::survey_near(area, &curves, second_layer, self.tolerance, &self.runner)
            }
            None => window::survey(&curves, second_layer, &self.runner),
        }
    }
}
