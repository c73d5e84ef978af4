//! The options of a job, and the steps that all jobs share.

use super::rows::{Label, Row, Rows};
use crate::planar::Geometry;
use crate::region::{
    Fill, Input, Labelled, Precision, Reading, RegionError, Tracer, precision_controls,
};
use crate::relate::{self, Pairs, Predicate};
use crate::search::{Controls, CurveId, Layer, search_controls};
use std::ops::Range;

/// A layer of features, with the options for one job on it. Rows name features by their indices.
///
/// The rows of a job are rounded together, except by [`Self::repair`]: rows that share a stretch
/// share it vertex for vertex, with the exception for arcs that [`Rounding`](crate::region::Rounding) states.
///
/// # Errors
/// Each job fails only as [`RegionError`] says.
#[derive(Debug)]
#[must_use = "it does nothing until a job is called"]
pub struct Features<'a> {
    pub(super) features: &'a [Geometry],
    pub(super) fill: Option<Fill>,
    pub(super) precision: Precision,
    pub(super) controls: Controls<'a>,
}

/// The rows of a job, each with its contours in a [`Tracer`].
pub(super) type Picked = Vec<(Label, Range<usize>)>;

impl<'a> Features<'a> {
    /// The first layer, or the only one.
    pub fn new(features: &'a [Geometry]) -> Self {
        Self {
            features,
            fill: None,
            precision: Precision::default(),
            controls: Controls::default(),
        }
    }

    /// Takes the area of each feature to be what all its rings and closed lines enclose under
    /// `fill`, as they run.
    pub fn fill(self, fill: Fill) -> Self {
        Self { fill: Some(fill), ..self }
    }

    precision_controls!();
    search_controls!('a);

    /// Each pair of a feature and one of `others` that meet, and of which `predicate` holds, with
    /// its [matrix](relate::Matrix). Nothing is rounded, so a grid or flattening has no effect.
    ///
    /// ```
    /// use toleft::overlay::Features;
    /// use toleft::relate::Predicate;
    /// use toleft::topology::Geometry;
    ///
    /// let ring = [[0.0, 0.0], [3.0, 0.0], [0.0, 3.0], [0.0, 0.0]];
    /// let zones = [Geometry::Polygons(vec![vec![ring.into_iter().collect()]])];
    /// let wells = [[2.0, 2.0], [1.0, 1.0], [1.0, 2.0]].map(|at| Geometry::Points(vec![at.into()]));
    /// let joined = Features::new(&wells).join(&zones, Predicate::Within)?;
    /// let pairs: Vec<_> = joined.pairs().iter().map(|pair| (pair.first(), pair.second())).collect();
    /// assert_eq!(pairs, [(1, 0)]); // the last well is on the boundary
    /// # Ok::<(), toleft::region::RegionError>(())
    /// ```
    pub fn join(mut self, others: &[Geometry], predicate: Predicate) -> Result<Pairs, RegionError> {
        relate::join([self.features, others], predicate, self.fill, &mut self.controls)
    }

    /// Adds the first layer to an input. `operand` says which area each feature is a part of.
    pub(super) fn read_first(
        &self,
        reading: Reading,
        operand: impl Fn(usize) -> usize,
    ) -> Result<Input, RegionError> {
        let mut input = Input::default();
        for (index, feature) in self.features.iter().enumerate() {
            let added = input.add_feature(feature, [index, operand(index)], reading, self.fill);
            added.map_err(|fault| fault.blame(Layer::First, index))?;
        }
        Ok(input)
    }

    /// Adds the second layer, whose features are numbered on from the first.
    pub(super) fn read_second(
        &self,
        input: &mut Input,
        features: &[Geometry],
        reading: Reading,
        operand: impl Fn(usize) -> usize,
    ) -> Result<(), RegionError> {
        for (index, feature) in features.iter().enumerate() {
            let numbers = [self.features.len() + index, operand(index)];
            let added = input.add_feature(feature, numbers, reading, self.fill);
            added.map_err(|fault| fault.blame(Layer::Second, index))?;
        }
        Ok(())
    }

    /// Adds the areas of a layer where only the union of each operand matters.
    pub(super) fn read_united(
        &self,
        input: &mut Input,
        (layer, features): (Layer, &[Geometry]),
        operand: impl Fn(usize) -> usize,
    ) -> Result<(), RegionError> {
        let first = if layer == Layer::First { 0 } else { self.features.len() };
        let added = input.add_united(features, first, operand, self.fill);
        added.map_err(|(fault, index)| fault.blame(layer, index))
    }

    /// The whole of a job: arranges the input, lets `pick` trace the rows, and rounds them.
    pub(super) fn run(
        mut self,
        input: Input,
        pick: impl FnOnce(&Labelled, &mut Tracer<'_>) -> Picked,
    ) -> Result<Rows, RegionError> {
        let labelled = Labelled::of(input, self.controls.until(0.5))?;
        let mut tracer = Tracer::new(&labelled.arrangement);
        let mut picked = pick(&labelled, &mut tracer);
        picked.retain(|(_, contours)| !contours.is_empty());
        let invalid =
            labelled.invalid.iter().map(|&feature| self.identify(feature as usize)).collect();

        // Each step frees what the next does not need, which keeps the peak of memory down.
        let traced = tracer.finish();
        let graph = labelled.into_geometry();
        let contours: Vec<_> = picked.iter().map(|(_, contours)| contours.clone()).collect();
        let (rounded, mending) =
            self.precision.round_rows(graph, traced, &contours, self.controls.until(1.0))?;
        self.controls.report(1.0);
        let mut rows = Vec::with_capacity(picked.len());
        rows.extend(picked.into_iter().zip(rounded).filter_map(|((label, _), row)| {
            Some(Row { label, area: row.area, geometry: row.geometry? })
        }));
        Ok(Rows { rows, mending, invalid })
    }

    fn identify(&self, feature: usize) -> CurveId {
        match feature.checked_sub(self.features.len()) {
            None => CurveId::new(Layer::First, feature),
            Some(index) => CurveId::new(Layer::Second, index),
        }
    }
}
