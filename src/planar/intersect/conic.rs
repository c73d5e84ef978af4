//! The public queries on two shapes, of which one or both are curved.

use super::linear::Straight;
use super::stretch::Round;
use crate::planar::conic::Cutter;
use crate::planar::{Arc, Circle, Ellipse, ExactPoint, Intersect, Line, Ray, Segment, Stretch};
use crate::point::Point;
use std::sync::Arc as Shared;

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

impl Round {
    fn meet_straight(&self, straight: Straight) -> ConicIntersection {
        let is_point = matches!(straight, Straight::Edge(edge) if edge.is_point());
        let mut points = straight.into_span().map_or(Vec::new(), |span| self.meet_span(&span));
        if is_point {
            points.iter_mut().for_each(|(_, multiplicity)| *multiplicity = 1);
        }
        ConicIntersection { points, overlaps: Vec::new() }
    }

    fn meet(self, other: Self) -> ConicIntersection {
        let cutter = Cutter::Conic(Shared::clone(&other.conic));
        if let Some(mut points) = self.conic.cut(&cutter) {
            points.retain(|(point, _)| self.holds(point) && other.holds(point));
            return ConicIntersection { points, overlaps: Vec::new() };
        }
        match (&self.arc, &other.arc) {
            (Some(a), Some(b)) => meet_on_one_conic(a, b),
            (a, b) => {
                let ends = a
                    .as_ref()
                    .or(b.as_ref())
                    .map(|arc| arc.counter_clockwise_ends().map(Clone::clone));
                ConicIntersection {
                    points: Vec::new(),
                    overlaps: vec![Stretch::curved(&self.conic, ends)],
                }
            }
        }
    }
}

/// Whatever two arcs share begins, counter-clockwise, where one of them does.
fn meet_on_one_conic(a: &Arc, b: &Arc) -> ConicIntersection {
    let ([a_from, a_to], [b_from, b_to]) = (a.counter_clockwise_ends(), b.counter_clockwise_ends());
    let mut starts = vec![a_from, b_from];
    starts.sort_by(|p, q| p.row_order(q));
    starts.dedup();
    let mut common = ConicIntersection::default();
    for from in starts.into_iter().filter(|&from| a.holds(from) && b.holds(from)) {
        if from == a_to || from == b_to {
            common.points.push((from.clone(), 1));
        } else {
            let up_to_b = Arc::new(Shared::clone(&a.conic), [from.clone(), b_to.clone()], true);
            let to = if up_to_b.holds(a_to) { a_to } else { b_to };
            common.overlaps.push(Stretch::curved(&a.conic, Some([from.clone(), to.clone()])));
        }
    }
    common
}

impl From<&Circle> for Round {
    fn from(circle: &Circle) -> Self {
        Self { conic: Ellipse::from(*circle).0, arc: None }
    }
}

impl From<&Ellipse> for Round {
    fn from(ellipse: &Ellipse) -> Self {
        Self { conic: Shared::clone(&ellipse.0), arc: None }
    }
}

impl From<&Arc> for Round {
    fn from(arc: &Arc) -> Self {
        Self { conic: Shared::clone(&arc.conic), arc: Some(arc.clone()) }
    }
}

macro_rules! curved_pairs {
    ($($round:ty),+) => {$(
        curved_pairs!(@each $round, |a, b| Round::from(a).meet(b.into()), [Circle, Ellipse, Arc]);
        curved_pairs!(@each $round, |a, b| Round::from(a).meet_straight(b.into()), [Point, Segment, Ray, Line]);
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
