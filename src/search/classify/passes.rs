//! Groups the pieces at a point into passes, which tell the point's kind. [`Kind`] defines a pass
//! and its branches.

use super::ranks::{RankPair, judge_each_pair, judge_in_order};
use crate::number::Sign;
use crate::pieces::kind::Kind;
use crate::pieces::point::LazyPoint;
use crate::pieces::{Heading, Piece, PieceId, Pieces};
use crate::planar::FloatSegment;
use crate::point::Point;

#[derive(Clone, Copy)]
struct Branch {
    piece: PieceId,
    heading: Heading,
    /// The index of its pass, among those that have two branches.
    pass: u32,
}

/// How a pass meets its point: inside a leg, at a joint or at an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Incidence {
    /// Not at a vertex.
    Interior,
    Joint,
    /// The joint at which a closed chain starts.
    Seam,
    End,
}

/// One visit of a curve to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    pub curve: usize,
    /// The number of a [leg](crate::pieces::legs::NumberedLeg) that holds the point.
    pub leg: usize,
    pub incidence: Incidence,
    chord: Option<RankPair>,
}

impl Pass {
    /// Whether the two passes cross. Both must come from one call that ranked them.
    pub fn crosses(&self, other: &Self) -> bool {
        self.chord.zip(other.chord).is_some_and(|(a, b)| a.meets(&b) == Some(Kind::Cross))
    }
}

/// Holds the buffers, so that they are allocated once.
#[derive(Default)]
pub(crate) struct Classifier {
    branches: Vec<Branch>,
    /// The pieces of the passes that have fewer than two branches.
    ends: Vec<PieceId>,
    chords: Vec<RankPair>,
}

impl Classifier {
    /// The kind of the point that `members`, ascending, hold; `None` if no passes meet there.
    #[inline(always)]
    pub fn classify(
        &mut self,
        pieces: &Pieces,
        point: &LazyPoint,
        members: &[PieceId],
        known: Option<Kind>,
    ) -> Option<Kind> {
        let [a, b] = point.provenance.pieces;
        if point.is_crossing() && pieces.are_opposed(a, b) {
            return Some(Kind::Cross);
        }
        if !pieces.hold_opposed_pair(members) {
            return None;
        }
        known.or_else(|| self.classify_by_passes(pieces, point, members))
    }

    /// The passes through a point. Only if they are `ranked` can they tell which of them cross.
    pub fn passes(
        &mut self,
        pieces: &Pieces,
        point: &LazyPoint,
        members: &[PieceId],
        ranked: bool,
    ) -> Vec<Pass> {
        self.trace_passes(pieces, point, members);
        let pass = |id: PieceId, incidence| {
            let (curve, leg) = (pieces[id].curve as usize, pieces.siblings(id).start as usize);
            Pass { curve, leg, incidence, chord: None }
        };
        let through = self.branches.as_chunks().0.iter().map(|[from, to]| match from.piece {
            id if pieces.siblings(id).contains(&to.piece) => pass(id, Incidence::Interior),
            id => pass(id, if to.piece < id { Incidence::Seam } else { Incidence::Joint }),
        });
        let mut passes: Vec<_> =
            through.chain(self.ends.iter().map(|&id| pass(id, Incidence::End))).collect();
        if ranked {
            self.rank_branches(pieces, point);
            passes.iter_mut().zip(&self.chords).for_each(|(pass, &chord)| pass.chord = Some(chord));
        }
        passes
    }

    fn classify_by_passes(
        &mut self,
        pieces: &Pieces,
        point: &LazyPoint,
        members: &[PieceId],
    ) -> Option<Kind> {
        if point.is_float()
            && let Some(kind) = kind_from_lone_segments(pieces, point.rounded, members)
        {
            return Some(kind);
        }
        self.trace_passes(pieces, point, members);
        let has_end = !self.ends.is_empty();
        match self.branches.len() / 2 {
            0 => return Some(Kind::End),
            1 => return has_end.then_some(Kind::Touch),
            _ => self.rank_branches(pieces, point),
        }
        let first = self.chords[0];
        let all_alike =
            self.chords.iter().all(|chord| (chord.from, chord.to) == (first.from, first.to));
        if all_alike {
            return has_end.then_some(Kind::Touch);
        }
        self.chords.retain(|chord| chord.from != chord.to);
        let judge = if self.chords.len() <= 8 { judge_each_pair } else { judge_in_order };
        Some(judge(&mut self.chords, pieces.has_two_layers()))
    }

