//! Delaunay refinement, after Ruppert, with Üngör's off-centres.
//!
//! A triangle that is skinny or large is destroyed by a new vertex inside its circumcircle. If that
//! vertex would *encroach* on a constraint, which is to lie beyond it or in the circle that has it as a
//! diameter, the constraint is split instead. Floats only propose where a vertex goes. Whether a
//! triangle is good, and whether a vertex can go there, is decided exactly.
//!
//! It always ends, because every round either adds a vertex, which counts towards the limit, or gives
//! a triangle up.

mod corners;
mod frame;
mod insertion;
mod quality;

pub(super) use quality::Quality;

use super::DelaunayError;
use super::constraints::Constraints;
use super::cover::OUTSIDE;
use super::mesh::{FREE, HalfEdge, Mesh};
use super::monitor::{Monitor, Stage};
use super::predicates::{is_in_circle, turn};
use crate::number::{Sign, Vec2, sign_of};
use crate::point::Point;
use corners::Corners;
use frame::{Figure, Frame};
use std::collections::BTreeMap;

/// Progress is reported after this many rounds.
const ROUNDS_AT_ONCE: u32 = 1 << 12;

/// Refines the triangles whose face is not [`OUTSIDE`], and gives those that still fall short.
/// The others are kept linked, but no longer form a triangulation.
pub(super) fn refine(
    mesh: &mut Mesh,
    faces: &mut Vec<u32>,
    constraints: &mut Constraints,
    quality: Quality,
    limit: usize,
    monitor: &mut Monitor<'_>,
) -> Result<Vec<u32>, DelaunayError> {
    mesh.prepare_marks();
    constrain_boundary(mesh, faces, constraints);
    let forecast: f64 = inside(faces).map(|triangle| quality.forecast(mesh, triangle)).sum();
    let too_many = DelaunayError::TooManyTriangles { limit };
    if forecast > limit as f64 {
        return Err(too_many);
    }
    let changed: Vec<_> = inside(faces).collect();
    let mut refiner = Refiner {
        corners: Corners::new(&constraints.ends, mesh.points.len()),
        count: changed.len(),
        mesh,
        faces,
        quality,
        queue: Queue::default(),
        changed,
        suspects: Vec::new(),
        cavity: Vec::new(),
        seen: Vec::new(),
        round: 0,
    };
    while let Some(triangle) = refiner.next_bad_triangle() {
        if refiner.round.is_multiple_of(ROUNDS_AT_ONCE) {
            let waiting: usize = refiner.queue.0.values().map(Vec::len).sum();
            let done = refiner.count as f64 / forecast.max((refiner.count + 2 * waiting) as f64);
            monitor.report(Stage::Refinement, done, refiner.mesh.points.len())?;
        }
        refiner.destroy(triangle);
        if refiner.count > limit {
            return Err(too_many);
        }
    }
    Ok(inside(faces).filter(|&triangle| !quality.is_met_by(mesh.corner_points(triangle))).collect())
}

fn inside(faces: &[u32]) -> impl Iterator<Item = u32> {
    (0..).zip(faces).filter(|&(_, &face)| face != OUTSIDE).map(|(triangle, _)| triangle)
}

/// Makes a constraint of each free edge of the boundary, which is then an edge of the convex hull.
fn constrain_boundary(mesh: &mut Mesh, faces: &[u32], constraints: &mut Constraints) {
    for edge in inside(faces).flat_map(HalfEdge::sides_of) {
        if mesh.mark(edge) == FREE && faces[mesh.twin(edge).triangle() as usize] == OUTSIDE {
            mesh.set_mark(edge, constraints.ends.len() as u32);
            constraints.ends.push(mesh.ends(edge));
        }
    }
}

/// A triangle, and its corners when it was queued, which tell whether it is still there.
type Queued = (u32, [u32; 3]);

/// Bad triangles, by rank. A skinny one ranks by the exponent of its shortest edge, since taking those
/// first adds fewer vertices. Within a rank the newest comes first, and it is still in the cache.
#[derive(Default)]
struct Queue(BTreeMap<i32, Vec<Queued>>);

impl Queue {
    fn push(&mut self, rank: i32, triangle: Queued) {
        self.0.entry(rank).or_default().push(triangle);
    }

    fn pop(&mut self) -> Option<Queued> {
        let mut first = self.0.first_entry()?;
        let triangle = first.get_mut().pop();
        if first.get().is_empty() {
            first.remove();
        }
        triangle
    }
}

/// What lies on the way from a triangle to the point that is to destroy it.
enum Way {
    /// The point is inside the triangle of this half-edge, or on the half-edge, which is free.
    Clear(HalfEdge),
    /// The point encroaches on this constraint.
    Encroached(HalfEdge),
    /// Rounding has put the point where it would not help.
    Spoilt,
}

struct Refiner<'a> {
    mesh: &'a mut Mesh,
    faces: &'a mut Vec<u32>,
    quality: Quality,
    corners: Corners,
    /// How many triangles are inside.
    count: usize,
    queue: Queue,
    /// The triangles that have not been judged since they were made.
    changed: Vec<u32>,
    suspects: Vec<HalfEdge>,
    cavity: Vec<u32>,
    /// By triangle, the last round in which it was tested for the cavity.
    seen: Vec<u32>,
    round: u32,
}

