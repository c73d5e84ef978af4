//! Whether a point is in reach of a shared stretch.

use super::Audit;
use super::measure::size;
use crate::index::Bvh;
use crate::planar::{Aabb, Shape, Stretch};
use crate::point::Point;
use crate::search::Intersections;

pub(super) struct Overlaps<'a> {
    audit: &'a Audit<'a>,
    /// Each stretch, with the scale of its curves.
    stretches: Vec<(Stretch, f64)>,
    /// Their boxes, widened by their reach.
    boxes: Bvh<Aabb>,
}

impl<'a> Overlaps<'a> {
    pub fn new(audit: &'a Audit<'a>, exact: &Intersections) -> Self {
        let stretches: Vec<_> = exact
            .overlaps()
            .map(|overlap| (overlap.exact(), audit.scale(Point::ORIGIN, overlap.curves())))
            .collect();
        let boxes = stretches.iter().map(|(stretch, scale)| {
            let bounds = stretch.to_curve().bounding_box().unwrap_or(Aabb::EVERYTHING);
            // The factor leaves room for a point just outside, whose scale is a little larger, and
            // for the rounding of that point's box.
            let scale = scale.max(size(bounds.min)).max(size(bounds.max));
            widened(bounds, 4.0 * audit.reach_at(scale))
        });
        Self { audit, boxes: Bvh::new(boxes).expect("the boxes are finite"), stretches }
    }

    pub fn reach(&self, point: Point) -> bool {
        self.boxes.intersecting(&point).into_iter().any(|index| {
            let (stretch, scale) = &self.stretches[index];
            let reach = self.audit.reach_at(scale.max(size(point)));
            stretch.reaches(&widened(Aabb::spanning(point, point), reach))
        })
    }
}

/// The box grown by `margin` on each side, and clamped to finite numbers.
pub(super) fn widened(Aabb { min, max }: Aabb, margin: f64) -> Aabb {
    let moved = |point: Point, by: f64| {
        Point::from([point.x, point.y].map(|part| (part + by).clamp(f64::MIN, f64::MAX) + 0.0))
    };
    let margin = margin.min(f64::MAX);
    Aabb { min: moved(min, -margin), max: moved(max, margin) }
}