    /// Lists the branches of the passes that have two, and the passes that have fewer.
    fn trace_passes(&mut self, pieces: &Pieces, point: &LazyPoint, members: &[PieceId]) {
        self.branches.clear();
        self.ends.clear();
        let mut loop_opener = 0;
        let at_head = |id: PieceId| (id, Heading::from(pieces[id].head()));
        for &id in members {
            let piece = &pieces[id];
            let [at_start, at_end] = pieces
                .finite_ends(id)
                .map(|end| end.is_some_and(|end| pieces.are_one_point(&end, point)));
            let at_tail = at_end != piece.has(Piece::REVERSED);
            let onward = match (at_start, at_end) {
                (false, false) => Some((id, Heading::Leftward)),
                (true, true) => None,
                _ if at_tail && piece.has(Piece::CONTINUES) => Some(at_head(id + 1)),
                _ if at_tail && piece.has(Piece::CLOSES_LOOP) => Some(at_head(loop_opener)),
                // The piece before this one accounts for the joint.
                _ if !at_tail && piece.has(Piece::FOLLOWS | Piece::OPENS_LOOP) => {
                    loop_opener = if piece.has(Piece::OPENS_LOOP) { id } else { loop_opener };
                    continue;
                }
                _ => None,
            };
            match onward {
                Some((next, heading)) => {
                    let pass = (self.branches.len() / 2) as u32;
                    self.branches.push(Branch {
                        piece: id,
                        heading: if at_end { Heading::Leftward } else { Heading::Rightward },
                        pass,
                    });
                    self.branches.push(Branch { piece: next, heading, pass });
                }
                None => self.ends.push(id),
            }
        }
    }

    /// Ranks the branches counter-clockwise, and gives each pass the ranks of its two. Branches that
    /// coincide get one rank.
    fn rank_branches(&mut self, pieces: &Pieces, point: &LazyPoint) {
        let order = |a: &Branch, b: &Branch| {
            a.heading
                .cmp(&b.heading)
                .then_with(|| pieces.order_around(a.piece, b.piece, point, a.heading))
        };
        self.branches.sort_unstable_by(order);
        self.chords.clear();
        self.chords.resize(
            self.branches.len() / 2,
            RankPair { from: u32::MAX, to: 0, second_layer: false },
        );
        for (rank, coincident) in (0..).zip(self.branches.chunk_by(|a, b| order(a, b).is_eq())) {
            for branch in coincident {
                let chord = &mut self.chords[branch.pass as usize];
                let second_layer = pieces.is_in_second_layer(branch.piece);
                *chord = RankPair { from: chord.from.min(rank), to: rank, second_layer };
            }
        }
    }
}

/// A shortcut for a point where only lone segments meet: plain pieces with no joints. Gives `None`
/// if there is another piece, or the branches must be ranked.
#[inline(always)]
fn kind_from_lone_segments(pieces: &Pieces, point: Point, members: &[PieceId]) -> Option<Kind> {
    let passes_through =
        |segment: &FloatSegment| segment.start.precedes(point) & point.precedes(segment.end);
    let (mut marks, mut through) = (0, 0);
    for piece in members.iter().map(|&id| &pieces[id]) {
        marks |= piece.marks;
        through += usize::from(passes_through(&piece.corners));
    }
    if marks != 0 || through < 2 {
        return (marks == 0).then_some(if through == 0 { Kind::End } else { Kind::Touch });
    }
    let mut segments =
        members.iter().map(|&id| &pieces[id].corners).filter(|segment| passes_through(segment));
    let first = segments.next()?;
    let are_in_line = segments.all(|segment| first.side(segment.end) == Sign::Zero);
    (are_in_line && through < members.len()).then_some(Kind::Touch)
}
