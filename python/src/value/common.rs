//! What two values have in common: the kernel's `Intersect`, chosen at run time.

use super::Form;
use super::answer::Answer::{self, Exact, List, Nothing, Number, Shared, Whole, Word};
use super::answer::{penetration, vector};
use super::parts::Flat;
use toleft::{
    ConicIntersection, ConvexIntersection, Intersect, LinearIntersection, Penetration, Position,
    SphereIntersection,
};

/// `Some($body)` if the pair's kinds are in the two lists, with `$a` and `$b` as the shapes.
macro_rules! with_pair {
    ($pair:expr, [$($first:ident),+], $seconds:tt, |$a:ident, $b:ident| $body:expr) => {
        match $pair[0] {
            $(Form::$first($a) => with_pair!(@second $pair[1], $seconds, $b, $body),)+
            _ => None,
        }
    };
    (@second $form:expr, [$($second:ident),+], $b:ident, $body:expr) => {
        match $form {
            $(Form::$second($b) => Some($body),)+
            _ => None,
        }
    };
}
pub(super) use with_pair;

/// Whether these are curves that may meet many times, so that their answer is a search's rows.
pub fn needs_search(pair: [&Form; 2]) -> bool {
    use Form::{Arc, Circle, Curve, Ellipse, Line, Path, Point, Polyline, Ray, Segment};
    let is_chain = |form: &&Form| matches!(form, Polyline(_) | Path(_) | Curve(_));
    let is_piece = |form: &&Form| {
        matches!(form, Point(_) | Segment(_) | Ray(_) | Line(_) | Circle(_) | Ellipse(_) | Arc(_))
    };
    pair.iter().any(is_chain) && pair.iter().all(|form| is_chain(form) || is_piece(form))
}

/// `None` if the kernel has no `Intersect` for such a pair.
pub fn of(pair: [&Form; 2]) -> Option<Answer> {
    macro_rules! try_pairs {
        ($($firsts:tt $seconds:tt;)+) => {
            None$(.or_else(|| with_pair!(pair, $firsts, $seconds, |a, b| a.intersection(b).into())))+
        };
    }
    if needs_search(pair) {
        return Some(tagged("Intersections", Vec::new()));
    }
    try_pairs! {
        [Point, Segment, Ray, Line, Circle, Ellipse, Arc]
            [Point, Segment, Ray, Line, Circle, Ellipse, Arc];
        [Point, Segment, Ray, Line, Triangle, ConvexPolygon, Aabb, Rectangle, Disc]
            [Point, Segment, Ray, Line, Triangle, ConvexPolygon, Aabb, Rectangle, Disc];
        [Point3, Segment3, Ray3, Line3, Plane, Triangle3, Aabb3, Cuboid, ConvexPolyhedron, Ball]
            [Point3, Segment3, Ray3, Line3, Plane, Triangle3, Aabb3, Cuboid, ConvexPolyhedron, Ball];
        [Sphere] [Point3, Segment3, Ray3, Line3, Plane, Sphere];
        [Point3, Segment3, Ray3, Line3, Plane] [Sphere];
    }
}

fn tagged(name: &'static str, fields: Vec<Answer>) -> Answer {
    List(vec![Word(name), List(fields)])
}

fn vectors(points: impl IntoIterator<Item: Flat>) -> Answer {
    List(points.into_iter().map(vector).collect())
}

impl From<LinearIntersection> for Answer {
    fn from(common: LinearIntersection) -> Self {
        match common {
            LinearIntersection::None => Nothing,
            LinearIntersection::Point(point) => tagged("ExactPoint", vec![Exact(point)]),
            LinearIntersection::Overlap(stretch) => tagged("Stretch", vec![Shared(stretch)]),
        }
    }
}

impl From<ConicIntersection> for Answer {
    fn from(common: ConicIntersection) -> Self {
        let point = |(point, times): &(_, u32)| {
            List(vec![Exact(Clone::clone(point)), Whole((*times).into())])
        };
        let points = List(common.points().iter().map(point).collect());
        let overlaps = List(common.overlaps().iter().cloned().map(Shared).collect());
        if common.is_empty() {
            Nothing
        } else {
            tagged("ConicIntersection", vec![points, overlaps])
        }
    }
}

impl<P: Position<Vector: Flat> + Flat> From<ConvexIntersection<P>> for Answer {
    fn from(common: ConvexIntersection<P>) -> Self {
        use ConvexIntersection as C;
        let (kind, points, direction) = match common {
            C::None => return Nothing,
            C::Point(point) => ("point", vec![point], Nothing),
            C::Segment(ends) => ("segment", ends.into(), Nothing),
            C::Ray { origin, direction } => ("ray", vec![origin], vector(direction)),
            C::Line { point, direction } => ("line", vec![point], vector(direction)),
            C::Polygon(corners) => ("polygon", corners, Nothing),
            C::Plane => ("plane", Vec::new(), Nothing),
            C::Polyhedron(corners) => ("polyhedron", corners, Nothing),
            _ => unreachable!("the kernel is built with this crate"),
        };
        tagged("ConvexIntersection", vec![Word(kind), vectors(points), direction])
    }
}

impl<P: Position<Vector: Flat>> From<Option<Penetration<P>>> for Answer {
    fn from(common: Option<Penetration<P>>) -> Self {
        common.map_or(Nothing, |it| List(vec![Word("Penetration"), penetration(it)]))
    }
}

impl From<SphereIntersection> for Answer {
    fn from(common: SphereIntersection) -> Self {
        use SphereIntersection as S;
        let (kind, points, normal, radius) = match common {
            S::None => return Nothing,
            S::Point(point) => ("point", vec![point], Nothing, Nothing),
            S::Points(points) => ("points", points.into(), Nothing, Nothing),
            S::Circle { centre, normal, radius } => {
                ("circle", vec![centre], vector(normal), Number(radius))
            }
            S::Sphere => ("sphere", Vec::new(), Nothing, Nothing),
            _ => unreachable!("the kernel is built with this crate"),
        };
        tagged("SphereIntersection", vec![Word(kind), vectors(points), normal, radius])
    }
}
