//! The result, and the questions that it answers.

use super::constraints::Constraints;
use super::cover::{Cover, OUTSIDE};
use super::heights::height_within;
use super::mesh::{CROSSING, HalfEdge, Mesh};
use crate::index::Bvh;
use crate::number::{Dyadic, Vec2};
use crate::planar::Triangle;
use crate::point::Point;
use std::sync::OnceLock;

/// Triangles that meet edge to edge, in flat arrays. [`Delaunay`](super::Delaunay) makes it.
///
/// Side i of a triangle is the one opposite to its corner i.
///
/// ```
/// use toleft::delaunay::{Delaunay, Input};
///
/// let mut survey = Input::new();
/// survey.add_points([[0.0, 0.0, 10.0], [4.0, 0.0, 10.0], [0.0, 4.0, 18.0], [5.0, 5.0, 30.0]]);
/// let terrain = Delaunay::of(&survey).run()?;
/// assert_eq!(terrain.triangles().len(), 2);
/// assert_eq!(terrain.height_at([1.0, 1.0]), Some(12.0));
/// assert_eq!(terrain.height_at([-1.0, 1.0]), None);
/// # Ok::<(), toleft::delaunay::DelaunayError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Triangulation {
    vertices: Vec<Point>,
    heights: Vec<f64>,
    sources: Vec<u32>,
    triangles: Vec<[u32; 3]>,
    neighbours: Vec<[u32; 3]>,
    /// It is empty if there are no constraints.
    constrained: Vec<[bool; 3]>,
    /// It is empty if there are no polygons.
    cover: Cover,
    unrefined: Vec<u32>,
    drift: f64,
    index: OnceLock<Bvh<Triangle>>,
}

/// Where a vertex comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// The input's site of this index, which is the first that lies there.
    Site(usize),
    /// The crossing of two constraints, rounded.
    Crossing,
    /// Refinement added it.
    Refinement,
}

impl Triangulation {
    /// Stands in [`Self::neighbours`] for the far side of the boundary.
    pub const NO_NEIGHBOUR: u32 = u32::MAX;

    /// Keeps the triangles that are not outside, in their order.
    pub(super) fn new(
        mesh: Mesh,
        constraints: &Constraints,
        mut cover: Cover,
        mut unrefined: Vec<u32>,
    ) -> Self {
        let Mesh { points, heights, sources, mut corners, mut twins, marks } = mesh;
        let is_kept = |face: &u32| *face != OUTSIDE;
        let mut constrained = Vec::new();
        if constraints.given > 0 {
            let kept = marks.into_iter().zip(&cover.faces).filter(|(_, face)| is_kept(face));
            let is_given = |mark: u32| (mark as usize) < constraints.given;
            constrained.extend(kept.map(|([a, b, c], _)| [b, c, a].map(is_given)));
        }
        let mut indices = std::mem::take(&mut cover.faces);
        if cover.features.len() > 0 {
            cover.faces.extend(indices.iter().copied().filter(is_kept));
        }
        let mut count = 0;
        for index in &mut indices {
            let is_kept = is_kept(index);
            *index = if is_kept { count } else { Self::NO_NEIGHBOUR };
            count += u32::from(is_kept);
        }
        let renumbered = |triangle: u32| indices[triangle as usize];
        for (old, &new) in indices.iter().enumerate().filter(|(_, new)| **new < count) {
            let [a, b, c] = twins[old].map(|twin| renumbered(HalfEdge(twin).triangle()));
            (corners[new as usize], twins[new as usize]) = (corners[old], [b, c, a]);
        }
        corners.truncate(count as usize);
        twins.truncate(count as usize);
        unrefined.iter_mut().for_each(|triangle| *triangle = renumbered(*triangle));
        Self {
            vertices: points,
            heights,
            sources,
            triangles: corners,
            neighbours: twins,
            constrained,
            cover,
            unrefined,
            drift: constraints.drift,
            index: OnceLock::new(),
        }
    }

    /// Each distinct point once, with those that refinement added last. A point that lies outside
    /// every polygon is here too, though it is the corner of no triangle.
    pub fn vertices(&self) -> &[Point] {
        &self.vertices
    }

    /// The height of each vertex, or NaN where it has none; `None` if no site has a height.
    ///
    /// Of several heights at one point, a vertex has the greatest. An added vertex has the height of
    /// the edge or the triangle that it was added to.
    pub fn heights(&self) -> Option<&[f64]> {
        (!self.heights.is_empty()).then_some(&self.heights)
    }

