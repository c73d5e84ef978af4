//! Adds a vertex to the mesh, and makes the mesh Delaunay again.

use super::Refiner;
use crate::delaunay::heights::{height_along, height_within};
use crate::delaunay::mesh::{FREE, HalfEdge};
use crate::number::Sign;
use crate::point::Point;

impl Refiner<'_> {
    fn with_height(&self, vertex: u32) -> (Point, f64) {
        (self.mesh.point(vertex), self.mesh.heights[vertex as usize])
    }

    /// Adds a vertex in the triangle of `edge`, or on that edge.
    pub(super) fn insert(&mut self, edge: HalfEdge, point: Point) {
        if self.side_of(edge, point) == Sign::Zero {
            return self.split_edge(edge, point);
        }
        if !self.mesh.heights.is_empty() {
            let corners = self.mesh.corners[edge.triangle() as usize].map(|v| self.with_height(v));
            self.mesh.heights.push(height_within(corners, point));
        }
        let sides = self.split_triangle(edge, point, FREE);
        self.suspects.extend(sides);
        self.count += 2;
        self.legalise();
    }

    /// Adds a vertex on an edge, or so near to it that the four new triangles are upright.
    pub(super) fn split_edge(&mut self, edge: HalfEdge, point: Point) {
        if !self.mesh.heights.is_empty() {
            let ends = self.mesh.ends(edge).map(|vertex| self.with_height(vertex));
            self.mesh.heights.push(height_along(ends, point));
        }
        let (mark, twin) = (self.mesh.mark(edge), self.mesh.twin(edge));
        let [_, second, third] = self.split_triangle(edge, point, mark);
        let beyond = self.mesh.flip(edge);
        self.faces[edge.triangle() as usize] = self.faces[twin.triangle() as usize];
        self.mesh.set_mark(second.previous(), mark);
        self.mesh.set_mark(third.next(), mark);
        // The point may be off the edge, so the edges that lead to it are suspect too.
        self.suspects.extend([second, third, second.next()]);
        self.count += 1;
        if !self.is_outside(edge) {
            self.suspects.extend(beyond);
            self.suspects.push(edge.previous());
            self.count += 1;
        }
        self.legalise();
    }

    /// Adds a vertex that lies on the constraint `mark`, and joins it to the triangle of `edge`.
    fn split_triangle(&mut self, edge: HalfEdge, point: Point, mark: u32) -> [HalfEdge; 3] {
        let vertex = self.mesh.points.len() as u32;
        self.mesh.points.push(point);
        self.corners.add_vertex(mark);
        self.faces.extend([self.faces[edge.triangle() as usize]; 2]);
        self.mesh.split_triangle(edge, vertex)
    }

    fn legalise(&mut self) {
        self.changed.extend(self.suspects.iter().map(|edge| edge.triangle()));
        self.mesh.legalise(&mut self.suspects, |triangle| self.changed.push(triangle));
    }
}
