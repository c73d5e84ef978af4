//! How an arrangement is asked for.

use super::subdivision::Arrangement;
use crate::pieces::Pieces;
use crate::planar::Shape;
use crate::search::{Cancelled, Controls, search_controls};
use crate::util::threads::Threads;
use std::fmt;

impl Arrangement {
    /// The arrangement of `curves`, which edges name by their indices.
    ///
    /// # Errors
    /// [`ArrangementError::Unbounded`] for a ray or a line.
    pub fn new(curves: &[impl Shape]) -> Result<Self, ArrangementError> {
        Self::of(curves).build()
    }

    /// As [`Self::new`], with a choice of threads and strategy, progress and cancelling.
    pub fn of<S: Shape>(curves: &[S]) -> Builder<'_, S> {
        Builder { curves, controls: Controls::default() }
    }
}

/// An [`Arrangement`] that is yet to be built.
#[derive(Debug)]
#[must_use = "it does nothing until it is built"]
pub struct Builder<'a, S> {
    curves: &'a [S],
    controls: Controls<'a>,
}

impl<'a, S: Shape> Builder<'a, S> {
    search_controls!('a);

    /// Builds it, in O((n + k) log n) time for n pieces that meet k times.
    ///
    /// # Errors
    /// See [`ArrangementError`].
    pub fn build(mut self) -> Result<Arrangement, ArrangementError> {
        let pieces = Pieces::within(self.curves, &Threads::new(self.controls.runner.threads));
        if let Some(id) =
            (0..pieces.len()).find(|&id| pieces.finite_ends(id).iter().any(Option::is_none))
        {
            return Err(ArrangementError::Unbounded(pieces[id].curve as usize));
        }
        let arrangement = Arrangement::of_pieces(pieces, &mut self.controls)?;
        self.controls.report(1.0);
        Ok(arrangement)
    }
}

/// Why an arrangement was not built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArrangementError {
    /// The curve with this index is a ray or a line.
    Unbounded(usize),
    /// It was [cancelled](Builder::cancel_with).
    Cancelled,
}

impl From<Cancelled> for ArrangementError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for ArrangementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unbounded(curve) => {
                write!(
                    f,
                    "curve {curve} is a ray or a line, and an arrangement takes only bounded curves"
                )
            }
            Self::Cancelled => Cancelled.fmt(f),
        }
    }
}

impl std::error::Error for ArrangementError {}
