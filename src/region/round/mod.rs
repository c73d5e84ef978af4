//! The last step of any result: from exact boundaries to valid ones in floats.
//!
//! Each vertex is first rounded on its own, which gives a [`Draft`]. That can make edges cross, or
//! turn a thin face inside out, so the straight areas of the drafts are then [mended](mend).

mod draft;
mod mend;
mod places;
mod rounding;

pub use rounding::{Rounded, Rounding};

use super::error::RegionError;
use crate::planar::{Geometry, Outline, Tolerance};
use crate::search::Controls;
use crate::snap::Grid;
use draft::Draft;

/// What it took to put an exact result into floats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mending {
    places: usize,
    drift: f64,
    fallback: Option<Grid>,
}

impl Mending {
    /// How many places needed more than the rounding of each vertex, since edges would have crossed
    /// or a face would have collapsed. If it is zero, every new vertex is the exact one, rounded.
    pub fn places(&self) -> usize {
        self.places
    }

    /// A bound on how far any point of a straight boundary, or any end of an arc, is from the exact
    /// boundary. Flattening comes on top of it.
    pub fn drift(&self) -> f64 {
        self.drift
    }

    /// Where mending one place at a time would not settle, the grid that every vertex was put on
    /// instead. Its spacing is four ulps of the largest coordinate.
    pub fn fallback(&self) -> Option<Grid> {
        self.fallback
    }

    /// Of two results that were rounded apart.
    pub(crate) fn and(self, other: Self) -> Self {
        let grids = self.fallback.into_iter().chain(other.fallback);
        Self {
            places: self.places + other.places,
            drift: self.drift.max(other.drift),
            fallback: grids.max_by(|a, b| a.spacing().total_cmp(&b.spacing())),
        }
    }
}

/// The form that a result is rounded to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Precision {
    pub grid: Option<Grid>,
    pub flatten: Option<Tolerance>,
}

impl Precision {
    /// Rounds one row of a result. `overlaps` says whether its area has a face in common with another's.
    pub fn draft(&self, exact: Outline, overlaps: bool) -> Result<Draft, RegionError> {
        let draft = Draft::of(exact, self.flatten, overlaps)?;
        if self.grid.is_some() && !draft.others.is_straight() {
            Err(RegionError::Curved)
        } else {
            Ok(draft)
        }
    }

    /// Mends the rows of a result together. One of which nothing is left has no geometry.
    pub fn finish(
        &self,
        mut drafts: Vec<Draft>,
        controls: &mut Controls<'_>,
    ) -> Result<(Vec<Option<Geometry>>, Mending), RegionError> {
        let mending = mend::mend(&mut drafts, self.grid, controls)?;
        Ok((drafts.into_iter().map(Draft::into_geometry).collect(), mending))
    }
}

/// Gives a builder, whose field `precision` is a [`Precision`], the options of rounding.
macro_rules! precision_controls {
    () => {
        /// Puts every vertex of the result on `grid`, by snap rounding. Arcs must then be
        /// [flattened](Self::flatten).
        pub fn grid(mut self, grid: $crate::snap::Grid) -> Self {
            self.precision.grid = Some(grid);
            self
        }

        /// Replaces the arcs of the result by chords that stray at most this far from them.
        pub fn flatten(mut self, tolerance: $crate::planar::Tolerance) -> Self {
            self.precision.flatten = Some(tolerance);
            self
        }
    };
}
pub(crate) use precision_controls;
