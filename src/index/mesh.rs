//! Triangle meshes.

use super::pair_filter::PairFilter;
use super::slivers::SliverTree;
use super::{Bvh, answer_all};
use crate::convex::{Convex, Facet, Figure, TriangleHit, intersects, meet_beyond};
use crate::error::Error;
use crate::number::Sign;
use crate::point::{Location, Point, Point3, float_order};
use crate::predicates::{orient2d, orient3d};
use crate::solid::{Aabb3, Ray3, Triangle3};
use arrayvec::ArrayVec;
use std::ops::ControlFlow;

/// Testing this many pairs for each triangle costs about as much as a search with oriented boxes.
const PAIRS_PER_TRIANGLE: usize = 40;

/// Triangles, indexed. They need not be connected, oriented or closed. Corners that are equal count
/// as one vertex, and a triangle is named by its position in the input.
///
/// ```
/// use toleft::{Location, Ray3, TriangleMesh};
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// let mesh = TriangleMesh::from_faces(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
/// assert_eq!(mesh.locate([0.1, 0.1, 0.1]), Location::Inside);
/// // A ray that is aimed exactly at a vertex does not slip through.
/// assert!(mesh.first_hit(&Ray3::through([0.1, 0.1, 0.1], corners[3])?).is_some());
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TriangleMesh(Bvh<Triangle3>);

impl TriangleMesh {
    /// The mesh of these triangles.
    ///
    /// # Panics
    /// If there are 2^32 or more.
    pub fn new(triangles: impl IntoIterator<Item = Triangle3>) -> Self {
        Self(Bvh::new(triangles).expect("triangles are finite and bounded"))
    }

    /// The mesh whose triangles are given as positions in `vertices`.
    ///
    /// # Errors
    /// [`Error::NoSuchVertex`], or [`Error::NotFinite`] for a vertex that is used.
    pub fn from_faces(
        vertices: &[impl Into<Point3> + Copy],
        faces: &[[usize; 3]],
    ) -> Result<Self, Error> {
        let vertex = |index: usize| vertices.get(index).copied().ok_or(Error::NoSuchVertex);
        let triangles =
            faces.iter().map(|&[a, b, c]| Triangle3::new(vertex(a)?, vertex(b)?, vertex(c)?));
        triangles.collect::<Result<Vec<_>, _>>().map(Self::new)
    }

    /// The index of the triangles, for any hit, all hits, regions and batches of points.
    pub fn bvh(&self) -> &Bvh<Triangle3> {
        &self.0
    }

    /// The triangle that `ray` meets first, and where. On a shared edge, the lowest position wins.
    pub fn first_hit(&self, ray: &Ray3) -> Option<(usize, TriangleHit)> {
        let (index, triangle) = self.0.first_entered(&ray.0)?;
        Some((index, triangle.known_hit(ray)))
    }

    /// [`Self::first_hit`] for each ray, from all cores if the `parallel` feature is on.
    pub fn first_hit_each(&self, rays: &[Ray3]) -> Vec<Option<(usize, TriangleHit)>> {
        answer_all(rays, |ray| self.first_hit(ray))
    }

    /// The nearest triangle, and its closest point, as [`Bvh::nearest`].
    pub fn closest_point(&self, point: impl Into<Point3>) -> Option<(usize, Point3)> {
        self.0.nearest(point)
    }

    /// Where `point` is. It is inside if a ray from it passes through the surface an odd number of
    /// times, which means something only if the mesh is closed. One that is not finite is outside.
    pub fn locate(&self, point: impl Into<Point3>) -> Location {
        let Ok(point) = point.into().checked() else { return Location::Outside };
        let (mut crossings, mut is_on_surface) = (0, false);
        let ray = Aabb3 { min: point.into(), max: [f64::INFINITY, point.y, point.z] };
        self.0.visit_near(&Figure::Aabb(ray), |_, triangle| {
            is_on_surface = is_on_surface || triangle.contains(point);
            crossings += usize::from(is_crossed_from(point, triangle.0));
        });
        if is_on_surface { Location::Boundary } else { Location::by_parity(crossings) }
    }

    /// [`Self::locate`] for each point, from all cores if the `parallel` feature is on.
    pub fn locate_each(&self, points: &[Point3]) -> Vec<Location> {
        answer_all(points, |&point| self.locate(point))
    }

    /// The pairs of triangles that meet anywhere but in a vertex or an edge that they share, the
    /// lower first, ascending. Touching counts, and so does a triangle that is there twice, unless
    /// it is degenerate and so no more than a shared edge.
    pub fn self_intersections(&self) -> Vec<[usize; 2]> {
        self.self_intersections_while(|| true)
    }

    /// [`Self::self_intersections`], which tests no more pairs once `goes_on` gives false.
    pub(crate) fn self_intersections_while(
        &self,
        goes_on: impl Fn() -> bool + Sync + Send,
    ) -> Vec<[usize; 2]> {
        let faces: Vec<_> =
            self.0.slots().map(|triangle| (triangle, Facet::new(triangle.0))).collect();
        self.0.by_position(self.pairs_that(|[a, b]| meet_improperly(&faces[a], &faces[b]), goes_on))
    }

