//! Forces segments into a Delaunay triangulation.
//!
//! A *step* is a segment of the input. It becomes one *constraint* for each stretch between the
//! vertices that it passes through, and steps that overlap share theirs. Most steps are edges already.
//! Each of the others cuts a cavity out of the triangles that it crosses, which is then filled again.

mod cavity;
mod crossings;
mod shuffle;

pub(super) use crossings::node;

use super::mesh::{FREE, HalfEdge, INFINITE, Mesh};
use super::monitor::{Monitor, Stage};
use super::predicates::turn;
use crate::number::Sign;
use crate::search::Cancelled;
use cavity::Cavity;
use shuffle::Shuffler;

/// Progress is reported after this many steps have been forced in.
const STEPS_AT_ONCE: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub ends: [u32; 2],
    /// The index of its ring among the input's, unless it is part of a line.
    pub ring: Option<u32>,
}

/// A ring's pass along a constraint.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub constraint: u32,
    pub ring: u32,
    /// The vertex that it comes from.
    pub origin: u32,
}

#[derive(Default)]
pub(super) struct Constraints {
    /// By constraint, its two vertices. The marks of a mesh are indices into this.
    pub ends: Vec<[u32; 2]>,
    /// How many the input has. Refinement adds the edges of the hull after them.
    pub given: usize,
    pub passes: Vec<Pass>,
    /// How far noding moved any of them.
    pub drift: f64,
}

pub(super) enum Interruption {
    /// Two steps cross. The vertices of the mesh are unchanged.
    Crossing,
    Cancelled,
}

impl From<Cancelled> for Interruption {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Constraints {
    pub fn insert(
        mesh: &mut Mesh,
        steps: &[Step],
        monitor: &mut Monitor<'_>,
    ) -> Result<Self, Interruption> {
        if steps.is_empty() || (0..mesh.triangle_count()).all(|triangle| mesh.is_ghost(triangle)) {
            return Ok(Self::default());
        }
        let (mut inserter, mut missing) = (Inserter::new(mesh), Vec::new());
        for step in steps {
            match inserter.edge_between(step.ends) {
                Some(edge) => inserter.constrain(edge, step.ends[0], &[*step]),
                None => missing.push(*step),
            }
        }
        // In a random order, steps seldom cross the long edges that earlier ones have left. Sorting
        // first makes that order independent of the input's.
        let ends = |step: &Step| [step.ends[0].min(step.ends[1]), step.ends[0].max(step.ends[1])];
        missing.sort_unstable_by_key(ends);
        let mut bundles: Vec<_> = missing.chunk_by(|a, b| ends(a) == ends(b)).collect();
        Shuffler::default().shuffle(&mut bundles);
        for (done, bundle) in bundles.iter().enumerate() {
            if done % STEPS_AT_ONCE == 0 {
                let fraction = done as f64 / bundles.len() as f64;
                monitor.report(Stage::Constraints, fraction, inserter.mesh.points.len())?;
            }
            inserter.force(ends(&bundle[0]), bundle)?;
        }
        Ok(Self { given: inserter.constraints.ends.len(), ..inserter.constraints })
    }
}

/// How a segment leaves a vertex.
enum Departure {
    Along(HalfEdge),
    /// Into the triangle of this half-edge, and out across it.
    Across(HalfEdge),
}

struct Inserter<'a> {
    mesh: &'a mut Mesh,
    /// By vertex, a half-edge that leaves it.
    outgoing: Vec<HalfEdge>,
    cavity: Cavity,
    constraints: Constraints,
}

impl<'a> Inserter<'a> {
    fn new(mesh: &'a mut Mesh) -> Self {
        mesh.prepare_marks();
        let mut outgoing = vec![HalfEdge(0); mesh.points.len()];
        for edge in mesh.half_edges().filter(|&edge| mesh.origin(edge) != INFINITE) {
            outgoing[mesh.origin(edge) as usize] = edge;
        }
        Self { mesh, outgoing, cavity: Cavity::default(), constraints: Constraints::default() }
    }

    /// Turns about both vertices at once, so that a hub of many edges costs no more than the other end.
    #[inline(always)]
    fn around_both(&self, ends: [u32; 2]) -> impl Iterator<Item = (HalfEdge, HalfEdge)> {
        let [ours, theirs] = ends.map(|vertex| self.mesh.around(self.outgoing[vertex as usize]));
        ours.zip(theirs)
    }

    fn edge_between(&self, ends @ [from, to]: [u32; 2]) -> Option<HalfEdge> {
        self.around_both(ends).find_map(|(ours, theirs)| {
            if self.mesh.destination(ours) == to {
                Some(ours)
            } else {
                (self.mesh.destination(theirs) == from).then(|| self.mesh.twin(theirs))
            }
        })
    }

    /// Marks an edge as part of `steps`, which all have the same two ends. It points away from `start`.
    fn constrain(&mut self, edge: HalfEdge, start: u32, steps: &[Step]) {
        let ends = self.mesh.ends(edge);
        if self.mesh.mark(edge) == FREE {
            self.mesh.set_mark(edge, self.constraints.ends.len() as u32);
            self.constraints.ends.push(ends);
        }
        let constraint = self.mesh.mark(edge);
        self.constraints.passes.extend(steps.iter().filter_map(|step| {
            let origin = if step.ends[0] == start { ends[0] } else { ends[1] };
            Some(Pass { constraint, ring: step.ring?, origin })
        }));
    }

    /// Makes the segment between two vertices a row of edges, working inwards from either end.
    fn force(&mut self, mut ends: [u32; 2], steps: &[Step]) -> Result<(), Interruption> {
        let mut starts = ends;
        while ends[0] != ends[1] {
            let found = self.around_both(ends).find_map(|(ours, theirs)| {
                let forwards = self.departure(ours, ends[1]).map(|way| (way, false));
                forwards.or_else(|| Some((self.departure(theirs, ends[0])?, true)))
            });
            let (departure, is_backwards) = found.expect("the segment lies in the convex hull");
            if is_backwards {
                ends.reverse();
                starts.reverse();
            }
            let edge = match departure {
                Departure::Along(edge) => edge,
                Departure::Across(edge) => {
                    self.cavity.dig(self.mesh, edge, ends[1])?;
                    self.cavity.fill(self.mesh, &mut self.outgoing)
                }
            };
            self.constrain(edge, starts[0], steps);
            ends[0] = self.mesh.destination(edge);
        }
        Ok(())
    }

    /// How the way to `target` leaves the origin of `edge`, if it is along that or into its triangle.
    fn departure(&self, edge: HalfEdge, target: u32) -> Option<Departure> {
        let (mesh, [from, right]) = (&*self.mesh, self.mesh.ends(edge));
        if right == INFINITE || right == target {
            return (right == target).then_some(Departure::Along(edge));
        }
        let ([from, right, goal], left) =
            ([from, right, target].map(|vertex| mesh.point(vertex)), mesh.apex(edge));
        match turn(from, right, goal) {
            Sign::Zero if from.precedes(right) == from.precedes(goal) => {
                Some(Departure::Along(edge))
            }
            Sign::Positive if left != INFINITE && left != target => {
                let is_between = turn(from, mesh.point(left), goal) == Sign::Negative;
                is_between.then_some(Departure::Across(edge.next()))
            }
            _ => None,
        }
    }
}
