//! The Bentley-Ottmann sweep.
//!
//! Events are taken in exact order by x, then y, as if the sweep line leaned a hair to the left.
//! So a vertical is only the steepest kind of piece, and needs no case of its own. At an event, all
//! pieces through the point are taken together, which needs no general position. Pieces that
//! coincide stay side by side.
//!
//! Every geometric decision is asked of a [`SweepTraits`].

mod queue;
mod status;
mod tournament;
mod traits;

use crate::number::Sign;
use crate::pieces::PieceId;
use crate::pieces::point::{Altitude, LazyPoint};

use crate::pieces::CoincidentPair;
pub(crate) use queue::Event;
use queue::Queue;
pub(crate) use status::Entry;
use status::{NodeId, Status};
pub(crate) use traits::SweepTraits;

pub(crate) struct Sweep<'a, G> {
    geometry: &'a G,
    pieces: &'a [PieceId],
    /// Where the sweep line started, and the last event if there was one.
    left: f64,
    point: Option<LazyPoint>,
    status: Status,
    queue: Queue<'a, G>,
    /// For each of `pieces`, its node, from its start until its end is reached.
    nodes: Vec<Option<NodeId>>,
    coincident: Vec<CoincidentPair>,
    /// The nodes through the current event, from the bottom up.
    run: Vec<NodeId>,
    /// The node below those.
    below: Option<NodeId>,
    /// The pieces that go on from the current event.
    leaving: Vec<Entry>,
    /// All pieces that hold the current event.
    members: Vec<PieceId>,
}

impl<'a, G: SweepTraits> Sweep<'a, G> {
    /// A sweep that starts just to the right of `left`, and ends after the rounded x `right`.
    pub fn new(geometry: &'a G, pieces: &'a [PieceId], left: f64, right: f64) -> Self {
        let (queue, mut under_way) = Queue::new(geometry, pieces, left, right);
        let mut sweep = Self {
            geometry,
            pieces,
            left,
            point: None,
            status: Status::with_capacity(pieces.len()),
            queue,
            nodes: vec![None; pieces.len()],
            coincident: Vec::new(),
            run: Vec::new(),
            below: None,
            leaving: Vec::new(),
            members: Vec::new(),
        };
        let order = |a: &Entry, b: &Entry| geometry.order_right_of(a.piece, b.piece, left);
        under_way.sort_unstable_by(order);
        let mut below = None;
        for (i, entry) in under_way.iter().enumerate() {
            if i > 0 && order(&under_way[i - 1], entry).is_eq() {
                sweep.coincident.push([under_way[i - 1].piece, entry.piece]);
            }
            let node = sweep.insert_above(below, *entry);
            sweep.schedule(below.replace(node));
        }
        sweep
    }

