//! Merges the triangulations on the two sides of a cut.
//!
//! The ghost triangles of a part are a doubly linked list of its hull's edges, running clockwise.
//! A merge turns ghosts into triangles and back in place, and needs just two more. So the vertices
//! i..j own the triangles 2i..2j-2, nothing is allocated, and the order of work changes nothing.
//!
//! The names here picture the cut as vertical, with the earlier part on the left.

use super::order::Cut;
use crate::delaunay::mesh::{HalfEdge, INFINITE};
use crate::delaunay::predicates::{is_in_circle, turn};
use crate::number::Sign;
use crate::point::Point;

/// A ghost triangle. Its side 0 is an edge of the hull, side 1 leads on to the next ghost, and side 2
/// back to the one before.
type Ghost = u32;

/// A run of vertices between two cuts.
#[derive(Clone, Copy)]
pub(super) struct Part {
    start: u32,
    end: u32,
    /// Any one of its ghosts. Up to three vertices have none until they are merged with more.
    hull: Option<Ghost>,
}

pub(super) struct Merger<'a> {
    points: &'a [Point],
    cuts: &'a [Cut],
    corners: &'a mut [u32],
    twins: &'a mut [u32],
}

impl<'a> Merger<'a> {
    pub fn new(
        points: &'a [Point],
        cuts: &'a [Cut],
        corners: &'a mut [[u32; 3]],
        twins: &'a mut [[u32; 3]],
    ) -> Self {
        Self { points, cuts, corners: corners.as_flattened_mut(), twins: twins.as_flattened_mut() }
    }

    /// Triangulates all its points, and numbers the result as vertices `first..` of a larger mesh.
    pub fn build_block(mut self, first: usize) -> Part {
        let (first, count) = (first as u32, self.points.len() as u32);
        let singles = (0..count).map(|start| Part { start, end: start + 1, hull: None });
        let hull = self.merge_all(singles);
        // Adding saturates at the infinite vertex.
        self.corners.iter_mut().for_each(|vertex| *vertex = vertex.saturating_add(first));
        self.twins.iter_mut().for_each(|edge| *edge += HalfEdge::new(2 * first, 0).0);
        Part { start: first, end: first + count, hull: hull.map(|ghost| ghost + 2 * first) }
    }

    /// Merges consecutive parts into one, across the last cuts first. Gives one of its ghosts, unless
    /// it has fewer than two vertices.
    pub fn merge_all(&mut self, parts: impl IntoIterator<Item = Part>) -> Option<Ghost> {
        let (mut waiting, mut whole) = (Vec::<Part>::new(), None);
        for mut part in parts {
            let next_cut = self.cuts.get(part.end as usize).copied();
            while Some(self.cuts[part.start as usize]) > next_cut
                && let Some(before) = waiting.pop()
            {
                let (start, end) = (before.start, part.end);
                let hull = (end - start > 3).then(|| self.merge(before, part));
                part = Part { start, end, hull };
            }
            waiting.push(part);
            whole = Some(part);
        }
        self.hull_of(whole?)
    }

    /// A ghost of the part, which is built now if it was put off. One vertex has none.
    #[inline(always)]
    fn hull_of(&mut self, part: Part) -> Option<Ghost> {
        part.hull.or_else(|| match part.end - part.start {
            1 => None,
            2 => Some(self.build_edge(part.start)),
            _ => Some(self.build_three(part.start)),
        })
    }

    #[inline(always)]
    fn build_edge(&mut self, a: u32) -> Ghost {
        let (there, back) = (2 * a, 2 * a + 1);
        self.set_corners(there, [a, a + 1, INFINITE]);
        self.set_corners(back, [a + 1, a, INFINITE]);
        self.link(HalfEdge::new(there, 0), HalfEdge::new(back, 0));
        self.chain(there, back);
        self.chain(back, there);
        there
    }

    fn build_three(&mut self, a: u32) -> Ghost {
        let corners = match self.turn(a, a + 1, a + 2) {
            Sign::Positive => [a, a + 1, a + 2],
            Sign::Negative => [a, a + 2, a + 1],
            Sign::Zero => {
                let is_first_alone = self.cuts[a as usize + 1] < self.cuts[a as usize + 2];
                let middle = if is_first_alone { a + 1 } else { a + 2 };
                let part = |start, end| Part { start, end, hull: None };
                return self.merge(part(a, middle), part(middle, a + 3));
            }
        };
        let (triangle, ghosts) = (2 * a, [2 * a + 1, 2 * a + 2, 2 * a + 3]);
        self.set_corners(triangle, corners);
        for (side, following) in [(0, 1), (1, 2), (2, 0)] {
            self.set_corners(ghosts[side], [corners[following], corners[side], INFINITE]);
            self.link(HalfEdge::new(ghosts[side], 0), HalfEdge::new(triangle, side as u32));
            self.chain(ghosts[following], ghosts[side]);
        }
        ghosts[0]
    }

