//! Finds, in one pass over the pieces, the few ends that may all but meet a curve.
//!
//! The ends are dealt into a grid whose lines are their quantiles, and each piece looks at the cells under
//! its box. Nothing is measured here, so it does not matter if an end is suspected in vain.

use super::ends::ChainEnd;
use crate::number::{ROUNDOFF, TINY};
use crate::pieces::{Piece, PieceId, PieceRef, Pieces};
use crate::planar::{Aabb, End, FloatSegment};
use crate::point::Point;
use crate::topology::proximity::neighbours::may_near_itself;
use crate::topology::proximity::tree::Hull;
use crate::util::boundaries::Boundaries;
use crate::util::hash::WordSet;
use crate::util::lists::Lists;
use crate::util::scatter::scatter;
use arrayvec::ArrayVec;

/// The grid has a cell for about this many ends.
const ENDS_PER_CELL: usize = 2;

/// Its lines are chosen from a sample of this many ends for each.
const SAMPLES_PER_LINE: usize = 8;

/// This many consecutive pieces of a chain are passed over together if their box holds no end.
const RUN: usize = 16;

/// This many pieces are fetched in a loop of their own, so that many loads are under way at once.
const FETCHED_AT_ONCE: usize = 128;

/// Beyond this many looks at an end for each piece, a search of all the curves is cheaper.
const LOOKS_PER_PIECE: usize = 256;

pub(super) struct Suspects {
    /// The curves of the suspected ends, and all curves that are near those ends, ascending.
    pub curves: Vec<usize>,
    ends: WordSet<[u64; 2]>,
}

/// An end of a chain, or a lone point.
#[derive(Clone, Copy, Default)]
struct Entry {
    point: Point,
    leg: PieceId,
    is_last: bool,
}

impl Entry {
    fn end(self) -> ChainEnd {
        ChainEnd { leg: self.leg, end: if self.is_last { End::End } else { End::Start } }
    }
}

impl Suspects {
    /// The lone points, and the ends that are not another end as well, that may be within `reach` of a leg.
    pub fn find(pieces: &Pieces, reach: f64) -> Self {
        let grid = Grid::new(pieces);
        let mut scan =
            Scan { pieces, reach, near: Vec::new(), is_shared: vec![false; 2 * pieces.all.len()] };
        let curve = |id: PieceId| pieces[id].curve as usize;
        let (mut curves, mut ends) = (Vec::new(), WordSet::default());
        if scan.run(&grid).is_some() {
            for (entry, id) in
                scan.near.iter().filter(|(entry, _)| !scan.is_shared[entry.end().index()])
            {
                curves.extend([curve(entry.leg), curve(*id)]);
                ends.insert(entry.point.bits());
            }
            curves.sort_unstable();
            curves.dedup();
        } else {
            curves.extend(0..pieces.curves as usize);
            let mut seen = WordSet::default();
            let (lone, true_ends): (Vec<&Entry>, _) =
                grid.cells.items().iter().partition(|entry| pieces.is_point(entry.leg));
            for bits in true_ends.iter().map(|entry| entry.point.bits()) {
                _ = if seen.insert(bits) { ends.insert(bits) } else { ends.remove(&bits) };
            }
            ends.extend(lone.iter().map(|entry| entry.point.bits()));
        }
        Self { curves, ends }
    }

    /// Whether a suspected end rounds to `point`. Any other end of the suspects' curves may meet a curve
    /// that is not among them.
    pub fn has_end(&self, point: Point) -> bool {
        self.ends.contains(&point.bits())
    }
}

struct Grid {
    columns: Boundaries,
    rows: Boundaries,
    /// Row by row.
    cells: Lists<Entry>,
}

impl Grid {
    fn new(pieces: &Pieces) -> Self {
        let mut entries = Vec::new();
        for leg in pieces.legs_among(0..pieces.len()) {
            if pieces.is_point(leg) {
                entries.push(Entry { point: pieces[leg].corners.start, leg, is_last: false });
            }
            entries.extend(ChainEnd::all_of(pieces, leg).filter_map(|end| {
                Some(Entry { point: end.point(pieces)?.rounded, leg, is_last: end.end == End::End })
            }));
        }
        entries.retain(|entry| entry.point.is_finite());
        let lines = (entries.len() / ENDS_PER_CELL).isqrt();
        let quantiles = |coordinate: fn(Point) -> f64| {
            let sampled = |i| coordinate(entries[scatter(i) % entries.len()].point);
            let mut sample: Vec<_> = (0..lines * SAMPLES_PER_LINE).map(sampled).collect();
            sample.sort_unstable_by(f64::total_cmp);
            Boundaries::new(sample.into_iter().step_by(SAMPLES_PER_LINE).collect())
        };
        let (columns, rows) = (quantiles(|point| point.x), quantiles(|point| point.y));
        let cell = |Point { x, y }| (rows.strip_of(y) * (lines + 1) + columns.strip_of(x)) as u32;
        let cells: Vec<_> = entries.iter().map(|entry| cell(entry.point)).collect();
        let dealt = cells.iter().copied().zip(entries.iter().copied());
        Self { cells: Lists::grouped((lines + 1).pow(2), dealt), columns, rows }
    }

