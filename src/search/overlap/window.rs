//! Finds the pieces that lie on the same lines and conics as some overlaps.
//!
//! A search in a window needs this, since a stretch that leaves the window may be split by the end of a piece
//! that never enters it.

use crate::pieces::CoincidentPair;
use crate::pieces::{PieceId, PieceRef, Pieces};
use crate::planar::{Aabb, Axis};
use crate::point::Point;
use std::cmp::Ordering;

/// Adds a pair for every piece that has the support of a coincident pair, and is near enough to
/// split its overlap.
pub(crate) fn add_pairs_beyond(pieces: &Pieces, coincident: &mut Vec<CoincidentPair>) {
    let linked = coincident.as_flattened().iter().flat_map(|&id| pieces.siblings(id));
    let Some(reach) = linked.map(|id| pieces[id].bounds()).reduce(Aabb::union) else { return };
    let mut supports: Vec<_> =
        coincident.iter().filter_map(|&[id, _]| Support::of(pieces, id)).collect();
    supports.sort_unstable_by(|a, b| a.order(b, pieces));
    supports.dedup_by(|a, b| a.order(b, pieces).is_eq() && a.coincides(b, pieces));
    let near = (0..pieces.len()).filter(|&id| pieces[id].bounds().meets(&reach));
    for ours in near.filter_map(|id| Support::of(pieces, id)) {
        let first = supports.partition_point(|theirs| theirs.order(&ours, pieces).is_lt());
        let alike =
            supports[first..].iter().take_while(|theirs| theirs.order(&ours, pieces).is_eq());
        coincident.extend(
            alike
                .filter(|theirs| theirs.coincides(&ours, pieces))
                .map(|theirs| [theirs.piece, ours.piece]),
        );
    }
}

/// The line or conic of a piece.
struct Support {
    piece: PieceId,
    /// A conic's rounded left extreme.
    extreme: Option<Point>,
}

impl Support {
    /// `None` for a piece that is a point.
    fn of(pieces: &Pieces, piece: PieceId) -> Option<Self> {
        let extreme = match pieces.view(piece) {
            PieceRef::Conic(arc) => Some(arc.conic.extremes(Axis::X)[0].point()),
            PieceRef::Straight(_) => None,
        };
        (!pieces.is_point(piece)).then_some(Self { piece, extreme })
    }

    /// A total order in which lines are equal only if they coincide, and conics at least if they do.
    fn order(&self, other: &Self, pieces: &Pieces) -> Ordering {
        match (self.extreme, other.extreme) {
            (Some(ours), Some(theirs)) => ours.order(theirs),
            (None, None) => {
                let (ours, theirs) =
                    (pieces.straight(self.piece).linear(), pieces.straight(other.piece).linear());
                Ordering::from(ours.support.turn(&theirs.support))
                    .then_with(|| ours.intercept().cmp(&theirs.intercept()))
            }
            (ours, theirs) => ours.is_some().cmp(&theirs.is_some()),
        }
    }

    /// Whether the two are one line or conic, given that [`Self::order`] finds them equal.
    fn coincides(&self, other: &Self, pieces: &Pieces) -> bool {
        self.extreme.is_none() || pieces.are_on_one_conic(self.piece, other.piece)
    }
}
