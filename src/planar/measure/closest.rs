//! The point of a subcurve that is closest to a given one, exactly.

use crate::algebra::{Polynomial, Quotient};
use crate::number::{Ring, Vec2, Vec3};
use crate::planar::conic::{Conic, OtherCurve};
use crate::planar::{ExactPoint, Subcurve, Support, SupportLine};
use crate::point::Point;
use std::sync::Arc as Shared;

/// A point, with what it takes to compare its distance from a target with another's.
pub(crate) struct Closest {
    pub point: ExactPoint,
    /// The square of the distance as a numerator and a denominator, in the point's parameter.
    square: [Polynomial; 2],
    rounded_square: f64,
}

impl Closest {
    fn new(point: ExactPoint, target: Point) -> Self {
        let solution = point.solution();
        let Vec3 { x, y, z } = solution.point.clone();
        let gap = Vec2 { x, y }.minus(&Vec2::of(target).scaled(&z));
        let [top, bottom] = [gap.dot(&gap), z.times(&z)];
        let rounded_square =
            Quotient { top: &top, bottom: &bottom }.round(&mut solution.parameter.clone());
        Self { point, square: [top, bottom], rounded_square }
    }

    pub fn is_nearer_than(&self, other: &Self) -> bool {
        // Rounding is monotone, so squares that round apart are in that order.
        if self.rounded_square != other.rounded_square {
            return self.rounded_square < other.rounded_square;
        }
        let exact = |Self { point, square: [top, bottom], .. }: &Self| {
            Quotient { top, bottom }.value(&point.solution().parameter)
        };
        self.point != other.point && exact(self) < exact(other)
    }
}

impl Subcurve {
    /// Of several points that are as close, an end is preferred, and the start to the end.
    pub fn closest(&self, target: Point) -> Closest {
        let ends = self.start.iter().chain(&self.end).cloned();
        let inner = self.support.stationary_points(target).into_iter().filter(|at| self.holds(at));
        let nearer =
            |best: Closest, next: Closest| if next.is_nearer_than(&best) { next } else { best };
        let candidates = ends.chain(inner).map(|point| Closest::new(point, target));
        candidates.reduce(nearer).expect("a curve without ends has a stationary point")
    }
}

impl Support {
    /// Points where the distance from `target` is stationary, among which are all its local minima.
    /// On a line or a circle, that is one point.
    pub fn stationary_points(&self, target: Point) -> Vec<ExactPoint> {
        match self {
            Self::Line(line) => {
                vec![ExactPoint::rational(line.foot_of(&Vec3::of(target.x, target.y, 1.0)))]
            }
            Self::Conic { conic, .. } if conic.form.is_circle() => vec![towards(conic, target)],
            Self::Conic { conic, .. } => conic.stationary_points(target),
        }
    }
}

/// The point of a circle in the direction of `target`; from the centre, the one with the greatest x.
fn towards(circle: &Shared<Conic>, target: Point) -> ExactPoint {
    let centre = circle.centre();
    let target = ExactPoint::float(target);
    let line = if centre == target {
        SupportLine::level_through(&centre)
    } else {
        SupportLine::joining(&centre, &target)
    };
    let ends =
        circle.intersect(&OtherCurve::Line(line)).into_iter().flatten().map(|(point, _)| point);
    if target < centre { ends.min() } else { ends.max() }.expect("a diameter has two ends")
}