    /// The next event, which must go to [`Self::handle`] before another is asked for.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        self.queue.next()
    }

    /// Moves the sweep line over an event. Gives its point, and the pieces there, ascending.
    #[inline]
    pub fn handle(&mut self, event: Event) -> (LazyPoint, &[PieceId]) {
        let point = *self.point.insert(event.point);
        self.members.clear();
        self.leaving.clear();
        self.run.clear();
        match event.lower_node {
            Some(lower) => self.run.extend([lower].into_iter().chain(self.status.above(lower))),
            None => self.take_ends(&point),
        }
        let below = self.complete_run(&point);
        self.below = below;
        let starting = self.leaving.len();
        // Pieces that cross swap places, so the reverse of their order is nearly the new one.
        for &node in self.run.iter().rev() {
            let entry = *self.status.entry(node);
            self.queue.set_meeting(node, None);
            if self.nodes[entry.index as usize].is_some() {
                self.members.push(entry.piece);
                self.leaving.push(entry);
            }
        }
        let plain_crossing = point.is_crossing() && self.members.len() == 2;
        if !plain_crossing && self.leaving.len() > 1 {
            self.order_leaving(&point, starting > 0);
        }
        self.replace_run(below);
        match self.members[..] {
            [a, b] => self.members.copy_from_slice(&[a.min(b), a.max(b)]),
            _ => self.members.sort_unstable(),
        }
        if point.altitude() != Altitude::Finite {
            self.members.clear();
        }
        (point, &self.members)
    }

    /// The pieces on the sweep line, from the bottom up.
    pub fn line(&self) -> Vec<PieceId> {
        let nodes = std::iter::successors(self.status.lowest(), |&node| self.status.above(node));
        nodes.map(|node| self.status.entry(node).piece).collect()
    }

    /// The piece directly below the last event.
    pub fn below_event(&self) -> Option<PieceId> {
        self.below.map(|node| self.status.entry(node).piece)
    }

    /// The pieces that go on from the last event, from the bottom up, each with the piece below it.
    pub fn leaving(&self) -> impl Iterator<Item = (PieceId, Option<PieceId>)> {
        self.leaving.iter().map(|entry| {
            let below = self.nodes[entry.index as usize].and_then(|node| self.status.below(node));
            (entry.piece, below.map(|node| self.status.entry(node).piece))
        })
    }

    /// The meetings that are due, in no order.
    pub fn meetings(&self) -> impl Iterator<Item = LazyPoint> {
        self.queue.due_meetings()
    }

    pub fn into_coincident_pairs(self) -> Vec<CoincidentPair> {
        self.coincident
    }

    /// Takes every endpoint at the event. If a piece stops there, its node starts [`Self::run`], which
    /// saves a search of the tree.
    fn take_ends(&mut self, point: &LazyPoint) {
        while let Some(end) = self.queue.take_end_at(point) {
            self.members.push(self.pieces[end.index as usize]);
            if end.starts && !end.stops {
                self.leaving.extend(self.queue.starters.next());
            } else if let Some(node) = self.nodes[end.index as usize].take()
                && self.run.is_empty()
            {
                self.run.push(node);
            }
        }
    }

    /// Extends the run to all nodes through the point, and gives the node below them.
    #[inline(always)]
    fn complete_run(&mut self, point: &LazyPoint) -> Option<NodeId> {
        let side = |entry: &Entry| self.geometry.side(entry, point);
        let holder = |node: Option<NodeId>| {
            let entry = self.status.entry(node?);
            if self.nodes[entry.index as usize].is_none() || side(entry) == Sign::Zero {
                node
            } else {
                None
            }
        };
        if self.run.is_empty() {
            match self.status.search(side) {
                Ok(node) => self.run.push(node),
                Err(below) => return below,
            }
        }
        let (mut lowest, mut highest) = (self.run[0], self.run[self.run.len() - 1]);
        self.run.reverse();
        while let Some(node) = holder(self.status.below(lowest)) {
            self.run.push(node);
            lowest = node;
        }
        self.run.reverse();
        while let Some(node) = holder(self.status.above(highest)) {
            self.run.push(node);
            highest = node;
        }
        self.status.below(lowest)
    }

    /// Sorts the pieces that leave the point. An overlap can begin only where a piece does.
    fn order_leaving(&mut self, point: &LazyPoint, some_start: bool) {
        let order = |a: &Entry, b: &Entry| self.geometry.order_after(a.piece, b.piece, point);
        self.leaving.sort_by(order);
        if some_start {
            let starts = |entry: &Entry| self.nodes[entry.index as usize].is_none();
            let pairs = self.leaving.windows(2).filter(|pair| pair.iter().any(starts));
            let coincident = pairs.filter(|pair| order(&pair[0], &pair[1]).is_eq());
            self.coincident.extend(coincident.map(|pair| [pair[0].piece, pair[1].piece]));
        }
    }

    /// Puts the leaving pieces where the run was. Its nodes are reused, so that a crossing or a
    /// joint leaves the tree's shape alone.
    #[inline(always)]
    fn replace_run(&mut self, below: Option<NodeId>) {
        let mut top = below;
        for i in 0..self.leaving.len() {
            let entry = self.leaving[i];
            let previous = top;
            top = Some(match self.run.get(i) {
                Some(&node) => {
                    self.status.set_entry(node, entry);
                    self.nodes[entry.index as usize] = Some(node);
                    node
                }
                None => self.insert_above(top, entry),
            });
            if i > 0 && self.geometry.may_meet_twice(&self.leaving[i - 1], &entry) {
                self.schedule(previous);
            }
        }
        for &node in self.run.iter().skip(self.leaving.len()) {
            self.status.remove(node);
        }
        self.schedule(below);
        if top != below {
            self.schedule(top);
        }
    }

    fn insert_above(&mut self, below: Option<NodeId>, entry: Entry) -> NodeId {
        let node = self.status.insert_above(below, entry);
        self.nodes[entry.index as usize] = Some(node);
        node
    }

    /// Replaces the event between a node and the one above it.
    #[inline(always)]
    fn schedule(&mut self, lower: Option<NodeId>) {
        let Some(lower) = lower else { return };
        let is_ahead = |point: &LazyPoint| match &self.point {
            Some(last) => self.geometry.compare(point, last).is_gt(),
            None => self.geometry.is_right_of(point, self.left),
        };
        let above = self.status.above(lower).map(|upper| self.status.entry(upper));
        let meeting = above.and_then(|above| {
            self.geometry.next_meeting(self.status.entry(lower), above, is_ahead)
        });
        self.queue.set_meeting(lower, meeting);
    }

    /// Panics unless the tree is balanced and its pieces are in order just after `point`.
    #[cfg(test)]
    pub fn check_invariants(&self, point: &LazyPoint) {
        let entries = self.status.checked_entries();
        let sides: Vec<Sign> =
            entries.iter().map(|entry| self.geometry.side(entry, point)).collect();
        assert!(sides.is_sorted_by(|a, b| a >= b), "out of order around {point:?}: {sides:?}");
        for (pair, sides) in entries.windows(2).zip(sides.windows(2)) {
            if sides == [Sign::Zero; 2] {
                assert!(self.geometry.order_after(pair[0].piece, pair[1].piece, point).is_le());
            }
        }
    }
}
