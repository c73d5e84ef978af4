//! Tests pairs of pieces by the hundred, in loops with no branch, which the compiler vectorises.

use super::boxes::{Boxes, LANES};
use crate::number::{DoubleDouble, Rung, Vec3};
use crate::pieces::kind::Kind;
use crate::pieces::point::{LazyPoint, Recipe};
use crate::pieces::{Pieces, Sink, Straight};
use crate::planar::{End, FloatSegment, crossing};
use crate::point::Point;
use crate::search::strategy::hits::Hits;
use arrayvec::ArrayVec;

/// Small enough that a batch's coordinates stay in the first-level cache.
const CAPACITY: usize = 256;

/// Work is counted in vectorised tests of a pair. A closer look costs this many more.
const CLOSE_LOOK_COST: usize = 4;

/// For each byte, the indices of its set bits, lowest first.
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

/// Pairs, as indices among the query boxes and among the target boxes.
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

/// The segments of some pairs, side by side, so that a loop over them reads memory in order.
#[repr(align(64))]
struct Segments([[FloatSegment; CAPACITY]; 2]);

impl Segments {
    #[inline(always)]
    fn gather(&mut self, pairs: &Pairs, queries: &[FloatSegment], targets: &[FloatSegment]) {
        let [firsts, seconds] = &mut self.0;
        for ((first, second), (query, target)) in firsts.iter_mut().zip(seconds).zip(pairs.iter()) {
            (*first, *second) = (queries[query], targets[target]);
        }
    }

    #[inline(always)]
    fn pair(&self, i: usize) -> (FloatSegment, FloatSegment) {
        (self.0[0][i], self.0[1][i])
    }
}

/// The supporting lines of some pairs, with an array for each float of each coefficient.
#[repr(align(64))]
struct Lines([[[[f64; CAPACITY]; 3]; 3]; 2]);

impl Lines {
    #[inline(always)]
    fn set(&mut self, side: usize, i: usize, line: Vec3<DoubleDouble>) {
        for ([highs, lows, errors], coefficient) in
            self.0[side].iter_mut().zip([line.x, line.y, line.z])
        {
            ([highs[i], lows[i]], errors[i]) = coefficient.parts();
        }
    }

    #[inline(always)]
    fn get(&self, side: usize, i: usize) -> Vec3<DoubleDouble> {
        let [x, y, z] = &self.0[side];
        Vec3 {
            x: DoubleDouble::new(x[0][i], x[1][i], x[2][i]),
            y: DoubleDouble::new(y[0][i], y[1][i], y[2][i]),
            z: DoubleDouble::new(z[0][i], z[1][i], z[2][i]),
        }
    }
}

pub(super) struct Batch(Box<Buffers>);

struct Buffers {
    candidates: Pairs,
    selected: Pairs,
    segments: Segments,
    /// Allocated when first needed.
    lines: Option<Box<Lines>>,
}

impl Default for Batch {
    fn default() -> Self {
        let segments = Segments([[FloatSegment::default(); CAPACITY]; 2]);
        Self(Box::new(Buffers {
            candidates: Pairs::EMPTY,
            selected: Pairs::EMPTY,
            segments,
            lines: None,
        }))
    }
}

/// Loops run to a whole number of vectors, so that they need no scalar tail.
#[inline(always)]
fn padded(len: usize) -> usize {
    len.next_multiple_of(LANES).min(CAPACITY)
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

    /// Tests and removes all pairs. Gives the work that took.
    #[inline(always)]
    pub fn test(
        &mut self,
        pieces: &Pieces,
        queries: &Boxes,
        targets: &Boxes,
        hits: &mut Hits,
    ) -> usize {
        let Buffers { candidates, selected, segments, .. } = &mut *self.0;
        let (mut crosses, mut unsure) = ([false; CAPACITY], [false; CAPACITY]);
        segments.gather(candidates, &queries.segments, &targets.segments);
        for i in 0..padded(candidates.len) {
            let (a, b) = segments.pair(i);
            let triage = a.triage(&b);
            (crosses[i], unsure[i]) = (triage.cross, !(triage.apart | triage.cross));
        }

        selected.select(candidates, &crosses);
        segments.gather(selected, &queries.segments, &targets.segments);
        let (mut xs, mut ys, mut certain) = ([0.0; CAPACITY], [0.0; CAPACITY], [false; CAPACITY]);
        for i in 0..padded(selected.len) {
            let (a, b) = segments.pair(i);
            (Point { x: xs[i], y: ys[i] }, certain[i]) = crossing::by_hand(&a, &b);
        }
        for (i, (query, target)) in selected.iter().enumerate() {
            let point = if certain[i] {
                Point::new(xs[i], ys[i])
            } else {
                crossing::close_call(&queries.segments[query], &targets.segments[target])
            };
            let pair = [queries.ids[query], targets.ids[target]];
            hits.add_point(LazyPoint::new(point, pair, Recipe::Crossing));
        }

        Rung::Wide.settles(certain[..selected.len].iter().filter(|&&certain| certain).count());

        if queries.has_general_segment || targets.has_general_segment {
            self.0.test_rounded_ends(&mut unsure, pieces, [queries, targets], hits);
        }

        let Buffers { candidates, selected, segments, .. } = &mut *self.0;
        selected.select(candidates, &unsure);
        let pairs = std::mem::take(&mut candidates.len);
        Rung::Float.settles(pairs - selected.len);
        pairs + CLOSE_LOOK_COST * look_closely(selected, segments, pieces, [queries, targets], hits)
    }
}