    /// Where a vertex comes from.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn source(&self, vertex: usize) -> Source {
        assert!(vertex < self.vertices.len(), "there is no vertex {vertex}");
        match self.sources.get(vertex) {
            Some(&CROSSING) => Source::Crossing,
            Some(&site) => Source::Site(site as usize),
            None => Source::Refinement,
        }
    }

    /// The vertices of each triangle, counter-clockwise. No triangle is flat.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// A triangle as a shape.
    ///
    /// # Panics
    /// If there is no such triangle.
    pub fn triangle(&self, triangle: usize) -> Triangle {
        let [a, b, c] = self.triangles[triangle].map(|vertex| self.vertices[vertex as usize]);
        Triangle::new(a, b, c).expect("the vertices are finite")
    }

    /// The area of all the triangles, correctly rounded.
    pub fn area(&self) -> f64 {
        let mut twice = Dyadic::from(0);
        // The terms of an edge between two triangles cancel.
        for (corners, neighbours) in self.triangles.iter().zip(&self.neighbours) {
            for side in (0..3).filter(|&side| neighbours[side] == Self::NO_NEIGHBOUR) {
                let [from, to] = [1, 2].map(|i| self.vertices[corners[(side + i) % 3] as usize]);
                twice = twice + Vec2::<Dyadic>::of(from).cross(&Vec2::of(to));
            }
        }
        twice.shifted(-1).rounded()
    }

    /// For each triangle, the one beyond each of its sides, or [`Self::NO_NEIGHBOUR`].
    pub fn neighbours(&self) -> &[[u32; 3]] {
        &self.neighbours
    }

    /// Which sides of a triangle lie on a line or a ring of the input.
    ///
    /// # Panics
    /// If there is no such triangle.
    pub fn constrained_sides(&self, triangle: usize) -> [bool; 3] {
        assert!(triangle < self.triangles.len(), "there is no triangle {triangle}");
        self.constrained.get(triangle).copied().unwrap_or_default()
    }

    /// The vertices of each edge that lies on a line or a ring of the input, once. On the boundary,
    /// its triangle is to its left.
    pub fn constrained_edges(&self) -> impl Iterator<Item = [u32; 2]> + Clone {
        self.constrained.iter().enumerate().flat_map(move |(triangle, sides)| {
            let (corners, neighbours) = (self.triangles[triangle], self.neighbours[triangle]);
            let firsts = (0..3).filter(move |&i| sides[i] && neighbours[i] as usize > triangle);
            firsts.map(move |side| [corners[(side + 1) % 3], corners[(side + 2) % 3]])
        })
    }

    /// The features whose [polygons](super::Input::add_polygon) cover a triangle, ascending.
    ///
    /// # Panics
    /// If there is no such triangle.
    pub fn features(&self, triangle: usize) -> &[usize] {
        assert!(triangle < self.triangles.len(), "there is no triangle {triangle}");
        self.cover.faces.get(triangle).map_or(&[], |&face| &self.cover.features[face as usize])
    }

    /// The triangles that miss the least angle or the greatest area that was asked for, ascending.
    ///
    /// Such a triangle lies at a [sharp corner](super::Delaunay::min_angle) of the input, or in a place
    /// so thin that floats cannot divide it: about 2^-44 of its coordinates.
    pub fn unrefined(&self) -> &[u32] {
        &self.unrefined
    }

    /// How far constraints that cross were moved by noding them, as
    /// [`Network::drift`](crate::topology::Network::drift) tells it. It is zero if none cross.
    pub fn drift(&self) -> f64 {
        self.drift
    }

    /// The first triangle that holds `point`, boundary included, exactly.
    ///
    /// The first call builds a [`Bvh`] of the triangles, in O(n log n).
    pub fn locate(&self, point: impl Into<Point>) -> Option<usize> {
        let index = self.index.get_or_init(|| {
            let triangles = (0..self.triangles.len()).map(|triangle| self.triangle(triangle));
            Bvh::new(triangles).expect("triangles are bounded")
        });
        index.intersecting(&point.into()).first().copied()
    }

    /// The height of the surface above `point`: the linear interpolation in its triangle, correctly
    /// rounded. `None` if no triangle holds it, or if it depends on a vertex that has no height.
    pub fn height_at(&self, point: impl Into<Point>) -> Option<f64> {
        let (point, heights) = (point.into(), self.heights()?);
        let corners = self.triangles[self.locate(point)?];
        let corners =
            corners.map(|vertex| (self.vertices[vertex as usize], heights[vertex as usize]));
        Some(height_within(corners, point)).filter(|height| !height.is_nan())
    }
}
