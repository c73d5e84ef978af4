//! Which candidates of a join share an arrangement.
//!
//! An arrangement for each pair would take a country apart once for each parcel in it, and each
//! parcel once for each neighbour. One for all would also find where the features of one layer
//! cross each other, which in a heap of buffers is far more than the join needs. A batch lies
//! between the two.

use super::candidates::Candidate;
use super::layers::{FeatureId, Layers};
use crate::util::hash::WordMap;

/// A batch of like features ends with this many. Its arrangement then still fits the caches.
const MOST_FEATURES: usize = 128;

/// A batch also ends once this many pairs of its boxes meet for each pair that is asked about. Two
/// layers of parcels have about three.
const MOST_MEETINGS: usize = 6;

#[derive(Default)]
pub(super) struct Batch {
    pub features: Vec<FeatureId>,
    /// The hub and the partner of each candidate, as indices in `features`.
    pub pairs: Vec<[usize; 2]>,
    vertices: usize,
    /// The most vertices that one feature has.
    heaviest: usize,
    /// How many pairs of boxes meet, among the first [`MOST_FEATURES`].
    meetings: usize,
}

/// The candidates come hub by hub, with neighbouring hubs close together.
pub(super) fn divide(
    layers: &Layers<'_>,
    candidates: impl Iterator<Item = Candidate>,
) -> Vec<Batch> {
    let (mut batches, mut batch, mut indices) = (Vec::new(), Batch::default(), WordMap::default());
    for Candidate { hub, partner } in candidates {
        let pair = [hub, partner]
            .map(|feature| *indices.entry(feature).or_insert_with(|| batch.add(feature, layers)));
        batch.pairs.push(pair);
        if batch.is_full() {
            batches.push(std::mem::take(&mut batch));
            indices.clear();
        }
    }
    batches.extend(Some(batch).filter(|last| !last.pairs.is_empty()));
    batches
}

impl Batch {
    /// Gives the index of the new feature.
    fn add(&mut self, feature: FeatureId, layers: &Layers<'_>) -> usize {
        let (extent, index) = (layers.extent(feature), self.features.len());
        if index < MOST_FEATURES {
            let meets = |&&other: &&FeatureId| layers.extent(other).bounds.meets(&extent.bounds);
            self.meetings += self.features.iter().filter(meets).count();
        }
        self.vertices += extent.vertices;
        self.heaviest = self.heaviest.max(extent.vertices);
        self.features.push(feature);
        index
    }

    /// No batch ends while one feature is most of it, so a hub costs no more than its partners do.
    fn is_full(&self) -> bool {
        self.vertices >= 2 * self.heaviest
            && (self.features.len() >= MOST_FEATURES
                || self.meetings > MOST_MEETINGS * self.pairs.len())
    }
}
