//! [`Intersect`] for each pair of convex shapes, and for spheres.

use super::common::intersection;
use super::{Convex, ConvexIntersection, Penetration, Position, SphereIntersection, intersects};
use crate::planar::{
    Aabb, ConvexPolygon, Disc, Intersect, Line, Ray, Rectangle, Segment, Triangle,
};
use crate::point::{Point, Point3};
use crate::solid::{
    Aabb3, Ball, ConvexPolyhedron, Cuboid, Line3, Plane, Ray3, Segment3, Sphere, Triangle3,
};

/// Implements the trait for each of `$firsts` with each of `$seconds`; with `both`, the other way too.
macro_rules! pairs {
    (both $firsts:tt $seconds:tt $rule:tt) => {
        pairs!($firsts $seconds $rule);
        pairs!($seconds $firsts $rule);
    };
    ([$($first:ty),+] $seconds:tt $rule:tt) => {
        $(pairs!(@with $first, $seconds $rule);)+
    };
    (@with $first:ty, [$($second:ty),+] $rule:tt) => {
        $(pairs!(@one $first, $second, $rule);)+
    };
    (@one $first:ty, $second:ty, { $output:ty, |$a:ident, $b:ident| $meet:expr, $common:expr }) => {
        impl Intersect<$second> for $first {
            type Output = $output;

            #[inline]
            fn intersects(&self, $b: &$second) -> bool {
                let $a = self;
                $meet
            }

            fn intersection(&self, $b: &$second) -> $output {
                let $a = self;
                $common
            }
        }
    };
}

macro_rules! convex_pairs {
    ($point:ty, $linear:tt, $others:tt, $round:tt) => {
        convex_pairs!(@shape $point, $others $others);
        convex_pairs!(@shape $point, both $linear $others);
        convex_pairs!(@shape $point, both $linear $round);
        // What these have in common has no name, so they give their depth instead.
        convex_pairs!(@depth $point, both $others $round);
        convex_pairs!(@depth $point, $round $round);
    };
    (@shape $point:ty, $($lists:tt)+) => {
        pairs!($($lists)+ { ConvexIntersection<$point>,
            |a, b| intersects(&a.figure(), &b.figure(), <$point>::DIMENSIONS),
            intersection([&a.figure(), &b.figure()])
        });
    };
    (@depth $point:ty, $($lists:tt)+) => {
        pairs!($($lists)+ { Option<Penetration<$point>>,
            |a, b| intersects(&a.figure(), &b.figure(), <$point>::DIMENSIONS),
            a.penetration(b)
        });
    };
}

convex_pairs!(
    Point,
    [Point, Segment, Ray, Line],
    [Triangle, ConvexPolygon, Aabb, Rectangle],
    [Disc]
);
convex_pairs!(
    Point3,
    [Point3, Segment3, Ray3, Line3],
    [Plane, Triangle3, Aabb3, Cuboid, ConvexPolyhedron],
    [Ball]
);
convex_pairs!(@shape Point3, [Point3, Segment3, Ray3, Line3] [Point3, Segment3, Ray3, Line3]);

macro_rules! sphere_pairs {
    ($($firsts:tt $seconds:tt |$a:ident, $b:ident| $common:expr;)+) => {
        $(pairs!($firsts $seconds { SphereIntersection, |$a, $b| $common != SphereIntersection::None, $common });)+
    };
}

sphere_pairs! {
    [Sphere] [Point3, Segment3, Ray3, Line3] |a, b| a.meet_linear(&b.figure());
    [Sphere] [Plane] |a, b| a.meet_plane(b);
    [Sphere] [Sphere] |a, b| a.meet_sphere(b);
    [Point3, Segment3, Ray3, Line3, Plane] [Sphere] |a, b| b.intersection(a);
}