    /// Joins the parts by their lower common tangent, and zips them together from there upwards.
    fn merge(&mut self, left_part: Part, right_part: Part) -> Ghost {
        let (bottom, top) = (2 * right_part.start - 2, 2 * right_part.start - 1);
        let ([mut left, mut right], [leaving, arriving]) =
            self.lower_tangent(left_part, right_part);
        // These are the edges of the two hulls that rise from the ends of the base.
        let mut left_ghost = leaving.map_or(bottom, |ghost| self.previous(ghost));
        let mut right_ghost = arriving.map_or(bottom, |ghost| self.next(ghost));
        self.set_corners(bottom, [right, left, INFINITE]);
        leaving.into_iter().for_each(|ghost| self.chain(bottom, ghost));
        arriving.into_iter().for_each(|ghost| self.chain(ghost, bottom));
        // This is the underside of the base, which is the last edge made between the parts.
        let mut base = HalfEdge::new(bottom, 0);
        loop {
            let ends @ [a, b] = [self.point(left), self.point(right)];
            let on_left =
                if left_ghost == bottom { None } else { self.left_apex(ends, &mut left_ghost) };
            let on_right =
                if right_ghost == bottom { None } else { self.right_apex(ends, &mut right_ghost) };
            let takes_right = match (on_left, on_right) {
                (None, None) => break,
                (Some(ours), Some(theirs)) => is_in_circle(a, b, ours, theirs),
                (ours, _) => ours.is_none(),
            };
            // The chosen ghost becomes the triangle above the base.
            if takes_right {
                let triangle = right_ghost;
                (right, right_ghost) = (self.end(triangle), self.next(triangle));
                self.corners[HalfEdge::new(triangle, 2).slot()] = left;
                self.link(HalfEdge::new(triangle, 2), base);
                base = HalfEdge::new(triangle, 1);
            } else {
                let triangle = left_ghost;
                (left, left_ghost) = (self.start(triangle), self.previous(triangle));
                self.corners[HalfEdge::new(triangle, 2).slot()] = right;
                self.link(HalfEdge::new(triangle, 1), base);
                base = HalfEdge::new(triangle, 2);
            }
        }
        self.set_corners(top, [left, right, INFINITE]);
        self.link(HalfEdge::new(top, 0), base);
        self.chain(left_ghost, top);
        self.chain(top, right_ghost);
        top
    }

    /// The ends of the tangent; the ghost that leaves its left end, and the one that arrives at its right.
    #[inline(always)]
    fn lower_tangent(
        &mut self,
        left_part: Part,
        right_part: Part,
    ) -> ([u32; 2], [Option<Ghost>; 2]) {
        let cut = self.cuts[right_part.start as usize];
        let mut leaving =
            self.hull_of(left_part).map(|ghost| self.extreme(ghost, |a, b| cut.has_before(a, b)));
        let mut arriving = self
            .hull_of(right_part)
            .map(|ghost| self.previous(self.extreme(ghost, |a, b| cut.has_before(b, a))));
        let mut left = leaving.map_or(left_part.start, |ghost| self.start(ghost));
        let mut right = arriving.map_or(right_part.start, |ghost| self.end(ghost));
        loop {
            if let Some(ghost) = leaving
                && self.turn(left, right, self.end(ghost)) == Sign::Negative
            {
                (left, leaving) = (self.end(ghost), Some(self.next(ghost)));
            } else if let Some(ghost) = arriving
                && self.turn(left, right, self.start(ghost)) == Sign::Negative
            {
                (right, arriving) = (self.start(ghost), Some(self.previous(ghost)));
            } else {
                return ([left, right], [leaving, arriving]);
            }
        }
    }

    /// The ghost that starts at the hull's greatest vertex, in an order along some direction.
    #[inline(always)]
    fn extreme(&self, mut ghost: Ghost, is_less: impl Fn(Point, Point) -> bool) -> Ghost {
        let rises = |ghost| is_less(self.point(self.start(ghost)), self.point(self.end(ghost)));
        if rises(ghost) {
            ghost = self.next(ghost);
            while rises(ghost) {
                ghost = self.next(ghost);
            }
        } else {
            while !rises(self.previous(ghost)) {
                ghost = self.previous(ghost);
            }
        }
        ghost
    }

