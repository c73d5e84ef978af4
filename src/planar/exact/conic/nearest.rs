//! The point of a conic that is nearest to a given one.
//!
//! With the conic as c + A·q for unit vectors q, G = AᵀA and h = Aᵀ(p - c), the distance is
//! stationary where (G + λ)q = h for some λ. That is a quartic in the parameter, and its root is
//! the global minimum exactly if G + λ is positive semidefinite. So no distances are compared.

use super::parametric::unit_circle;
use super::{Conic, OtherCurve, Parametric, Root};
use crate::algebra::{Polynomial, Quotient, RealAlgebraic};
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3, power_of_two};
use crate::planar::{ExactPoint, Map};
use crate::point::Point;
use std::sync::Arc as Shared;

impl Conic {
    /// The nearest point, correctly rounded, and its distance, within an ulp.
    pub fn nearest(&self, target: Point) -> (Point, f64) {
        let frame = self.frame();
        // The parameter misses t = π, but that is t = 0 for the frame turned by half a turn.
        let [x, y] = [&frame.x, &frame.y].map(|axis| axis.scaled(&(-1).into()));
        let turned = Map { x, y, ..frame.clone() };
        let found = [frame, &turned].into_iter().find_map(|frame| nearest_on(frame, target));
        let mut nearest = found.expect("a closed curve has a nearest point");
        (nearest.round(), distance(&nearest, target))
    }

    /// The points at which the distance from `target` is stationary, and the point at t = π, which
    /// the parameter misses.
    pub fn stationary_points(self: &Shared<Self>, target: Point) -> Vec<ExactPoint> {
        let [gap, _, tangent] = gap_radial_and_tangent(self.frame(), target);
        let exact = |(parameter, _)| {
            let mut point = Parametric::on(self.frame(), parameter);
            if let Some(rational) = point.evident_rational() {
                return ExactPoint::rational(rational);
            }
            // No second curve is known to pass through the point, so the conic stands for both.
            let (conic, other_curve) =
                (Shared::clone(self), OtherCurve::Conic(Shared::clone(self)));
            let rounded = point.round();
            ExactPoint::root(rounded, Root::new(conic, other_curve, false, Some(point)))
        };
        let missed = ExactPoint::rational(self.frame().apply(&Vec3::of(-1.0, 0.0, 1.0)));
        gap.dot(&tangent).real_roots().into_iter().flatten().map(exact).chain([missed]).collect()
    }
}

/// In u = tan(t/2), and times 1 + u²: the vectors from a point of the conic to `target`, from the
/// centre to that point, and along the conic there.
fn gap_radial_and_tangent(frame: &Map<Dyadic>, target: Point) -> [Vec2<Polynomial>; 3] {
    let Map { x: a, y: b, offset, weight } = frame.lift::<Polynomial>();
    let Vec3 { x: cos, y: sin, z: one } = unit_circle();
    let radial = a.scaled(&cos).plus(&b.scaled(&sin));
    let gap = Vec2::of(target).scaled(&weight).minus(&offset).scaled(&one).minus(&radial);
    [gap, radial, b.scaled(&cos).minus(&a.scaled(&sin))]
}

fn nearest_on(frame: &Map<Dyadic>, target: Point) -> Option<Parametric> {
    let (Map { x: a, y: b, .. }, one) = (frame.lift::<Polynomial>(), unit_circle().z);
    let [gap, radial, tangent] = gap_radial_and_tangent(frame, target);
    // These are λ, and the trace of G, each times the square of `one`.
    let (multiplier, scale) = (gap.dot(&radial), one.times(&one));
    let (trace, area) = ((a.dot(&a) + b.dot(&b)).times(&scale), a.cross(&b).times(&scale));
    let determinant = area.times(&area) + multiplier.plus(&trace).times(&multiplier);
    let invariants = [trace + multiplier.doubled(), determinant];
    // From the centre of a circle, every point is nearest.
    let roots = gap.dot(&tangent).real_roots().unwrap_or_else(|| vec![(RealAlgebraic::zero(), 1)]);
    let is_least = |root: &RealAlgebraic| {
        invariants.iter().all(|invariant| root.sign_of(invariant) != Sign::Negative)
    };
    roots.into_iter().map(|(root, _)| root).find(is_least).map(|root| Parametric::on(frame, root))
}

/// The square is rounded and then its root, so it is scaled first if it would leave the range.
fn distance(nearest: &Parametric, target: Point) -> f64 {
    let Vec3 { x, y, z } = &nearest.point;
    let gap = Vec2 { x: x.clone(), y: y.clone() }.minus(&Vec2::of(target).scaled(z));
    let square = |exponent: i32| {
        let top = gap.dot(&gap).scaled(&Dyadic::power_of_two((2 * exponent).into()));
        Quotient { top: &top, bottom: &z.times(z) }.round(&mut nearest.parameter.clone())
    };
    let (square, exponent) = match square(0) {
        small if small < power_of_two(-900) => (square(700), 700),
        large if large > power_of_two(900) => (square(-700), -700),
        moderate => (moderate, 0),
    };
    libm::scalbn(square.sqrt(), -exponent)
}
