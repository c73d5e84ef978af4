//! One description for every convex shape.

use super::Convex;
use super::body::Body;
use crate::number::Interval;
use crate::planar::{
    Aabb, ConvexPolygon, Disc, Line, Ray, Rectangle, Segment, SupportLine, Triangle,
};
use crate::point::{Point, Point3};
use crate::solid::{
    Aabb3, Ball, ConvexPolyhedron, Cuboid, Extent, Line3, Linear, Plane, Ray3, Segment3, Triangle3,
};
use std::fmt::Debug;

/// [`Point`] or [`Point3`]: what tells the plane from space in a query that serves both.
pub trait Position: Convex<Point = Self> + Copy + Debug + PartialEq + Send + Sync {
    /// `[f64; 2]` or `[f64; 3]`.
    type Vector: From<Self> + Copy + Debug + PartialEq + Send + Sync;
    /// [`Ray`] or [`Ray3`].
    type Ray: Convex<Point = Self> + Sync;

    #[doc(hidden)]
    const DIMENSIONS: usize;
    #[doc(hidden)]
    fn in_space(self) -> Point3;
    #[doc(hidden)]
    fn from_space(point: Point3) -> Self;
    #[doc(hidden)]
    fn linear(ray: &Self::Ray) -> Linear;
}

impl Position for Point {
    type Vector = [f64; 2];
    type Ray = Ray;
    const DIMENSIONS: usize = 2;

    #[inline]
    fn in_space(self) -> Point3 {
        Point3::new(self.x, self.y, 0.0)
    }

    #[inline]
    fn from_space(point: Point3) -> Self {
        Self::new(point.x, point.y)
    }

    #[inline]
    fn linear(ray: &Ray) -> Linear {
        let (origin, heading) = (ray.origin().in_space(), ray.heading.in_space());
        Linear { origin, heading, heading_is_point: ray.heading_is_point, extent: Extent::Ray }
    }
}

impl Position for Point3 {
    type Vector = [f64; 3];
    type Ray = Ray3;
    const DIMENSIONS: usize = 3;

    #[inline]
    fn in_space(self) -> Self {
        self
    }

    #[inline]
    fn from_space(point: Self) -> Self {
        point
    }

    #[inline]
    fn linear(ray: &Ray3) -> Linear {
        ray.0
    }
}

/// A borrowed convex shape, as an enum that can be matched on.
#[derive(Clone, Copy)]
pub enum Figure<'a> {
    /// The empty set, which stands for a point that is not finite.
    Empty,
    Point(Point3),
    Linear(Linear),
    /// The line of the plane where a·x + b·y + c is zero.
    Implicit([f64; 3]),
    Plane(&'a Plane),
    Triangle([Point3; 3]),
    Polygon(&'a [Point]),
    Aabb(Aabb3),
    Rectangle(&'a Rectangle),
    Cuboid(&'a Cuboid),
    Polyhedron(&'a ConvexPolyhedron),
    Ball(Point3, f64),
}

impl Figure<'_> {
    /// A box that holds the figure, whose sides are infinite if they overflow; `None` if the figure
    /// is unbounded.
    #[inline]
    pub(crate) fn bounds(&self) -> Option<Aabb3> {
        let ball = |centre: [f64; 3], radii: [f64; 3]| Aabb3 {
            min: std::array::from_fn(|i| (centre[i] - radii[i]).next_down().max(f64::NEG_INFINITY)),
            max: std::array::from_fn(|i| (centre[i] + radii[i]).next_up().min(f64::INFINITY)),
        };
        Some(match *self {
            Self::Empty => Aabb3::EMPTY,
            Self::Point(point) => Aabb3::around([point]),
            Self::Linear(Linear { origin, heading, extent: Extent::Segment, .. }) => {
                Aabb3::around([origin, heading])
            }
            Self::Linear(_) | Self::Implicit(_) | Self::Plane(_) => return None,
            Self::Triangle(corners) => Aabb3::around(corners),
            Self::Polygon(corners) => Aabb3::around(corners.iter().map(|corner| corner.in_space())),
            Self::Aabb(bounds) => bounds,
            Self::Polyhedron(polyhedron) => Aabb3::around(polyhedron.corners().iter().copied()),
            Self::Ball(centre, radius) => ball(centre.into(), [radius; 3]),
            Self::Rectangle(_) | Self::Cuboid(_) => {
                let body = Body::<Interval>::new(self, 3);
                body.points.iter().fold(Aabb3::EMPTY, |bounds, corner| {
                    let corner = [0, 1, 2].map(|axis| corner[axis].over(body.weight()));
                    bounds.union(&ball(corner.map(|part| part.value), corner.map(Interval::error)))
                })
            }
        })
    }
}

macro_rules! figures {
    ($point:ty: $($shape:ty => |$this:ident| $figure:expr,)+) => {
        $(impl Convex for $shape {
            type Point = $point;

            #[inline(always)]
            fn figure(&self) -> Figure<'_> {
                let $this = self;
                $figure
            }
        })+
    };
}

figures! { Point:
    Point => |point| point.in_space().checked().map_or(Figure::Empty, Figure::Point),
    Segment => |segment| Figure::Linear(Linear::segment(segment.start().in_space(), segment.end().in_space())),
    Ray => |ray| Figure::Linear(Point::linear(ray)),
    Line => |line| match line.support_line() {
        SupportLine::Through(a, b) => Figure::Linear(Linear { extent: Extent::Line, ..Linear::segment(a.in_space(), b.in_space()) }),
        support => {
            let line = support.coefficients::<Interval>();
            Figure::Implicit([line.x.value, line.y.value, line.z.value])
        }
    },
    Triangle => |triangle| Figure::Triangle(triangle.corners().map(Point::in_space)),
    ConvexPolygon => |polygon| Figure::Polygon(polygon.corners()),
    Aabb => |bounds| Figure::Aabb(Aabb3 { min: bounds.min.in_space().into(), max: bounds.max.in_space().into() }),
    Rectangle => |rectangle| Figure::Rectangle(rectangle),
    Disc => |disc| Figure::Ball(disc.centre().in_space(), disc.radius()),
}

figures! { Point3:
    Point3 => |point| point.checked().map_or(Figure::Empty, Figure::Point),
    Segment3 => |segment| Figure::Linear(Linear::segment(segment.start(), segment.end())),
    Ray3 => |ray| Figure::Linear(ray.0),
    Line3 => |line| Figure::Linear(line.0),
    Plane => |plane| Figure::Plane(plane),
    Triangle3 => |triangle| Figure::Triangle(triangle.0),
    Aabb3 => |bounds| Figure::Aabb(*bounds),
    Cuboid => |cuboid| Figure::Cuboid(cuboid),
    ConvexPolyhedron => |polyhedron| Figure::Polyhedron(polyhedron),
    Ball => |ball| Figure::Ball(ball.centre(), ball.radius()),
}

/// So that an index can hold references, or shapes of several kinds as `Box<dyn Convex<..>>`.
macro_rules! pointers {
    ($($pointer:ty),+) => {
        $(impl<C: Convex + ?Sized> Convex for $pointer {
            type Point = C::Point;

            #[inline(always)]
            fn figure(&self) -> Figure<'_> {
                C::figure(self)
            }
        })+
    };
}

pointers!(&C, Box<C>);
