//! The events to come: ends, which are sorted once, and meetings, which are kept in a heap.

use super::Geometry;
use super::status::{Entry, NodeId};
use crate::bulk::pieces::PieceId;
use crate::bulk::site::Site;
use crate::bulk::sort::Sorter;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

pub(in crate::bulk) struct Event {
    pub site: Site,
    /// For a meeting, the lower of the two nodes; for an end, nothing.
    pub(super) lower_node: Option<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) struct End {
    site: Site,
    /// The piece's place in the sweep's list.
    pub place: u32,
    pub starts: bool,
    /// A piece that is a point starts and stops in one end.
    pub stops: bool,
}

struct Meeting<'a, G> {
    geometry: &'a G,
    site: Site,
    lower_node: NodeId,
    stamp: u64,
}

/// The heap gives its greatest, so an earlier meeting is greater.
impl<G: Geometry> Ord for Meeting<'_, G> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.geometry.compare(&other.site, &self.site)
    }
}

impl<G: Geometry> PartialOrd for Meeting<'_, G> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<G: Geometry> PartialEq for Meeting<'_, G> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<G: Geometry> Eq for Meeting<'_, G> {}

/// A node has at most one meeting due, with the node above it. A withdrawn meeting stays in the
/// heap, known by its stale stamp, until such meetings are the majority. So memory is O(n).
pub(super) struct Queue<'a, G> {
    geometry: &'a G,
    right: f64,
    ends: Vec<End>,
    next_end: usize,
    meetings: BinaryHeap<Meeting<'a, G>>,
    /// By node: the stamp of the meeting that is due, or zero.
    stamps: Vec<u64>,
    last_stamp: u64,
    due: usize,
}

impl<'a, G: Geometry> Queue<'a, G> {
    /// The ends from just after `left` to the rounded x `right`, and the pieces under way at `left`.
    pub fn new(geometry: &'a G, pieces: &[PieceId], left: f64, right: f64) -> (Self, Vec<Entry>) {
        let (mut ends, mut under_way) = (Vec::with_capacity(2 * pieces.len()), Vec::new());
        for (place, &piece) in (0..).zip(pieces) {
            let [start, end] = geometry.ends(piece);
            if end.is_some_and(|end| !geometry.is_right_of(&end, left)) {
                continue;
            }
            let is_point = start.zip(end).is_some_and(|(a, b)| geometry.compare(&a, &b).is_eq());
            match start.filter(|start| geometry.is_right_of(start, left)) {
                Some(site) => ends.push(End { site, place, starts: true, stops: is_point }),
                None => under_way.push(Entry { piece, place }),
            }
            if let Some(site) = end.filter(|end| !is_point && end.point.x <= right) {
                ends.push(End { site, place, starts: false, stops: true });
            }
        }
        let mut sorter = Sorter::default();
        let order = sorter.order(ends.len(), |i| ends[i].site.point);
        let mut ends: Vec<End> = order.map(|i| ends[i]).collect();
        for column in ends.chunk_by_mut(|a, b| a.site.point.x == b.site.point.x) {
            if !column.iter().all(|end| end.site.is_float()) {
                column.sort_by(|a, b| geometry.compare(&a.site, &b.site));
            }
        }
        let (meetings, stamps) = (BinaryHeap::new(), vec![0; pieces.len() + 1]);
        let queue =
            Self { geometry, right, ends, next_end: 0, meetings, stamps, last_stamp: 0, due: 0 };
        (queue, under_way)
    }

    /// Where an end and a meeting coincide, it is the end: handling it withdraws the meeting.
    #[inline]
    pub fn next(&mut self) -> Option<Event> {
        let is_due =
            |meeting: &Meeting<'_, G>| self.stamps[meeting.lower_node.index()] == meeting.stamp;
        if self.meetings.len() > 2 * self.due + 8 {
            self.meetings.retain(is_due);
        }
        while self.meetings.peek().is_some_and(|meeting| !is_due(meeting)) {
            self.meetings.pop();
        }
        match (self.ends.get(self.next_end), self.meetings.peek()) {
            (Some(end), meeting)
                if meeting.is_none_or(|meeting| {
                    self.geometry.compare(&end.site, &meeting.site).is_le()
                }) =>
            {
                Some(Event { site: end.site, lower_node: None })
            }
            _ => self
                .meetings
                .pop()
                .map(|meeting| Event { site: meeting.site, lower_node: Some(meeting.lower_node) }),
        }
    }

    #[inline]
    pub fn take_end_at(&mut self, site: &Site) -> Option<End> {
        let end = *self.ends.get(self.next_end)?;
        let is_here =
            end.site.point == site.point && self.geometry.compare(&end.site, site).is_eq();
        self.next_end += usize::from(is_here);
        is_here.then_some(end)
    }

    /// The node must have no meeting due.
    #[inline]
    pub fn add_meeting(&mut self, lower_node: NodeId, site: Site) {
        if site.point.x <= self.right {
            self.last_stamp += 1;
            self.due += 1;
            self.stamps[lower_node.index()] = self.last_stamp;
            let (geometry, stamp) = (self.geometry, self.last_stamp);
            self.meetings.push(Meeting { geometry, site, lower_node, stamp });
        }
    }

    pub fn due_meetings(&self) -> impl Iterator<Item = Site> {
        let is_due =
            |meeting: &&Meeting<'_, G>| self.stamps[meeting.lower_node.index()] == meeting.stamp;
        self.meetings.iter().filter(is_due).map(|meeting| meeting.site)
    }

    #[inline]
    pub fn withdraw(&mut self, lower_node: NodeId) {
        self.due -= usize::from(std::mem::take(&mut self.stamps[lower_node.index()]) != 0);
    }
}
