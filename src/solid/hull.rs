//! Convex polyhedra, as the hulls of points.

use super::are_collinear;
use crate::error::Error;
use crate::number::Sign;
use crate::point::Point3;
use crate::predicates::orient3d;
use std::collections::BTreeMap;

/// A filled convex polyhedron, with a volume above zero.
///
/// ```
/// let points = [[0.0; 3], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0], [1.0; 3]];
/// assert_eq!(toleft::ConvexPolyhedron::hull(points)?.corners().len(), 4);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexPolyhedron {
    corners: Vec<Point3>,
    triangles: Vec<[usize; 3]>,
    /// Without the diagonals of flat faces.
    pub(crate) edges: Vec<[usize; 2]>,
}

impl ConvexPolyhedron {
    /// The smallest convex polyhedron that holds `points`. It takes time in proportion to their
    /// number times that of its faces.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::Flat`] if the points are in one plane.
    pub fn hull<P: Into<Point3>>(points: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        let points =
            points.into_iter().map(|point| point.into().checked()).collect::<Result<_, _>>()?;
        // A point within an edge or a face may stay in the first hull, but has at most two edges.
        let rough = Self::wrap(points)?;
        let mut edges_at = vec![0; rough.corners.len()];
        rough.edges.as_flattened().iter().for_each(|&corner| edges_at[corner] += 1);
        let corners = rough.corners.into_iter().zip(edges_at).filter(|&(_, edges)| edges > 2);
        Self::wrap(corners.map(|(corner, _)| corner).collect())
    }

    /// The corners, in the order that they were given.
    pub fn corners(&self) -> &[Point3] {
        &self.corners
    }

    /// The surface, as indices into [`Self::corners`], counter-clockwise from outside.
    pub fn triangles(&self) -> &[[usize; 3]] {
        &self.triangles
    }

    /// Adds the points one by one. Each replaces the faces that it sees by a cone over their rim.
    fn wrap(corners: Vec<Point3>) -> Result<Self, Error> {
        let side = |[a, b, c]: [usize; 3], point: usize| {
            orient3d(corners[a], corners[b], corners[c], corners[point])
        };
        let find =
            |test: &dyn Fn(usize) -> bool| (0..corners.len()).find(|&i| test(i)).ok_or(Error::Flat);
        let b = find(&|i| corners[i] != corners[0])?;
        let c = find(&|i| !are_collinear([corners[0], corners[b], corners[i]]))?;
        let d = find(&|i| side([0, b, c], i) != Some(Sign::Zero))?;
        let (b, c) = if side([0, b, c], d) == Some(Sign::Positive) { (b, c) } else { (c, b) };
        let mut triangles = vec![[0, b, c], [b, 0, d], [c, b, d], [0, c, d]];
        for point in 0..corners.len() {
            let seen: Vec<_> = triangles
                .extract_if(.., |face| side(*face, point) == Some(Sign::Negative))
                .collect();
            let seen = opposite_corners(&seen);
            let rim = seen.keys().filter(|&&[from, to]| !seen.contains_key(&[to, from]));
            triangles.extend(rim.map(|&[from, to]| [from, to, point]));
        }
        let opposite = opposite_corners(&triangles);
        let is_bent = |&[a, b]: &[usize; 2]| {
            a < b && side([a, b, opposite[&[a, b]]], opposite[&[b, a]]) != Some(Sign::Zero)
        };
        let edges = opposite.keys().copied().filter(is_bent).collect();
        Ok(Self { corners, triangles, edges })
    }
}

/// For each directed side of a triangle, its third corner.
fn opposite_corners(triangles: &[[usize; 3]]) -> BTreeMap<[usize; 2], usize> {
    triangles.iter().flat_map(|&[a, b, c]| [([a, b], c), ([b, c], a), ([c, a], b)]).collect()
}
