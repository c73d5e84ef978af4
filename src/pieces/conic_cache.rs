//! Remembers where recent pairs of curves meet.
//!
//! A conic is several pieces, and the sweep asks about a pair each time that it becomes adjacent.
//! Without this, a pair would be solved again for each.

use super::PieceId;
use crate::number::Sign;
use crate::planar::ExactPoint;
use std::sync::{Arc, Mutex, PoisonError};

const MOST_SLOTS: usize = 1 << 12;

/// A common point of a whole conic with a whole line or conic.
#[derive(Debug)]
pub(crate) struct ConicHit {
    pub point: ExactPoint,
    /// The curves pass through each other: the multiplicity is odd.
    pub crosses: bool,
    /// The half of each conic that the point is on; zero at its left and right extremes.
    pub halves: [Sign; 2],
}

/// How a whole conic meets a whole line or conic.
#[derive(Clone, Debug)]
pub(crate) enum ConicHits {
    Points(Arc<[ConicHit]>),
    SameConic,
}

type Slot = Mutex<Option<([PieceId; 2], ConicHits)>>;

/// A pair has one slot, and evicts whatever was there. No answer depends on what is kept.
#[derive(Debug, Default)]
pub(crate) struct Cache(Vec<Slot>);

impl Cache {
    pub fn for_pairs(pairs: usize) -> Self {
        Self((0..pairs.min(MOST_SLOTS)).map(|_| Mutex::new(None)).collect())
    }

    pub fn get(&self, key: [PieceId; 2], solve: impl FnOnce() -> ConicHits) -> ConicHits {
        let hash =
            (u64::from(key[0]) << 32 | u64::from(key[1])).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &self.0[(((hash >> 32) * self.0.len() as u64) >> 32) as usize];
        let lock = || slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, hits)) = lock().as_ref().filter(|(held, _)| *held == key) {
            return hits.clone();
        }
        let hits = solve();
        *lock() = Some((key, hits.clone()));
        hits
    }
}