impl Buffers {
    /// Settles those `unsure` pairs of straight pieces that their rounded ends show to be apart or
    /// to cross. A crossing is constructed from the enclosures of the two supporting lines.
    #[inline(always)]
    fn test_rounded_ends(
        &mut self,
        unsure: &mut [bool; CAPACITY],
        pieces: &Pieces,
        [queries, targets]: [&Boxes; 2],
        hits: &mut Hits,
    ) {
        let Self { candidates, selected, segments, lines } = self;
        let mut crosses = [false; CAPACITY];
        segments.gather(candidates, &queries.rounded_ends, &targets.rounded_ends);
        for i in 0..padded(candidates.len) {
            let (a, b) = segments.pair(i);
            let triage = a.triage_when_rounded(&b);
            crosses[i] = unsure[i] & triage.cross;
            unsure[i] &= !(triage.apart | triage.cross);
        }

        selected.select(candidates, &crosses);
        let lines = lines.get_or_insert_with(|| Box::new(Lines([[[[0.0; CAPACITY]; 3]; 3]; 2])));
        let ids = |(query, target): (usize, usize)| [queries.ids[query], targets.ids[target]];
        // The lines are scattered in memory. Finding them all first lets many loads be under way at once.
        let mut straights = ArrayVec::<_, { 2 * CAPACITY }>::new();
        straights.extend(selected.iter().flat_map(ids).map(|id| pieces.straight(id)));
        let touch = |straight: &Straight<'_>| match straight {
            Straight::Plain(_) => 0.0,
            Straight::General(linear) => linear.support.touch(),
            Straight::Mapped(image) => image.source(End::Start).x + image.source(End::End).y,
        };
        std::hint::black_box(straights.iter().map(touch).sum::<f64>());
        for (i, &straight) in straights.iter().enumerate() {
            let line = match straight {
                Straight::Mapped(image) => image.enclose_line(),
                Straight::Plain(_) | Straight::General(_) => straight.support_line().coefficients(),
            };
            lines.set(i % 2, i / 2, line);
        }
        let (mut xs, mut ys) = ([0.0; CAPACITY], [0.0; CAPACITY]);
        for i in 0..padded(selected.len) {
            let point = crossing::round_homogeneous(lines.get(0, i).cross(&lines.get(1, i)));
            Point { x: xs[i], y: ys[i] } = point.unwrap_or(Point::new(f64::NAN, f64::NAN));
        }
        for (i, [a, b]) in selected.iter().map(ids).enumerate() {
            let certain = Rung::Wide.tried((!xs[i].is_nan()).then(|| Point::new(xs[i], ys[i])));
            hits.add_point(match certain {
                Some(point) => LazyPoint::new(point, [a, b], Recipe::Crossing),
                None => pieces.crossing(a, b),
            });
        }
    }
}

/// Tests the pairs that the filters were unsure of. Shared ends, ends on segments and overlaps are
/// settled by a vectorised loop, and only the rest go one by one.
///
/// Gives the number of plain pairs, which are charged to the budget. The other pairs are not, since
/// their pieces are as slow in the sweep as here.
#[inline(always)]
fn look_closely(
    pairs: &Pairs,
    segments: &mut Segments,
    pieces: &Pieces,
    [queries, targets]: [&Boxes; 2],
    hits: &mut Hits,
) -> usize {
    let mut plain = pairs.len;
    segments.gather(pairs, &queries.segments, &targets.segments);
    let (mut ends, mut certain) = ([[0.0; CAPACITY]; 4], [false; CAPACITY]);
    for i in 0..padded(pairs.len) {
        let (a, b) = segments.pair(i);
        let ([from, to], is_certain) = a.contact(&b);
        (ends[0][i], ends[1][i], ends[2][i], ends[3][i], certain[i]) =
            (from.x, from.y, to.x, to.y, is_certain);
    }
    for (i, (query, target)) in pairs.iter().enumerate() {
        let (a, b) = (queries.ids[query], targets.ids[target]);
        let (from, to) = (Point::new(ends[0][i], ends[1][i]), Point::new(ends[2][i], ends[3][i]));
        Rung::Wide.settles(certain[i].into());
        if a == b || (certain[i] & to.precedes(from)) {
            continue;
        }
        if certain[i] {
            let (marks, (ours, theirs)) =
                ([queries.marks[query], targets.marks[target]], segments.pair(i));
            let are_lone_segments = marks == [0; 2];
            // Any other piece at a skipped point is paired with both of these, so its row lists them.
            if pieces.may_skip_ends
                && are_lone_segments & (from == to) & ours.has_end(from) & theirs.has_end(from)
            {
                continue;
            }
            hits.add_contact([a, b], marks, [from, to], |point| {
                let is_end_of_both = ours.has_end(point) & theirs.has_end(point);
                are_lone_segments.then_some(if is_end_of_both { Kind::End } else { Kind::Touch })
            });
        } else if pieces[a].is_plain() && pieces[b].is_plain() {
            pieces.meet(a, b, hits);
        } else {
            pieces.meet_with_siblings(a, b, hits);
            plain -= 1;
        }
    }
    plain
}
