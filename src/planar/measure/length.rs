//! The length of a subcurve, and the area between it and its chord.

use super::{FloatArc, apart, norm};
use crate::algebra::{Precise, Surd};
use crate::number::{DoubleDouble, Dyadic, Sign};
use crate::planar::Subcurve;
use crate::planar::conic::ConicDef;
use crate::simd::fused;

impl Subcurve {
    /// Infinite for a ray or a line.
    pub fn length(&self) -> f64 {
        let chord = self.ends().map(|[start, end]| apart(start.point(), end.point()));
        let length = match (self.conic(), FloatArc::between_rounded_ends(self)) {
            (_, Some(arc)) if arc.is_too_flat_to_measure() => chord,
            (Some(conic), Some(arc)) if conic.form.is_circle() => {
                Some(norm(arc.axes[0]) * arc.sweep)
            }
            (_, Some(arc)) => Some(elliptic_length(&arc)),
            (_, None) => chord,
        };
        length.filter(|length| !length.is_nan()).unwrap_or(f64::INFINITY)
    }

    /// The area between an arc and its chord, which is positive if the arc turns counter-clockwise.
    /// Added to the signed area of the polygon of a contour's vertices, these give the contour's.
    pub fn chord_area(&self) -> f64 {
        self.scaled_chord_area(1.0)
    }

    /// The same for the arc magnified by `scale`, whose area may be a float although its own is not.
    pub fn scaled_chord_area(&self, scale: f64) -> f64 {
        let (Some(conic), Some(turn), Some(arc)) =
            (self.conic(), self.turn(), FloatArc::between_rounded_ends(self))
        else {
            return 0.0;
        };
        // The area is |det|·(θ − sin θ)/2. For a flat arc, det is huge and θ tiny, so their product
        // is taken where it cannot leave the range.
        let factors = [arc.sweep, arc.sweep, arc.sweep, sine_defect(arc.sweep) / 2.0, scale, scale];
        let quick = fused(
            #[inline(always)]
            || scaled_determinant::<DoubleDouble>(&conic.form, factors),
        );
        let area = quick.or_else(|| scaled_determinant::<Dyadic>(&conic.form, factors));
        let area = area.expect("exact arithmetic is never unsure");
        turn.sign() * area
    }
}

/// The size of the determinant of a conic's frame, times some factors, correctly rounded.
#[inline(always)]
fn scaled_determinant<N: Precise>(conic: &ConicDef, factors: [f64; 6]) -> Option<f64> {
    let frame = conic.frame::<N>();
    let mut area = frame.determinant();
    for factor in factors {
        if factor != 1.0 {
            area = area * N::from_f64(factor);
        }
    }
    let area = if area.certain_sign()? == Sign::Negative { -area } else { area };
    Surd::ratio(area, frame.weight.times(&frame.weight)).round()
}

/// (θ − sin θ)/θ³. Its series is used where the difference would cancel.
fn sine_defect(angle: f64) -> f64 {
    let square = angle * angle;
    if angle > 2.0 {
        return (angle - libm::sin(angle)) / (square * angle);
    }
    let nested = |rest: f64, n: u32| 1.0 - rest * square / f64::from(2 * n * (2 * n + 1));
    (2..=12).rev().fold(1.0, nested) / 6.0
}

/// The nodes above zero of the eight-point Gauss–Legendre rule, with their weights.
const GAUSS_LEGENDRE: [(f64, f64); 4] = [
    (0.183_434_642_495_649_8, 0.362_683_783_378_362),
    (0.525_532_409_916_329, 0.313_706_645_877_887_27),
    (0.796_666_477_413_626_7, 0.222_381_034_453_374_48),
    (0.960_289_856_497_536_3, 0.101_228_536_290_376_26),
];

/// Integrates the speed, halving each interval until that changes nothing. The speed has a sharp
/// bend only at the tip of a thin ellipse, so the intervals start from the tips.
fn elliptic_length(arc: &FloatArc) -> f64 {
    let rule = |from: f64, to: f64| {
        let (middle, reach) = (from.midpoint(to), (to - from) / 2.0);
        let step = |t: f64| norm(arc.velocity(t)) * reach;
        let pair = |&(node, weight): &(f64, f64)| {
            weight * step(middle - node * reach) + weight * step(middle + node * reach)
        };
        GAUSS_LEGENDRE.iter().map(pair).sum::<f64>()
    };
    let stops = arc.monotone_stops();
    let mut pending: Vec<_> = stops.windows(2).map(|t| (t[0], t[1], rule(t[0], t[1]))).collect();
    let rough: f64 = pending.iter().map(|interval| interval.2).sum();
    // Towards a tip each halving adds about as much as the last, so a change must be well below an ulp.
    let negligible = (f64::EPSILON / 4.0 * rough).max(f64::MIN_POSITIVE);
    let mut length = 0.0;
    while let Some((from, to, whole)) = pending.pop() {
        let middle = from.midpoint(to);
        let (first, second) = (rule(from, middle), rule(middle, to));
        if (first + second - whole).abs() > negligible {
            pending.extend([(from, middle, first), (middle, to, second)]);
        } else {
            length += first + second;
        }
    }
    length
}
