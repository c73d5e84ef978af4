//! What two convex shapes have in common, as a shape.
//!
//! If one is linear, it is clipped by the other. Otherwise, every corner of the common part is an
//! end of an edge of one, clipped by the other.

use super::body::{Body, BodyKind};
use super::clip::{Clipped, ClippedLine};
use super::{Figure, Position, intersects};
use crate::algebra::{Precise, Surd, construct};
use crate::number::{Dyadic, Ring, Sign, Vec3};
use crate::point::Point3;
use crate::solid::{Extent, Plane};

/// What two convex shapes have in common. Which kind it is, is decided exactly. Points are correctly
/// rounded, so distinct ones may be equal as floats. Directions are correctly rounded unit vectors.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ConvexIntersection<P: Position> {
    /// Nothing.
    None,
    /// One point.
    Point(P),
    /// The points between two ends. If one of the shapes is linear, they are in its order.
    Segment([P; 2]),
    /// Half of a line.
    Ray {
        /// Where it starts.
        origin: P,
        /// Which way it goes.
        direction: P::Vector,
    },
    /// A whole line.
    Line {
        /// Its point that is nearest to the origin.
        point: P,
        /// Which way it goes.
        direction: P::Vector,
    },
    /// A convex polygon, with its corners in order around it; in the plane, counter-clockwise.
    Polygon(Vec<P>),
    /// A whole plane: the shapes are that plane.
    Plane,
    /// A convex polyhedron, as its corners.
    Polyhedron(Vec<P>),
}

