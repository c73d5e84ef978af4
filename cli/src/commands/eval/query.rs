//! One query, and its exact answer.

use crate::text::Number;
use anyhow::Result;
use std::fmt;
use toleft::{
    Aabb3, Ball, Convex, Cuboid, Ellipse, Line3, Plane, Point3, Ray3, Relate, Segment3, Sign,
    Triangle3,
};
use toleft_io::internal::{Words, ellipse};

pub type Solid = Box<dyn Convex<Point = Point3>>;

/// Its numbers are finite.
pub enum Query {
    Orient2d([[f64; 2]; 3]),
    Incircle([[f64; 2]; 4]),
    Orient3d([[f64; 3]; 4]),
    Insphere([[f64; 3]; 5]),
    Relate([Ellipse; 2]),
    Intersects([Solid; 2]),
    Closest([Solid; 2]),
    Distance([Solid; 2]),
}

#[derive(PartialEq)]
pub enum Answer {
    /// `None` for a NaN, which only another kernel gives.
    Sign(Option<Sign>),
    Relation(&'static str),
    Truth(bool),
    Numbers(Vec<f64>),
}

impl Query {
    pub fn read(words: &mut Words<'_>) -> Result<Self> {
        let names = [
            "orient2d",
            "incircle",
            "orient3d",
            "insphere",
            "relate",
            "intersects",
            "closest",
            "distance",
        ];
        let query = match words.keyword("query", &names)? {
            "orient2d" => Self::Orient2d(words.points()?),
            "incircle" => Self::Incircle(words.points()?),
            "orient3d" => Self::Orient3d(words.points()?),
            "insphere" => Self::Insphere(words.points()?),
            "relate" => Self::Relate([filled(words)?, filled(words)?]),
            "intersects" => Self::Intersects([solid(words)?, solid(words)?]),
            "closest" => Self::Closest([solid(words)?, solid(words)?]),
            _ => Self::Distance([solid(words)?, solid(words)?]),
        };
        words.finish()?;
        Ok(query)
    }

    pub fn answer(&self) -> Answer {
        match *self {
            Self::Orient2d([a, b, c]) => Answer::Sign(toleft::orient2d(a, b, c)),
            Self::Incircle([a, b, c, d]) => Answer::Sign(toleft::incircle(a, b, c, d)),
            Self::Orient3d([a, b, c, d]) => Answer::Sign(toleft::orient3d(a, b, c, d)),
            Self::Insphere([a, b, c, d, e]) => Answer::Sign(toleft::insphere(a, b, c, d, e)),
            Self::Relate([ref first, ref second]) => Answer::Relation(first.relate(second).name()),
            Self::Intersects([ref first, ref second]) => Answer::Truth(first.meets(second)),
            Self::Closest(ref solids) => Answer::Numbers(closest_points(solids)[0].into()),
            Self::Distance([ref first, ref second]) => {
                Answer::Numbers(vec![first.distance(second)])
            }
        }
    }
}

pub fn closest_points([first, second]: &[Solid; 2]) -> [[f64; 3]; 2] {
    first.closest_points(second).expect("the solids are finite").map(Into::into)
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sign(Some(sign)) => (*sign as i8).fmt(f),
            Self::Sign(None) => f.write_str("NaN"),
            Self::Relation(name) => f.write_str(name),
            Self::Truth(truth) => truth.fmt(f),
            Self::Numbers(numbers) => f.write_str(&spaced(numbers)),
        }
    }
}

pub fn spaced(numbers: &[f64]) -> String {
    numbers.iter().map(|&number| Number(number).to_string()).collect::<Vec<_>>().join(" ")
}

fn filled(words: &mut Words<'_>) -> Result<Ellipse> {
    let kind = words.keyword("shape", &["circle", "ellipse", "ellipse-radii"])?;
    Ok(ellipse(words, kind)?)
}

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
    Ok(words.accept(solid)?)
}
