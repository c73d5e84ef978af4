//! The two layers of a join, as one list of features.

use super::cells::{self, Cells};
use crate::error::Error;
use crate::planar::geometry::Extent;
use crate::planar::{Aabb, Geometry};
use crate::point::Point;
use crate::region::{Fill, RegionError};
use crate::search::{Cancelled, Controls, CurveId, Layer};
use crate::util::runner::Runner;
use std::ops::Range;

/// Features are numbered through the first layer and on into the second.
pub(super) type FeatureId = u32;

pub(super) struct Layers<'a> {
    first: &'a [Geometry],
    second: &'a [Geometry],
    fill: Option<Fill>,
    /// An empty feature has none.
    extents: Vec<Option<Extent>>,
    are_points: Vec<bool>,
}

impl<'a> Layers<'a> {
    pub fn new(
        [first, second]: [&'a [Geometry]; 2],
        fill: Option<Fill>,
    ) -> Result<Self, RegionError> {
        let count =
            FeatureId::try_from(first.len() + second.len()).expect("fewer than 2^32 features");
        let are_points = first.iter().chain(second).map(|each| each.as_point().is_some()).collect();
        let mut layers =
            Self { first, second, fill, are_points, extents: Vec::with_capacity(count as usize) };
        for feature in 0..count {
            let extent = layers.geometry(feature).extent().map_err(|error| match error {
                Error::NotFinite => RegionError::NotFinite(layers.identify(feature)),
                _ => RegionError::Unbounded(layers.identify(feature)),
            });
            layers.extents.push(extent?);
        }
        Ok(layers)
    }

    pub fn len(&self) -> usize {
        self.extents.len()
    }

    #[inline]
    pub fn identify(&self, feature: FeatureId) -> CurveId {
        match (feature as usize).checked_sub(self.first.len()) {
            None => CurveId::new(Layer::First, feature as usize),
            Some(index) => CurveId::new(Layer::Second, index),
        }
    }

    #[inline]
    fn geometry(&self, feature: FeatureId) -> &'a Geometry {
        let index = feature as usize;
        self.first.get(index).unwrap_or_else(|| &self.second[index - self.first.len()])
    }

    /// The features of each layer.
    pub fn ranges(&self) -> [Range<FeatureId>; 2] {
        [0..self.first.len() as FeatureId, self.first.len() as FeatureId..self.len() as FeatureId]
    }

    /// `None` if the feature is empty.
    #[inline]
    pub fn bounds(&self, feature: FeatureId) -> Option<Aabb> {
        Some(self.extents[feature as usize]?.bounds)
    }

    /// As [`Geometry::as_point`], but with one fetch from memory and not two.
    #[inline]
    pub fn as_point(&self, feature: FeatureId) -> Option<Point> {
        self.are_points[feature as usize].then(|| self.extent(feature).bounds.min)
    }

    /// Of a feature that is in some candidate.
    #[inline]
    pub fn extent(&self, feature: FeatureId) -> Extent {
        self.extents[feature as usize].expect("a candidate is not empty")
    }

    /// The cells of some features, which are numbered in the order given.
    pub fn cells(&self, features: &[FeatureId], runner: &Runner) -> Result<Cells, Cancelled> {
        let geometries = features.iter().map(|&feature| self.geometry(feature));
        let input = cells::read(geometries, self.fill).ok().expect("each feature has an extent");
        let mut controls = Controls::default();
        controls.runner = runner.clone();
        Cells::of(input, features.len(), &mut controls)
    }
}