pub(super) fn intersection<P: Position>(figures: [&Figure<'_>; 2]) -> ConvexIntersection<P> {
    match figures {
        [Figure::Plane(a), Figure::Plane(b)] => common_to_planes(&[a, b]),
        [a, b] if !intersects(a, b, P::DIMENSIONS) => ConvexIntersection::None,
        _ => construct!(|N| {
            let [a, b] = Body::<N>::pair(figures, P::DIMENSIONS);
            match (ClippedLine::of(&a), ClippedLine::of(&b)) {
                (Some(chord), _) => describe_chord(chord.clip(&b)),
                (_, Some(chord)) => describe_chord(chord.clip(&a)),
                _ => describe_corners(common_corners([&a, &b])?, [&a, &b]),
            }
        }),
    }
}

impl Plane {
    /// What three planes have in common: a point, a line, a plane or nothing.
    pub fn intersection_of(planes: [&Self; 3]) -> ConvexIntersection<Point3> {
        common_to_planes(&planes)
    }
}

fn common_to_planes<P: Position>(planes: &[&Plane]) -> ConvexIntersection<P> {
    construct!(|N| {
        // Each plane is where normal·x = level.
        let equation =
            |plane: &Plane| (plane.exact_normal::<N>(), -plane.elevation::<N>(Point3::ORIGIN));
        let (normal, level) = equation(planes[0]);
        for (i, (other, other_level)) in
            planes.iter().map(|plane| equation(plane)).enumerate().skip(1)
        {
            let (step, moment) =
                (normal.cross(&other), other.scaled(&level).minus(&normal.scaled(&other_level)));
            if !step.is_zero()? {
                let weight = step.dot(&step);
                let sheet = |plane: &&Plane| {
                    let (normal, level) = equation(plane);
                    super::body::Constraint {
                        normal,
                        level: level.times(&weight),
                        is_equality: true,
                    }
                };
                let rest: Vec<_> = planes[i + 1..].iter().map(sheet).collect();
                return describe_chord(
                    ClippedLine::new(moment.cross(&step), step, weight, Extent::Line)
                        .clip_to_constraints(&rest),
                );
            } else if !moment.is_zero()? {
                return Some(ConvexIntersection::None);
            }
        }
        Some(ConvexIntersection::Plane)
    })
}

fn describe_chord<N: Precise, P: Position>(chord: Clipped<N>) -> Option<ConvexIntersection<P>> {
    let Some(chord) = chord? else { return Some(ConvexIntersection::None) };
    let point = |t: &Surd<N>| chord.round_at(t).map(P::from_space);
    let unit = |step: &Vec3<N>| step.round_unit().map(|unit| P::from_space(unit).into());
    Some(match &chord.bounds {
        [Some(t), _] if chord.is_point => ConvexIntersection::Point(point(t)?),
        [Some(from), Some(to)] => ConvexIntersection::Segment([point(from)?, point(to)?]),
        [Some(t), None] => {
            ConvexIntersection::Ray { origin: point(t)?, direction: unit(&chord.step)? }
        }
        [None, Some(t)] => {
            ConvexIntersection::Ray { origin: point(t)?, direction: unit(&chord.step.negated())? }
        }
        [None, None] => {
            let foot = Surd::ratio(-chord.origin.dot(&chord.step), chord.step.dot(&chord.step));
            ConvexIntersection::Line { point: point(&foot)?, direction: unit(&chord.step)? }
        }
    })
}

/// The point `at / weight`, where the weight is positive.
struct Corner<N> {
    at: Vec3<N>,
    weight: N,
}

impl<N: Ring> Corner<N> {
    /// A positive multiple of the vector to `other`.
    fn towards(&self, other: &Self) -> Vec3<N> {
        other.at.scaled(&self.weight).minus(&self.at.scaled(&other.weight))
    }
}

/// The corners of the common part of two bodies with no radius, of which one is bounded.
fn common_corners<N: Ring>(bodies: [&Body<'_, N>; 2]) -> Option<Vec<Corner<N>>> {
    let mut corners: Vec<Corner<N>> = Vec::new();
    let mut add = |chord: Option<ClippedLine<N>>| {
        let Some(chord) = chord else { return Some(()) };
        for t in chord.bounds.iter().flatten().take(2 - usize::from(chord.is_point)) {
            let at = chord.origin.scaled(&t.weight).plus(&chord.step.scaled(&t.whole));
            let corner = Corner { at, weight: chord.weight.times(&t.weight) };
            if corners.iter().try_fold(true, |is_new, known| {
                Some(is_new && !known.towards(&corner).is_zero()?)
            })? {
                corners.push(corner);
            }
        }
        Some(())
    };
    for (body, other) in [(bodies[0], bodies[1]), (bodies[1], bodies[0])] {
        let constraints = other.constraints();
        let edge = |[from, to]: [usize; 2]| {
            ClippedLine::new(
                body.points[from].clone(),
                body.points[to].minus(&body.points[from]),
                body.weight(),
                Extent::Segment,
            )
        };
        for chord in ClippedLine::of(body).into_iter().chain(body.edges().into_iter().map(edge)) {
            add(chord.clip_to_constraints(&constraints)?)?;
        }
    }
    Some(corners)
}

fn describe_corners<N: Precise, P: Position>(
    mut corners: Vec<Corner<N>>,
    bodies: [&Body<'_, N>; 2],
) -> Option<ConvexIntersection<P>> {
    let mut is_flat = true;
    if let [first, second, third, rest @ ..] = &corners[..] {
        let normal = if P::DIMENSIONS == 2 {
            Vec3::unit(2)
        } else {
            first.towards(second).cross(&first.towards(third))
        };
        if P::DIMENSIONS == 3
            && !bodies
                .iter()
                .any(|body| matches!(body.kind, BodyKind::Polygon | BodyKind::Plane { .. }))
        {
            is_flat = rest.iter().try_fold(true, |is_flat, corner| {
                Some(is_flat && first.towards(corner).dot(&normal).certain_sign()? == Sign::Zero)
            })?;
        }
        // An insertion sort by angle about the first corner, since a comparison may be unsure.
        for next in (2..corners.len()).filter(|_| is_flat) {
            for i in (2..=next).rev() {
                let turn = corners[0]
                    .towards(&corners[i - 1])
                    .cross(&corners[0].towards(&corners[i]))
                    .dot(&normal);
                if turn.certain_sign()? != Sign::Negative {
                    break;
                }
                corners.swap(i - 1, i);
            }
        }
    }
    let rounded =
        corners.iter().map(|corner| corner.at.round_over(&corner.weight).map(P::from_space));
    let points: Vec<P> = rounded.collect::<Option<_>>()?;
    Some(match points[..] {
        [] => ConvexIntersection::None,
        [point] => ConvexIntersection::Point(point),
        [from, to] => ConvexIntersection::Segment([from, to]),
        _ if is_flat => ConvexIntersection::Polygon(points),
        _ => ConvexIntersection::Polyhedron(points),
    })
}

/// Whether what two bounded figures in space have in common is more than the hull of `shared`.
pub(crate) fn meet_beyond(figures: [&Figure<'_>; 2], shared: &[Point3]) -> bool {
    let [a, b] = Body::<Dyadic>::pair(figures, 3);
    let is_shared = |corner: &Corner<Dyadic>| {
        shared.iter().any(|&point| {
            Vec3::at(point).scaled(&corner.weight).minus(&corner.at).is_zero() == Some(true)
        })
    };
    !common_corners([&a, &b]).expect("exact arithmetic is never unsure").iter().all(is_shared)
}
