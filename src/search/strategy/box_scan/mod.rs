//! The indexed search: find the pairs whose boxes meet, and test those in batches.
//!
//! A slab is narrow, so its boxes need no tree. Sorted by their bottoms, those that may meet a box
//! are a short run after it, which is scanned eight at a time.

mod batch;
mod boxes;

use super::hits::Hits;
use crate::pieces::CoincidentPair;
use crate::pieces::{PieceId, Pieces};
use crate::planar::Aabb;
use crate::search::classify::rows::{RowBuilder, Rows};
use crate::simd::Level;
use crate::util::radix_sort::Sorter;
use batch::Batch;
use boxes::Boxes;
use fearless_simd::{Simd, dispatch};

/// A crowded slab is cut into parts that should each fill this share of the room.
const PARTS_PER_ROOM: f64 = 4.0;
const MOST_PARTS: usize = 64;

/// This share of the budget is granted at the start; the rest as the boxes are worked through.
/// So a slab on which the index is hopeless costs little before the sweep gets it.
const ADVANCE: f64 = 1.0 / 16.0;

/// A slab is cut as soon as it has filled this share of the room, if it looks set to fill it many times.
const EARLY_SHARE: usize = 4;

pub(crate) struct Limits<'a> {
    pub is_cancelled: &'a dyn Fn() -> bool,
    /// The instruction set to use.
    pub level: Level,
    /// How many hits may be held.
    pub room: usize,
    /// The c of c·(m + k)·log m, the work allowed for m pieces and k hits.
    pub budget: Option<usize>,
}

pub(crate) enum Stop {
    OverBudget,
    /// There are too many points. Cutting before each of these x would spread them evenly.
    Crowded(Vec<f64>),
    Cancelled,
}

/// Holds the buffers, so that they are allocated once.
pub(crate) struct BoxScan {
    boxes: [Boxes; 2],
    sorter: Sorter,
    batch: Batch,
    hits: Hits,
    candidate_pairs: u64,
}

impl Default for BoxScan {
    fn default() -> Self {
        Self {
            boxes: Default::default(),
            sorter: Sorter::default(),
            batch: Batch::default(),
            hits: Hits::new(Aabb::EVERYTHING),
            candidate_pairs: 0,
        }
    }
}

impl BoxScan {
    /// The pairs that the last search tested.
    pub fn candidate_pairs(&self) -> u64 {
        self.candidate_pairs
    }

    /// Searches `area` among `ids`, which ascend.
    pub fn search(
        &mut self,
        pieces: &Pieces,
        ids: &[PieceId],
        area: Aabb,
        limits: Limits<'_>,
    ) -> Result<(Rows, Vec<CoincidentPair>), Stop> {
        let Self { boxes: [first, second], sorter, batch, hits, candidate_pairs } = self;

        hits.reset(area);
        batch.clear();
        *candidate_pairs = 0;
        let count = ids.len();
        let mut scan = Scan {
            pieces,
            area,
            limits,
            batch,
            hits,
            candidate_pairs,
            count,
            done: 0,
            work: 0,
            repeats: 0,
            may_cut_early: true,
        };
        let mut fill = |boxes: &mut Boxes, ids: &[PieceId]| boxes.fill(pieces, ids, &area, sorter);
        if pieces.has_two_layers() {
            let layers = ids.split_at(ids.partition_point(|&id| !pieces.is_in_second_layer(id)));
            fill(first, layers.0);
            fill(second, layers.1);
            scan.between(first, second)?;
            // Inside an overlap with the other layer, only its own layer can show that a piece
            // holds a point.
            let mut overlapping = scan.hits.coincident.as_flattened().to_vec();
            if !overlapping.is_empty() {
                overlapping.sort_unstable();
                overlapping.dedup();
                let mut some = Boxes::default();
                let split = overlapping.partition_point(|&id| !pieces.is_in_second_layer(id));
                for (ids, layer) in
                    [(&overlapping[..split], first), (&overlapping[split..], second)]
                {
                    fill(&mut some, ids);
                    scan.between(&some, layer)?;
                }
            }
        } else {
            fill(first, ids);
            scan.run(first, first, Start::AfterItself)?;
        }
        let mut builder = RowBuilder::new(pieces, area);
        hits.make_rows(pieces, &mut builder);
        Ok((builder.rows, std::mem::take(&mut hits.coincident)))
    }
}

/// The first target that a box is tested against. Each pair is the job of its lower box.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    AfterItself,
    AtItsBottom,
    AboveItsBottom,
}

struct Scan<'a> {
    pieces: &'a Pieces,
    area: Aabb,
    limits: Limits<'a>,
    batch: &'a mut Batch,
    hits: &'a mut Hits,
    candidate_pairs: &'a mut u64,
    /// The number of pieces, and how many boxes have been scanned for.
    count: usize,
    done: usize,
    /// In vectorised tests of a pair.
    work: usize,
    /// Points that are at the point of the one before, and so pay for nothing.
    repeats: usize,
    may_cut_early: bool,
}

