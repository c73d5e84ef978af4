//! How deeply two bodies overlap, by separating axes.
//!
//! The shortest move that parts two polytopes is along the normal of a face, or in space across an edge
//! of each. Rung 1 rules out most of those axes, and the rest are compared exactly.

use super::body::{Body, BodyKind};
use super::gjk::Gap;
use super::{Figure, Position};
use crate::algebra::{Precise, Surd, construct};
use crate::number::{Dyadic, Interval, Ring, Vec3};
use crate::point::Point3;

/// The shortest move that leaves two shapes that meet only touching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penetration<P: Position> {
    depth: f64,
    normal: P::Vector,
    translation: P::Vector,
}

impl<P: Position> Penetration<P> {
    /// The length of the move, correctly rounded. It is zero for shapes that only touch, and
    /// infinite if no move parts them, as for a line through a plane.
    pub fn depth(&self) -> f64 {
        self.depth
    }

    /// The unit vector along which the second shape must move, correctly rounded; zero if no move
    /// parts them. Where several moves are as short, it is always the same one.
    pub fn normal(&self) -> P::Vector {
        self.normal
    }

    /// The minimum translation vector, for the second shape. Each part is rounded away from zero,
    /// so moving by exactly this is enough. Adding it to a position in floats rounds again, and may
    /// leave the shapes overlapping by that rounding.
    pub fn translation(&self) -> P::Vector {
        self.translation
    }
}

/// The figures must meet.
pub(super) fn penetration<P: Position>(figures: [&Figure<'_>; 2]) -> Penetration<P> {
    let has_radius = figures.iter().any(|figure| matches!(figure, Figure::Ball(..)));
    let across_gap = has_radius.then(|| {
        construct!(|N| {
            let gap = Gap::<N>::between(figures, P::DIMENSIONS)?;
            let apart = gap.vector();
            if gap.is_open {
                push(&apart, -apart.dot(&apart), gap.reach(), &gap.weight).map(Some)
            } else {
                Some(None)
            }
        })
    });
    let (depth, normal, translation) = across_gap
        .flatten()
        .or_else(|| least_push(figures, P::DIMENSIONS))
        .unwrap_or((f64::INFINITY, Point3::ORIGIN, Point3::ORIGIN));
    Penetration {
        depth,
        normal: P::from_space(normal).into(),
        translation: P::from_space(translation).into(),
    }
}

/// The depth, normal and translation along `axis`, where the bodies overlap by `overlap / |axis|`
/// and their radii by `reach`, both over `weight`.
fn push<N: Precise>(
    axis: &Vec3<N>,
    overlap: N,
    reach: N,
    weight: &N,
) -> Option<(f64, Point3, Point3)> {
    let square = axis.dot(axis);
    let divisor = square.times(weight);
    let depth = Surd::new(reach.times(&square), overlap.clone(), square.clone(), divisor.clone())
        .round()?;
    let [zero, one] = [0.0, 1.0].map(N::from_f64);
    let factor = Surd::new(overlap, reach, square, divisor);
    let part = |i: usize| factor.affine(&zero, &axis[i], &one).round_away();
    Some((depth, axis.round_unit()?, Point3::new(part(0)?, part(1)?, part(2)?)))
}

fn least_push(figures: [&Figure<'_>; 2], dimensions: usize) -> Option<(f64, Point3, Point3)> {
    let bodies = Body::<Dyadic>::pair(figures, dimensions);
    let axes = Axes::of(&bodies);
    let overlaps = candidates(figures, dimensions).into_iter().filter_map(|index| {
        let axis = axes.get(index);
        let reach = |body: &Body<'_, Dyadic>, axis: &Vec3<Dyadic>| {
            let heights = body.points.iter().map(|point| point.dot(axis));
            (!body.runs_along(axis)?).then(|| heights.max())?
        };
        let (overlap, square) =
            (reach(&bodies[0], &axis)? + reach(&bodies[1], &axis.negated())?, axis.dot(&axis));
        (!square.is_zero()).then_some((overlap, square, axis))
    });
    let (overlap, _, axis) =
        overlaps.min_by(|a, b| a.0.power(2).times(&b.1).cmp(&b.0.power(2).times(&a.1)))?;
    let weight = bodies[0].weight();
    push(
        &axis,
        overlap,
        Dyadic::difference(bodies[0].radius, -bodies[1].radius).times(&weight),
        &weight,
    )
}

/// The indices of the axes that rung 1 cannot rule out.
fn candidates(figures: [&Figure<'_>; 2], dimensions: usize) -> Vec<usize> {
    let bodies = Body::<Interval>::pair(figures, dimensions);
    let axes = Axes::of(&bodies);
    let (mut ceiling, mut candidates) = (f64::INFINITY, Vec::new());
    for index in 0..axes.len() {
        let axis = axes.get(index);
        let endless = [bodies[0].runs_along(&axis), bodies[1].runs_along(&axis.negated())];
        if endless.contains(&Some(true)) {
            continue;
        }
        let reach = |body: &Body<'_, Interval>, axis: Vec3<Interval>| {
            let heights = body.points.iter().map(|point| point.dot(&axis));
            heights.reduce(Interval::max).expect("a body has a point")
        };
        // The bodies meet, so no overlap is negative, and squares are in the same order.
        let overlap = reach(&bodies[0], axis) + reach(&bodies[1], axis.negated());
        let [below, above] = (overlap * overlap).over(axis.dot(&axis)).bounds();
        if below <= ceiling {
            candidates.push((index, below));
            ceiling = if endless == [Some(false); 2] { ceiling.min(above) } else { ceiling };
        }
    }
    candidates.into_iter().filter(|&(_, below)| below <= ceiling).map(|(index, _)| index).collect()
}

/// Each candidate axis, both ways, by a number that is the same on every rung.
struct Axes<N> {
    normals: Vec<Vec3<N>>,
    edges: [Vec<Vec3<N>>; 2],
}

impl<N: Ring> Axes<N> {
    fn of(bodies: &[Body<'_, N>; 2]) -> Self {
        let edges = bodies.each_ref().map(|body| match &body.kind {
            _ if body.dimensions == 2 => Vec::new(),
            BodyKind::Linear(_) => vec![body.step()],
            BodyKind::Box { axes } => axes.to_vec(),
            _ => body
                .edges()
                .into_iter()
                .map(|[from, to]| body.points[to].minus(&body.points[from]))
                .collect(),
        });
        Self {
            normals: bodies
                .iter()
                .flat_map(Body::constraints)
                .map(|constraint| constraint.normal)
                .collect(),
            edges,
        }
    }

    fn len(&self) -> usize {
        2 * (self.normals.len() + self.edges[0].len() * self.edges[1].len())
    }

    fn get(&self, index: usize) -> Vec3<N> {
        let axis = self.normals.get(index / 2).cloned().unwrap_or_else(|| {
            let (pair, [ours, theirs]) = (index / 2 - self.normals.len(), &self.edges);
            ours[pair / theirs.len()].cross(&theirs[pair % theirs.len()])
        });
        if index.is_multiple_of(2) { axis } else { axis.negated() }
    }
}