impl Refiner<'_> {
    fn next_bad_triangle(&mut self) -> Option<u32> {
        self.changed.retain(|&triangle| self.faces[triangle as usize] != OUTSIDE);
        self.changed.sort_unstable();
        self.changed.dedup();
        for triangle in self.changed.drain(..) {
            let points = self.mesh.corner_points(triangle);
            let (is_skinny, is_large) =
                (self.quality.is_skinny(points), self.quality.is_large(points));
            if is_skinny || is_large {
                let figure = Figure::of(self.mesh, triangle);
                let queued = (triangle, self.mesh.corners[triangle as usize]);
                if figure.is_too_thin() {
                    continue;
                } else if is_skinny && !self.corners.excuse(self.mesh, &figure) {
                    self.queue.push(libm::ilogb(figure.shortest_length()), queued);
                } else if is_large {
                    self.queue.push(i32::MAX, queued);
                }
            }
        }
        let mut queue = std::iter::from_fn(|| self.queue.pop());
        let found =
            queue.find(|&(triangle, corners)| self.mesh.corners[triangle as usize] == corners);
        found.map(|(triangle, _)| triangle)
    }

    /// Adds one vertex on account of a bad triangle, if floats allow it.
    fn destroy(&mut self, triangle: u32) {
        self.round += 1;
        let figure = Figure::of(self.mesh, triangle);
        let points = self.mesh.corner_points(triangle);
        let centre = figure.off_centre(self.quality.reach(points));
        match self.way_to(triangle, centre) {
            Way::Clear(edge) => return self.insert(edge, centre),
            Way::Encroached(edge) => {
                if let Some(point) = self.splitting_point(edge) {
                    self.split_edge(edge, point);
                    return self.changed.push(triangle);
                }
            }
            Way::Spoilt => {}
        }
        // The area can still be met, at the cost of the angles.
        let centroid = figure.centroid();
        if self.quality.is_large(points)
            && let Some(edge) = self.side_holding(triangle, centroid)
            && self.side_of(edge, centroid) == Sign::Positive
        {
            self.insert(edge, centroid);
        }
    }

    /// Searches the triangles whose circumcircles hold `point`, outwards from the first.
    fn way_to(&mut self, first: u32, point: Point) -> Way {
        let mesh = &*self.mesh;
        let conflicts = |triangle: u32| {
            let corners @ [a, b, c] = mesh.corner_points(triangle);
            !corners.contains(&point) && is_in_circle(a, b, c, point)
        };
        if !conflicts(first) {
            return Way::Spoilt;
        }
        self.seen.resize(mesh.corners.len(), 0);
        self.seen[first as usize] = self.round;
        self.cavity.splice(.., [first]);
        let mut searched = 0;
        while let Some(&triangle) = self.cavity.get(searched) {
            searched += 1;
            for edge in HalfEdge::sides_of(triangle) {
                let beyond = mesh.twin(edge).triangle();
                if mesh.mark(edge) != FREE {
                    if encroaches(point, mesh.ends(edge).map(|vertex| mesh.point(vertex))) {
                        return Way::Encroached(edge);
                    }
                } else if std::mem::replace(&mut self.seen[beyond as usize], self.round)
                    != self.round
                    && conflicts(beyond)
                {
                    self.cavity.push(beyond);
                }
            }
        }
        let holder = self.cavity.iter().find_map(|&triangle| self.side_holding(triangle, point));
        holder.map_or(Way::Spoilt, Way::Clear)
    }

    /// If the triangle holds `point`, which is no corner of it: the side that it is on, or else any.
    fn side_holding(&self, triangle: u32, point: Point) -> Option<HalfEdge> {
        let mut holder = HalfEdge::new(triangle, 0);
        for edge in HalfEdge::sides_of(triangle) {
            match self.side_of(edge, point) {
                Sign::Negative => return None,
                Sign::Zero => holder = edge,
                Sign::Positive => {}
            }
        }
        Some(holder)
    }

    fn side_of(&self, edge: HalfEdge, point: Point) -> Sign {
        let [from, to] = self.mesh.ends(edge).map(|vertex| self.mesh.point(vertex));
        turn(from, to, point)
    }

    /// A float at which a constraint can be split without turning a triangle over.
    ///
    /// The point that is wanted is seldom a float. On the boundary it is moved inwards if it can be,
    /// so that the triangles stay within the polygons.
    fn splitting_point(&self, edge: HalfEdge) -> Option<Point> {
        let (mesh, twin) = (&*self.mesh, self.mesh.twin(edge));
        let mut ends = mesh.ends(edge);
        ends.sort_unstable();
        let (frame, [from, to]) = Frame::around(ends.map(|vertex| mesh.point(vertex)));
        // Ruppert's concentric shells: the constraints at a corner are split at the same distances
        // from it, so that the new vertices do not encroach on each other's constraints for ever.
        let is_at_corner = self.corners.is_original(ends[0]) && !self.corners.is_original(ends[1]);
        let wanted = if is_at_corner { frame::on_shell(from, to) } else { frame::middle(from, to) };
        let keeps_upright = |edge: HalfEdge, point: Point| {
            let [a, b, apex] = mesh.points_from(edge);
            turn(apex, a, point) == Sign::Positive && turn(b, apex, point) == Sign::Positive
        };
        let is_boundary = self.is_outside(twin);
        let mut candidates = frame.floats_near(wanted).filter(|&point| {
            keeps_upright(edge, point) && (is_boundary || keeps_upright(twin, point))
        });
        let first = candidates.next()?;
        let is_within =
            |&point: &Point| !is_boundary || self.side_of(edge, point) != Sign::Negative;
        std::iter::once(first).chain(candidates).find(is_within).or(Some(first))
    }

    fn is_outside(&self, edge: HalfEdge) -> bool {
        self.faces[edge.triangle() as usize] == OUTSIDE
    }
}

/// Whether a point is beyond a constraint, on it, or inside the circle that has it as a diameter.
fn encroaches(point: Point, [from, to]: [Point; 2]) -> bool {
    turn(from, to, point) != Sign::Positive
        || sign_of!(|N| Vec2::<N>::between(point, from).dot(&Vec2::between(point, to)))
            == Sign::Negative
}
