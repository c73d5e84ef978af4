//! Which legs may be within a tolerance of which. Only their chains can be in a contact.

use super::spokes::Spokes;
use super::subdivision::Subdivision;
use super::tree::{Hull, LegTree};
use crate::number::power_of_two;
use crate::pieces::{PieceId, Pieces};
use crate::planar::Tolerance;
use crate::point::Point;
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
    /// Whether each leg is its own neighbour too, which `later` then does not list.
    includes_itself: bool,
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
        Ok(Self::of_pairs(pieces, tolerance, tree, &pairs, !pieces.has_two_layers()))
    }

    /// As [`Self::find`] for one layer, less pairs that leave nothing to heal. Those are
    /// [two legs that only share a vertex](super::spokes), a tiny chain and itself, and a tiny closed
    /// chain and anything. `subdivision` has all chains.
    pub fn that_may_miss(
        survey: &'a Survey,
        subdivision: &Subdivision,
        tolerance: Tolerance,
        runner: &Runner,
    ) -> Result<Self, Cancelled> {
        let (pieces, reach) = (survey.pieces(), tolerance.distance());
        let (tree, spokes) = (LegTree::new(pieces, 0..pieces.len()), Spokes::of(pieces));
        let others: Vec<_> = tree.legs().filter(|&leg| !spokes.has(leg)).collect();
        let is_new = |[a, b]: [PieceId; 2]| a < b || spokes.has(b);
        let mut pairs = tree.pairs_with(pieces, &others, reach, is_new, runner)?;
        pairs.extend(spokes.pairs(&tree, reach, runner)?);
        pairs.extend(tree.legs().map(|leg| [leg; 2]));
        // A tiny arc has many parts, so its pairs would be the costliest of all.
        pairs.retain(|legs| {
            let [a, b] =
                legs.map(|leg| subdivision.chain_of(subdivision.parts_of_leg(leg as usize).start));
            ![a, b].iter().any(|chain| chain.is_tiny && (chain.is_closed || a.parts == b.parts))
        });
        Ok(Self::of_pairs(pieces, tolerance, tree, &pairs, false))
    }

    fn of_pairs(
        pieces: &'a Pieces,
        tolerance: Tolerance,
        tree: LegTree<'a>,
        pairs: &[[PieceId; 2]],
        includes_itself: bool,
    ) -> Self {
        let mut has_any = vec![false; pieces.len() as usize];
        pairs.as_flattened().iter().for_each(|&leg| has_any[leg as usize] = true);
        let later = Lists::grouped(has_any.len(), pairs.iter().map(|&[a, b]| (a.min(b), a.max(b))));
        Self { pieces, tolerance, tree, later, has_any, includes_itself }
    }

    /// The legs from this one on that may be in a contact with it, in no order.
    pub(super) fn from(&self, leg: usize) -> impl Iterator<Item = usize> {
        let itself = self.includes_itself.then_some(leg);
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
/// bends gently and has its ends far apart.
pub(super) fn may_near_itself(pieces: &Pieces, leg: PieceId, reach: f64) -> bool {
    let corners = pieces[leg].corners;
    let margin = 4.0 * reach + distance_error([corners.start, corners.end]);
    let has_room = pieces.leg_ends(leg).is_none_or(|ends| {
        let [Some(a), Some(b)] = ends.map(|(id, end)| pieces.end_point([id; 2], end)) else {
            return false;
        };
        (a.rounded.x - b.rounded.x).abs().max((a.rounded.y - b.rounded.y).abs()) > margin
    });
    !(has_room && Hull::of_leg(pieces, leg).least_radius() > margin)
}

/// More than the error of any distance to a leg in the box with these corners. A distance to an arc is
/// good to 2^-40 of its coordinates, and the further factor of 16 is room for rounding.
pub(super) fn distance_error(corners: [Point; 2]) -> f64 {
    let [first, second] = corners.map(|corner| corner.x.abs() + corner.y.abs());
    power_of_two(-36) * (first + second)
}
