//! Triangles in flat arrays, and the local changes that are made to them.
//!
//! Beyond each edge of the convex hull lies a *ghost* triangle, whose third corner is [`INFINITE`].
//! So every half-edge has a twin, and the triangles around any vertex form a cycle.

use super::predicates::is_in_circle;
use crate::point::Point;

/// The vertex that all ghost triangles share. It is always their last corner.
pub(super) const INFINITE: u32 = u32::MAX;

/// The mark of an edge that is no constraint.
pub(super) const FREE: u32 = u32::MAX;

/// The source of a vertex that is the crossing of two constraints.
pub(super) const CROSSING: u32 = u32::MAX;

/// A side of a triangle, directed so that the triangle is on its left. Side i starts at corner i.
///
/// It is four times the triangle plus the side, so that finding the next needs no division.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HalfEdge(pub u32);

impl HalfEdge {
    #[inline(always)]
    pub fn new(triangle: u32, side: u32) -> Self {
        Self(4 * triangle + side)
    }

    #[inline(always)]
    pub fn sides_of(triangle: u32) -> [Self; 3] {
        [0, 1, 2].map(|side| Self::new(triangle, side))
    }

    #[inline(always)]
    pub fn triangle(self) -> u32 {
        self.0 >> 2
    }

    #[inline(always)]
    pub fn next(self) -> Self {
        Self(if self.0 & 3 == 2 { self.0 - 2 } else { self.0 + 1 })
    }

    #[inline(always)]
    pub fn previous(self) -> Self {
        Self(if self.0 & 3 == 0 { self.0 + 2 } else { self.0 - 1 })
    }

    /// Its index in a flattened array that has three entries a triangle.
    #[inline(always)]
    pub fn slot(self) -> usize {
        (self.0 - self.triangle()) as usize
    }
}

#[derive(Default)]
pub(super) struct Mesh {
    pub points: Vec<Point>,
    /// By vertex, NaN where there is none; or empty if no vertex has one.
    pub heights: Vec<f64>,
    /// By vertex, its first site or [`CROSSING`]. Vertices that refinement adds have no entry.
    pub sources: Vec<u32>,
    pub corners: Vec<[u32; 3]>,
    pub twins: Vec<[u32; 3]>,
    /// By half-edge, the constraint that it lies on, or [`FREE`]. It is empty until
    /// [`Self::prepare_marks`], which must come before any change.
    pub marks: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn prepare_marks(&mut self) {
        self.marks.resize(self.corners.len(), [FREE; 3]);
    }

    pub fn triangle_count(&self) -> u32 {
        self.corners.len() as u32
    }

    pub fn half_edges(&self) -> impl Iterator<Item = HalfEdge> + use<> {
        (0..self.triangle_count()).flat_map(HalfEdge::sides_of)
    }

    #[inline(always)]
    pub fn is_ghost(&self, triangle: u32) -> bool {
        self.corners[triangle as usize][2] == INFINITE
    }

    #[inline(always)]
    pub fn point(&self, vertex: u32) -> Point {
        self.points[vertex as usize]
    }

    #[inline(always)]
    pub fn corner_points(&self, triangle: u32) -> [Point; 3] {
        self.corners[triangle as usize].map(|vertex| self.point(vertex))
    }

    #[inline(always)]
    pub fn origin(&self, edge: HalfEdge) -> u32 {
        self.corners.as_flattened()[edge.slot()]
    }

    #[inline(always)]
    pub fn destination(&self, edge: HalfEdge) -> u32 {
        self.origin(edge.next())
    }

    /// The corner of its triangle that is not on it.
    #[inline(always)]
    pub fn apex(&self, edge: HalfEdge) -> u32 {
        self.origin(edge.previous())
    }

    #[inline(always)]
    pub fn ends(&self, edge: HalfEdge) -> [u32; 2] {
        [self.origin(edge), self.destination(edge)]
    }

    /// The points of its origin, its destination and its apex.
    #[inline(always)]
    pub fn points_from(&self, edge: HalfEdge) -> [Point; 3] {
        [edge, edge.next(), edge.previous()].map(|side| self.point(self.origin(side)))
    }

    #[inline(always)]
    pub fn twin(&self, edge: HalfEdge) -> HalfEdge {
        HalfEdge(self.twins.as_flattened()[edge.slot()])
    }

