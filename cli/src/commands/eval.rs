//! `toleft eval`: exact answers to single queries.

use crate::read::{self, Source, Words};
use crate::write::Number;
use anyhow::{Context, Result};
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use toleft::{
    Aabb3, Ball, Convex, Cuboid, Line3, Plane, Point3, Ray3, Relate, Segment3, Sign, Triangle3,
};

/// Answer one query a line, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Predicates, each answered with 1, 0 or -1:
  orient2d  3 points (x y)    1 if they turn left
  incircle  4 points (x y)    1 if the last is inside the counter-clockwise circle of the others
  orient3d  4 points (x y z)  1 if the last is below the counter-clockwise plane of the others
  insphere  5 points (x y z)  1 if the last is inside the positively oriented sphere of the others

Two filled shapes, each a circle, an ellipse or an ellipse-radii as in a .scene file:
  relate SHAPE SHAPE          disjoint, touching, overlapping, contains, within or equal

Two solids, each point3 P, segment3 P Q, ray3 P Q, line3 P Q, plane A B C D, sphere C R, aabb MIN MAX,
cuboid C HALF-SIZES QUATERNION or triangle3 P Q R:
  intersects SOLID SOLID      true or false
  closest SOLID SOLID         the point of the first that is nearest to the second
  distance SOLID SOLID        the width of the gap between them

Example:
  echo 'orient2d 0 0 1e-200 0 0 1e-200' | toleft eval")]
pub struct Arguments {
    /// The queries; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let source = Source::open(&arguments.file)?;
    // Unless someone is typing, answers wait until every query is known to be well formed.
    let typed = source.is_standard_input() && std::io::stdin().is_terminal();
    let mut answers = String::new();
    let print = |answers: &mut String| {
        let written = std::io::stdout().write_all(std::mem::take(answers).as_bytes());
        written.context("standard output")
    };
    source.for_each_line(|mut words| {
        answers.push_str(&answer(&mut words)?);
        answers.push('\n');
        if typed { print(&mut answers) } else { Ok(()) }
    })?;
    print(&mut answers)
}

fn answer(words: &mut Words<'_>) -> Result<String> {
    let sign = match words.keyword(
        "query",
        &[
            "orient2d",
            "incircle",
            "orient3d",
            "insphere",
            "relate",
            "intersects",
            "closest",
            "distance",
        ],
    )? {
        "relate" => return relate(words).map(String::from),
        query @ ("intersects" | "closest" | "distance") => return in_space(query, words),
        "orient2d" => words.points::<3, 2>().map(|[a, b, c]| toleft::orient2d(a, b, c)),
        "incircle" => words.points::<4, 2>().map(|[a, b, c, d]| toleft::incircle(a, b, c, d)),
        "orient3d" => words.points::<4, 3>().map(|[a, b, c, d]| toleft::orient3d(a, b, c, d)),
        _ => words.points::<5, 3>().map(|[a, b, c, d, e]| toleft::insphere(a, b, c, d, e)),
    }?;
    words.finish()?;
    Ok(match words.accept(sign.ok_or(toleft::Error::NotFinite))? {
        Sign::Negative => "-1",
        Sign::Zero => "0",
        Sign::Positive => "1",
    }
    .into())
}

fn relate(words: &mut Words<'_>) -> Result<&'static str> {
    let mut shape = || {
        let kind = words.keyword("shape", &["circle", "ellipse", "ellipse-radii"])?;
        read::ellipse(words, kind)
    };
    let relation = shape()?.relate(&shape()?);
    words.finish()?;
    Ok(relation.name())
}

fn in_space(query: &str, words: &mut Words<'_>) -> Result<String> {
    let (first, second) = (solid(words)?, solid(words)?);
    words.finish()?;
    let numbers = match query {
        "intersects" => return Ok(first.meets(&second).to_string()),
        "distance" => vec![first.distance(&second)],
        _ => first
            .closest_points(&second)
            .into_iter()
            .flat_map(|[ours, _]| <[f64; 3]>::from(ours))
            .collect(),
    };
    Ok(numbers.into_iter().map(|number| Number(number).to_string()).collect::<Vec<_>>().join(" "))
}

type Solid = Box<dyn Convex<Point = Point3>>;

fn solid(words: &mut Words<'_>) -> Result<Solid> {
    fn boxed(shape: impl Convex<Point = Point3> + 'static) -> Solid {
        Box::new(shape)
    }
    let kinds =
        ["point3", "segment3", "ray3", "line3", "plane", "sphere", "aabb", "cuboid", "triangle3"];
    let solid = match words.keyword("solid", &kinds)? {
        "point3" => words.numbers::<3>().map(|point| Ok(boxed(Point3::from(point)))),
        "segment3" => words.points::<2, 3>().map(|[p, q]| Segment3::new(p, q).map(boxed)),
        "ray3" => words.points::<2, 3>().map(|[p, q]| Ray3::through(p, q).map(boxed)),
        "line3" => words.points::<2, 3>().map(|[p, q]| Line3::through(p, q).map(boxed)),
        "plane" => words.numbers().map(|[a, b, c, d]| Plane::implicit(a, b, c, d).map(boxed)),
        "sphere" => {
            words.numbers().map(|[x, y, z, radius]| Ball::new([x, y, z], radius).map(boxed))
        }
        "aabb" => words.points::<2, 3>().map(|[min, max]| Aabb3::new(min, max).map(boxed)),
        "cuboid" => words.numbers().map(|[x, y, z, a, b, c, rotation @ ..]: [f64; 10]| {
            Cuboid::new([x, y, z], [a, b, c], rotation).map(boxed)
        }),
        _ => words.points::<3, 3>().map(|[p, q, r]| Triangle3::new(p, q, r).map(boxed)),
    }?;
    words.accept(solid)
}
