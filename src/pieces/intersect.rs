//! Every point where two pieces meet.

use super::conic_cache::ConicHits;
use super::kind::Kind;
use super::point::{LazyPoint, Recipe};
use super::view::ConicPair;
use super::{PairRef, Piece, PieceId, Pieces, Straight};
use crate::number::{Rung, Sign};
use crate::planar::{Axis, End, ExactPoint, Meet, Tip, crossing};
use crate::point::Point;

/// Two pieces that overlap, or that a sequence of overlaps connects. They have one support.
pub(crate) type CoincidentPair = [PieceId; 2];

/// Takes what tests of pairs find.
pub(crate) trait Sink {
    fn add_point(&mut self, point: LazyPoint);

    fn add_coincident(&mut self, pair: CoincidentPair);

    /// Adds the first and the last point that two plain pieces share, each an end of one of them.
    #[inline(always)]
    fn add_contact(
        &mut self,
        pair: [PieceId; 2],
        marks: [u32; 2],
        [from, to]: [Point; 2],
        kind_at: impl Fn(Point) -> Option<Kind>,
    ) {
        let lazy = |point| LazyPoint {
            pair_kind: kind_at(point),
            ..LazyPoint::new(point, pair, Recipe::Float)
        };
        if from != to {
            self.add_point(lazy(to));
            self.add_coincident(pair);
        } else if are_joined(pair, marks) {
            return;
        }
        self.add_point(lazy(from));
    }
}

/// Whether one piece follows the other in a chain. Their joint need not be reported: alone it is no
/// meeting, and a third piece that passes through it is paired with both of these.
#[inline(always)]
fn are_joined([a, b]: [PieceId; 2], marks: [u32; 2]) -> bool {
    (a.abs_diff(b) == 1) & (marks[usize::from(b < a)] & Piece::CONTINUES != 0)
}

impl Pieces {
    /// Reports every point where two pieces meet, the ends of an overlap included.
    #[inline]
    pub fn meet(&self, a: PieceId, b: PieceId, sink: &mut impl Sink) {
        let (ours, theirs) = (&self[a], &self[b]);
        if !(ours.is_plain() && theirs.is_plain()) {
            return self.meet_in_general(a, b, sink);
        }
        let marks = [ours.marks, theirs.marks];
        match ours.corners.meet(&theirs.corners) {
            Meet::Apart => {}
            Meet::Crossing => {
                let point = crossing::rounded(&ours.corners, &theirs.corners);
                sink.add_point(LazyPoint::new(point, [a, b], Recipe::Crossing));
            }
            Meet::At(point) => sink.add_contact([a, b], marks, [point; 2], |_| None),
            Meet::Overlap(from, to) => sink.add_contact([a, b], marks, [from, to], |_| None),
        }
    }

    fn meet_in_general(&self, a: PieceId, b: PieceId, sink: &mut impl Sink) {
        match self.view_pair(a, b) {
            PairRef::Straight(straights) => self.meet_straight([a, b], straights, sink),
            PairRef::Conic(pair) => self.meet_conic(&pair, sink),
        }
    }

    fn meet_straight(
        &self,
        [a, b]: [PieceId; 2],
        [ours, theirs]: [Straight<'_>; 2],
        sink: &mut impl Sink,
    ) {
        let mut add_end = |tip| {
            let point = match tip {
                Tip::OurStart => self.end_point([a, b], End::Start),
                Tip::OurEnd => self.end_point([a, b], End::End),
                Tip::TheirStart => self.end_point([b, a], End::Start),
                Tip::TheirEnd => self.end_point([b, a], End::End),
            };
            if let Some(point) = point {
                sink.add_point(point);
            }
        };
        let meet = match (ours, theirs) {
            (Straight::Mapped(ours), Straight::Mapped(theirs)) if ours.has_map_of(theirs) => {
                ours.meet(theirs)
            }
            _ => ours.linear().meet(&theirs.linear()),
        };
        match meet {
            Meet::Apart => {}
            Meet::Crossing => sink.add_point(self.crossing(a, b)),
            Meet::At(_) if are_joined([a, b], [self[a].marks, self[b].marks]) => {}
            Meet::At(tip) => add_end(tip),
            Meet::Overlap(from, to) => {
                add_end(from);
                add_end(to);
                sink.add_coincident([a, b]);
            }
        }
    }

    /// The point where two straight pieces cross, given that they do.
    pub fn crossing(&self, a: PieceId, b: PieceId) -> LazyPoint {
        Rung::Wide.settles(1);
        let rounded = ExactPoint::crossing(self.support_line(a), self.support_line(b)).point();
        LazyPoint::new(rounded, [a, b], Recipe::Crossing)
    }

    fn meet_conic(&self, pair: &ConicPair<'_>, sink: &mut impl Sink) {
        let [a, b] = pair.ids;
        // The pieces of one arc meet only at their joints.
        if self.siblings(a) == self.siblings(b) || self.is_surely_enclosed(b, &pair.arc.conic) {
            return;
        }
        if let Some(joint) = self.only_common_end(a, b) {
            if joint.provenance.pieces == [a, b] {
                sink.add_point(joint);
            }
            return;
        }
        match self.conic_hits(pair) {
            ConicHits::Points(hits) => {
                self.on_both(pair, &hits).for_each(|point| sink.add_point(point))
            }
            ConicHits::SameConic => self.meet_on_one_conic(pair, sink),
        }
    }

    fn meet_on_one_conic(&self, pair: &ConicPair<'_>, sink: &mut impl Sink) {
        let ([a, b], ours) = (pair.ids, pair.arc);
        let theirs = pair.other.as_arc().expect("both pieces are on the conic");
        for (ids, arc) in [([a, b], ours), ([b, a], theirs)] {
            for end in End::BOTH {
                let point = end.pick(&arc.start, &arc.end);
                let half = if ours.half == theirs.half {
                    arc.half
                } else {
                    arc.conic.facing(point, Axis::Y)
                };
                if self.locate(ids[1], point, half).is_some() {
                    self.end_point(ids, end).into_iter().for_each(|point| sink.add_point(point));
                }
            }
        }
        if ours.half == theirs.half && ours.start < theirs.end && theirs.start < ours.end {
            sink.add_coincident([a, b]);
        }
    }

    /// The first point ahead of a sweep line at which two neighbours on it meet, away from their ends.
    pub fn next_meeting(
        &self,
        below: PieceId,
        above: PieceId,
        is_ahead: impl Fn(&LazyPoint) -> bool,
    ) -> Option<LazyPoint> {
        match self.view_pair(below, above) {
            PairRef::Straight([lower, upper]) => {
                let converge = lower.support_line().turn(&upper.support_line()) == Sign::Negative;
                let cross = converge && lower.linear().meet(&upper.linear()) == Meet::Crossing;
                cross.then(|| self.crossing(below, above))
            }
            PairRef::Conic(pair) if self.is_surely_enclosed(pair.ids[1], &pair.arc.conic) => None,
            PairRef::Conic(pair) => {
                let ConicHits::Points(hits) = self.conic_hits(&pair) else { return None };
                self.on_both(&pair, &hits)
                    .filter(|point| {
                        matches!(point.provenance.recipe, Recipe::Root { .. }) && is_ahead(point)
                    })
                    .min_by(|a, b| self.compare(a, b))
            }
        }
    }
}