    /// At least the ends in `area`, a row of cells at a time.
    #[inline]
    fn under(&self, area: Aabb) -> impl Iterator<Item = &[Entry]> {
        let [left, right] = [area.min.x, area.max.x].map(|x| self.columns.strip_of(x));
        (self.rows.strip_of(area.min.y)..self.rows.strip_of(area.max.y) + 1).map(move |row| {
            let first = row * (self.columns.values().len() + 1);
            &self.cells.items()
                [self.cells.range(first + left).start..self.cells.range(first + right).end]
        })
    }
}

struct Scan<'a> {
    pieces: &'a Pieces,
    reach: f64,
    /// Each end with each piece that it may be near.
    near: Vec<(Entry, PieceId)>,
    /// For the index of each end, whether it is another end as well.
    is_shared: Vec<bool>,
}

impl Scan<'_> {
    /// `None` if it takes too long, as among long diagonals.
    fn run(&mut self, grid: &Grid) -> Option<()> {
        let pieces = self.pieces;
        let mut budget = LOOKS_PER_PIECE * pieces.all.len();
        // Lone segments may come in any order. In that of the grid, their cells are in cache.
        let mut is_done = vec![false; pieces.all.len()];
        for entries in grid.cells.items().chunks(FETCHED_AT_ONCE) {
            let mut lone = ArrayVec::<_, FETCHED_AT_ONCE>::new();
            lone.extend(
                entries
                    .iter()
                    .filter(|entry| !entry.is_last)
                    .map(|entry| (entry.leg, pieces[entry.leg])),
            );
            for (id, piece) in lone.into_iter().filter(|(_, piece)| !piece.has(Piece::CONTINUES)) {
                is_done[id as usize] = true;
                budget = budget.checked_sub(self.look_around(id, &piece, grid))?;
            }
        }
        for chain in pieces.chains().filter(|chain| !is_done[chain.start as usize]) {
            for first in chain.clone().step_by(RUN) {
                let run = first..chain.end.min(first.saturating_add(RUN as PieceId));
                if run.len() > 2 {
                    let boxes = run.clone().map(|id| pieces[id].bounds());
                    let area = self.widened(boxes.reduce(Aabb::union)?).0;
                    let mut entries = grid.under(area).flatten();
                    if !entries.any(|entry| area.contains(entry.point)) {
                        continue;
                    }
                }
                for id in run {
                    budget = budget.checked_sub(self.look_around(id, &pieces[id], grid))?;
                }
            }
        }
        Some(())
    }

    /// The box with a margin for the reach and for rounding, and that margin.
    #[inline]
    fn widened(&self, Aabb { min, max }: Aabb) -> (Aabb, f64) {
        let size = (min.x.abs() + min.y.abs()) + (max.x.abs() + max.y.abs());
        let margin = 2.0 * self.reach + 16.0 * ROUNDOFF * size;
        (Aabb { min, max }.widened(margin), margin)
    }

    /// Notes the ends near a piece, and gives the number of ends that it looked at.
    #[inline]
    fn look_around(&mut self, id: PieceId, piece: &Piece, grid: &Grid) -> usize {
        let (pieces, mut looks) = (self.pieces, 0);
        let (area, margin) = self.widened(piece.bounds());
        let is_curved = pieces.has_arcs && pieces.view(id).as_arc().is_some();
        let FloatSegment { start, end } = if is_curved { Piece::NOT_PLAIN } else { piece.corners };
        let (run, rise) = (end.x - start.x, end.y - start.y);
        let most_area = margin * (run.abs() + rise.abs()) + TINY;
        let area = if area.min.x <= area.max.x && area.min.y <= area.max.y {
            area
        } else {
            Aabb::EVERYTHING
        };
        for entries in grid.under(area) {
            looks += entries.len();
            for entry in entries {
                let Point { x, y } = entry.point;
                let is_off_line = (run * (y - start.y) - rise * (x - start.x)).abs() > most_area;
                if area.contains(entry.point) & !is_off_line & (is_curved | (entry.leg != id)) {
                    self.look_closely(*entry, id);
                }
            }
        }
        looks
    }

    fn look_closely(&mut self, entry: Entry, id: PieceId) {
        let (pieces, leg) = (self.pieces, self.pieces.siblings(id).start);
        let is_same_end = |other: ChainEnd| {
            let ends = entry.end().point(pieces).zip(other.point(pieces));
            ends.is_some_and(|(ours, theirs)| pieces.are_one_point(&ours, &theirs))
        };
        let may_be_near = if leg == entry.leg {
            may_near_itself(pieces, leg, self.reach)
        } else if !pieces.is_point(entry.leg) && ChainEnd::all_of(pieces, leg).any(is_same_end) {
            self.is_shared[entry.end().index()] = true;
            false
        } else {
            match (Hull::of_leg(pieces, leg), pieces.view(id)) {
                (hull, _) if hull.is_bounded() => {
                    hull.gap(&Hull::of_point(entry.point)) <= self.reach
                }
                (_, PieceRef::Straight(straight)) => {
                    let around = self.widened(Aabb::spanning(entry.point, entry.point)).0;
                    !straight.support_line().surely_misses(&around)
                }
                (_, PieceRef::Conic(_)) => true,
            }
        };
        self.near.extend(may_be_near.then_some((entry, id)));
    }
}
