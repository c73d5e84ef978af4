//! A point of the search: its rounded coordinates, and how to get the exact ones.

use super::PieceId;
use super::kind::Kind;
use crate::point::Point;

#[derive(Clone, Copy, Debug)]
pub(crate) struct LazyPoint {
    pub point: Point,
    pub provenance: Provenance,
    /// What its two pieces alone make of the point, if that was seen in passing and both are
    /// segments with no joints. It spares fetching them again, from all over memory.
    pub pair_kind: Option<Kind>,
}

/// The pieces that a site was found from, both of which hold it.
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
    /// One of the cuts of the pieces' conics or lines, away from the ends of the pieces.
    Root { index: u8, crosses: bool },
    /// The first piece's start.
    Start,
    /// The first piece's end.
    End,
    /// Where the first piece, a vertical, comes from y = -∞. Only the sweep makes these.
    Floor,
    /// Where the first piece, a vertical, goes to y = +∞. Only the sweep makes these.
    Ceiling,
}

impl LazyPoint {
    #[inline(always)]
    pub fn new(point: Point, pieces: [PieceId; 2], recipe: Recipe) -> Self {
        Self { point, provenance: Provenance { pieces, recipe }, pair_kind: None }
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

    /// -1 for a floor, 1 for a ceiling, and 0 for a point of the plane.
    #[inline(always)]
    pub fn storey(&self) -> i8 {
        match self.provenance.recipe {
            Recipe::Floor => -1,
            Recipe::Ceiling => 1,
            _ => 0,
        }
    }
}
