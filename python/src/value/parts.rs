//! The properties of one value.

use super::Form;
use toleft::{ExactPoint, Point, Point3, Shape};

/// Points and vectors of either dimension, as plain numbers.
pub trait Flat: Copy {
    fn flat(self) -> Vec<f64>;
}

impl Flat for Point {
    fn flat(self) -> Vec<f64> {
        vec![self.x, self.y]
    }
}

impl Flat for Point3 {
    fn flat(self) -> Vec<f64> {
        vec![self.x, self.y, self.z]
    }
}

impl<const COUNT: usize> Flat for [f64; COUNT] {
    fn flat(self) -> Vec<f64> {
        self.to_vec()
    }
}

fn all(points: &[impl Flat]) -> Vec<f64> {
    points.iter().flat_map(|point| point.flat()).collect()
}

/// The outer `None` is for a property that the value does not have. Yes and no are 1 and 0.
pub fn numbers(form: &Form, name: &str) -> Option<Option<Vec<f64>>> {
    use Form as F;
    let yes_or_no = |answer: bool| vec![f64::from(u8::from(answer))];
    Some(Some(match (name, form) {
        ("bounding_box", _) => {
            return Some(match form.convex_in_space() {
                Some(solid) => solid.bounds().map(|corners| all(&corners)),
                None => form.outline()?.bounding_box().map(|it| all(&[it.min(), it.max()])),
            });
        }
        ("normal", F::Triangle3(it)) => return Some(it.normal().map(Flat::flat)),
        ("normal", F::Plane(it)) => it.normal().flat(),

        ("points", F::Segment(it)) => all(&[it.start(), it.end()]),
        ("points", F::Segment3(it)) => all(&[it.start(), it.end()]),
        ("points", F::Polyline(it)) => all(it.points()),
        ("points", F::Triangle(it)) => all(&it.corners()),
        ("points", F::Triangle3(it)) => all(&it.corners()),
        ("points", F::ConvexPolygon(it)) => all(it.corners()),
        ("points", F::ConvexPolyhedron(it)) => all(it.corners()),
        ("points", F::Aabb(it)) => all(&[it.min(), it.max()]),
        ("points", F::Aabb3(it)) => all(&[it.min(), it.max()]),
        ("triangles", F::ConvexPolyhedron(it)) => {
            it.triangles().as_flattened().iter().map(|&corner| corner as f64).collect()
        }

        ("origin", F::Ray(it)) => it.origin().flat(),
        ("origin", F::Ray3(it)) => it.origin().flat(),
        ("origin", F::Line3(it)) => it.origin().flat(),
        ("direction", F::Ray(it)) => it.direction().flat(),
        ("direction", F::Line(it)) => it.direction().flat(),
        ("direction", F::Ray3(it)) => it.direction().flat(),
        ("direction", F::Line3(it)) => it.direction().flat(),

        ("centre", F::Circle(it)) => it.centre().flat(),
        ("centre", F::Disc(it)) => it.centre().flat(),
        ("centre", F::Ball(it)) => it.centre().flat(),
        ("centre", F::Sphere(it)) => it.centre().flat(),
        ("centre", F::Cuboid(it)) => it.centre().flat(),
        ("radius", F::Circle(it)) => vec![it.radius()],
        ("radius", F::Disc(it)) => vec![it.radius()],
        ("radius", F::Ball(it)) => vec![it.radius()],
        ("radius", F::Sphere(it)) => vec![it.radius()],
        ("half_sizes", F::Cuboid(it)) => it.half_sizes().flat(),
        ("rotation", F::Cuboid(it)) => it.rotation().flat(),

        ("signed_area", F::Triangle(it)) => vec![it.signed_area()],
        ("area", F::Triangle3(it)) => vec![it.area()],
        ("is_degenerate", F::Triangle3(it)) => yes_or_no(it.is_degenerate()),
        ("is_closed", F::Polyline(it)) => yes_or_no(it.is_closed()),
        ("is_closed", F::Path(it)) => yes_or_no(it.is_closed()),
        ("is_counter_clockwise", F::Arc(it)) => yes_or_no(it.is_counter_clockwise()),
        _ => return None,
    }))
}

pub fn exact_point(form: &Form, name: &str, angle: Option<&Form>) -> Option<ExactPoint> {
    Some(match (name, form, angle) {
        ("start", Form::Arc(arc), _) => arc.start().clone(),
        ("end", Form::Arc(arc), _) => arc.end().clone(),
        ("start", Form::Path(path), _) => path.start().clone(),
        ("end", Form::Path(path), _) => path.end().clone(),
        ("origin", Form::Line(line), _) => line.origin(),
        ("centre", Form::Ellipse(ellipse), _) => ellipse.centre(),
        ("point_at", Form::Ellipse(ellipse), Some(Form::Angle(angle))) => ellipse.point_at(*angle),
        _ => return None,
    })
}
