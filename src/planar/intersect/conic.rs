//! The public queries on two shapes, of which one or both are curved.

use super::linear::Straight;
use crate::planar::{
    Arc, Circle, Ellipse, ExactPoint, Intersect, Line, Ray, Segment, Stretch, Subcurve,
};
use crate::point::Point;

/// What a circle, an ellipse or an arc has in common with another, or with a straight shape.
///
/// ```
/// use toleft::{Circle, Ellipse, Intersect, Point};
/// // This circle has the ellipse's curvature at (4, 0).
/// let ellipse = Ellipse::from_axis([0.0, 0.0], [4.0, 0.0], 0.5)?;
/// let common = ellipse.intersection(&Circle::new([3.0, 0.0], 1.0)?);
/// let [(point, multiplicity)] = common.points() else { panic!("they meet once") };
/// assert_eq!((point.point(), *multiplicity), (Point::new(4.0, 0.0), 4));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConicIntersection {
    points: Vec<(ExactPoint, u32)>,
    overlaps: Vec<Stretch>,
}

impl ConicIntersection {
    /// Up to four points that are in no overlap, sorted by rounded x, then rounded y.
    ///
    /// Each has its multiplicity as a meeting of the whole lines or conics: 1 where they cross at
    /// an angle, 2 where they are tangent, 3 or 4 where they also curve alike. They pass through
    /// each other if it is odd. It is 1 for a [`Point`], and for an end that two arcs of one conic share.
    pub fn points(&self) -> &[(ExactPoint, u32)] {
        &self.points
    }

    /// Up to two stretches, if the shapes are on one conic, sorted by their starts.
    pub fn overlaps(&self) -> &[Stretch] {
        &self.overlaps
    }

    /// Whether there is neither a point nor an overlap.
    pub fn is_empty(&self) -> bool {
        self.points.is_empty() && self.overlaps.is_empty()
    }
}

fn meet_straight(arc: &Subcurve, straight: Straight) -> ConicIntersection {
    let is_point = matches!(straight, Straight::Segment(segment) if segment.is_point());
    let common = straight.into_piece().and_then(|piece| arc.common_points(&piece.into()));
    let mut points = common.unwrap_or_default();
    if is_point {
        points.iter_mut().for_each(|(_, multiplicity)| *multiplicity = 1);
    }
    ConicIntersection { points, overlaps: Vec::new() }
}

/// Both arcs run counter-clockwise.
fn meet(a: Subcurve, b: Subcurve) -> ConicIntersection {
    if let Some(points) = a.common_points(&b) {
        return ConicIntersection { points, overlaps: Vec::new() };
    }
    let mut common = ConicIntersection::default();
    let (Some([a_from, a_to]), Some([b_from, b_to])) = (a.ends(), b.ends()) else {
        let part = if a.ends().is_some() { a } else { Subcurve { support: a.support, ..b } };
        common.overlaps.push(Stretch(Box::new(part)));
        return common;
    };
    // Whatever two arcs of one conic share begins where one of them does.
    let mut starts = vec![a_from, b_from];
    starts.sort_by(|p, q| p.row_order(q));
    starts.dedup();
    for from in starts.into_iter().filter(|&from| a.holds(from) && b.holds(from)) {
        if from == a_to || from == b_to {
            common.points.push((from.clone(), 1));
        } else {
            let to = if a.between(from, b_to).holds(a_to) { a_to } else { b_to };
            common.overlaps.push(Stretch(Box::new(a.between(from, to))));
        }
    }
    common
}

/// A curved shape as a subcurve that runs the way that overlaps do.
trait Curved {
    fn counter_clockwise(&self) -> Subcurve;
}

impl Curved for Circle {
    fn counter_clockwise(&self) -> Subcurve {
        Subcurve::whole(&Ellipse::from(*self).0)
    }
}

impl Curved for Ellipse {
    fn counter_clockwise(&self) -> Subcurve {
        Subcurve::whole(&self.0)
    }
}

impl Curved for Arc {
    fn counter_clockwise(&self) -> Subcurve {
        if self.is_counter_clockwise() {
            self.subcurve().clone()
        } else {
            self.subcurve().reversed()
        }
    }
}

macro_rules! curved_pairs {
    ($($round:ty),+) => {$(
        curved_pairs!(@each $round, |a, b| meet(a.counter_clockwise(), b.counter_clockwise()), [Circle, Ellipse, Arc]);
        curved_pairs!(@each $round, |a, b| meet_straight(&a.counter_clockwise(), b.into()), [Point, Segment, Ray, Line]);
        curved_pairs!(@turned $round, [Point, Segment, Ray, Line]);
    )+};
    (@turned $round:ty, [$($straight:ty),+]) => {
        $(curved_pairs!(@each $straight, |a, b| b.intersection(a), [$round]);)+
    };
    (@each $first:ty, |$a:ident, $b:ident| $common:expr, [$($second:ty),+]) => {
        $(impl Intersect<$second> for $first {
            type Output = ConicIntersection;

            fn intersects(&self, other: &$second) -> bool {
                !self.intersection(other).is_empty()
            }

            fn intersection(&self, other: &$second) -> ConicIntersection {
                let ($a, $b) = (self, other);
                $common
            }
        })+
    };
}

curved_pairs!(Circle, Ellipse, Arc);
