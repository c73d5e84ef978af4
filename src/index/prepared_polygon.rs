//! Point location in a polygon of many sides.

use super::{BoxTree, Boxed};
use crate::planar::{Aabb, FloatSegment, Polygon, UpwardRay};
use crate::point::{Location, Point};

/// A [`Polygon`] with an index of its sides, to locate many points in. It answers as
/// [`Polygon::locate`] does, but looks only at the sides straight above the point. For a feature
/// of a map, or one with arcs, there is [`Prepared`](crate::relate::Prepared).
///
/// ```
/// use toleft::{Location, Polygon, PreparedPolygon};
/// let polygon = Polygon::new([[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]])?;
/// assert_eq!(PreparedPolygon::new(&polygon).locate([1.0, 3.0]), Location::Boundary);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PreparedPolygon(BoxTree<FloatSegment>);

impl Boxed for FloatSegment {
    fn bounds(&self) -> Aabb {
        Aabb::spanning(self.start, self.end)
    }
}

impl PreparedPolygon {
    /// Indexes the n sides of `polygon`, in time O(n log n).
    pub fn new(polygon: &Polygon) -> Self {
        Self(BoxTree::new(polygon.sides()))
    }

    /// Where `point` is. One that is not finite is outside.
    pub fn locate(&self, point: impl Into<Point>) -> Location {
        let Ok(point) = point.into().checked() else { return Location::Outside };
        let mut ray = UpwardRay::from(point);
        let above = Aabb { min: point, max: Point::new(point.x, f64::INFINITY) };
        self.0.visit_meeting(above, |side| ray.add(side));
        ray.location()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planar::ExactPoint;

    #[test]
    fn it_answers_as_the_polygon_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for sides in 3..60 {
            let mut corner = || [(); 2].map(|()| f64::from(rng.u8(..8)));
            let rings = [(); 2].map(|()| (0..sides).map(|_| corner()).collect::<Vec<_>>());
            let polygon = Polygon::new(rings).unwrap();
            let prepared = PreparedPolygon::new(&polygon);
            for point in (0..256).map(|i| [i % 16, i / 16].map(|half| f64::from(half) / 2.0)) {
                assert_eq!(prepared.locate(point), polygon.locate(point));
                let exact = ExactPoint::float(point.into());
                assert_eq!(polygon.locate_exact(&exact), polygon.locate(point));
            }
        }
    }
}
