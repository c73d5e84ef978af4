//! The two layers of a join, with the pairs of features whose boxes meet.

use super::cells::{self, Cells};
use crate::error::Error;
use crate::index::BoxTree;
use crate::planar::Geometry;
use crate::planar::geometry::Extent;
use crate::region::{Fill, RegionError};
use crate::search::{Cancelled, Controls, CurveId, Layer};
use crate::util::runner::Runner;

/// Features are numbered through the first layer and on into the second.
pub(super) type FeatureId = u32;

/// A feature of each layer, whose boxes meet. The *hub* is the one with more vertices. It is dear to
/// arrange, so its candidates are kept together.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub hub: FeatureId,
    pub partner: FeatureId,
}

pub(super) struct Layers<'a> {
    first: &'a [Geometry],
    second: &'a [Geometry],
    fill: Option<Fill>,
    /// An empty feature has none.
    extents: Vec<Option<Extent>>,
}

impl<'a> Layers<'a> {
    pub fn new(
        [first, second]: [&'a [Geometry]; 2],
        fill: Option<Fill>,
    ) -> Result<Self, RegionError> {
        let count =
            FeatureId::try_from(first.len() + second.len()).expect("fewer than 2^32 features");
        let mut layers = Self { first, second, fill, extents: Vec::with_capacity(count as usize) };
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
    pub fn geometry(&self, feature: FeatureId) -> &'a Geometry {
        let index = feature as usize;
        self.first.get(index).unwrap_or_else(|| &self.second[index - self.first.len()])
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

    /// All candidates, in lots of at least `size` but for the last. Each lot comes with the fraction
    /// of the work that is done once it is.
    pub fn candidates(&self, size: usize) -> impl Iterator<Item = (Vec<Candidate>, f64)> {
        let (first, second) = (0..self.first.len(), self.first.len()..self.len());
        let (indexed, mut asking) =
            if first.len() < second.len() { (first, second) } else { (second, first) };
        let boxed = |feature: usize| Some((self.extents[feature]?.bounds, feature as FeatureId));
        let (tree, total) = (BoxTree::<_>::new(indexed.filter_map(boxed)), asking.len());
        std::iter::from_fn(move || {
            let mut lot = Vec::new();
            for (bounds, feature) in asking.by_ref().filter_map(boxed) {
                tree.visit_meeting(bounds, |&(_, other)| lot.push(self.candidate(feature, other)));
                if lot.len() >= size {
                    break;
                }
            }
            (!lot.is_empty()).then(|| (lot, 1.0 - asking.len() as f64 / total as f64))
        })
    }

    #[inline]
    fn candidate(&self, a: FeatureId, b: FeatureId) -> Candidate {
        let is_hub = self.extent(a).vertices > self.extent(b).vertices;
        if is_hub { Candidate { hub: a, partner: b } } else { Candidate { hub: b, partner: a } }
    }
}
