//! The whole policy of [`Strategy::Auto`](crate::search::options::Strategy::Auto). None of it affects an answer.
//!
//! The box scan is fastest on ordinary input but can be quadratic, and the sweep has the better worst
//! case. So in each slab the scan goes first, with a budget of c·(m + k)·log m for m pieces and k
//! points. If it runs out, the sweep takes over. With two layers or a window, the sweep handles
//! meetings that give no row, and may be the slower of the two. So it has a budget too, and the two
//! take turns with growing budgets until one finishes.

use crate::pieces::{PieceId, Pieces};
use crate::util::scatter::scatter;

/// Each turn has this many times the budget of the one before.
const GROWTH: usize = 4;

/// The scan gets this fraction of the budget for its pieces at the start, and the rest as it
/// advances. So a slab that is hopeless for the scan costs little before the sweep gets it.
const ADVANCE: f64 = 1.0 / 16.0;

/// The scan gives up when its memory is full of more than this many pairs for each point.
const MOST_PAIRS_PER_POINT: usize = 64;

/// The sweep's first budget for each piece: twice the events that the piece's ends make.
const EVENTS_PER_PIECE: usize = 4;

/// How many pairs are sampled to recognise hatching.
const SAMPLES: usize = 64;

/// Every pair is tested of no more pieces than a word has bits.
pub(crate) const MOST_PAIRED: u32 = u64::BITS;

/// The settings that tests vary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Auto {
    /// Up to this many pieces, testing every pair costs less than setting up the scan. Twice as many
    /// will do if none is an arc.
    pub few_pieces: u32,
    /// The constant c of the scan's first budget.
    pub budget: usize,
}

impl Default for Auto {
    fn default() -> Self {
        Self { few_pieces: 24, budget: 3 }
    }
}

impl Auto {
    pub fn tests_every_pair(self, pieces: &Pieces) -> bool {
        let most = if pieces.has_arcs { self.few_pieces } else { 2 * self.few_pieces };
        pieces.len() <= most.min(MOST_PAIRED)
    }

    /// The budget of the first turn in a slab of this many pieces.
    pub fn first_budget(self, pieces: usize) -> Budget {
        Budget { pieces, scan_constant: self.budget, multiple: 1 }
    }
}

/// The work that each strategy may do in one turn.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pieces: usize,
    scan_constant: usize,
    multiple: usize,
}

impl Budget {
    pub fn next_turn(self) -> Self {
        Self { multiple: GROWTH * self.multiple, ..self }
    }

    /// Whether the scan may go on. Its `work` is counted in vectorised tests of a pair, and it has
    /// scanned for a `fraction` of its boxes.
    pub fn allows_scan(self, work: usize, fraction: f64, points: usize) -> bool {
        let rate = self.multiple * self.scan_constant * (self.pieces.ilog2() as usize + 1);
        work as f64 <= rate as f64 * (self.pieces as f64 * (ADVANCE + fraction) + points as f64)
    }

    /// Whether the scan may go on, when it has found this many pairs at this many points. The scan is
    /// quadratic in the number of pieces through a point, and the sweep is not.
    pub fn allows_crowding(self, pairs: usize, points: usize) -> bool {
        points >= pairs / MOST_PAIRS_PER_POINT
    }

    /// Whether the sweep may go on, after this many events that gave this many rows.
    #[inline(always)]
    pub fn allows_sweep(self, events: usize, rows: usize) -> bool {
        events / self.multiple <= EVENTS_PER_PIECE * self.pieces + rows
    }
}

/// Whether the sweep should have the first turn: in a sample of pairs, most have boxes that meet,
/// and all are surely apart. On such hatching, even setting up the scan is wasted.
pub(crate) fn starts_with_sweep(pieces: &Pieces, ids: &[PieceId]) -> bool {
    let mut pairs = (0..SAMPLES)
        .map(|i| [2 * i, 2 * i + 1].map(|seed| &pieces[ids[scatter(seed) % ids.len()]]));
    ids.len() > SAMPLES * SAMPLES
        && 2 * pairs.clone().filter(|[a, b]| a.bounds().meets(&b.bounds())).count() > SAMPLES
        && pairs.all(|[a, b]| a.plain_segment().triage(&b.plain_segment()).apart)
}
