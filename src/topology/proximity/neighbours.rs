//! Which legs may be within a tolerance of which. Only their chains can be in a contact.

use super::tree::{Hull, LegTree};
use crate::number::power_of_two;
use crate::pieces::{PieceId, Pieces};
use crate::planar::Tolerance;
use crate::search::{Cancelled, Runner, Survey};
use crate::util::lists::Lists;
use std::ops::Range;

pub(crate) struct Neighbours<'a> {
    pieces: &'a Pieces,
    tolerance: Tolerance,
    /// The tree of all legs; or, if there are two layers, of those of the smaller.
    pub(super) tree: LegTree<'a>,
    /// For each leg, the later legs that the search is asked about and that may be near it.
    later: Lists<PieceId>,
    has_any: Vec<bool>,
}

impl<'a> Neighbours<'a> {
    pub fn find(
        survey: &'a Survey,
        tolerance: Tolerance,
        runner: &Runner,
    ) -> Result<Self, Cancelled> {
        let (pieces, reach) = (survey.pieces(), tolerance.distance());
        let (tree, legs) = match pieces.second_layer {
            Some((split, _)) => {
                let mut layers = [0..split, split..pieces.len()];
                layers.sort_by_key(Range::len);
                let [smaller, larger] = layers;
                (LegTree::new(pieces, smaller), Vec::from_iter(pieces.legs_among(larger)))
            }
            None => {
                let tree = LegTree::new(pieces, 0..pieces.len());
                let legs = tree.legs().collect();
                (tree, legs)
            }
        };
        let is_new = |[a, b]: [PieceId; 2]| pieces.has_two_layers() || a < b;
        let pairs = tree.pairs_with(pieces, &legs, reach, is_new, runner)?;
        let mut has_any = vec![false; pieces.len() as usize];
        pairs.as_flattened().iter().for_each(|&leg| has_any[leg as usize] = true);
        let later = Lists::grouped(has_any.len(), pairs.iter().map(|&[a, b]| (a.min(b), a.max(b))));
        Ok(Self { pieces, tolerance, tree, later, has_any })
    }

    /// The legs from this one on that may be in a contact with it, in no order.
    pub(super) fn from(&self, leg: usize) -> impl Iterator<Item = usize> {
        let itself = (!self.pieces.has_two_layers()).then_some(leg);
        itself.into_iter().chain(self.later[leg].iter().map(|&leg| leg as usize))
    }

    /// Whether the chain of these pieces may be in a contact, or be tiny. If not, it needs no parts.
    pub fn may_matter(&self, chain: &Range<PieceId>) -> bool {
        chain.clone().any(|id| self.has_any[id as usize])
            || (!self.pieces.has_two_layers()
                && may_near_itself(self.pieces, chain.start, self.tolerance.distance()))
    }
}

/// Whether a leg may be as small as `reach`, or turn back to within `reach` of itself. It cannot if it
/// bends gently and has its ends far apart. The margin covers the error of any distance to an arc.
pub(super) fn may_near_itself(pieces: &Pieces, leg: PieceId, reach: f64) -> bool {
    let corners = pieces[leg].corners;
    let size = [corners.start, corners.end].map(|corner| corner.x.abs() + corner.y.abs());
    let margin = 4.0 * reach + power_of_two(-36) * (size[0] + size[1]);
    let has_room = pieces.leg_ends(leg).is_none_or(|ends| {
        let [Some(a), Some(b)] = ends.map(|(id, end)| pieces.end_point([id; 2], end)) else {
            return false;
        };
        (a.rounded.x - b.rounded.x).abs().max((a.rounded.y - b.rounded.y).abs()) > margin
    });
    !(has_room && Hull::of_leg(pieces, leg).least_radius() > margin)
}
