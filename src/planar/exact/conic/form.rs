//! The numbers that a conic was given, and the map from the unit circle that follows from them.

use crate::number::{Dyadic, Ring, Vec2};
use crate::planar::{Angle, Map};
use crate::point::Point;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ConicDef {
    Circle {
        centre: Point,
        radius: f64,
    },
    /// The circle through three points that are not on one line.
    Through([Point; 3]),
    /// The circle of the arc between two points whose bulge, tan(sweep / 4), is not zero.
    Bulge {
        ends: [Point; 2],
        bulge: f64,
    },
    Axis {
        centre: Point,
        axis: Point,
        ratio: f64,
    },
    Radii {
        centre: Point,
        radii: [f64; 2],
        angle: Angle,
    },
    Mapped(Box<Map<Dyadic>>),
}

impl ConicDef {
    /// Whether the form shows that the conic is a circle.
    #[inline]
    pub fn is_circle(&self) -> bool {
        match *self {
            Self::Circle { .. } | Self::Through(_) | Self::Bulge { .. } => true,
            Self::Axis { ratio, .. } => ratio == 1.0,
            Self::Radii { radii, .. } => radii[0] == radii[1],
            Self::Mapped(ref map) => map.keeps_angles(),
        }
    }

    /// Whether the forms show that two ellipses differ only in place, or in size. They then meet as circles do.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Axis { axis: a, ratio: p, .. }, Self::Axis { axis: b, ratio: q, .. }) => {
                (a, p) == (b, q)
            }
            (Self::Radii { radii: a, angle: p, .. }, Self::Radii { radii: b, angle: q, .. }) => {
                (a, p) == (b, q)
            }
            (Self::Mapped(a), Self::Mapped(b)) => a.x == b.x && a.y == b.y,
            _ => false,
        }
    }

    /// The points of the conic that it was given by.
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Through(points) => points,
            Self::Bulge { ends, .. } => ends,
            _ => &[],
        }
    }

    /// Takes the unit circle onto the conic. The sign of its weight may be either.
    #[inline(always)]
    pub fn frame<N: Ring>(&self) -> Map<N> {
        match *self {
            Self::Circle { centre, radius } => upright(centre, Point::new(radius, 0.0), 1.0),
            Self::Axis { centre, axis, ratio } => upright(centre, axis, ratio),
            Self::Radii { centre, radii, angle } => Map::placing(centre, radii, angle),
            Self::Through([start, middle, end]) => {
                through(Vec2::of(start), &Vec2::between(start, middle), &Vec2::between(start, end))
            }
            Self::Bulge { ends: [start, end], bulge } => {
                bulging(Vec2::of(start), &Vec2::between(start, end), bulge)
            }
            Self::Mapped(ref map) => map.lift(),
        }
    }
}

#[inline(always)]
fn upright<N: Ring>(centre: Point, axis: Point, ratio: f64) -> Map<N> {
    let x = Vec2::of(axis);
    let y = x.perpendicular().scaled(&N::from_f64(ratio));
    Map { x, y, offset: Vec2::of(centre), weight: N::from_f64(1.0) }
}

/// The circle through `start`, `start + u` and `start + v`. Its weight is negative if they turn left.
#[inline(always)]
pub(crate) fn through<N: Ring>(start: Vec2<N>, u: &Vec2<N>, v: &Vec2<N>) -> Map<N> {
    let to_centre = v.scaled(&u.dot(u)).minus(&u.scaled(&v.dot(v))).perpendicular();
    circle_from(start, to_centre, v.cross(u).doubled())
}

/// The circle of the arc with this chord and bulge.
#[inline(always)]
pub(crate) fn bulging<N: Ring>(start: Vec2<N>, chord: &Vec2<N>, bulge: f64) -> Map<N> {
    let bulge = N::from_f64(bulge);
    let across = chord.perpendicular().scaled(&(N::from_f64(1.0) - bulge.times(&bulge)));
    circle_from(start, chord.scaled(&bulge.plus(&bulge)).plus(&across), bulge.doubled().doubled())
}

/// The circle through `start` whose centre is `to_centre / weight` from it.
#[inline(always)]
fn circle_from<N: Ring>(start: Vec2<N>, to_centre: Vec2<N>, weight: N) -> Map<N> {
    let offset = start.scaled(&weight).plus(&to_centre);
    Map { y: to_centre.perpendicular(), x: to_centre, offset, weight }
}
