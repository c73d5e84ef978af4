//! Vertical strips of the plane. A slab owns the points whose rounded x lies in it.

use super::job::Tuning;
use super::pieces::{PieceId, Pieces};
use crate::planar::Aabb;
use std::sync::Arc;

/// Cuts are chosen from a sample of about this many pieces a slab.
const SAMPLES_PER_SLAB: usize = 96;

#[derive(Clone)]
pub(super) struct Slab {
    /// Closed, so the next slab starts at the next float. Its height is the window's.
    pub area: Aabb,
    /// Ascending. Includes every piece that reaches the area; a part shares its parent's list.
    candidates: Arc<Vec<PieceId>>,
    /// An estimate of its share of the whole search.
    pub share: f64,
}

impl Slab {
    /// Cuts `area` into slabs, from left to right, wherever few pieces cross the cut.
    pub fn cover(pieces: &Pieces, area: Aabb, tuning: &Tuning) -> Vec<Self> {
        let cuts = choose_cuts(pieces, &area, tuning);
        let expected = pieces.len() as usize / (cuts.len() + 1);
        let mut lists: Vec<_> =
            (0..=cuts.len()).map(|_| Vec::with_capacity(expected * 5 / 4)).collect();
        for id in 0..pieces.len() {
            let bounds = pieces[id].bounds();
            if bounds.meets(&area) {
                let mut slab = cuts.partition_point(|&cut| cut <= bounds.min.x);
                lists[slab].push(id);
                while cuts.get(slab).is_some_and(|&cut| cut <= bounds.max.x) {
                    slab += 1;
                    lists[slab].push(id);
                }
            }
        }
        let total = lists.iter().map(Vec::len).sum::<usize>().max(1) as f64;
        let slabs = strips(area, &cuts).zip(lists);
        slabs
            .map(|(area, list)| Self {
                area,
                share: list.len() as f64 / total,
                candidates: list.into(),
            })
            .collect()
    }

    /// Cuts the slab before each of `cuts`, which ascend. Those that are not inside it are skipped.
    pub fn split(&self, mut cuts: Vec<f64>) -> Vec<Self> {
        cuts.retain(|&cut| self.area.min.x < cut && cut <= self.area.max.x);
        cuts.dedup();
        let share = self.share / (cuts.len() + 1) as f64;
        strips(self.area, &cuts).map(|area| Self { area, share, ..self.clone() }).collect()
    }

    /// Lists the pieces that reach the area, ascending.
    pub fn list_pieces(&self, pieces: &Pieces, list: &mut Vec<PieceId>) {
        list.clear();
        list.extend(self.candidates.iter().filter(|&&id| pieces[id].bounds().meets(&self.area)));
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

/// The least x of each slab but the first.
fn choose_cuts(pieces: &Pieces, area: &Aabb, tuning: &Tuning) -> Vec<f64> {
    let stride = (tuning.least_slab_pieces / SAMPLES_PER_SLAB).max(1);
    // Jitter keeps a period in the input from lining up with the stride.
    let jitter =
        |i: usize| ((i as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize % stride;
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
