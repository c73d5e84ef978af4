//! Passes over the stretches of two layers that are nowhere near the other layer.
//!
//! Rivers and borders seldom meet. So each chain is cut into runs of a few pieces, each layer marks the
//! boxes of its runs on a coarse grid, and only the runs that lie on the other layer's marks are searched.

use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::Aabb;
use crate::point::Point;
use std::ops::Range;

/// The most pieces in a run.
const RUN: usize = 16;

/// Below this many pieces for each run, marking costs more than it is likely to save.
const LEAST_MEAN_RUN: usize = 4;

/// The grid has about this many cells for each piece.
const CELLS_PER_PIECE: usize = 4;

/// Runs that cover more than this many words of the grid for each piece are too long to be passed over.
const MOST_WORDS_PER_PIECE: usize = 4;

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
    let grid = Grid::over_both(first?, second?, pieces.all.len())?;
    let mut budget = MOST_WORDS_PER_PIECE * pieces.all.len();
    let mut marks = [(); 2].map(|()| vec![0_u64; grid.side * grid.side / WORD]);
    for (runs, marks) in layers.iter().zip(&mut marks) {
        for (word, bits) in runs.iter().flat_map(|run| grid.words_under(run.bounds)) {
            marks[word] |= bits;
            budget = budget.checked_sub(1)?;
        }
    }
    let mut kept = Vec::new();
    for (runs, other) in layers.iter().zip(marks.iter().rev()) {
        let is_near =
            |run: &&Run| grid.words_under(run.bounds).any(|(word, bits)| other[word] & bits != 0);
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
        runs.push(Run { ids: start..end, bounds: bounds_of(run) });
        start = end;
        if runs.len() > LEAST_MEAN_RUN * RUN * RUN && 2 * runs.len() > (end - layer.start) as usize
        {
            return None;
        }
    }
    Some(runs)
}

/// The box of one or more pieces. No corner is NaN, so plain comparisons do, and they vectorise.
#[inline]
fn bounds_of(run: &[Piece]) -> Aabb {
    run.iter().map(Piece::bounds).fold(run[0].bounds(), |all, one| Aabb {
        min: Aabb::spanning(all.min, one.min).min,
        max: Aabb::spanning(all.max, one.max).max,
    })
}

/// A square of cells, each one bit, row by row.
struct Grid {
    area: Aabb,
    side: usize,
    /// The cells in a unit of x and of y.
    scales: [f64; 2],
}

impl Grid {
    /// The grid over what two boxes share, if that is bounded.
    fn over_both(a: Aabb, b: Aabb, pieces: usize) -> Option<Self> {
        let min = [a.min.x.max(b.min.x), a.min.y.max(b.min.y)];
        let max = [a.max.x.min(b.max.x), a.max.y.min(b.max.y)];
        let (area, side) = (
            Aabb { min: min.into(), max: max.into() },
            (CELLS_PER_PIECE * pieces).isqrt().next_multiple_of(WORD),
        );
        let scales =
            [0, 1].map(|i| (side as f64 / (max[i] - min[i])).clamp(f64::MIN_POSITIVE, f64::MAX));
        (area.min.is_finite() && area.max.is_finite()).then_some(Self { area, side, scales })
    }

    /// The cell of a coordinate never falls as that rises, so boxes that meet have a cell in common.
    #[inline]
    fn cell(&self, point: Point) -> [usize; 2] {
        let along = |offset: f64, scale: f64| ((offset * scale) as u32 as usize).min(self.side - 1);
        [
            along(point.x - self.area.min.x, self.scales[0]),
            along(point.y - self.area.min.y, self.scales[1]),
        ]
    }

    /// Each word that has cells under a box, and the bits of those cells.
    #[inline]
    fn words_under(&self, bounds: Aabb) -> impl Iterator<Item = (usize, u64)> {
        let ([left, bottom], [right, top]) = (self.cell(bounds.min), self.cell(bounds.max));
        let rows = if bounds.meets(&self.area) { bottom..top + 1 } else { 0..0 };
        let words_per_row = self.side / WORD;
        (left / WORD..right / WORD + 1).flat_map(move |word| {
            let bit = |cell: usize| cell.saturating_sub(word * WORD).min(WORD - 1);
            let bits = (u64::MAX << bit(left)) & (u64::MAX >> (WORD - 1 - bit(right)));
            rows.clone().map(move |row| (row * words_per_row + word, bits))
        })
    }
}