    /// The pairs of slots that pass `test`, among those that may meet improperly. Upright boxes find
    /// them fastest in most meshes. If those yield too many, the search starts again with oriented ones.
    fn pairs_that(
        &self,
        test: impl Fn([usize; 2]) -> bool + Sync,
        goes_on: impl Fn() -> bool + Sync,
    ) -> Vec<[usize; 2]> {
        let test = |pair| goes_on() && test(pair);
        let (mut filter, mut budget) =
            (PairFilter::new(test), 0..PAIRS_PER_TRIANGLE * self.0.len());
        let by_boxes = self.0.visit_box_pairs(&mut |pair| {
            filter.add(pair);
            if budget.next().is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if by_boxes.is_break() {
            filter = PairFilter::new(test);
            _ = SliverTree::new(self.0.slots()).visit_pairs(&mut |pair| {
                filter.add(pair);
                if goes_on() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        filter.finish()
    }

    /// The pairs of a triangle of this mesh and one of `other` that meet, ascending.
    pub fn intersections_with(&self, other: &Self) -> Vec<[usize; 2]> {
        self.0.pairs_with(&other.0)
    }
}

/// Whether the ray along x passes through a triangle, once its origin is moved by (0, ε, ε²). That
/// ray meets no edge, so each crossing of the surface counts once.
fn is_crossed_from(point: Point3, corners @ [a, b, c]: [Point3; 3]) -> bool {
    let side = |from: Point3, to: Point3| {
        let [from, to, point] = [from, to, point].map(|point| Point::new(point.y, point.z));
        let nudged = || float_order(from.y, to.y).then(float_order(to.x, from.x)).into();
        orient2d(from, to, point).filter(|&side| side != Sign::Zero).unwrap_or_else(nudged)
    };
    let facing = side(a, b);
    facing != Sign::Zero
        && [side(b, c), side(c, a)] == [facing; 2]
        && orient3d(corners[0], b, c, point) == Some(facing)
}

/// A triangle, and its facet unless it is degenerate.
type Face<'a> = (&'a Triangle3, Option<Facet>);

fn meet_improperly((ours, our_facet): &Face<'_>, (theirs, their_facet): &Face<'_>) -> bool {
    let facets = our_facet.as_ref().zip(their_facet.as_ref());
    if facets.is_some_and(|(a, b)| a.surely_fends_off(b) || b.surely_fends_off(a)) {
        return false;
    }
    let shared: ArrayVec<_, 3> =
        ours.0.into_iter().filter(|corner| theirs.0.contains(corner)).collect();
    match (facets, shared.len()) {
        (None, 0) => intersects(&ours.figure(), &theirs.figure(), 3),
        (None, _) => meet_beyond([&ours.figure(), &theirs.figure()], &shared),
        (Some((a, b)), 0 | 1) => a.meeting_edge(b).is_some(),
        (Some((a, b)), _) => theirs
            .0
            .into_iter()
            .find(|corner| !shared.contains(corner))
            .is_none_or(|apex| a.is_folded_under(b, apex)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    /// A tilted solid of `sides` sides: a cone on one end, a twisted tube, and a fan from the rim.
    fn pencil(sides: usize) -> Vec<[[f64; 3]; 3]> {
        let at = |i: usize, radius: f64, z: f64| {
            let angle = std::f64::consts::TAU * (i % sides) as f64 / sides as f64 + z / 300.0;
            let (y, x) = libm::sincos(angle);
            [radius * x + 0.7 * z, radius * y + 0.6 * z, z - 0.7 * radius * x]
        };
        let (low, high) = (|i| at(i, 10.0, 0.0), |i| at(i, 10.0, 100.0));
        let wall = (0..sides).flat_map(|i| {
            let (a, b, c, d) = (low(i), low(i + 1), high(i + 1), high(i));
            [[a, b, c], [a, c, d], [d, c, at(0, 0.0, 130.0)]]
        });
        wall.chain((2..sides).map(|i| [low(0), low(i), low(i - 1)])).collect()
    }

    fn triangles(corners: &[[[f64; 3]; 3]]) -> Vec<Triangle3> {
        corners.iter().map(|&[a, b, c]| Triangle3::new(a, b, c).unwrap()).collect()
    }

    #[test]
    fn fans_and_slivers_take_a_few_tests_for_each_triangle() {
        let (mesh, tests) = (TriangleMesh::new(triangles(&pencil(2000))), AtomicUsize::new(0));
        mesh.pairs_that(|_| tests.fetch_add(1, Relaxed) == usize::MAX, || true);
        let each = tests.into_inner() / mesh.0.len();
        assert!((1..PAIRS_PER_TRIANGLE + 40).contains(&each), "{each}");
    }

    #[test]
    fn oriented_boxes_miss_no_pair_that_meets_improperly() {
        let mut rng = fastrand::Rng::with_seed(2);
        for scale in [1.0, 1.0, 1.0, 1e-60, 1e60] {
            let mut corners = pencil(40);
            // Some triangles take a corner from another, which folds fans and pierces walls.
            for _ in 0..12 {
                let [to, from] = [(); 2].map(|()| rng.usize(..corners.len()));
                corners[to][rng.usize(..3)] = corners[from][rng.usize(..3)];
            }
            corners.as_flattened_mut().as_flattened_mut().iter_mut().for_each(|x| *x *= scale);
            let triangles = triangles(&corners);
            let faces: Vec<_> = triangles.iter().map(|it| (it, Facet::new(it.0))).collect();
            let meet = |&[a, b]: &[usize; 2]| meet_improperly(&faces[a], &faces[b]);
            let all = (0..faces.len()).flat_map(|a| (a + 1..faces.len()).map(move |b| [a, b]));
            let (expected, mut found) = (Vec::from_iter(all.filter(meet)), Vec::new());
            _ = SliverTree::new(triangles.iter()).visit_pairs(&mut |[a, b]| {
                found.extend(Some([a.min(b), a.max(b)]).filter(meet));
                ControlFlow::Continue(())
            });
            found.sort_unstable();
            assert!(found == expected && found.len() > 12);
        }
    }
}
