//! The search of one slab, by the strategy that was asked for.

use super::{Slab, Tuning};
use crate::pieces::CoincidentPair;
use crate::pieces::{PieceId, Pieces};
use crate::search::classify::rows::{RowBuilder, Rows};
use crate::search::options::{Statistics, Strategy};
use crate::search::strategy::auto::{self, Budget};
use crate::search::strategy::box_scan::{BoxScan, Limits, Stop};
use crate::search::strategy::sweep::Sweep;
use crate::util::cancel::{Cancel, Cancelled};

/// What all slabs of a search share.
pub(crate) struct Job<'a> {
    pub pieces: &'a Pieces,
    pub strategy: Strategy,
    pub tuning: Tuning,
    /// The caller's switch.
    pub cancel: &'a Cancel,
    /// Stops the other threads when the results are no longer wanted.
    pub abandon: Cancel,
}

/// The results of a slab. If it had too many points, they cover only some of it, from its left side,
/// and `rest` holds the narrower slabs that remain to be searched.
#[derive(Default)]
pub(crate) struct Outcome {
    pub rows: Rows,
    pub coincident: Vec<CoincidentPair>,
    /// An estimate of the fraction of the whole search that this was.
    pub fraction: f64,
    pub statistics: Statistics,
    pub rest: Vec<Slab>,
}

/// One thread's buffers.
#[derive(Default)]
pub(crate) struct Workspace {
    ids: Vec<PieceId>,
    scan: BoxScan,
}

#[derive(PartialEq)]
enum Swept {
    Finished,
    OverBudget,
}

impl Job<'_> {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled() || self.abandon.is_cancelled()
    }

    pub fn search(&self, slab: &Slab, workspace: &mut Workspace) -> Result<Outcome, Cancelled> {
        let Workspace { ids, scan } = workspace;
        slab.list_pieces(self.pieces, ids);
        let statistics = Statistics { slabs: 1, ..Statistics::default() };
        let mut outcome = Outcome { fraction: slab.fraction, statistics, ..Outcome::default() };
        if !self.pieces.hold_opposed_pair(ids) {
            return Ok(outcome);
        }
        let room = self.tuning.most_slab_points.max(self.tuning.points_per_piece * ids.len());
        let mut budget =
            (self.strategy == Strategy::Auto).then(|| self.tuning.auto.first_budget(ids.len()));
        let mut skips_scan =
            budget.is_some() && !slab.is_split_off && auto::starts_with_sweep(self.pieces, ids);
        loop {
            if self.strategy != Strategy::Sweep && !std::mem::take(&mut skips_scan) {
                let limits = Limits {
                    is_cancelled: &|| self.is_cancelled(),
                    level: self.tuning.level,
                    room,
                    budget,
                };
                let result = scan.search(self.pieces, ids, slab.area, limits);
                outcome.statistics.candidate_pairs += scan.candidate_pairs();
                match result {
                    Ok((rows, coincident)) => return Ok(Outcome { rows, coincident, ..outcome }),
                    Err(Stop::Crowded(boundaries)) => {
                        outcome.statistics.slabs = 0;
                        return Ok(Outcome {
                            fraction: 0.0,
                            rest: slab.split(boundaries),
                            ..outcome
                        });
                    }
                    Err(Stop::Cancelled) => return Err(Cancelled),
                    Err(Stop::OverBudget) => {}
                }
            }
            if self.sweep(slab, ids, room, budget, &mut outcome)? == Swept::Finished {
                return Ok(outcome);
            }
            budget = budget.map(Budget::next_turn);
        }
    }

    /// Sweeps to the slab's end. Once it has more rows than `room`, it stops at the next change of
    /// rounded x, and leaves the remainder in [`Outcome::rest`].
    fn sweep(
        &self,
        slab: &Slab,
        ids: &[PieceId],
        room: usize,
        budget: Option<Budget>,
        outcome: &mut Outcome,
    ) -> Result<Swept, Cancelled> {
        let (left, right) = (slab.area.min.x, slab.area.max.x);
        // Whatever rounds to `left` or more is strictly to the right of the float before it.
        let mut sweep = Sweep::new(self.pieces, ids, left.next_down(), right);
        let mut builder = RowBuilder::new(self.pieces, slab.area);
        let (mut column, mut events) = (left, 0);
        while let Some(event) = sweep.next_event() {
            let x = event.point.rounded.x;
            if x > column && builder.rows.points.len() > room {
                // Halving the remainder gives other threads something to do.
                let ends = ids.iter().map(|&id| self.pieces[id].corners.end.x.min(right));
                let last_end = ends.filter(|end| end.is_finite()).fold(x, f64::max);
                outcome.rest = slab.split(vec![x, x.midpoint(last_end).max(x)]);
                outcome.fraction = outcome.rest.remove(0).fraction;
                break;
            }
            if self.is_cancelled() {
                return Err(Cancelled);
            }
            (column, events) = (x, events + 1);
            if budget.is_some_and(|budget| !budget.allows_sweep(events, builder.rows.points.len()))
            {
                return Ok(Swept::OverBudget);
            }
            let (point, members) = sweep.handle(event);
            builder.add(&point, members, None);
        }
        outcome.statistics.swept_slabs = 1;
        (outcome.rows, outcome.coincident) =
            (builder.finish_from_exact_order(), sweep.into_coincident_pairs());
        Ok(Swept::Finished)
    }
}
