//! Vertical strips of the plane. A slab owns the points whose rounded x lies in it.

pub(crate) mod job;
pub(crate) mod schedule;

use crate::pieces::{PieceId, Pieces};
use crate::planar::Aabb;
use crate::util::threads::Threads;
use job::Tuning;
use std::ops::Range;
use std::sync::Arc;

/// Cuts are chosen from a sample of about this many pieces a slab.
const SAMPLES_PER_SLAB: usize = 96;

const BUCKETS_PER_CUT: usize = 32;

/// Threads deal out the pieces in this many shares.
const SHARES: usize = 8;

#[derive(Clone)]
pub(crate) struct Slab {
    /// Closed, so the next slab starts at the next float. Its height is the window's.
    pub area: Aabb,
    /// Ascending, in one list, or one for each of [`SHARES`]. A part shares its parent's lists.
    candidates: Arc<[Vec<PieceId>]>,
    /// Some candidates may not reach the area.
    pub is_part: bool,
    /// An estimate of its share of the whole search.
    pub share: f64,
}

impl Slab {
    /// Cuts `area` into slabs, from left to right, wherever few pieces cross the cut.
    pub fn cover(pieces: &Pieces, area: Aabb, tuning: &Tuning, threads: &Threads) -> Vec<Self> {
        let cuts = Cuts::new(choose_cuts(pieces, &area, tuning));
        let shares = if !cuts.xs.is_empty() && threads.are_several() { SHARES } else { 1 };
        let mut dealt = threads.map(shares, |share| {
            let index =
                |share: usize| (u64::from(pieces.len()) * share as u64 / shares as u64) as PieceId;
            cuts.deal(pieces, index(share)..index(share + 1), &area).into_iter()
        });
        let total =
            dealt.iter().flat_map(|lists| lists.as_slice()).map(Vec::len).sum::<usize>().max(1);
        let slab = |area| {
            let candidates: Arc<[_]> = dealt.iter_mut().flat_map(Iterator::next).collect();
            let share = candidates.iter().map(Vec::len).sum::<usize>() as f64 / total as f64;
            Self { area, candidates, is_part: false, share }
        };
        strips(area, &cuts.xs).map(slab).collect()
    }

    /// Cuts the slab before each of `cuts`, which ascend. Those that are not inside it are skipped.
    pub fn split(&self, mut cuts: Vec<f64>) -> Vec<Self> {
        cuts.retain(|&cut| self.area.min.x < cut && cut <= self.area.max.x);
        cuts.dedup();
        let share = self.share / (cuts.len() + 1) as f64;
        strips(self.area, &cuts)
            .map(|area| Self { area, share, is_part: true, ..self.clone() })
            .collect()
    }

    /// Lists the pieces that reach the area, ascending.
    pub fn list_pieces(&self, pieces: &Pieces, list: &mut Vec<PieceId>) {
        list.clear();
        self.candidates.iter().for_each(|ids| list.extend(ids));
        if self.is_part {
            list.retain(|&id| pieces[id].bounds().meets(&self.area));
        }
    }
}

/// Ascending x, with a table that finds the slab of an x in a step or two if they are evenly spread.
struct Cuts {
    xs: Vec<f64>,
    provenance: f64,
    scale: f64,
    /// By bucket, the number of cuts in those before it.
    before: Vec<u32>,
}

impl Cuts {
    fn new(xs: Vec<f64>) -> Self {
        let (provenance, last) =
            (xs.first().copied().unwrap_or(0.0), xs.last().copied().unwrap_or(0.0));
        let buckets = BUCKETS_PER_CUT * xs.len() + 1;
        let scale = (buckets as f64 / (last - provenance)).clamp(f64::MIN_POSITIVE, f64::MAX);
        let mut cuts = Self { xs, provenance, scale, before: vec![0; buckets + 1] };
        let indices: Vec<_> = cuts.xs.iter().map(|&x| cuts.bucket(x)).collect();
        cuts.before = (0..=buckets)
            .map(|bucket| indices.partition_point(|&index| index < bucket) as u32)
            .collect();
        cuts
    }

    /// It never falls as `x` rises.
    #[inline(always)]
    fn bucket(&self, x: f64) -> usize {
        (((x - self.provenance) * self.scale) as u32 as usize).min(self.before.len() - 2)
    }

    /// By slab, those of `ids` that reach it within `area`.
    fn deal(&self, pieces: &Pieces, ids: Range<PieceId>, area: &Aabb) -> Vec<Vec<PieceId>> {
        let expected = ids.len() / (self.xs.len() + 1);
        let mut lists: Vec<_> =
            (0..=self.xs.len()).map(|_| Vec::with_capacity(expected * 5 / 4)).collect();
        for id in ids {
            let bounds = pieces[id].bounds();
            if bounds.meets(area) {
                let bucket = self.bucket(bounds.min.x);
                let (first, end) = (self.before[bucket] as usize, self.before[bucket + 1] as usize);
                let mut slab =
                    first + self.xs[first..end].partition_point(|&cut| cut <= bounds.min.x);
                lists[slab].push(id);
                while self.xs.get(slab).is_some_and(|&cut| cut <= bounds.max.x) {
                    slab += 1;
                    lists[slab].push(id);
                }
            }
        }
        lists
    }
}

fn strips(area: Aabb, cuts: &[f64]) -> impl Iterator<Item = Aabb> {
    (0..=cuts.len()).map(move |i| {
        let mut strip = area;
        strip.min.x = if i == 0 { area.min.x } else { cuts[i - 1] };
        strip.max.x = cuts.get(i).map_or(area.max.x, |cut| cut.next_down());
        strip
    })
}

/// A fixed stand-in for a random number below 2^32.
pub(crate) fn scatter(seed: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as usize
}

/// The least x of each slab but the first.
fn choose_cuts(pieces: &Pieces, area: &Aabb, tuning: &Tuning) -> Vec<f64> {
    let stride = (tuning.least_slab_pieces / SAMPLES_PER_SLAB).max(1);
    // Jitter keeps a period in the input from lining up with the stride.
    let jitter = |i: usize| scatter(i) % stride;
    let (mut lefts, mut rights): (Vec<f64>, Vec<f64>) = (0..pieces.len() as usize / stride)
        .map(|i| pieces[(i * stride + jitter(i)) as PieceId].bounds())
        .filter(|bounds| bounds.meets(area))
        .map(|bounds| (bounds.min.x, bounds.max.x))
        .unzip();
    lefts.sort_unstable_by(f64::total_cmp);
    rights.sort_unstable_by(f64::total_cmp);

    let mut cuts = Vec::new();
    let (mut started_earlier, mut ended) = (0, 0);
    for (started, &x) in lefts.iter().enumerate() {
        ended += rights[ended..].iter().take_while(|&&right| right < x).count();
        let enough =
            (tuning.least_slab_pieces / stride).max(tuning.pieces_per_crosser * (started - ended));
        let last_cut = cuts.last().copied().unwrap_or(area.min.x);
        if started - started_earlier >= enough && last_cut < x {
            cuts.push(x);
            started_earlier = started;
        }
    }
    cuts
}
