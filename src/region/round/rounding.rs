//! The rounding of regions, one at a time or together.

use super::{Mending, Precision, precision_controls};
use crate::planar::Geometry;
use crate::region::error::RegionError;
use crate::region::label::{Input, Labelled};
use crate::region::parts::trace_operands;
use crate::region::set::Region;
use crate::region::trace::Tracer;
use crate::search::{Controls, search_controls};

/// Rounds [`Region`]s to floats, together: those that share a stretch still share it, vertex for vertex.
///
/// - A vertex that is a float keeps its bits, and any other is correctly rounded. Where that alone
///   would make edges cross or a face collapse, the place is mended, and the rest keeps its bits.
/// - A result that is straight is valid by OGC's rules, taken exactly. That is verified on the very
///   floats that are given.
/// - An arc stays an arc, within 2^-40 times the largest coordinate of the exact one. So arcs that
///   were tangent may cross by that much. A part that has arcs is not mended.
///
/// ```
/// use toleft::region::Rounding;
/// use toleft::topology::Grid;
/// use toleft::{Fill, Region};
///
/// let wedge = Region::from_rings([[[0.0, 0.0], [3.0, 0.0], [3.0, 1.0]]], Fill::NonZero)?;
/// let strip = Region::from_rings([[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]], Fill::NonZero)?;
/// let halves = [&wedge & &strip, &wedge - &strip];
/// let rounded = Rounding::of(&halves).grid(Grid::decimal(2)?).run()?;
/// assert!(rounded.mending().drift() < 0.004); // 1/3 has become 0.33 in both
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "rounding does nothing until it is run"]
pub struct Rounding<'a> {
    regions: &'a [Region],
    precision: Precision,
    controls: Controls<'a>,
}

/// Regions in floats.
#[derive(Clone, Debug)]
pub struct Rounded {
    geometries: Vec<Geometry>,
    mending: Mending,
}

impl<'a> Rounding<'a> {
    /// Of these regions, which may overlap.
    pub fn of(regions: &'a [Region]) -> Self {
        Self { regions, precision: Precision::default(), controls: Controls::default() }
    }

    precision_controls!();
    search_controls!('a);

    /// Rounds the regions.
    ///
    /// # Errors
    /// See [`RegionError`].
    pub fn run(mut self) -> Result<Rounded, RegionError> {
        let (geometries, mending) = if let [alone] = self.regions {
            let exact = alone.outline().clone();
            let (geometry, mending) =
                self.precision.round_alone(exact, self.controls.until(1.0))?;
            (vec![geometry], mending)
        } else {
            // Tracing the regions again gives each a vertex wherever a neighbour has a corner on it.
            let input = Input::of_outlines(self.regions.iter().map(Region::outline));
            let labelled = Labelled::of(input, self.controls.until(0.5))?;
            let mut tracer = Tracer::new(&labelled.arrangement);
            let rows = trace_operands(&labelled, self.regions.len(), &mut tracer);
            let (traced, controls) = (tracer.finish(), self.controls.until(1.0));
            let (rows, mending) =
                self.precision.round_rows(labelled.into_geometry(), traced, &rows, controls)?;
            (rows.into_iter().map(|row| row.geometry).collect(), mending)
        };
        self.controls.report(1.0);
        let or_empty = |geometry: Option<_>| geometry.unwrap_or(Geometry::Polygons(Vec::new()));
        Ok(Rounded { geometries: geometries.into_iter().map(or_empty).collect(), mending })
    }
}

impl Rounded {
    /// For each region, its [polygons](Geometry::Polygons). Shells run counter-clockwise, and holes
    /// clockwise. A region that is thinner than floats can show may have none.
    pub fn geometries(&self) -> &[Geometry] {
        &self.geometries
    }

    /// [`Self::geometries`], to keep.
    pub fn into_geometries(self) -> Vec<Geometry> {
        self.geometries
    }

    /// What it took.
    pub fn mending(&self) -> Mending {
        self.mending
    }
}

impl Region {
    /// The region in floats, as [`Rounding`] makes it with no options.
    ///
    /// # Errors
    /// [`RegionError::OutOfRange`], only for arcs whose sizes are near the largest float.
    pub fn rounded(&self) -> Result<Geometry, RegionError> {
        Ok(Rounding::of(std::slice::from_ref(self)).run()?.into_geometries().swap_remove(0))
    }
}
