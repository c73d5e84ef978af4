//! The filled shapes of the plane.

use super::{forms, stored};
use crate::planar::shape::rectangle::RectangleKind;
use crate::{Aabb, Angle, ConvexPolygon, Disc, Point, Polygon, Polyline, Rectangle, Triangle};

forms! {
    struct AabbForm {
        min: Point,
        max: Point,
    }

    struct DiscForm {
        centre: Point,
        radius: f64,
    }

    enum RectangleForm {
        Upright(Aabb),
        Turned { centre: Point, half_sizes: [f64; 2], angle: Angle },
    }
}

/// The constructor repeats a ring's first point at its end.
fn corners_given(ring: &Polyline) -> Vec<Point> {
    ring.points()[..ring.points().len() - 1].to_vec()
}

stored! {
    Triangle as [Point; 3] { |triangle| triangle.corners(), |[a, b, c]| Triangle::new(a, b, c)? }

    ConvexPolygon as Vec<Point> {
        |polygon| polygon.corners().to_vec(),
        |corners| ConvexPolygon::hull(corners)?
    }

    Polygon as Vec<Vec<Point>> {
        |Polygon(rings)| rings.iter().map(corners_given).collect(),
        |rings| Polygon::new(rings)?
    }

    Aabb as AabbForm {
        |bounds| AabbForm { min: bounds.min(), max: bounds.max() },
        |AabbForm { min, max }| Aabb::new(min, max)?
    }

    Disc as DiscForm {
        |disc| DiscForm { centre: disc.centre(), radius: disc.radius() },
        |DiscForm { centre, radius }| Disc::new(centre, radius)?
    }

    Rectangle as RectangleForm {
        |&Rectangle(form)| match form {
            RectangleKind::Upright(bounds) => RectangleForm::Upright(bounds),
            RectangleKind::Turned { centre, half_sizes, angle } => RectangleForm::Turned { centre, half_sizes, angle },
        },
        |form| match form {
            RectangleForm::Upright(bounds) => bounds.into(),
            RectangleForm::Turned { centre, half_sizes, angle } => Rectangle::new(centre, half_sizes, angle)?,
        }
    }
}
