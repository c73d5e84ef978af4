//! A lazy point: its rounded coordinates, and how to construct the exact ones.
//!
//! It is 32 bytes and owns no memory. [`Pieces::exact`](super::Pieces::exact) evaluates it.

use super::PieceId;
use super::kind::Kind;
use crate::planar::End;
use crate::point::Point;

#[derive(Clone, Copy, Debug)]
pub(crate) struct LazyPoint {
    pub rounded: Point,
    pub provenance: Provenance,
    /// How the two pieces meet here, if both are lone segments and the pair test saw it in passing.
    /// That saves fetching them from memory again to classify the point.
    pub pair_kind: Option<Kind>,
}

/// The two pieces that a point was found from. Both hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Provenance {
    pub pieces: [PieceId; 2],
    pub recipe: Recipe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recipe {
    /// The rounded point is exact.
    Float,
    /// The two pieces are straight, and cross here, away from their ends.
    Crossing,
    /// The common point with this index of the pieces' supports, away from the pieces' ends.
    Root { index: u8, crosses: bool },
    /// An end of the first piece.
    End(End),
    /// An end at y = ±∞ of the first piece, which is vertical. Only the sweep makes these.
    AtInfinity(End),
}

/// Where a point is on its vertical line. Variants are in order from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Altitude {
    NegativeInfinity,
    Finite,
    PositiveInfinity,
}

impl LazyPoint {
    #[inline(always)]
    pub fn new(rounded: Point, pieces: [PieceId; 2], recipe: Recipe) -> Self {
        Self { rounded, provenance: Provenance { pieces, recipe }, pair_kind: None }
    }

    #[inline(always)]
    pub fn is_float(&self) -> bool {
        self.provenance.recipe == Recipe::Float
    }

    /// Whether the two pieces pass through each other here, away from their ends.
    #[inline(always)]
    pub fn is_crossing(&self) -> bool {
        matches!(self.provenance.recipe, Recipe::Crossing | Recipe::Root { crosses: true, .. })
    }

    #[inline(always)]
    pub fn altitude(&self) -> Altitude {
        match self.provenance.recipe {
            Recipe::AtInfinity(End::Start) => Altitude::NegativeInfinity,
            Recipe::AtInfinity(End::End) => Altitude::PositiveInfinity,
            _ => Altitude::Finite,
        }
    }
}
