//! The shapes of space.

use super::{forms, stored};
use crate::solid::Linear;
use crate::solid::plane::PlaneKind;
use crate::{
    Aabb3, Ball, ConvexPolyhedron, Cuboid, Line3, Plane, Point3, Ray3, Segment3, Sphere, Triangle3,
    TriangleMesh,
};

forms! {
    struct SegmentForm {
        start: Point3,
        end: Point3,
    }

    enum LinearForm {
        Through([Point3; 2]),
        Along { origin: Point3, direction: [f64; 3] },
    }

    enum PlaneForm {
        Through([Point3; 3]),
        WithNormal { point: Point3, normal: [f64; 3] },
        Implicit([f64; 4]),
    }

    struct AabbForm {
        min: Point3,
        max: Point3,
    }

    struct CuboidForm {
        centre: Point3,
        half_sizes: [f64; 3],
        rotation: [f64; 4],
    }

    struct BallForm {
        centre: Point3,
        radius: f64,
    }
}

impl LinearForm {
    fn of(&Linear { origin, heading, heading_is_point, .. }: &Linear) -> Self {
        if heading_is_point {
            Self::Through([origin, heading])
        } else {
            Self::Along { origin, direction: heading.into() }
        }
    }
}

stored! {
    Segment3 as SegmentForm {
        |segment| SegmentForm { start: segment.start(), end: segment.end() },
        |SegmentForm { start, end }| Segment3::new(start, end)?
    }

    Ray3 as LinearForm {
        |Ray3(linear)| LinearForm::of(linear),
        |form| match form {
            LinearForm::Through([origin, point]) => Ray3::through(origin, point)?,
            LinearForm::Along { origin, direction } => Ray3::along(origin, direction)?,
        }
    }

    Line3 as LinearForm {
        |Line3(linear)| LinearForm::of(linear),
        |form| match form {
            LinearForm::Through([origin, point]) => Line3::through(origin, point)?,
            LinearForm::Along { origin, direction } => Line3::along(origin, direction)?,
        }
    }

    Plane as PlaneForm {
        |plane| match plane.form {
            PlaneKind::Through(points) => PlaneForm::Through(points),
            PlaneKind::Normal { point, normal } => PlaneForm::WithNormal { point, normal: normal.into() },
            PlaneKind::Implicit { normal: Point3 { x, y, z }, level } => PlaneForm::Implicit([x, y, z, level]),
        },
        |form| match form {
            PlaneForm::Through([a, b, c]) => Plane::through(a, b, c)?,
            PlaneForm::WithNormal { point, normal } => Plane::with_normal(point, normal)?,
            PlaneForm::Implicit([a, b, c, d]) => Plane::implicit(a, b, c, d)?,
        }
    }

    Triangle3 as [Point3; 3] { |triangle| triangle.corners(), |[a, b, c]| Triangle3::new(a, b, c)? }

    Aabb3 as AabbForm {
        |bounds| AabbForm { min: bounds.min(), max: bounds.max() },
        |AabbForm { min, max }| Aabb3::new(min, max)?
    }

    Cuboid as CuboidForm {
        |it| CuboidForm { centre: it.centre(), half_sizes: it.half_sizes(), rotation: it.rotation() },
        |CuboidForm { centre, half_sizes, rotation }| Cuboid::new(centre, half_sizes, rotation)?
    }

    ConvexPolyhedron as Vec<Point3> {
        |polyhedron| polyhedron.corners().to_vec(),
        |corners| ConvexPolyhedron::hull(corners)?
    }

    Ball as BallForm {
        |ball| BallForm { centre: ball.centre(), radius: ball.radius() },
        |BallForm { centre, radius }| Ball::new(centre, radius)?
    }

    Sphere as BallForm {
        |sphere| BallForm { centre: sphere.centre(), radius: sphere.radius() },
        |BallForm { centre, radius }| Sphere::new(centre, radius)?
    }

    TriangleMesh as Vec<Triangle3> {
        |mesh| (0..mesh.bvh().len()).filter_map(|index| mesh.bvh().get(index).copied()).collect(),
        |triangles| TriangleMesh::new(triangles)
    }
}
