//! Why a query has the answer that it has.

use super::query::{Answer, Query, closest_points, spaced};
use crate::text::Number;
use toleft::audit::{incircle_value, insphere_value, orient2d_value, orient3d_value};
use toleft::{Convex, Ellipse, Intersect, Point3, Rational};

pub fn explain(query: &Query, given: &Answer) -> String {
    match *query {
        Query::Orient2d([a, b, c]) => determinant(orient2d_value(a, b, c)),
        Query::Incircle([a, b, c, d]) => determinant(incircle_value(a, b, c, d)),
        Query::Orient3d([a, b, c, d]) => determinant(orient3d_value(a, b, c, d)),
        Query::Insphere([a, b, c, d, e]) => determinant(insphere_value(a, b, c, d, e)),
        Query::Relate(ref shapes) => outlines(shapes),
        Query::Intersects(ref solids) | Query::Distance(ref solids) => {
            let [ours, theirs] = closest_points(solids).map(|point| spaced(&point));
            if solids[0].meets(&solids[1]) {
                return format!("both hold the point {ours}");
            }
            match solids[0].distance(&solids[1]) {
                0.0 => format!("there is a gap at {ours}, narrower than any float"),
                gap => format!("there is a gap of {}, from {ours} to {theirs}", Number(gap)),
            }
        }
        Query::Closest([ref first, ref second]) => {
            let gap = Number(first.distance(second));
            let Answer::Numbers(numbers) = given else { return format!("the gap is {gap}") };
            let given = Point3::new(numbers[0], numbers[1], numbers[2]);
            format!(
                "the gap is {gap}; the given point is {} from the first solid, and {} from the second",
                Number(first.distance(&given)),
                Number(second.distance(&given))
            )
        }
    }
}

fn determinant(value: Option<Rational>) -> String {
    let value = value.expect("the points are finite");
    let (exact, rounded) = (value.to_string(), value.to_f64());
    if exact == "0" {
        "the determinant is exactly 0".into()
    } else if Rational::from_f64(rounded) == Some(value) && exact == Number(rounded).to_string() {
        format!("the determinant is exactly {exact}")
    } else {
        format!("the determinant is about {}, and exactly {exact}", roughly(&exact))
    }
}

/// From the digits of a fraction that is not zero, since it may be beyond the range of `f64`.
fn roughly(fraction: &str) -> String {
    let (sign, size) = fraction.split_at(usize::from(fraction.starts_with('-')));
    let (above, below) = size.split_once('/').unwrap_or((size, "1"));
    let leading = |digits: &str| format!("0.{digits}").parse::<f64>().unwrap_or(1.0);
    let ratio = format!("{:.2e}", leading(above) / leading(below));
    let (mantissa, exponent) = ratio.split_once('e').unwrap_or((&ratio, "0"));
    let exponent = exponent.parse().unwrap_or(0) + above.len() as i64 - below.len() as i64;
    format!("{sign}{mantissa}e{exponent}")
}

fn outlines([first, second]: &[Ellipse; 2]) -> String {
    let common = first.intersection(second);
    let meetings = common.points().iter().map(|(point, multiplicity)| {
        let how = if multiplicity % 2 == 1 { "cross" } else { "touch" };
        format!("{how} at {}", spaced(&<[f64; 2]>::from(point.point())))
    });
    let meetings = meetings.collect::<Vec<_>>().join(", and ");
    let centre = |ours: &Ellipse, theirs: &Ellipse| {
        if theirs.contains(ours.centre().point()) { "in" } else { "outside" }
    };
    if !common.overlaps().is_empty() {
        return "the outlines are one curve".into();
    }
    format!(
        "the outlines {}; the first's centre is {} the second, and the second's is {} the first",
        if meetings.is_empty() { "do not meet" } else { &meetings },
        centre(first, second),
        centre(second, first)
    )
}
