//! Vertical strips of the plane. A slab owns the points whose rounded x lies in it.

mod culling;
pub(crate) mod job;
pub(crate) mod schedule;

use crate::pieces::{PieceId, Pieces};
use crate::planar::Aabb;
use crate::search::strategy::auto::Auto;
use crate::simd::Level;
use crate::util::boundaries::Boundaries;
use crate::util::scatter::scatter;
use crate::util::threads::Threads;
use std::sync::Arc;

/// Boundaries are chosen from a sample of about this many pieces for each slab.
const SAMPLES_PER_SLAB: usize = 96;

/// To assign pieces to slabs in parallel, they are divided into this many chunks.
const CHUNKS: usize = 8;

/// Sizes that affect speed and memory, but never the answer. Tests make them tiny.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// At least this many pieces start in a slab.
    pub least_slab_pieces: usize,
    /// And at least this many for each piece that straddles its right boundary.
    pub pieces_per_straddler: usize,
    /// A slab is split when it has more points than this, and than this many for each piece.
    pub most_slab_points: usize,
    pub points_per_piece: usize,
    pub auto: Auto,
    pub level: Level,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            least_slab_pieces: 4096,
            pieces_per_straddler: 12,
            most_slab_points: 1 << 16,
            points_per_piece: 4,
            auto: Auto::default(),
            level: Level::new(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Slab {
    /// The box is closed, so the next slab starts at the next float. Its height is the window's.
    pub area: Aabb,
    /// The pieces that may reach the area, ascending, in a list for each chunk.
    candidates: Arc<[Vec<PieceId>]>,
    /// The slab was split from another, whose candidates it shares. So some may not reach it.
    pub is_split_off: bool,
    /// An estimate of the fraction of the whole search that is in this slab.
    pub fraction: f64,
}

impl Slab {
    /// Divides `area` into slabs, from left to right, wherever few pieces straddle the boundary.
    pub fn cover(pieces: &Pieces, area: Aabb, tuning: &Tuning, threads: &Threads) -> Vec<Self> {
        match culling::near_other_layer(pieces) {
            Some(ids) => Self::cover_some(pieces, (ids.len(), |i| ids[i]), area, tuning, threads),
            None => Self::cover_some(
                pieces,
                (pieces.all.len(), |i| i as PieceId),
                area,
                tuning,
                threads,
            ),
        }
    }

    /// [`Self::cover`] for `count` ascending pieces.
    fn cover_some(
        pieces: &Pieces,
        (count, id_at): (usize, impl Fn(usize) -> PieceId + Sync),
        area: Aabb,
        tuning: &Tuning,
        threads: &Threads,
    ) -> Vec<Self> {
        let bounds_at = |i: usize| pieces[id_at(i)].bounds();
        let boundaries = Boundaries::new(choose_boundaries(count, bounds_at, &area, tuning));
        let chunks =
            if !boundaries.values().is_empty() && threads.are_several() { CHUNKS } else { 1 };
        let mut assigned = threads.map(chunks, |chunk| {
            let index = |chunk: usize| (count as u64 * chunk as u64 / chunks as u64) as usize;
            assign(&boundaries, pieces, (index(chunk)..index(chunk + 1)).map(&id_at), &area)
                .into_iter()
        });
        let total =
            assigned.iter().flat_map(|lists| lists.as_slice()).map(Vec::len).sum::<usize>().max(1);
        let slab = |area| {
            let candidates: Arc<[_]> = assigned.iter_mut().flat_map(Iterator::next).collect();
            let fraction = candidates.iter().map(Vec::len).sum::<usize>() as f64 / total as f64;
            Self { area, candidates, is_split_off: false, fraction }
        };
        strips(area, boundaries.values()).map(slab).collect()
    }

    /// Splits the slab before each of `boundaries`, which ascend. Those that are not inside it are skipped.
    pub fn split(&self, mut boundaries: Vec<f64>) -> Vec<Self> {
        boundaries.retain(|&boundary| self.area.min.x < boundary && boundary <= self.area.max.x);
        boundaries.dedup();
        let fraction = self.fraction / (boundaries.len() + 1) as f64;
        strips(self.area, &boundaries)
            .map(|area| Self { area, fraction, is_split_off: true, ..self.clone() })
            .collect()
    }

    /// Lists the pieces that reach the area, ascending.
    pub fn list_pieces(&self, pieces: &Pieces, list: &mut Vec<PieceId>) {
        list.clear();
        self.candidates.iter().for_each(|ids| list.extend(ids));
        if self.is_split_off {
            list.retain(|&id| pieces[id].bounds().meets(&self.area));
        }
    }
}

/// For each slab, those of `ids` that reach it within `area`.
fn assign(
    boundaries: &Boundaries,
    pieces: &Pieces,
    ids: impl ExactSizeIterator<Item = PieceId>,
    area: &Aabb,
) -> Vec<Vec<PieceId>> {
    let xs = boundaries.values();
    let expected = ids.len() / (xs.len() + 1);
    let mut lists: Vec<_> = (0..=xs.len()).map(|_| Vec::with_capacity(expected * 5 / 4)).collect();
    if xs.is_empty() && *area == Aabb::EVERYTHING {
        lists[0].extend(ids);
        return lists;
    }
    for id in ids {
        let bounds = pieces[id].bounds();
        if bounds.meets(area) {
            let mut slab = boundaries.strip_of(bounds.min.x);
            lists[slab].push(id);
            while xs.get(slab).is_some_and(|&boundary| boundary <= bounds.max.x) {
                slab += 1;
                lists[slab].push(id);
            }
        }
    }
    lists
}

fn strips(area: Aabb, boundaries: &[f64]) -> impl Iterator<Item = Aabb> {
    (0..=boundaries.len()).map(move |i| {
        let mut strip = area;
        strip.min.x = if i == 0 { area.min.x } else { boundaries[i - 1] };
        strip.max.x = boundaries.get(i).map_or(area.max.x, |boundary| boundary.next_down());
        strip
    })
}

/// The least x of each slab but the first.
fn choose_boundaries(
    count: usize,
    bounds_at: impl Fn(usize) -> Aabb,
    area: &Aabb,
    tuning: &Tuning,
) -> Vec<f64> {
    if count < tuning.least_slab_pieces {
        return Vec::new();
    }
    let stride = (tuning.least_slab_pieces / SAMPLES_PER_SLAB).max(1);
    // Jitter keeps a period in the input from lining up with the stride.
    let jitter = |i: usize| scatter(i) % stride;
    let (mut lefts, mut rights): (Vec<f64>, Vec<f64>) = (0..count / stride)
        .map(|i| bounds_at(i * stride + jitter(i)))
        .filter(|bounds| bounds.meets(area))
        .map(|bounds| (bounds.min.x, bounds.max.x))
        .unzip();
    lefts.sort_unstable_by(f64::total_cmp);
    rights.sort_unstable_by(f64::total_cmp);

    let mut boundaries = Vec::new();
    let (mut started_earlier, mut ended) = (0, 0);
    for (started, &x) in lefts.iter().enumerate() {
        ended += rights[ended..].iter().take_while(|&&right| right < x).count();
        let enough = (tuning.least_slab_pieces / stride)
            .max(tuning.pieces_per_straddler * (started - ended));
        let last_boundary = boundaries.last().copied().unwrap_or(area.min.x);
        if started - started_earlier >= enough && last_boundary < x {
            boundaries.push(x);
            started_earlier = started;
        }
    }
    boundaries
}
