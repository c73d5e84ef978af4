//! Constructors, and methods that give a new value.

use super::Form;
use toleft::*;

/// `None` if nothing of this name takes such operands.
pub fn make(name: &str, numbers: &[f64], operands: &[&Form]) -> Result<Option<Form>, Error> {
    if operands.is_empty() && !matches!(name, "Curve.group" | "Polygon") {
        from_numbers(name, numbers)
    } else {
        from_values(name, numbers, operands)
    }
}

fn from_numbers(name: &str, numbers: &[f64]) -> Result<Option<Form>, Error> {
    let (points, points3) = (numbers.as_chunks::<2>().0, numbers.as_chunks::<3>().0);
    let (p, q) = (|place: usize| points[place], |place: usize| points3[place]);
    Ok(Some(match (name, numbers) {
        ("Point", [_, _]) => Segment::new(p(0), p(0))?.start().into(),
        ("Point", [_, _, _]) => Segment3::new(q(0), q(0))?.start().into(),
        ("Angle.degrees", &[degrees]) => Angle::degrees(degrees)?.into(),
        ("Angle.radians", &[radians]) => Angle::radians(radians)?.into(),
        ("Affine", &[a, b, c, d, e, f]) => Affine::new([a, b, c, d, e, f])?.into(),

        ("Segment", _) => Segment::new(p(0), p(1))?.into(),
        ("Ray.through", _) => Ray::through(p(0), p(1))?.into(),
        ("Ray.along", _) => Ray::along(p(0), p(1))?.into(),
        ("Line.through", _) => Line::through(p(0), p(1))?.into(),
        ("Line.implicit", &[a, b, c]) => Line::implicit(a, b, c)?.into(),
        ("Polyline", _) => Polyline::new(points.iter().copied())?.into(),
        ("Circle", &[_, _, radius]) => Circle::new(p(0), radius)?.into(),
        ("Ellipse.from_axis", &[.., ratio]) => Ellipse::from_axis(p(0), p(1), ratio)?.into(),
        ("Arc.through", _) => Arc::through(p(0), p(1), p(2))?.into(),
        ("Arc.from_bulge", &[.., bulge]) => Arc::from_bulge(p(0), p(1), bulge)?.into(),
        ("Path", _) => Path::new(p(0))?.into(),

        ("Triangle", _) => Triangle::new(p(0), p(1), p(2))?.into(),
        ("ConvexPolygon.hull", _) => ConvexPolygon::hull(points.iter().copied())?.into(),
        ("Aabb", _) => Aabb::new(p(0), p(1))?.into(),
        ("Disc", &[_, _, radius]) => Disc::new(p(0), radius)?.into(),

        ("Segment3", _) => Segment3::new(q(0), q(1))?.into(),
        ("Ray3.through", _) => Ray3::through(q(0), q(1))?.into(),
        ("Ray3.along", _) => Ray3::along(q(0), q(1))?.into(),
        ("Line3.through", _) => Line3::through(q(0), q(1))?.into(),
        ("Line3.along", _) => Line3::along(q(0), q(1))?.into(),
        ("Plane.through", _) => Plane::through(q(0), q(1), q(2))?.into(),
        ("Plane.with_normal", _) => Plane::with_normal(q(0), q(1))?.into(),
        ("Plane.implicit", &[a, b, c, d]) => Plane::implicit(a, b, c, d)?.into(),
        ("Triangle3", _) => Triangle3::new(q(0), q(1), q(2))?.into(),
        ("Aabb3", _) => Aabb3::new(q(0), q(1))?.into(),
        ("Cuboid", &[.., x, y, z, w]) => Cuboid::new(q(0), q(1), [x, y, z, w])?.into(),
        ("ConvexPolyhedron.hull", _) => ConvexPolyhedron::hull(points3.iter().copied())?.into(),
        ("Ball", &[.., radius]) => Ball::new(q(0), radius)?.into(),
        ("Sphere", &[.., radius]) => Sphere::new(q(0), radius)?.into(),
        _ => return Ok(None),
    }))
}

fn from_values(name: &str, numbers: &[f64], operands: &[&Form]) -> Result<Option<Form>, Error> {
    use Form as F;
    let p = |place: usize| numbers.as_chunks::<2>().0[place];
    Ok(Some(match (name, operands) {
        ("Affine.rotation", [F::Angle(angle)]) => Affine::rotation(*angle).into(),
        ("then", [F::Affine(first), F::Affine(next)]) => first.then(next).into(),
        ("inverse", [F::Affine(map)]) => map.inverse().into(),

        ("Ellipse.from_radii", [F::Angle(angle)]) => {
            Ellipse::from_radii(p(0), p(1), *angle)?.into()
        }
        ("Rectangle", [F::Angle(angle)]) => Rectangle::new(p(0), p(1), *angle)?.into(),
        ("arc", [F::Circle(circle), F::Angle(from), F::Angle(to)]) => {
            circle.arc(*from, *to)?.into()
        }
        ("arc", [F::Ellipse(whole), F::Angle(from), F::Angle(to)]) => whole.arc(*from, *to)?.into(),
        ("ellipse", [F::Arc(arc)]) => arc.ellipse().into(),
        ("reversed", [F::Arc(arc)]) => arc.reversed().into(),

        ("Path", [F::Arc(arc)]) => Path::from(arc.clone()).into(),
        ("line_to", [F::Path(path)]) => path.clone().line_to(p(0))?.into(),
        ("arc_to", [F::Path(path)]) => path.clone().arc_to(p(0), p(1))?.into(),
        ("bulge_to", [F::Path(path)]) => path.clone().bulge_to(p(0), numbers[2])?.into(),
        ("follow", [F::Path(path), F::Arc(arc)]) => path.clone().follow(arc.clone()).into(),
        ("close", [F::Path(path)]) => path.clone().close().into(),

        ("transformed", [F::Circle(it), F::Affine(map)]) => {
            Ellipse::from(*it).transformed(map).into()
        }
        ("transformed", [F::Ellipse(it), F::Affine(map)]) => it.transformed(map).into(),
        ("transformed", [F::Arc(it), F::Affine(map)]) => it.transformed(map).into(),
        ("transformed", [F::Path(it), F::Affine(map)]) => it.transformed(map).into(),
        ("transformed", [shape, F::Affine(map)]) => {
            return Ok(shape.outline().map(|curve| curve.transformed(map).into()));
        }
        ("Curve.group", parts) => {
            let parts: Option<Vec<_>> = parts.iter().map(|part| part.outline()).collect();
            return Ok(parts.map(|parts| Curve::group(parts).into()));
        }
        ("Polygon", rings) => {
            let rings = rings.iter().map(|ring| match ring {
                F::Polyline(ring) => Some(ring.points().iter().copied()),
                _ => None,
            });
            let Some(rings) = rings.collect::<Option<Vec<_>>>() else { return Ok(None) };
            Polygon::new(rings)?.into()
        }
        _ => return Ok(None),
    }))
}
