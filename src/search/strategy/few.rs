//! Tests every pair of a few pieces, as [brute force](super::brute) does, but with fewer branches.
//!
//! Whether two boxes meet is a coin toss, and a small call has little else to do. So the verdicts for
//! each piece are gathered as the bits of one word.

use super::auto::MOST_PAIRED;
use super::hits::Hits;
use crate::pieces::{CoincidentPair, Piece, PieceId, Pieces};
use crate::planar::Aabb;
use crate::search::classify::rows::{RowBuilder, Rows};
use arrayvec::ArrayVec;

/// There must be no more than [`MOST_PAIRED`].
pub(crate) fn search(pieces: &Pieces, area: Aabb) -> (Rows, Vec<CoincidentPair>) {
    let mut hits = Hits::new(area);
    hits.points.reserve(pieces.all.len());
    let boxes: ArrayVec<_, { MOST_PAIRED as usize }> =
        pieces.all.iter().map(Piece::bounds).collect();
    for (id, bounds) in (1..).zip(boxes.iter().skip(1)) {
        let earlier = boxes[..id as usize].iter().rev();
        let near = earlier.fold(0, |near, other| near << 1 | u64::from(bounds.meets(other)));
        let (ours, before) = (&pieces[id], &pieces[id - 1]);
        // Segments that follow each other and run the same way meet only at their joint.
        let goes_on = ours.has(Piece::FOLLOWS)
            & (ours.is_plain() & before.is_plain())
            & (ours.has(Piece::REVERSED) == before.has(Piece::REVERSED));
        let unsure = bits(near & !(u64::from(goes_on) << (id - 1))).fold(0, |unsure, other| {
            let triage = ours.plain_segment().triage(&pieces[other].plain_segment());
            unsure | u64::from(!triage.apart) << other
        });
        bits(unsure).for_each(|other| pieces.meet(other, id, &mut hits));
    }
    let mut builder = RowBuilder::new(pieces, area);
    hits.make_rows(pieces, &mut builder);
    (builder.rows, hits.coincident)
}

/// The indices of the bits that are set, ascending.
#[inline(always)]
fn bits(word: u64) -> impl Iterator<Item = PieceId> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros)
}
