//! The events to come: ends, which are sorted once, and meetings, which come and go.

use super::SweepTraits;
use super::status::{Entry, NodeId};
use super::tournament::Tournament;
use crate::pieces::PieceId;
use crate::pieces::point::LazyPoint;
use crate::util::radix_sort::Sorter;

pub(crate) struct Event {
    pub point: LazyPoint,
    /// If two neighbours meet here, the node of the lower one. `None` for an endpoint.
    pub(super) lower_node: Option<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) struct Endpoint {
    point: LazyPoint,
    /// The piece's index in the sweep's list.
    pub index: u32,
    pub starts: bool,
    /// A piece that is a single point has one endpoint, which both starts and stops it.
    pub stops: bool,
}

/// A node has at most one meeting due, with the node above it. So memory is O(n).
pub(super) struct Queue<'a, G> {
    geometry: &'a G,
    right: f64,
    ends: Vec<Endpoint>,
    next_end: usize,
    /// The pieces that are yet to enter the sweep line, in the order of their starts.
    pub starters: std::vec::IntoIter<Entry>,
    meetings: Tournament,
}

impl<'a, G: SweepTraits> Queue<'a, G> {
    /// The ends from just after `left` to the rounded x `right`, and the pieces under way at `left`.
    pub fn new(geometry: &'a G, pieces: &[PieceId], left: f64, right: f64) -> (Self, Vec<Entry>) {
        let (mut ends, mut under_way) = (Vec::with_capacity(2 * pieces.len()), Vec::new());
        // The pieces are scattered in memory. A loop with no branch has many loads under way at once.
        let entry =
            |(&piece, index)| Entry { piece, index, cached_ends: geometry.cached_ends(piece) };
        let entries: Vec<_> = pieces.iter().zip(0..pieces.len() as u32).map(entry).collect();
        for entry @ &Entry { index, .. } in &entries {
            let [start, end] = geometry.ends(entry);
            if end.is_some_and(|end| !geometry.is_right_of(&end, left)) {
                continue;
            }
            let is_point = start.zip(end).is_some_and(|(a, b)| geometry.compare(&a, &b).is_eq());
            match start.filter(|start| geometry.is_right_of(start, left)) {
                Some(point) => ends.push(Endpoint { point, index, starts: true, stops: is_point }),
                None => under_way.push(*entry),
            }
            if let Some(point) = end.filter(|end| !is_point && end.rounded.x <= right) {
                ends.push(Endpoint { point, index, starts: false, stops: true });
            }
        }
        let mut sorter = Sorter::default();
        let order = sorter.order(ends.len(), |i| ends[i].point.rounded);
        let mut ends: Vec<Endpoint> = order.map(|i| ends[i]).collect();
        for column in ends.chunk_by_mut(|a, b| a.point.rounded.x == b.point.rounded.x) {
            if !column.iter().all(|end| end.point.is_float()) {
                column.sort_by(|a, b| geometry.compare(&a.point, &b.point));
            }
        }
        let mut starters = vec![Entry::default(); entries.len() + 1];
        let mut count = 0;
        for end in &ends {
            starters[count] = entries[end.index as usize];
            count += usize::from(end.starts & !end.stops);
        }
        let starters = starters.into_iter();
        (
            Self { geometry, right, ends, next_end: 0, starters, meetings: Tournament::new() },
            under_way,
        )
    }

    /// The next event. An endpoint goes before a meeting at the same point, and handling it withdraws
    /// that meeting.
    #[inline]
    pub fn next(&mut self) -> Option<Event> {
        let meeting = self.meetings.earliest(self.geometry);
        match self.ends.get(self.next_end) {
            Some(end)
                if meeting
                    .is_none_or(|(_, point)| self.geometry.compare(&end.point, &point).is_le()) =>
            {
                Some(Event { point: end.point, lower_node: None })
            }
            _ => meeting.map(|(node, point)| Event { point, lower_node: Some(node) }),
        }
    }

    #[inline]
    pub fn take_end_at(&mut self, point: &LazyPoint) -> Option<Endpoint> {
        let end = *self.ends.get(self.next_end)?;
        let is_here =
            end.point.rounded == point.rounded && self.geometry.compare(&end.point, point).is_eq();
        self.next_end += usize::from(is_here);
        is_here.then_some(end)
    }

    /// Replaces the meeting of a node with the one above it.
    #[inline(always)]
    pub fn set_meeting(&mut self, lower_node: NodeId, point: Option<LazyPoint>) {
        self.meetings.set(lower_node, point.filter(|point| point.rounded.x <= self.right));
    }

    pub fn due_meetings(&self) -> impl Iterator<Item = LazyPoint> {
        self.meetings.points()
    }
}
