//! A connected piece of the free space, and what it holds of its two chains.

use super::cell::{Patch, Side};
use crate::planar::{End, ExactPoint, Tolerance};
use crate::point::Point;
use crate::search::UnionFind;
use crate::topology::proximity::subdivision::{Role, Subdivision, are_near};

/// A tip of a part that is near another part.
#[derive(Clone)]
pub(crate) struct HeldTip {
    pub vertex: u32,
    pub role: Role,
    pub point: ExactPoint,
    pub part: usize,
    pub tip: End,
    pub side: Side,
    pub other_part: usize,
    /// The index of the patch that holds it.
    pub(super) patch: u32,
}

/// Every tip that `patches` hold, sorted by vertex, then by the other part.
pub(super) fn held_tips(subdivision: &Subdivision, patches: &[Patch]) -> Vec<HeldTip> {
    let mut held = Vec::new();
    for (patch, Patch { parts, tips, .. }) in (0..).zip(patches) {
        held.extend(tips.iter().filter_map(|&(side, tip)| {
            let (part, other_part) = (side.of(*parts), side.other().of(*parts));
            let own = &subdivision.parts[part];
            let (vertex, point) = (own.vertex(tip), own.tip(tip)?);
            let role = subdivision.role(vertex);
            Some(HeldTip { vertex, role, point, part, tip, side, other_part, patch })
        }));
    }
    held.sort_by_key(|held| (held.vertex, held.other_part));
    held
}

/// Joins the patches that hold one vertex against one part. `tips` are sorted as [`held_tips`] are.
pub(super) fn joined_at(tips: &[HeldTip], patch_count: usize) -> UnionFind {
    let mut sets = UnionFind::new(patch_count);
    for (a, b) in tips.iter().zip(tips.iter().skip(1)) {
        if (a.vertex, a.other_part) == (b.vertex, b.other_part) {
            sets.unite(a.patch, b.patch);
        }
    }
    sets
}

/// The patches of one contact.
pub(crate) struct Component<'a> {
    pub(super) subdivision: &'a Subdivision,
    pub(super) patches: Vec<Patch>,
    /// The ends and joints that it holds, sorted by vertex. One comes once for each patch.
    pub vertices: Vec<HeldTip>,
    /// Whether it holds a whole closed chain, two vertices that are not near each other, a stretch
    /// to infinity, or a fold.
    pub is_overlap: bool,
    /// Whether it is a place where a chain turns back along itself. Its sides then mean nothing.
    pub is_fold: bool,
}

impl<'a> Component<'a> {
    pub(super) fn new(
        subdivision: &'a Subdivision,
        patches: Vec<Patch>,
        tolerance: Tolerance,
    ) -> Self {
        let mut vertices = held_tips(subdivision, &patches);
        vertices.retain(|held| held.role != Role::Auxiliary);
        let mut component =
            Self { subdivision, patches, vertices, is_overlap: false, is_fold: false };
        let points: Vec<_> = component.distinct_vertices().map(|held| &held.point).collect();
        let is_long = (0..points.len())
            .any(|i| points[i + 1..].iter().any(|other| !are_near(points[i], other, tolerance)));
        component.is_overlap = is_long
            || component.patches.iter().any(|patch| patch.is_unbounded)
            || Side::BOTH.into_iter().any(|side| component.holds_closed_chain(side));
        component
    }

    /// The chain on each side.
    pub fn chains(&self) -> [usize; 2] {
        self.patches[0].parts.map(|part| self.subdivision.parts[part].chain)
    }

    pub fn has_tiny_chain(&self) -> bool {
        self.chains().into_iter().any(|chain| self.subdivision.chains[chain].is_tiny)
    }

    /// Each end or joint that it holds, once.
    pub(super) fn distinct_vertices(&self) -> impl Iterator<Item = &HeldTip> + Clone {
        self.vertices.chunk_by(|a, b| a.vertex == b.vertex).map(|same| &same[0])
    }

    /// Each end that it holds, once.
    pub fn ends(&self) -> impl Iterator<Item = &HeldTip> + Clone {
        self.distinct_vertices().filter(|held| held.role == Role::End)
    }

    pub fn holds_vertex_of_each(&self) -> bool {
        are_on_both_sides(self.distinct_vertices())
    }

    /// Whether the chain on this side is closed, and each of its parts is near the other chain from
    /// tip to tip.
    pub fn holds_closed_chain(&self, side: Side) -> bool {
        let chain = &self.subdivision.chains[side.of(self.chains())];
        if !chain.is_closed || self.patches.len() < chain.parts.len() {
            return false;
        }
        let (mut own, opposite): (Vec<_>, Vec<_>) = held_tips(self.subdivision, &self.patches)
            .into_iter()
            .partition(|held| held.side == side);
        // The patches of one part hang together at the vertices of the other chain.
        let mut along_part = joined_at(&opposite, self.patches.len());
        own.iter_mut().for_each(|held| held.patch = along_part.root(held.patch));
        own.sort_by_key(|held| (held.part, held.patch, held.tip));
        let spans_part = |tips: &[HeldTip]| {
            tips.windows(2).any(|pair| pair[0].patch == pair[1].patch && pair[0].tip != pair[1].tip)
        };
        own.chunk_by(|a, b| a.part == b.part).filter(|tips| spans_part(tips)).count()
            == chain.parts.len()
    }

    /// Polylines to draw what it holds of its first chain.
    pub fn stretch(&self) -> Vec<Vec<Point>> {
        let parts = &self.subdivision.parts;
        let polyline = |patch: &Patch| {
            let tips =
                patch.tips.iter().filter_map(|&(side, tip)| parts[side.of(patch.parts)].tip(tip));
            parts[patch.parts[0]].shape.stretch_beside(&tips.collect::<Vec<_>>())
        };
        self.patches.iter().map(polyline).filter(|points| points.len() > 1).collect()
    }
}

pub(super) fn are_on_both_sides<'a>(tips: impl Iterator<Item = &'a HeldTip> + Clone) -> bool {
    Side::BOTH.into_iter().all(|side| tips.clone().any(|held| held.side == side))
}
