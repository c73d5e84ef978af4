//! The box scan, which users know as `Strategy::Index`: find the pairs whose boxes meet, and test those in batches.
//!
//! A slab is narrow, so its boxes need no tree. Sorted by their bottoms, those that may meet a box
//! are a short run after it, which is scanned eight at a time.

mod batch;
mod boxes;

use super::auto::Budget;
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

/// A slab's *room* is the most points that it may hold. One with too many is split into this many
/// slabs for each room that its points would fill.
const PARTS_PER_ROOM: f64 = 4.0;
const MOST_PARTS: usize = 64;

/// A slab is split early, when 1/`EARLY_FACTOR` of its room is full, if at that rate it would fill
/// its room `EARLY_FACTOR` times.
const EARLY_FACTOR: usize = 4;

pub(crate) struct Limits<'a> {
    pub is_cancelled: &'a dyn Fn() -> bool,
    /// The instruction set to use.
    pub level: Level,
    /// How many hits may be held.
    pub room: usize,
    pub budget: Option<Budget>,
}

pub(crate) enum Stop {
    OverBudget,
    /// There are too many points. Splitting the slab before each of these x would spread them evenly.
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
            may_split_early: true,
        };
        let mut fill = |boxes: &mut Boxes, ids: &[PieceId]| boxes.fill(pieces, ids, &area, sorter);
        if pieces.has_two_layers() {
            let layers = ids.split_at(ids.partition_point(|&id| !pieces.is_in_second_layer(id)));
            fill(first, layers.0);
            fill(second, layers.1);
            scan.between(first, second)?;
            // A row lists every piece through its point. Where a piece overlaps the other layer, its test
            // against that layer reports only the overlap's ends, so it is tested against its own too.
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

/// The first target that a query box is tested against. Of each pair, the lower box is the query.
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
    /// The number of pieces, and how many of them have been the query.
    count: usize,
    done: usize,
    /// Counted in vectorised tests of a pair.
    work: usize,
    /// How many hits round like the hit before. They are likely one point, so they earn no budget.
    repeats: usize,
    may_split_early: bool,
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
            let chain = queries.chain(query).filter(|_| start == Start::AfterItself);
            for block in (first_target..).step_by(boxes::LANES) {
                let (hits, goes_on) = targets.test_block(simd, block, &bounds);
                let own = chain.map_or(0, |chain| targets.in_chain(simd, block, chain));
                self.batch.add(query, block, hits & !own);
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
        let looks_crowded = EARLY_FACTOR * held > room
            && held as f64 > (EARLY_FACTOR * room) as f64 * self.fraction_done();
        if looks_crowded && std::mem::take(&mut self.may_split_early) {
            self.split_if_crowded()?;
        }
        Ok(())
    }

    fn fraction_done(&self) -> f64 {
        ((self.done + 1) as f64 / self.count as f64).min(1.0)
    }

    fn keep_to_budget(&self, points: usize) -> Result<(), Stop> {
        let allows = |budget: Budget| budget.allows_scan(self.work, self.fraction_done(), points);
        if self.limits.budget.is_none_or(allows) { Ok(()) } else { Err(Stop::OverBudget) }
    }

    /// Stops the scan if the hits are at many different points. Otherwise gives the number of points.
    fn split_if_crowded(&mut self) -> Result<usize, Stop> {
        self.hits.sort();
        let points = self.hits.count_rounded_points();
        if points > self.limits.room / 8 && self.area.min.x < self.area.max.x {
            return Err(Stop::Crowded(self.even_boundaries()));
        }
        Ok(points)
    }

    /// The room is full. Many points call for a split, and many pairs at few points for compacting.
    fn make_room(&mut self) -> Result<(), Stop> {
        let points = self.split_if_crowded()?;
        self.keep_to_budget(points)?;
        if self.limits.budget.is_some_and(|budget| !budget.allows_crowding(self.hits.len(), points))
        {
            return Err(Stop::OverBudget);
        }
        self.hits.compact(self.pieces);
        self.repeats = 0;
        self.limits.room = self.limits.room.max(2 * self.hits.len());
        Ok(())
    }

    /// Quantiles of the sorted hits. At least one is strictly inside the slab.
    fn even_boundaries(&self) -> Vec<f64> {
        let points = &self.hits.points;
        let rooms =
            (self.hits.len() as f64 / self.limits.room as f64).min(1.0) / self.fraction_done();
        let parts = ((PARTS_PER_ROOM * rooms.max(1.0)) as usize).min(MOST_PARTS);
        let mut boundaries = Vec::new();
        for x in (1..parts).map(|part| points[part * points.len() / parts].rounded.x) {
            // An x that spans several quantiles gets a slab to itself.
            let taken = boundaries.last().copied().unwrap_or(self.area.min.x) >= x;
            boundaries.push(if taken { x.next_up() } else { x });
        }
        boundaries
    }
}
