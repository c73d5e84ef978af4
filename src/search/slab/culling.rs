//! Passes over the stretches of two layers that are nowhere near the other layer.
//!
//! Rivers and borders seldom meet. So each chain is cut into runs of a few pieces, each layer marks the
//! boxes of its runs on coarse pixels, and only the runs that lie on the other layer's marks are searched.

use crate::index::Pixels;
use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::Aabb;
use crate::point::Point;
use std::ops::Range;

/// The most pieces in a run.
const RUN: usize = 16;

/// Below this many pieces for each run, marking costs more than it is likely to save.
const LEAST_MEAN_RUN: usize = 4;

/// A layer is judged by its first runs once it has this many.
const TRIAL_RUNS: usize = 1024;

/// It is given up if they have fewer pieces than this each. Longer runs may follow, so this is below
/// [`LEAST_MEAN_RUN`].
const LEAST_MEAN_TRIAL_RUN: usize = 2;

/// There are about this many pixels for each piece.
const PIXELS_PER_PIECE: usize = 4;

/// Runs that cover more than this many words of marks for each piece are too long to be passed over.
const MOST_WORDS_PER_PIECE: usize = 4;

/// The marks are one bit for each pixel, row by row, and a row is a whole number of words.
const WORD: usize = u64::BITS as usize;

/// The pieces, ascending, among which are all that meet the other layer. `None` stands for all pieces.
pub(super) fn near_other_layer(pieces: &Pieces) -> Option<Vec<PieceId>> {
    let (split, _) = pieces.second_layer?;
    let layers = [runs(pieces, 0..split)?, runs(pieces, split..pieces.len())?];
    if LEAST_MEAN_RUN * (layers[0].len() + layers[1].len()) > pieces.all.len() {
        return None;
    }
    let [first, second] =
        layers.each_ref().map(|runs| runs.iter().map(|run| run.bounds).reduce(Aabb::union));
    let (first, second) = (first?, second?);
    if !first.meets(&second) {
        return Some(Vec::new());
    }
    let pixels = pixels_over_both(first, second, pieces.all.len())?;
    let mut budget = MOST_WORDS_PER_PIECE * pieces.all.len();
    let mut marks = [(); 2].map(|()| vec![0_u64; pixels.side * pixels.side / WORD]);
    for (runs, marks) in layers.iter().zip(&mut marks) {
        for (word, bits) in runs.iter().flat_map(|run| words_under(&pixels, run.bounds)) {
            marks[word] |= bits;
            budget = budget.checked_sub(1)?;
        }
    }
    let mut kept = Vec::new();
    for (runs, other) in layers.iter().zip(marks.iter().rev()) {
        let is_near = |run: &&Run| {
            words_under(&pixels, run.bounds).any(|(word, bits)| other[word] & bits != 0)
        };
        runs.iter().filter(is_near).for_each(|run| kept.extend(run.ids.clone()));
    }
    Some(kept)
}

struct Run {
    ids: Range<PieceId>,
    bounds: Aabb,
}

/// The runs of a layer; `None` as soon as they prove many and short.
fn runs(pieces: &Pieces, layer: Range<PieceId>) -> Option<Vec<Run>> {
    let (mut runs, mut start) = (Vec::new(), layer.start);
    let own = &pieces.all[layer.start as usize..layer.end as usize];
    for run in
        own.chunk_by(|before, _| before.has(Piece::CONTINUES)).flat_map(|chain| chain.chunks(RUN))
    {
        let end = start + run.len() as PieceId;
        let corners = run.iter().flat_map(|piece| [piece.corners.start, piece.corners.end]);
        runs.push(Run { ids: start..end, bounds: Aabb::around(run[0].corners.start, corners) });
        start = end;
        if runs.len() > TRIAL_RUNS
            && LEAST_MEAN_TRIAL_RUN * runs.len() > (end - layer.start) as usize
        {
            return None;
        }
    }
    Some(runs)
}

/// The pixels over what two boxes share, if that is bounded.
fn pixels_over_both(a: Aabb, b: Aabb, pieces: usize) -> Option<Pixels> {
    let min = Point::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y));
    let max = Point::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y));
    let side = (PIXELS_PER_PIECE * pieces).isqrt().next_multiple_of(WORD);
    (min.is_finite() && max.is_finite()).then(|| Pixels::new(Aabb { min, max }, side))
}

/// Each word that has pixels under a box, and the bits of those pixels.
#[inline]
fn words_under(pixels: &Pixels, bounds: Aabb) -> impl Iterator<Item = (usize, u64)> + use<> {
    let ([left, bottom], [right, top]) = (pixels.of(bounds.min), pixels.of(bounds.max));
    let rows = if bounds.meets(&pixels.bounds) { bottom..top + 1 } else { 0..0 };
    let words_per_row = pixels.side / WORD;
    (left / WORD..right / WORD + 1).flat_map(move |word| {
        let bit = |column: usize| column.saturating_sub(word * WORD).min(WORD - 1);
        let bits = (u64::MAX << bit(left)) & (u64::MAX >> (WORD - 1 - bit(right)));
        rows.clone().map(move |row| (row * words_per_row + word, bits))
    })
}
