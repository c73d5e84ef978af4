//! Passes over the stretches of two layers that are nowhere near the other layer.
//!
//! Rivers and borders seldom meet. So each chain is cut into runs of a few pieces, each layer marks the
//! boxes of its runs on a coarse grid, and only the runs that lie on the other layer's marks are searched.

use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::Aabb;
use std::ops::{Range, RangeInclusive};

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
        runs.push(Run {
            ids: start..end,
            bounds: run.iter().map(Piece::bounds).reduce(Aabb::union)?,
        });
        start = end;
        if runs.len() > LEAST_MEAN_RUN * RUN * RUN && 2 * runs.len() > (end - layer.start) as usize
        {
            return None;
        }
    }
    Some(runs)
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
    fn cells(&self, ends: [f64; 2], origin: f64, scale: f64) -> RangeInclusive<usize> {
        let [first, last] = ends.map(|end| (((end - origin) * scale) as usize).min(self.side - 1));
        first..=last
    }

    /// Each word that has cells under a box, and the bits of those cells.
    #[inline]
    fn words_under(&self, bounds: Aabb) -> impl Iterator<Item = (usize, u64)> {
        let Aabb { min, max } = bounds;
        let (left, right) =
            self.cells([min.x, max.x], self.area.min.x, self.scales[0]).into_inner();
        let rows = self.cells([min.y, max.y], self.area.min.y, self.scales[1]);
        let words_per_row = self.side / WORD;
        bounds.meets(&self.area).then_some(rows).into_iter().flatten().flat_map(move |row| {
            (left / WORD..right / WORD + 1).map(move |word| {
                let [low, high] =
                    [left, right].map(|cell| cell.saturating_sub(word * WORD).min(WORD - 1));
                (row * words_per_row + word, (u64::MAX << low) & (u64::MAX >> (WORD - 1 - high)))
            })
        })
    }
}
