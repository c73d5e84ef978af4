//! The contacts among curves.
//!
//! The pairs of points, one on each of two curves, that are within the tolerance form their *free
//! space*, as Alt and Godau call it. Each pair of parts is a [`cell`] of that space, and a connected
//! piece of free space within one cell is a *patch*. [`free_space`] joins the patches into
//! [`Component`]s, and [`classify`] describes each as a [`Contact`]. The component that pairs each
//! point of a chain with itself is no contact, but it holds the chain's [`folds`].

mod cell;
mod classify;
mod component;
mod folds;
mod free_space;
mod result;

pub(crate) use cell::Side;
pub(crate) use component::{Component, HeldTip};
pub use result::{Contact, ContactKind};

use super::neighbours::Neighbours;
use super::subdivision::Subdivision;
use crate::planar::Tolerance;
use crate::search::{Cancelled, Runner, Survey};

/// The component of each contact. `neighbours` and `subdivision` must be those of `survey` at this
/// tolerance, and the subdivision must have every chain that may matter.
pub(crate) fn components<'a>(
    survey: &Survey,
    neighbours: &Neighbours<'_>,
    subdivision: &'a Subdivision,
    tolerance: Tolerance,
    runner: &Runner,
) -> Result<Vec<Component<'a>>, Cancelled> {
    let mut components = Vec::new();
    for patches in
        free_space::connected_patches(survey, neighbours, subdivision, tolerance, runner)?
    {
        runner.check()?;
        if patches.iter().any(|patch| patch.parts[0] == patch.parts[1]) {
            components.extend(folds::find(subdivision, &patches, tolerance));
        } else {
            components.push(Component::new(subdivision, patches, tolerance));
        }
    }
    Ok(components)
}