impl Scan<'_> {
    fn between(&mut self, first: &Boxes, second: &Boxes) -> Result<(), Stop> {
        self.run(first, second, Start::AtItsBottom)?;
        self.run(second, first, Start::AboveItsBottom)
    }

    fn run(&mut self, queries: &Boxes, targets: &Boxes, start: Start) -> Result<(), Stop> {
        dispatch!(self.limits.level, simd => self.run_with(simd, queries, targets, start))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        queries: &Boxes,
        targets: &Boxes,
        start: Start,
    ) -> Result<(), Stop> {
        let (mut first_target, mut unchecked) = (0, 0);
        for query in 0..queries.len() {
            let bounds = queries.bounds(query);
            first_target = match start {
                Start::AfterItself => query + 1,
                Start::AtItsBottom => targets.skip_while(first_target, |y| y < bounds.min.y),
                Start::AboveItsBottom => targets.skip_while(first_target, |y| y <= bounds.min.y),
            };
            for block in (first_target..).step_by(boxes::LANES) {
                let (hits, goes_on) = targets.test_block(simd, block, &bounds);
                self.batch.add(query, block, hits);
                unchecked += 1;
                if self.batch.is_full() || unchecked == 4096 {
                    self.work += std::mem::take(&mut unchecked);
                    self.flush(simd, queries, targets)?;
                }
                if !goes_on {
                    break;
                }
            }
            self.done += 1;
        }
        self.flush(simd, queries, targets)
    }

    #[inline(never)]
    fn flush<S: Simd>(&mut self, simd: S, queries: &Boxes, targets: &Boxes) -> Result<(), Stop> {
        let (pairs, known) = (self.batch.len(), self.hits.points.len());
        self.work += simd.vectorize(
            #[inline(always)]
            || self.batch.test(self.pieces, queries, targets, self.hits),
        );
        *self.candidate_pairs += pairs as u64;
        let new = &self.hits.points[known..];
        self.repeats += new
            .iter()
            .zip(new.iter().skip(1))
            .filter(|(a, b)| (a.rounded.x == b.rounded.x) & (a.rounded.y == b.rounded.y))
            .count();
        if (self.limits.is_cancelled)() {
            return Err(Stop::Cancelled);
        }
        self.keep_to_budget(self.hits.points.len() - self.repeats)?;
        let (held, room) = (self.hits.len(), self.limits.room);
        if held > room {
            return self.make_room();
        }
        let looks_crowded = EARLY_SHARE * held > room
            && held as f64 > (EARLY_SHARE * room) as f64 * self.share_done();
        if looks_crowded && std::mem::take(&mut self.may_cut_early) {
            self.cut_if_crowded()?;
        }
        Ok(())
    }

    fn share_done(&self) -> f64 {
        ((self.done + 1) as f64 / self.count as f64).min(1.0)
    }

    fn keep_to_budget(&self, points: usize) -> Result<(), Stop> {
        let Some(budget) = self.limits.budget else { return Ok(()) };
        let pieces_paid_for = self.count as f64 * (ADVANCE + self.share_done());
        let allowed =
            (budget * (self.count.ilog2() as usize + 1)) as f64 * (pieces_paid_for + points as f64);
        if self.work as f64 > allowed { Err(Stop::OverBudget) } else { Ok(()) }
    }

    /// Stops if the hits are many points. Otherwise it gives their number.
    fn cut_if_crowded(&mut self) -> Result<usize, Stop> {
        self.hits.sort();
        let points = self.hits.count_rounded_points();
        if points > self.limits.room / 8 && self.area.min.x < self.area.max.x {
            return Err(Stop::Crowded(self.even_cuts()));
        }
        Ok(points)
    }

    /// The hits are either many points, for which the slab is cut, or many pairs at few.
    fn make_room(&mut self) -> Result<(), Stop> {
        let points = self.cut_if_crowded()?;
        self.keep_to_budget(points)?;
        if self.limits.budget.is_some() && points < self.hits.len() / 64 {
            return Err(Stop::OverBudget);
        }
        self.hits.compact(self.pieces);
        self.repeats = 0;
        self.limits.room = self.limits.room.max(2 * self.hits.len());
        Ok(())
    }

    /// Quantiles of the sorted hits. At least one is strictly inside the slab.
    fn even_cuts(&self) -> Vec<f64> {
        let points = &self.hits.points;
        let rooms = (self.hits.len() as f64 / self.limits.room as f64).min(1.0) / self.share_done();
        let parts = ((PARTS_PER_ROOM * rooms.max(1.0)) as usize).min(MOST_PARTS);
        let mut cuts = Vec::new();
        for x in (1..parts).map(|part| points[part * points.len() / parts].rounded.x) {
            // A column that spans several quantiles gets a slab to itself.
            let taken = cuts.last().copied().unwrap_or(self.area.min.x) >= x;
            cuts.push(if taken { x.next_up() } else { x });
        }
        cuts
    }
}