    #[inline(always)]
    pub fn mark(&self, edge: HalfEdge) -> u32 {
        self.marks.as_flattened()[edge.slot()]
    }

    /// Marks both halves of an edge.
    pub fn set_mark(&mut self, edge: HalfEdge, mark: u32) {
        for half in [edge, self.twin(edge)] {
            self.marks.as_flattened_mut()[half.slot()] = mark;
        }
    }

    /// The half-edges that leave the origin of `first`, counter-clockwise from it.
    #[inline(always)]
    pub fn around(&self, first: HalfEdge) -> impl Iterator<Item = HalfEdge> {
        let turned =
            move |edge: &HalfEdge| Some(self.twin(edge.previous())).filter(|&e| e != first);
        std::iter::successors(Some(first), turned)
    }

    /// Adds a triangle whose sides are free, and have no twins yet.
    pub fn push(&mut self, corners: [u32; 3]) -> u32 {
        self.corners.push(corners);
        self.twins.push([0; 3]);
        self.marks.push([FREE; 3]);
        self.triangle_count() - 1
    }

    pub fn truncate(&mut self, triangles: u32) {
        for array in [&mut self.corners, &mut self.twins, &mut self.marks] {
            array.truncate(triangles as usize);
        }
    }

    /// Makes two half-edges the twins of a free edge.
    #[inline(always)]
    pub fn link(&mut self, ours: HalfEdge, theirs: HalfEdge) {
        for (edge, twin) in [(ours, theirs), (theirs, ours)] {
            self.twins.as_flattened_mut()[edge.slot()] = twin.0;
            self.marks.as_flattened_mut()[edge.slot()] = FREE;
        }
    }

    /// Gives `new` the twin and the mark of `old`.
    #[inline(always)]
    pub fn replace(&mut self, old: HalfEdge, new: HalfEdge) {
        let (twin, mark) = (self.twin(old), self.mark(old));
        self.twins.as_flattened_mut()[new.slot()] = twin.0;
        self.twins.as_flattened_mut()[twin.slot()] = new.0;
        self.marks.as_flattened_mut()[new.slot()] = mark;
    }

    /// Replaces an edge by the other diagonal of its two triangles. Each keeps its apex, and the
    /// side that leads to it. Gives the two sides that then face the apex of `edge`.
    #[inline]
    pub fn flip(&mut self, edge: HalfEdge) -> [HalfEdge; 2] {
        let twin = self.twin(edge);
        let (ours, theirs) = (self.apex(edge), self.apex(twin));
        self.corners.as_flattened_mut()[edge.slot()] = theirs;
        self.corners.as_flattened_mut()[twin.slot()] = ours;
        self.replace(twin.previous(), edge);
        self.replace(edge.previous(), twin);
        self.link(edge.previous(), twin.previous());
        [edge, twin.next()]
    }

    /// Joins `vertex` to the corners of the triangle of `edge`. Gives the three sides that face it,
    /// starting with `edge`, which keeps its triangle.
    pub fn split_triangle(&mut self, edge: HalfEdge, vertex: u32) -> [HalfEdge; 3] {
        let [second, third] = [edge.next(), edge.previous()].map(|side| {
            let [from, to] = self.ends(side);
            let base = HalfEdge::new(self.push([from, to, vertex]), 0);
            self.replace(side, base);
            base
        });
        self.corners.as_flattened_mut()[edge.previous().slot()] = vertex;
        for (before, after) in [(edge, second), (second, third), (third, edge)] {
            self.link(before.next(), after.previous());
        }
        [edge, second, third]
    }

    /// Lawson's flips: flips the `suspects` that are not locally Delaunay, and then the edges around
    /// those, until all are. Constraints and the hull stay. Calls `changed` with each new triangle.
    pub fn legalise(&mut self, suspects: &mut Vec<HalfEdge>, mut changed: impl FnMut(u32)) {
        while let Some(edge) = suspects.pop() {
            let twin = self.twin(edge);
            if self.mark(edge) != FREE || self.is_ghost(twin.triangle()) {
                continue;
            }
            let [a, b, c] = self.points_from(edge);
            if is_in_circle(a, b, c, self.point(self.apex(twin))) {
                self.flip(edge);
                suspects.extend([edge, edge.next(), twin, twin.next()]);
                changed(edge.triangle());
                changed(twin.triangle());
            }
        }
    }
}
