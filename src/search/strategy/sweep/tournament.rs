//! The queue of meetings, at most one for each node, as a tournament tree that the earliest wins.
//!
//! Unlike a heap it withdraws a meeting outright, and a change replays one path with no branch to
//! mispredict. Changes wait until the earliest is asked for, so a node that changes twice costs once.

use super::SweepTraits;
use super::status::NodeId;
use crate::pieces::point::LazyPoint;
use std::cmp::Ordering;
use std::hint::select_unpredictable;

#[derive(Clone, Copy)]
struct Player {
    /// An integer that sorts as the rounded x does.
    key: i64,
    node: Option<NodeId>,
}

const NOBODY: Player = Player { key: i64::MAX, node: None };

/// An ordinary event changes no more meetings than this.
const FEW_CHANGES: usize = 6;

pub(super) struct Tournament {
    /// The winner of the matches at 2i and 2i + 1 is at i. The second half has a leaf for each node.
    winners: Vec<Player>,
    /// Each node's meeting.
    points: Vec<Option<LazyPoint>>,
    /// Nodes whose meeting has changed since the matches were played.
    changed: Vec<NodeId>,
    has_changed: Vec<bool>,
}

impl Tournament {
    pub fn new() -> Self {
        Self {
            winners: vec![NOBODY; 2],
            points: vec![None],
            changed: Vec::new(),
            has_changed: vec![false],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, node: NodeId, point: Option<LazyPoint>) {
        while node.index() >= self.points.len() {
            self.grow();
        }
        let had_one = std::mem::replace(&mut self.points[node.index()], point).is_some();
        if (had_one | point.is_some())
            && !std::mem::replace(&mut self.has_changed[node.index()], true)
        {
            self.changed.push(node);
        }
    }

    /// The old tournament becomes the first half of the new.
    #[cold]
    fn grow(&mut self) {
        let mut winners = vec![NOBODY; 2 * self.winners.len()];
        for width in (0..self.winners.len().ilog2()).map(|level| 1 << level) {
            winners[2 * width..3 * width].copy_from_slice(&self.winners[width..2 * width]);
        }
        winners[1] = self.winners[1];
        self.winners = winners;
        self.points.resize(2 * self.points.len(), None);
        self.has_changed.resize(self.points.len(), false);
    }

    #[inline(always)]
    pub fn earliest(&mut self, geometry: &impl SweepTraits) -> Option<(NodeId, LazyPoint)> {
        if self.changed.len() > FEW_CHANGES {
            self.replay_together(geometry);
        }
        while let Some(node) = self.changed.pop() {
            self.has_changed[node.index()] = false;
            self.replay(node, geometry);
        }
        let node = self.winners[1].node?;
        Some((node, self.points[node.index()]?))
    }

    #[inline(always)]
    fn replay(&mut self, node: NodeId, geometry: &impl SweepTraits) {
        let mut index = self.points.len() + node.index();
        let mut winner = self.player(node);
        let (winners, points) = (&mut self.winners[..], &self.points);
        while index > 1 {
            winners[index] = winner;
            let rival = winners[index ^ 1];
            if (rival.key == winner.key) & (rival.key != NOBODY.key) {
                winner = break_tie([rival, winner], points, geometry);
                // Breaking a tie takes a slow exact comparison, so stop once no higher match can change.
                // That is so if the match has the same winner as before, and it is not this node.
                if winner.node != Some(node) && winner.node == winners[index / 2].node {
                    return;
                }
            } else {
                winner = select_unpredictable(rival.key < winner.key, rival, winner);
            }
            index /= 2;
        }
        winners[index] = winner;
    }

    /// Replays all changes level by level, so that each match is played once. This matters when many
    /// pieces pass through one point, since all their matches are ties.
    #[cold]
    fn replay_together(&mut self, geometry: &impl SweepTraits) {
        let mut indices = Vec::new();
        while let Some(node) = self.changed.pop() {
            let index = self.points.len() + node.index();
            (self.winners[index], self.has_changed[node.index()]) = (self.player(node), false);
            indices.push(index);
        }
        indices.sort_unstable();
        while indices[0] > 1 {
            indices.iter_mut().for_each(|index| *index /= 2);
            indices.dedup();
            for &index in &indices {
                let players @ [first, second] =
                    [self.winners[2 * index], self.winners[2 * index + 1]];
                self.winners[index] = match first.key.cmp(&second.key) {
                    Ordering::Less => first,
                    Ordering::Equal => break_tie(players, &self.points, geometry),
                    Ordering::Greater => second,
                };
            }
        }
    }

    #[inline(always)]
    fn player(&self, node: NodeId) -> Player {
        self.points[node.index()].map_or(NOBODY, |point| {
            let bits = (point.rounded.x + 0.0).to_bits() as i64;
            Player { key: bits ^ ((bits >> 63) & i64::MAX), node: Some(node) }
        })
    }

    pub fn points(&self) -> impl Iterator<Item = LazyPoint> {
        self.points.iter().flatten().copied()
    }
}

/// The exactly earlier of two meetings, or the first if they are equal. A player whose meeting has
/// changed may win or lose wrongly here, until its own replay corrects that.
#[cold]
fn break_tie(
    [ours, theirs]: [Player; 2],
    points: &[Option<LazyPoint>],
    geometry: &impl SweepTraits,
) -> Player {
    let point = |player: Player| points[player.node?.index()].as_ref();
    let is_later =
        point(ours).zip(point(theirs)).is_some_and(|(a, b)| geometry.compare(a, b).is_gt());
    if is_later { theirs } else { ours }
}
