//! The kinds of value, and the families that they belong to.

use super::path::SharedPath;
use serde::{Deserialize, Serialize};
use toleft::{
    Aabb, Aabb3, Affine, Angle, Arc, Ball, Circle, Convex, ConvexPolygon, ConvexPolyhedron, Cuboid,
    Curve, Disc, Ellipse, Line, Line3, Plane, Point, Point3, Polygon, Polyline, Ray, Ray3,
    Rectangle, Segment, Segment3, Sphere, Triangle, Triangle3,
};

/// A type that one variant of [`Form`] holds.
pub trait Variant {
    const KIND: &str;

    fn within(form: &Form) -> Option<&Self>;
}

/// A convex shape of either dimension.
pub enum AnyConvex<'a> {
    Planar(&'a dyn Convex<Point = Point>),
    Spatial(&'a dyn Convex<Point = Point3>),
}

type Path = SharedPath;

macro_rules! forms {
    (planar: $($planar:ident),+; spatial: $($spatial:ident),+; not_convex: $($other:ident),+) => {
        forms!(@all $($planar,)+ $($spatial,)+ $($other),+);

        impl Form {
            pub fn convex(&self) -> Option<AnyConvex<'_>> {
                match self {
                    $(Self::$planar(shape) => Some(AnyConvex::Planar(shape)),)+
                    $(Self::$spatial(shape) => Some(AnyConvex::Spatial(shape)),)+
                    $(Self::$other(_))|+ => None,
                }
            }
        }
    };
    (@all $($kind:ident),+) => {
        /// A pickle holds this enum as JSON, so the names of the variants must never change.
        #[derive(Serialize, Deserialize)]
        pub enum Form { $($kind($kind)),+ }

        impl Form {
            pub fn kind(&self) -> &'static str {
                match self { $(Self::$kind(_) => $kind::KIND),+ }
            }
        }

        $(impl From<$kind> for Form {
            fn from(value: $kind) -> Self {
                Self::$kind(value)
            }
        }

        impl Variant for $kind {
            const KIND: &str = stringify!($kind);

            fn within(form: &Form) -> Option<&Self> {
                if let Form::$kind(value) = form { Some(value) } else { None }
            }
        })+
    };
}

forms! {
    planar: Point, Segment, Ray, Line, Triangle, ConvexPolygon, Aabb, Rectangle, Disc;
    spatial: Point3, Segment3, Ray3, Line3, Plane, Triangle3, Aabb3, Cuboid, ConvexPolyhedron, Ball;
    not_convex: Polyline, Circle, Ellipse, Arc, Path, Curve, Polygon, Sphere, Angle, Affine
}

/// `Some($body)` if the form is of one of the listed kinds, with `$it` as the kernel's value. The
/// body is compiled once for each kind, so it may call a method that they have no trait for.
macro_rules! for_kinds {
    ($form:expr, [$($kind:ident),+], |$it:ident| $body:expr) => {
        match $form {
            $($crate::value::Form::$kind($it) => Some($body),)+
            _ => None,
        }
    };
}
pub(super) use for_kinds;

/// [`for_kinds`] for two forms, each with its own list of kinds.
macro_rules! for_pairs {
    ($pair:expr, $firsts:tt, $seconds:tt, |$a:ident, $b:ident| $body:expr) => {
        for_kinds!($pair[0], $firsts, |$a| for_kinds!($pair[1], $seconds, |$b| $body)).flatten()
    };
}
pub(super) use for_pairs;

/// `Some($body)` if the two forms are convex shapes of one dimension.
macro_rules! for_convex_pair {
    ($pair:expr, |$a:ident, $b:ident| $body:expr) => {{
        use $crate::value::form::AnyConvex::{Planar, Spatial};
        match $pair.map($crate::value::Form::convex) {
            [Some(Planar($a)), Some(Planar($b))] => Some($body),
            [Some(Spatial($a)), Some(Spatial($b))] => Some($body),
            _ => None,
        }
    }};
}
pub(super) use for_convex_pair;

impl Form {
    /// A curve itself, or the boundary of a filled shape of the plane.
    pub fn outline(&self) -> Option<Curve> {
        Some(match self {
            Self::Point(point) => Segment::new(*point, *point).ok()?.into(),
            Self::Segment(it) => (*it).into(),
            Self::Ray(it) => (*it).into(),
            Self::Line(it) => (*it).into(),
            Self::Circle(it) => (*it).into(),
            Self::Polyline(it) => it.clone().into(),
            Self::Ellipse(it) => it.clone().into(),
            Self::Arc(it) => it.clone().into(),
            Self::Path(it) => it.path().clone().into(),
            Self::Curve(it) => it.clone(),
            Self::Triangle(it) => it.outline(),
            Self::ConvexPolygon(it) => it.outline(),
            Self::Aabb(it) => it.outline(),
            Self::Rectangle(it) => it.outline(),
            Self::Polygon(it) => it.outline(),
            Self::Disc(it) if it.radius() == 0.0 => return Self::Point(it.centre()).outline(),
            Self::Disc(it) => Circle::new(it.centre(), it.radius()).ok()?.into(),
            Self::Point3(_)
            | Self::Segment3(_)
            | Self::Ray3(_)
            | Self::Line3(_)
            | Self::Plane(_)
            | Self::Triangle3(_)
            | Self::Aabb3(_)
            | Self::Cuboid(_)
            | Self::ConvexPolyhedron(_)
            | Self::Ball(_)
            | Self::Sphere(_)
            | Self::Angle(_)
            | Self::Affine(_) => return None,
        })
    }
}