    /// The point of the left part that may form a triangle with the base, if any is above it.
    /// Edges at the base's left end that the right end shows not to be Delaunay are deleted first.
    #[inline(always)]
    fn left_apex(&mut self, [left, right]: [Point; 2], ghost: &mut Ghost) -> Option<Point> {
        let mut apex = self.point(self.start(*ghost));
        if turn(left, right, apex) != Sign::Positive {
            return None;
        }
        while let Some(behind) = self.behind(*ghost)
            && is_in_circle(left, right, apex, behind)
        {
            [_, *ghost] = self.delete_edge(*ghost, Kept::First);
            apex = behind;
        }
        Some(apex)
    }

    /// The mirror image of [`Self::left_apex`].
    #[inline(always)]
    fn right_apex(&mut self, [left, right]: [Point; 2], ghost: &mut Ghost) -> Option<Point> {
        let mut apex = self.point(self.end(*ghost));
        if turn(left, right, apex) != Sign::Positive {
            return None;
        }
        while let Some(behind) = self.behind(*ghost)
            && is_in_circle(left, right, apex, behind)
        {
            [*ghost, _] = self.delete_edge(*ghost, Kept::Second);
            apex = behind;
        }
        Some(apex)
    }

    /// The apex of the triangle on the other side of a ghost's edge, unless that is a ghost too.
    #[inline(always)]
    fn behind(&self, ghost: Ghost) -> Option<Point> {
        let apex = self.corners[self.twin(HalfEdge::new(ghost, 0)).previous().slot()];
        self.points.get(apex as usize).copied()
    }

    /// Deletes a ghost's edge, which lays bare two others. Gives their ghosts in clockwise order.
    /// The ghost stays as one of them, and so keeps its link to the rest of the hull on that side.
    #[inline(always)]
    fn delete_edge(&mut self, ghost: Ghost, kept: Kept) -> [Ghost; 2] {
        let inner = self.twin(HalfEdge::new(ghost, 0));
        let (start, end) = (self.start(ghost), self.end(ghost));
        let apex = self.corners[inner.previous().slot()];
        let bared = [self.twin(inner.next()), self.twin(inner.previous())];
        let ghosts @ [first, second] = match kept {
            Kept::First => [ghost, inner.triangle()],
            Kept::Second => [inner.triangle(), ghost],
        };
        self.set_corners(first, [start, apex, INFINITE]);
        self.set_corners(second, [apex, end, INFINITE]);
        self.link(HalfEdge::new(first, 0), bared[0]);
        self.link(HalfEdge::new(second, 0), bared[1]);
        self.chain(first, second);
        ghosts
    }

    #[inline(always)]
    fn point(&self, vertex: u32) -> Point {
        self.points[vertex as usize]
    }

    #[inline(always)]
    fn turn(&self, a: u32, b: u32, c: u32) -> Sign {
        turn(self.point(a), self.point(b), self.point(c))
    }

    #[inline(always)]
    fn start(&self, ghost: Ghost) -> u32 {
        self.corners[3 * ghost as usize]
    }

    #[inline(always)]
    fn end(&self, ghost: Ghost) -> u32 {
        self.corners[3 * ghost as usize + 1]
    }

    #[inline(always)]
    fn next(&self, ghost: Ghost) -> Ghost {
        HalfEdge(self.twins[3 * ghost as usize + 1]).triangle()
    }

    #[inline(always)]
    fn previous(&self, ghost: Ghost) -> Ghost {
        HalfEdge(self.twins[3 * ghost as usize + 2]).triangle()
    }

    #[inline(always)]
    fn twin(&self, edge: HalfEdge) -> HalfEdge {
        HalfEdge(self.twins[edge.slot()])
    }

    #[inline(always)]
    fn set_corners(&mut self, triangle: u32, corners: [u32; 3]) {
        self.corners[3 * triangle as usize..][..3].copy_from_slice(&corners);
    }

    #[inline(always)]
    fn link(&mut self, ours: HalfEdge, theirs: HalfEdge) {
        self.twins[ours.slot()] = theirs.0;
        self.twins[theirs.slot()] = ours.0;
    }

    /// Makes `second` the ghost that follows `first`.
    #[inline(always)]
    fn chain(&mut self, first: Ghost, second: Ghost) {
        self.link(HalfEdge::new(first, 1), HalfEdge::new(second, 2));
    }
}

/// Which of two new ghosts takes the slot of the one that they replace.
#[derive(Clone, Copy)]
enum Kept {
    First,
    Second,
}
