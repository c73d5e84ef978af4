//! Which passes through a point cross, and which are tangent.
//!
//! Picture a small circle around the point. Each pass is a chord of it, between its two branches, and
//! two passes cross exactly if their chords do.

use crate::pieces::kind::Kind;
use std::collections::BTreeSet;

/// A pass with two branches, as their ranks in counter-clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RankPair {
    pub from: u32,
    pub to: u32,
    pub second_layer: bool,
}

impl RankPair {
    /// How two chords meet, if they have four different branches.
    pub fn meets(&self, other: &Self) -> Option<Kind> {
        let ranks = [self.from, self.to, other.from, other.to];
        let inside = |rank| self.from < rank && rank < self.to;
        let kind = if inside(other.from) != inside(other.to) { Kind::Cross } else { Kind::Tangent };
        (1..4).all(|i| !ranks[..i].contains(&ranks[i])).then_some(kind)
    }
}

/// The definition: the first kind that some pair of chords has. No chord has equal ends.
pub(crate) fn judge_each_pair(chords: &mut [RankPair], two_layers: bool) -> Kind {
    let mut kind = Kind::Touch;
    for (i, a) in chords.iter().enumerate() {
        for b in chords[..i].iter().filter(|b| !two_layers || a.second_layer != b.second_layer) {
            kind = kind.min(a.meets(b).unwrap_or(Kind::Touch));
        }
    }
    kind
}

/// [`judge_each_pair`] in O(d log d), for a point of very many passes.
pub(crate) fn judge_in_order(chords: &mut [RankPair], two_layers: bool) -> Kind {
    let side = |chord: &RankPair| usize::from(chord.second_layer);
    let opposite = |chord: &RankPair| usize::from(chord.second_layer != two_layers);
    chords.sort_unstable();

    // A chord is crossed by one that began earlier and ends strictly inside it.
    let mut earlier_ends = [BTreeSet::new(), BTreeSet::new()];
    for alike in chords.chunk_by(|a, b| a.from == b.from) {
        let is_crossed = |chord: &RankPair| {
            earlier_ends[opposite(chord)].range(chord.from + 1..chord.to).next().is_some()
        };
        if alike.iter().any(is_crossed) {
            return Kind::Cross;
        }
        for chord in alike {
            earlier_ends[side(chord)].insert(chord.to);
        }
    }

    // No chords cross, so any two that share no branch are tangent. A chord has such a partner
    // unless every other chord shares a branch with it.
    let ranks = chords.iter().map(|chord| chord.to as usize + 1).max().unwrap_or(0);
    let (mut totals, mut at_rank) = ([0; 2], vec![[0; 2]; ranks]);
    for chord in &*chords {
        totals[side(chord)] += 1;
        at_rank[chord.from as usize][side(chord)] += 1;
        at_rank[chord.to as usize][side(chord)] += 1;
    }
    let has_tangent = chords.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)).any(|equal| {
        equal.chunk_by(|a, b| a == b).any(|twins| {
            let (chord, other) = (twins[0], opposite(&twins[0]));
            let sharing_both = equal.iter().filter(|twin| side(twin) == other).count();
            let sharing = at_rank[chord.from as usize][other] + at_rank[chord.to as usize][other];
            sharing - sharing_both < totals[other]
        })
    });
    if has_tangent { Kind::Tangent } else { Kind::Touch }
}
