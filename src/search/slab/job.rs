//! The search of one slab, by the strategy that was asked for.

use super::{Slab, scatter};
use crate::pieces::CoincidentPair;
use crate::pieces::{PieceId, Pieces};
use crate::search::classify::rows::{RowBuilder, Rows};
use crate::search::options::{Statistics, Strategy};
use crate::search::strategy::box_scan::{BoxScan, Limits, Stop};
use crate::search::strategy::sweep::Sweep;
use crate::simd::Level;
use crate::util::cancel::{Cancel, Cancelled};

/// Twice the events that a piece's own ends make.
const EVENTS_PER_PIECE: usize = 4;

const SAMPLES: usize = 64;

/// Sizes that affect speed and memory, but never the answer. Tests make them tiny.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A slab starts at least this many pieces, and this many for each that crosses its right side.
    pub least_slab_pieces: usize,
    pub pieces_per_crosser: usize,
    /// A slab is split when it has more points than this, and than this many for each piece.
    pub most_slab_points: usize,
    pub points_per_piece: usize,
    /// Up to this many pieces, `Auto` tests every pair, which costs less than setting up the index.
    pub few_pieces: u32,
    /// The constant c of `Auto`'s budget.
    pub budget: usize,
    pub level: Level,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            least_slab_pieces: 4096,
            pieces_per_crosser: 12,
            most_slab_points: 1 << 16,
            points_per_piece: 4,
            few_pieces: 24,
            budget: 3,
            level: Level::new(),
        }
    }
}

/// What all slabs of a search share.
pub(crate) struct Job<'a> {
    pub pieces: &'a Pieces,
    pub strategy: Strategy,
    pub tuning: Tuning,
    /// Thrown by the caller.
    pub cancel: &'a Cancel,
    /// Thrown when the results are no longer wanted.
    pub abandon: Cancel,
}

/// The results from the left of a slab, and the slabs that are left of it to search.
#[derive(Default)]
pub(crate) struct Outcome {
    pub rows: Rows,
    pub coincident: Vec<CoincidentPair>,
    pub share: f64,
    pub statistics: Statistics,
    pub rest: Vec<Slab>,
}

/// One thread's buffers.
#[derive(Default)]
pub(crate) struct Workspace {
    ids: Vec<PieceId>,
    index: BoxScan,
}

impl Job<'_> {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled() || self.abandon.is_cancelled()
    }

    pub fn search(&self, slab: &Slab, workspace: &mut Workspace) -> Result<Outcome, Cancelled> {
        let Workspace { ids, index } = workspace;
        slab.list_pieces(self.pieces, ids);
        let statistics = Statistics { slabs: 1, ..Statistics::default() };
        let mut outcome = Outcome { share: slab.share, statistics, ..Outcome::default() };
        if !self.pieces.hold_opposed_pair(ids) {
            return Ok(outcome);
        }
        let room = self.tuning.most_slab_points.max(self.tuning.points_per_piece * ids.len());
        // With two layers or a window, the sweep handles meetings that give no row, and may be the
        // worse of the two. So `Auto` takes turns, and each turn has four times the budget.
        let mut patience = (self.strategy == Strategy::Auto).then_some(1);
        let mut skips_index = patience.is_some() && !slab.is_part && self.looks_like_hatching(ids);
        loop {
            if self.strategy != Strategy::Sweep && !std::mem::take(&mut skips_index) {
                let budget = patience.map(|patience| patience * self.tuning.budget);
                let limits = Limits {
                    is_cancelled: &|| self.is_cancelled(),
                    level: self.tuning.level,
                    room,
                    budget,
                };
                let result = index.search(self.pieces, ids, slab.area, limits);
                outcome.statistics.candidate_pairs += index.candidate_pairs();
                match result {
                    Ok((rows, coincident)) => return Ok(Outcome { rows, coincident, ..outcome }),
                    Err(Stop::Crowded(cuts)) => {
                        outcome.statistics.slabs = 0;
                        return Ok(Outcome { share: 0.0, rest: slab.split(cuts), ..outcome });
                    }
                    Err(Stop::Cancelled) => return Err(Cancelled),
                    Err(Stop::OverBudget) => {}
                }
            }
            if self.sweep(slab, ids, room, patience, &mut outcome)? {
                return Ok(outcome);
            }
            patience = patience.map(|patience| 4 * patience);
        }
    }

    /// Whether most pairs in a sample have boxes that meet, and all are surely apart. Then even setting
    /// up the index is wasted.
    fn looks_like_hatching(&self, ids: &[PieceId]) -> bool {
        let mut pairs = (0..SAMPLES)
            .map(|i| [2 * i, 2 * i + 1].map(|seed| &self.pieces[ids[scatter(seed) % ids.len()]]));
        ids.len() > SAMPLES * SAMPLES
            && 2 * pairs.clone().filter(|[a, b]| a.bounds().meets(&b.bounds())).count() > SAMPLES
            && pairs.all(|[a, b]| a.plain_segment().triage(&b.plain_segment()).0)
    }

    /// Sweeps to the slab's end, or to the first gap between columns after its room is full. Gives
    /// up, and says so, when its events outnumber `patience` times the ends and the rows.
    fn sweep(
        &self,
        slab: &Slab,
        ids: &[PieceId],
        room: usize,
        patience: Option<usize>,
        outcome: &mut Outcome,
    ) -> Result<bool, Cancelled> {
        let (left, right) = (slab.area.min.x, slab.area.max.x);
        // Whatever rounds to `left` or more is strictly to the right of the float before it.
        let mut sweep = Sweep::new(self.pieces, ids, left.next_down(), right);
        let mut builder = RowBuilder::new(self.pieces, slab.area);
        let (mut column, mut events) = (left, 0);
        while let Some(event) = sweep.next_event() {
            let x = event.point.rounded.x;
            if x > column && builder.rows.points.len() > room {
                // Halving what is left gives other threads something to do.
                let ends = ids.iter().map(|&id| self.pieces[id].corners.end.x.min(right));
                let last_end = ends.filter(|end| end.is_finite()).fold(x, f64::max);
                outcome.rest = slab.split(vec![x, x.midpoint(last_end).max(x)]);
                outcome.share = outcome.rest.remove(0).share;
                break;
            }
            if self.is_cancelled() {
                return Err(Cancelled);
            }
            (column, events) = (x, events + 1);
            let paid_for = EVENTS_PER_PIECE * ids.len() + builder.rows.points.len();
            if patience.is_some_and(|patience| events / patience > paid_for) {
                return Ok(false);
            }
            let (point, members) = sweep.handle(event);
            builder.add(&point, members, None);
        }
        outcome.statistics.swept_slabs = 1;
        (outcome.rows, outcome.coincident) =
            (builder.finish_from_exact_order(), sweep.into_coincident_pairs());
        Ok(true)
    }
}
