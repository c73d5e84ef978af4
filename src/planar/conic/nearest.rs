//! The point of a conic that is nearest to a given one.
//!
//! With the conic as c + A·q for unit vectors q, G = AᵀA and h = Aᵀ(p - c), the distance is
//! stationary where (G + λ)q = h for some λ. That is a quartic in the parameter, and its root is
//! the global minimum exactly if G + λ is positive semidefinite. So no distances are compared.

use super::parametric::unit_circle;
use super::{Conic, Parametric};
use crate::algebra::{Polynomial, Quotient, RealAlgebraic};
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3, power_of_two};
use crate::planar::Map;
use crate::point::Point;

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
}

fn nearest_on(frame: &Map<Dyadic>, target: Point) -> Option<Parametric> {
    let Map { x: a, y: b, offset, weight } = frame.lift::<Polynomial>();
    let Vec3 { x: cos, y: sin, z: one } = unit_circle();
    let (radial, tangent) =
        (a.scaled(&cos).plus(&b.scaled(&sin)), b.scaled(&cos).minus(&a.scaled(&sin)));
    let gap = Vec2::of(target).scaled(&weight).minus(&offset).scaled(&one).minus(&radial);
    // These are λ, and the trace of G, each times one².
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
