//! Point location among pieces that do not change: which piece is directly below a point.

use super::point::{LazyPoint, Recipe};
use super::{PieceId, Pieces};
use crate::index::BoxTree;
use crate::number::Sign;
use crate::planar::{Aabb, ExactPoint};
use crate::point::Point;

#[derive(Debug)]
pub(crate) struct PieceTree(BoxTree<(Aabb, PieceId)>);

/// What is seen from a point, looking straight down.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sighting {
    /// The piece holds the point.
    On(PieceId),
    /// The piece is the first below the point.
    Above(PieceId),
    Nothing,
}

impl PieceTree {
    /// Every piece must be bounded.
    pub fn new(pieces: &Pieces) -> Self {
        let boxes: Vec<_> = (0..pieces.len()).map(|id| (pieces[id].bounds(), id)).collect();
        Self(BoxTree::along_curves(&boxes))
    }

    /// The line of sight leans a hair to the right, as the sweep line does. So it passes through no
    /// vertex, and along no vertical piece.
    pub fn look_down(&self, pieces: &Pieces, point: Point) -> Sighting {
        let (lazy, mut seen) = (LazyPoint::new(point, [0; 2], Recipe::Float), Sighting::Nothing);
        self.0.visit_below(point, |&(_, id)| {
            let [start, end] = pieces
                .finite_ends(id)
                .map(|end| pieces.compare(&lazy, &end.expect("the piece is bounded")));
            let side = || pieces.side_of_point(id, &ExactPoint::float(point));
            let is_highest = || match seen {
                Sighting::Above(other) => pieces.order_right_of(id, other, point.x).is_gt(),
                Sighting::On(_) => false,
                Sighting::Nothing => true,
            };
            if start.is_ge() && end.is_le() {
                match if start.is_eq() || end.is_eq() { Sign::Zero } else { side() } {
                    Sign::Zero => seen = Sighting::On(id),
                    Sign::Positive if is_highest() => seen = Sighting::Above(id),
                    Sign::Positive | Sign::Negative => {}
                }
            }
            match seen {
                Sighting::On(_) => f64::INFINITY,
                Sighting::Above(id) => pieces[id].bounds().min.y,
                Sighting::Nothing => f64::NEG_INFINITY,
            }
        });
        seen
    }
}
