//! Tests pairs of pieces by the hundred, in loops with no branch, which the compiler vectorises.

use super::boxes::{Boxes, LANES};
use crate::bulk::findings::Findings;
use crate::bulk::pieces::Pieces;
use crate::bulk::site::{Recipe, Site};
use crate::planar::{Edge, crossing};
use crate::point::Point;

/// Small enough that a batch's coordinates stay in the first-level cache.
const CAPACITY: usize = 256;

/// For each byte, the places of its set bits, lowest first.
static SET_BITS: [[u8; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut found) = (byte as u8, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros() as u8;
            (rest, found) = (rest & (rest - 1), found + 1);
        }
        byte += 1;
    }
    table
};

/// Pairs, as places among the query boxes and among the target boxes.
struct Pairs {
    queries: [u32; CAPACITY],
    targets: [u32; CAPACITY],
    len: usize,
}

impl Pairs {
    const EMPTY: Self = Self { queries: [0; CAPACITY], targets: [0; CAPACITY], len: 0 };

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.queries[..self.len].iter().zip(&self.targets);
        pairs.map(|(&query, &target)| (query as usize, target as usize))
    }

    /// Takes the pairs of `from` that are marked.
    #[inline(always)]
    fn select(&mut self, from: &Self, marks: &[bool; CAPACITY]) {
        let mut len = 0;
        for ((query, target), &marked) in from.iter().zip(marks) {
            self.queries[len % CAPACITY] = query as u32;
            self.targets[len % CAPACITY] = target as u32;
            len += usize::from(marked);
        }
        self.len = len;
    }
}

/// The edges of some pairs, with an array for each of the eight coordinates.
struct Columns([[f64; CAPACITY]; 8]);

impl Columns {
    #[inline(always)]
    fn gather(&mut self, pairs: &Pairs, queries: &Boxes, targets: &Boxes) {
        for (i, (query, target)) in pairs.iter().enumerate() {
            let (a, b) = (&queries.edges[query], &targets.edges[target]);
            let coordinates =
                [a.start.x, a.start.y, a.end.x, a.end.y, b.start.x, b.start.y, b.end.x, b.end.y];
            for (column, coordinate) in self.0.iter_mut().zip(coordinates) {
                column[i % CAPACITY] = coordinate;
            }
        }
    }

    #[inline(always)]
    fn edges(&self, i: usize) -> (Edge, Edge) {
        let point = |column: usize| Point::new(self.0[column][i], self.0[column + 1][i]);
        (Edge { start: point(0), end: point(2) }, Edge { start: point(4), end: point(6) })
    }
}

pub(super) struct Batch(Box<Buffers>);

struct Buffers {
    candidates: Pairs,
    selected: Pairs,
    columns: Columns,
}

impl Default for Batch {
    fn default() -> Self {
        let columns = Columns([[0.0; CAPACITY]; 8]);
        Self(Box::new(Buffers { candidates: Pairs::EMPTY, selected: Pairs::EMPTY, columns }))
    }
}

/// Loops run to a whole number of vectors, so that they need no scalar tail.
#[inline(always)]
fn padded(len: usize) -> usize {
    len.next_multiple_of(4 * LANES).min(CAPACITY)
}

impl Batch {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.candidates.len
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len() > CAPACITY - LANES
    }

    pub fn clear(&mut self) {
        self.0.candidates.len = 0;
    }

    /// Pairs `query` with the targets from `block` on whose bits are set in `hits`.
    #[inline(always)]
    pub fn add(&mut self, query: usize, block: usize, hits: u8) {
        let Pairs { queries, targets, len } = &mut self.0.candidates;
        let free = *len..*len + LANES;
        queries[free.clone()].fill(query as u32);
        for (target, offset) in targets[free].iter_mut().zip(SET_BITS[usize::from(hits)]) {
            *target = (block as u32).wrapping_add(offset.into());
        }
        *len += hits.count_ones() as usize;
    }

    /// Tests and removes all pairs. Gives the number that the filter was unsure of.
    #[inline(always)]
    pub fn test(
        &mut self,
        pieces: &Pieces,
        queries: &Boxes,
        targets: &Boxes,
        findings: &mut Findings,
    ) -> usize {
        let Buffers { candidates, selected, columns } = &mut *self.0;
        let (mut crosses, mut unsure) = ([false; CAPACITY], [false; CAPACITY]);
        columns.gather(candidates, queries, targets);
        for i in 0..padded(candidates.len) {
            let (a, b) = columns.edges(i);
            let (apart, cross) = a.triage(&b);
            (crosses[i], unsure[i]) = (cross, !(apart | cross));
        }

        selected.select(candidates, &crosses);
        columns.gather(selected, queries, targets);
        let (mut xs, mut ys, mut certain) = ([0.0; CAPACITY], [0.0; CAPACITY], [false; CAPACITY]);
        for i in 0..padded(selected.len) {
            let (a, b) = columns.edges(i);
            (Point { x: xs[i], y: ys[i] }, certain[i]) = crossing::by_hand(&a, &b);
        }
        for (i, (query, target)) in selected.iter().enumerate() {
            let point = if certain[i] {
                Point::new(xs[i], ys[i])
            } else {
                crossing::close_call(&queries.edges[query], &targets.edges[target])
            };
            let pair = [queries.ids[query], targets.ids[target]];
            findings.add(Site::new(point, pair, Recipe::Crossing));
        }

        selected.select(candidates, &unsure);
        candidates.len = 0;
        for (query, target) in selected.iter() {
            let (a, b) = (queries.ids[query], targets.ids[target]);
            if a != b {
                pieces.meet(a, b, findings);
            }
        }
        selected.len
    }
}
