//! Questions about two values, of which the second may be a point.

use super::Form;
use super::answer::Answer::{self, List, Nothing, Number, Truth, Whole, Word};
use super::answer::{penetration, vector};
use super::common::{self, with_pair};
use super::parts::Flat;
use toleft::{
    Approach, Collide, Convex, Intersect, Passage, PlaneSide, Position, Relate, TriangleHit,
    TrianglePart,
};

fn optional<T>(answer: Option<T>, describe: impl FnOnce(T) -> Answer) -> Answer {
    answer.map_or(Nothing, describe)
}

/// `None` if the query is not defined for such a pair.
pub fn ask(name: &str, pair @ [a, b]: [&Form; 2]) -> Option<Answer> {
    ask_by_kind(name, pair)
        .or_else(|| ask_convex(name, a.convex_in_plane()?, b.convex_in_plane()?))
        .or_else(|| ask_convex(name, a.convex_in_space()?, b.convex_in_space()?))
        .or_else(|| (name == "intersects").then(|| meet(pair).map(Truth))?)
}

fn meet(pair @ [a, b]: [&Form; 2]) -> Option<bool> {
    if common::needs_search(pair) {
        return Some(a.outline()?.intersects(&b.outline()?));
    }
    common::of(pair).map(|common| !matches!(common, Nothing))
}

fn ask_convex<P: Position<Vector: Flat> + Flat>(
    name: &str,
    a: &dyn Convex<Point = P>,
    b: &dyn Convex<Point = P>,
) -> Option<Answer> {
    Some(match name {
        "intersects" | "contains" => Truth(Convex::meets(&a, &b)),
        "distance" => Number(Convex::distance(&a, &b)),
        "closest_points" => {
            optional(Convex::closest_points(&a, &b), |it| List(it.map(vector).into()))
        }
        "closest_point" => optional(Convex::closest_points(&a, &b), |[ours, _]| vector(ours)),
        "penetration" => optional(Convex::penetration(&a, &b), penetration),
        _ => return None,
    })
}

fn ask_by_kind(name: &str, pair @ [a, b]: [&Form; 2]) -> Option<Answer> {
    use Form as F;
    Some(match (name, a, b) {
        ("contains", F::Circle(it), F::Point(p)) => Truth(it.contains(*p)),
        ("contains", F::Ellipse(it), F::Point(p)) => Truth(it.contains(*p)),
        ("contains", F::Polygon(it), F::Point(p)) => Truth(it.contains(*p)),
        ("closest_point", F::Circle(it), F::Point(p)) => optional(it.closest_point(*p), vector),
        ("closest_point", F::Ellipse(it), F::Point(p)) => optional(it.closest_point(*p), vector),
        ("closest_point", F::Sphere(it), F::Point3(p)) => optional(it.closest_point(*p), vector),
        ("signed_distance", F::Circle(it), F::Point(p)) => Number(it.signed_distance(*p)),
        ("signed_distance", F::Ellipse(it), F::Point(p)) => Number(it.signed_distance(*p)),
        ("signed_distance", F::Sphere(it), F::Point3(p)) => Number(it.signed_distance(*p)),
        ("signed_distance", _, F::Point(p)) => {
            Number(Convex::signed_distance(&a.convex_in_plane()?, *p))
        }
        ("signed_distance", _, F::Point3(p)) => {
            Number(Convex::signed_distance(&a.convex_in_space()?, *p))
        }

        ("side", F::Line(it), F::Point(p)) => Whole(it.side(*p)? as i64),
        ("side", F::Plane(it), F::Point3(p)) => Whole(it.side(*p)? as i64),
        ("height", F::Line(it), F::Point(p)) => Number(it.height(*p)?),
        ("height", F::Plane(it), F::Point3(p)) => Number(it.height(*p)?),
        ("side_of", F::Plane(it), _) => plane_side(it.side_of(&b.convex_in_space()?)?),
        ("interiors_intersect", F::Aabb(a), F::Aabb(b)) => Truth(a.interiors_intersect(b)),
        ("interiors_intersect", F::Aabb3(a), F::Aabb3(b)) => Truth(a.interiors_intersect(b)),

        ("cast", F::Ray(ray), _) => optional(ray.cast(&b.convex_in_plane()?), passage),
        ("cast", F::Ray3(ray), _) => optional(ray.cast(&b.convex_in_space()?), passage),
        ("hit", F::Triangle3(it), F::Ray3(ray)) => optional(it.hit(ray), triangle_hit),
        ("relate", ..) => Word(relation(pair)?.name()),
        ("collision", ..) => {
            let it = with_pair!(pair, [Circle, Ellipse], [Circle, Ellipse], |a, b| a.collision(b))?;
            List(vec![
                Word(it.relation().name()),
                Number(it.distance()),
                Number(it.depth()),
                List(it.normals().map(vector).into()),
                List(it.points().map(vector).into()),
                vector(it.translation()),
            ])
        }
        _ => return None,
    })
}

fn relation(pair @ [a, b]: [&Form; 2]) -> Option<toleft::Relation> {
    let from_round = |pair: [&Form; 2]| {
        with_pair!(pair, [Circle, Ellipse], [Circle, Ellipse, Rectangle, Aabb], |a, b| a.relate(b))
    };
    from_round(pair).or_else(|| from_round([b, a]).map(toleft::Relation::converse))
}

fn passage<P: Flat>(it: Passage<P>) -> Answer {
    let exit_point = optional(it.exit_point(), vector);
    List(vec![Number(it.entry()), vector(it.entry_point()), Number(it.exit()), exit_point])
}

fn triangle_hit(it: TriangleHit) -> Answer {
    let approach = match it.approach() {
        Approach::Front => "front",
        Approach::Back => "back",
        Approach::Edgewise => "edgewise",
    };
    let (part, corner) = match it.part() {
        TrianglePart::Face => ("face", Nothing),
        TrianglePart::Edge(corner) => ("edge", Whole(corner as i64)),
        TrianglePart::Corner(corner) => ("corner", Whole(corner as i64)),
    };
    let (point, shares) = (vector(it.point()), vector(it.barycentric()));
    List(vec![Number(it.t()), point, shares, Word(approach), Word(part), corner])
}

fn plane_side(side: PlaneSide) -> Answer {
    Word(match side {
        PlaneSide::Above => "above",
        PlaneSide::TouchingAbove => "touching-above",
        PlaneSide::Within => "within",
        PlaneSide::Crossing => "crossing",
        PlaneSide::TouchingBelow => "touching-below",
        PlaneSide::Below => "below",
    })
}
