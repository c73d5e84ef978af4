//! The smallest box of floats around a curve.

use crate::planar::{Aabb, Arc, Axis, Ellipse, ExactPoint, Leg, Shape, View};
use crate::point::Point;

/// `None` if the curve is unbounded, empty, or reaches beyond the range of `f64`.
pub(crate) fn tight_box(curve: View<'_>) -> Option<Aabb> {
    let mut bounds = None;
    visit_outer_points(curve, &mut |point| {
        let around = box_around(point);
        bounds = Some(bounds.map_or(around, |bounds: Aabb| bounds.union(around)));
    })?;
    bounds.filter(|bounds| bounds.min.is_finite() && bounds.max.is_finite())
}

/// Visits points of the curve among which are its extremes, or gives `None` if it is unbounded.
fn visit_outer_points(curve: View<'_>, visit: &mut impl FnMut(&ExactPoint)) -> Option<()> {
    let mut visit_floats =
        |points: &[Point]| points.iter().for_each(|&p| visit(&ExactPoint::float(p)));
    match curve {
        View::Ray(_) | View::Line(_) | View::Unbounded(_) => return None,
        View::Segment(segment) => visit_floats(&[segment.start(), segment.end()]),
        View::Polyline(polyline) => visit_floats(polyline.points()),
        View::Circle(&circle) => extremes(&circle.into()).for_each(|point| visit(&point)),
        View::Ellipse(ellipse) => extremes(ellipse).for_each(|point| visit(&point)),
        View::Arc(arc) => visit_arc(arc, visit),
        View::Path(path) => {
            visit(path.start());
            for leg in path.legs() {
                match leg {
                    Leg::Straight(end) => visit(end),
                    Leg::Curved(arc) => visit_arc(arc, visit),
                }
            }
        }
        View::Group(parts) => {
            parts.iter().try_for_each(|part| visit_outer_points(part.view(), visit))?
        }
    }
    Some(())
}

fn extremes(ellipse: &Ellipse) -> impl Iterator<Item = ExactPoint> {
    [Axis::X, Axis::Y].into_iter().flat_map(|axis| ellipse.0.extremes(axis))
}

fn visit_arc(arc: &Arc, visit: &mut impl FnMut(&ExactPoint)) {
    visit(arc.start());
    visit(arc.end());
    extremes(&arc.ellipse()).filter(|point| arc.holds(point)).for_each(|point| visit(&point));
}

/// The point, rounded down and rounded up.
fn box_around(point: &ExactPoint) -> Aabb {
    let nearest = point.point();
    let [x, y] = [Axis::X, Axis::Y].map(|axis| {
        let value = axis.pick(nearest.x, nearest.y);
        match nearest.is_finite().then(|| point.compare_along(&ExactPoint::float(nearest), axis)) {
            Some(order) if order.is_lt() => [value.next_down(), value],
            Some(order) if order.is_gt() => [value, value.next_up() + 0.0],
            _ => [value; 2],
        }
    });
    Aabb { min: Point::new(x[0], y[0]), max: Point::new(x[1], y[1]) }
}
