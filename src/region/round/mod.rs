//! The last step of any result: from exact boundaries to valid ones in floats.
//!
//! Each vertex is rounded on its own. That can make edges cross, or turn a thin face inside out.
//! Nearly always `clearance` proves that it does not, and `direct` gives the rows at once. Otherwise
//! the rows that `local` picks, or all, become [`Draft`]s, whose straight areas are [mended](mend).

mod clearance;
mod direct;
mod draft;
mod local;
mod mend;
mod places;
mod rounding;
#[cfg(test)]
mod tests;

pub use rounding::{Rounded, Rounding};

use super::error::RegionError;
use super::measure::area;
use super::traced::Traced;
use crate::arrangement::Graph;
use crate::planar::{Geometry, Outline, Tolerance};
use crate::search::{Controls, Runner};
use crate::snap::Grid;
use crate::util::threads::Threads;
use direct::Direct;
use draft::Draft;
use local::Neighbourhood;
use std::ops::Range;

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

/// A row of a result in floats.
pub(crate) struct Measured {
    /// Of the exact row.
    pub area: f64,
    /// `None` if nothing is left.
    pub geometry: Option<Geometry>,
}

impl Precision {
    /// Rounds the rows of a result together. Each is given by its contours.
    pub fn round_rows(
        &self,
        graph: Graph,
        traced: Traced,
        rows: &[Range<usize>],
        controls: &mut Controls<'_>,
    ) -> Result<(Vec<Measured>, Mending), RegionError> {
        if self.grid.is_none() && graph.pieces.are_all_plain() {
            let direct = direct::round(&graph, &traced, rows, &controls.runner)?;
            if direct.doubts.is_empty() {
                return Ok((direct.rows, direct.mending));
            } else if let Some(mended) =
                self.mend_locally(direct, &graph, &traced, rows, controls)?
            {
                return Ok(mended);
            }
        }
        let drafts = self.draft_rows(&graph, &traced, rows, &controls.runner)?;
        // Mending makes an arrangement of its own, so freeing this one lowers the peak of memory.
        drop((traced, graph));
        self.finish_rows(drafts, controls)
    }

    /// `None` if all rows have to be mended together.
    fn mend_locally(
        &self,
        Direct { rows: mut all, mending, doubts }: Direct,
        graph: &Graph,
        traced: &Traced,
        rows: &[Range<usize>],
        controls: &mut Controls<'_>,
    ) -> Result<Option<(Vec<Measured>, Mending)>, RegionError> {
        // A line that has collapsed would be counted twice.
        let near = Neighbourhood::of(&doubts, &all, mending.drift).filter(|_| mending.places == 0);
        let Some(near) = near else { return Ok(None) };
        let chosen: Vec<_> = near.rows.iter().map(|&row| rows[row].clone()).collect();
        let drafts = self.draft_rows(graph, traced, &chosen, &controls.runner)?;
        let (mended, more) = self.finish_rows(drafts, controls)?;
        if more.fallback.is_some() || !near.contains(&all, &mended, more.drift) {
            return Ok(None);
        }
        near.rows.iter().zip(mended).for_each(|(&row, mended)| all[row] = mended);
        Ok(Some((all, mending.and(more))))
    }

    /// The exact area of each row, and its draft.
    fn draft_rows(
        &self,
        graph: &Graph,
        traced: &Traced,
        rows: &[Range<usize>],
        runner: &Runner,
    ) -> Result<(Vec<f64>, Vec<Draft>), RegionError> {
        let drafts = Threads::new(runner.threads).map(rows.len(), |row| {
            runner.check()?;
            let exact = traced.outline(graph, rows[row].clone());
            Ok((area(&exact), self.draft(exact, traced.overlaps(rows[row].clone()))?))
        });
        drafts.into_iter().collect()
    }

    fn finish_rows(
        &self,
        (areas, drafts): (Vec<f64>, Vec<Draft>),
        controls: &mut Controls<'_>,
    ) -> Result<(Vec<Measured>, Mending), RegionError> {
        let (geometries, mending) = self.finish(drafts, controls)?;
        let rows = areas.into_iter().zip(geometries);
        Ok((rows.map(|(area, geometry)| Measured { area, geometry }).collect(), mending))
    }

    /// Rounds a result that has no neighbours. It has no geometry if nothing is left.
    pub fn round_alone(
        &self,
        exact: Outline,
        controls: &mut Controls<'_>,
    ) -> Result<(Option<Geometry>, Mending), RegionError> {
        let is_area = exact.is_straight() && exact.contours().all(|it| it.kind.is_ring());
        let is_valid = is_area && exact.subcurves().next().is_some() && draft::stays_valid(&exact);
        let mut draft = self.draft(exact, false)?;
        draft.is_suspect &= !is_valid;
        let (mut geometries, mending) = self.finish(vec![draft], controls)?;
        Ok((geometries.swap_remove(0), mending))
    }

    /// Rounds one row of a result. `overlaps` says whether its area has a face in common with another's.
    fn draft(&self, exact: Outline, overlaps: bool) -> Result<Draft, RegionError> {
        let draft = Draft::of(exact, self.flatten, overlaps)?;
        if self.grid.is_some() && !draft.others.is_straight() {
            Err(RegionError::Curved)
        } else {
            Ok(draft)
        }
    }

    /// Mends the rows of a result together. One of which nothing is left has no geometry.
    fn finish(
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
