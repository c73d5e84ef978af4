//! The direction in which two ellipses overlap least, by branch and bound.
//!
//! Along a unit vector n at angle θ, their shadows overlap by h = n·offset + r₁ + r₂, where r is an
//! ellipse's reach. The least h is the penetration depth or, if negative, minus the distance. It may
//! have several local minima, but h'' = ρ₁ + ρ₂ - h, where ρ = (ab)²/r³ is a radius of curvature.
//! That bounds h from below on any fan of directions, and a fan that cannot win is dropped.
//!
//! This is plain floating point, on a pair whose size is about one. A sample of h takes under 30 roundings
//! of terms no larger than that size, so it is off by under 2^-48 of it: small beside [`ACCURACY`].
//! With the search's tolerance and the final refinement, the error is under a third of the 2^-40 that is
//! promised.

use crate::number::power_of_two;
use crate::planar::measure::{dot, norm};
use std::f64::consts::FRAC_PI_4;

/// No direction has an overlap lower than the one found by this fraction of the pair's size.
const ACCURACY: f64 = power_of_two(-42);

type Vector = [f64; 2];

fn bisector(a: Vector, b: Vector) -> Vector {
    let sum = [a[0] + b[0], a[1] + b[1]];
    let length = dot(sum, sum).sqrt();
    sum.map(|part| part / length)
}

/// An ellipse about the origin.
pub(crate) struct Oval {
    /// Conjugate semi-diameters.
    axes: [Vector; 2],
    major: f64,
    minor: f64,
}

impl Oval {
    pub fn new(axes @ [[a, b], [c, d]]: [Vector; 2]) -> Self {
        let (even, odd) = (norm([a + d, b - c]) / 2.0, norm([a - d, b + c]) / 2.0);
        Self { axes, major: even + odd, minor: (even - odd).abs() }
    }

    /// The point that is farthest along `direction`.
    fn farthest(&self, direction: Vector) -> Vector {
        let [a, b] = self.axes;
        let unit = [dot(direction, a), dot(direction, b)];
        let reach = norm(unit);
        let [cos, sin] = unit.map(|part| if reach > 0.0 { part / reach } else { 0.0 });
        [0, 1].map(|i| a[i] * cos + b[i] * sin)
    }

    /// At most the radius of curvature within `angle` of a direction with this reach. The reach
    /// changes no faster than the difference of the semi-axes.
    fn least_curvature_radius(&self, reach: f64, angle: f64) -> f64 {
        let most = (reach + (self.major - self.minor) * angle).clamp(self.minor, self.major);
        let ratio = self.major * (self.minor / most);
        // A sliver's minor axis is mostly rounding error, so the bound does not count on it.
        if self.minor > power_of_two(-10) * self.major { ratio * (ratio / most) } else { 0.0 }
    }
}

pub(crate) struct Pair {
    /// From the second centre to the first.
    pub offset: Vector,
    pub ovals: [Oval; 2],
}

/// The overlap along a direction, and its derivative by the angle.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// A unit vector, from the first ellipse towards the second.
    pub direction: Vector,
    pub overlap: f64,
    slope: f64,
    /// The point of each ellipse that is farthest along the direction, from its centre.
    pub farthest: [Vector; 2],
}

impl Pair {
    pub fn size(&self) -> f64 {
        norm(self.offset) + self.ovals[0].major + self.ovals[1].major
    }

    pub fn least_overlap(&self) -> Sample {
        let distance = norm(self.offset);
        if self.ovals.iter().all(|oval| oval.major == oval.minor) {
            let away = if distance > 0.0 {
                self.offset.map(|part| 0.0 - part / distance)
            } else {
                [1.0, 0.0]
            };
            return self.sample(bisector(away, away));
        }
        let compass = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
        let lower = |a: Sample, b: Sample| if b.overlap < a.overlap { b } else { a };
        let mut best =
            compass.map(|way| self.sample(way)).into_iter().fold(self.sample(compass[0]), lower);
        let mut fans: Vec<_> = (0..4).map(|i| [compass[i], compass[(i + 1) % 4]]).collect();
        let (mut half_angle, tolerance) = (FRAC_PI_4, ACCURACY * self.size());
        while !fans.is_empty() {
            let middles: Vec<_> =
                fans.iter().map(|&[from, to]| self.sample(bisector(from, to))).collect();
            best = middles.iter().copied().fold(best, lower);
            let open = fans.iter().zip(&middles).filter(|(_, middle)| {
                self.floor(middle, half_angle, distance) < best.overlap - tolerance
            });
            fans = open
                .flat_map(|(&[from, to], middle)| {
                    [[from, middle.direction], [middle.direction, to]]
                })
                .collect();
            half_angle /= 2.0;
        }
        self.polish(best, tolerance / 4.0)
    }

    fn sample(&self, direction: Vector) -> Sample {
        let [a, b] = self.ovals.each_ref().map(|oval| oval.farthest(direction));
        let corner = [0, 1].map(|i| self.offset[i] + a[i] + b[i]);
        let slope = dot(corner, [-direction[1], direction[0]]);
        Sample { direction, overlap: dot(corner, direction), slope, farthest: [a, b] }
    }

    /// At most the overlap along any direction within `angle` of the sample's.
    fn floor(&self, sample: &Sample, angle: f64, distance: f64) -> f64 {
        let (mut steepest, mut curvature_radius) = (distance, 0.0);
        for (oval, point) in self.ovals.iter().zip(sample.farthest) {
            steepest += oval.major - oval.minor;
            curvature_radius += oval.least_curvature_radius(dot(point, sample.direction), angle);
        }
        // The last term is taken at the edge of the fan. Its weighted mean is a third of that.
        let bend = (curvature_radius - sample.overlap - steepest * angle).min(0.0);
        sample.overlap - sample.slope.abs() * angle + bend * angle * angle / 2.0
    }

    /// A minimum is flat, so its value fixes only half the digits of its direction. The zero of the
    /// slope fixes the rest. The overlap may rise by `allowance`, which rounding needs.
    fn polish(&self, start: Sample, allowance: f64) -> Sample {
        let is_falling = |sample: &Sample| sample.slope * start.slope.signum() > 0.0;
        let [x, y] = start.direction;
        let turns =
            (-52..0).step_by(3).map(|exponent| -power_of_two(exponent).copysign(start.slope));
        let turned = |turn: f64| self.sample(bisector([x - turn * y, y + turn * x], [0.0; 2]));
        let beyond = turns.map(turned).find(|sample| !is_falling(sample));
        let (Some(mut beyond), true) = (beyond, is_falling(&start)) else { return start };
        let mut before = start;
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = self.sample(bisector(before.direction, beyond.direction));
            if middle.direction == before.direction || middle.direction == beyond.direction {
                break;
            }
            *(if is_falling(&middle) { &mut before } else { &mut beyond }) = middle;
        }
        // Along a flat side, the farthest point leaps between directions that are an ulp apart.
        let fraction = before.slope / (before.slope - beyond.slope);
        for (from, to) in
            before.farthest.as_flattened_mut().iter_mut().zip(beyond.farthest.as_flattened())
        {
            *from += fraction * (to - *from);
        }
        if before.overlap <= start.overlap + allowance { before } else { start }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::shares::{exact, float_below, share, worst_share};
    use crate::number::{DoubleDouble, Ring, Vec2};
    use fastrand::Rng;

    /// From circles to slivers, and from concentric to far apart.
    fn pair(rng: &mut Rng) -> Pair {
        let ovals = [(); 2].map(|()| {
            let size = -rng.i32(0..6);
            let [x, y] = [size; 2].map(|exponent| float_below(rng, exponent));
            let ratio = [1.0, 0.9, 0.5, 0.1, 1e-3, 1e-9][rng.usize(..6)];
            Oval::new([[x, y], [-ratio * y, ratio * x]])
        });
        let apart = -rng.i32(0..9);
        Pair { offset: [apart; 2].map(|exponent| float_below(rng, exponent)), ovals }
    }

    fn heading(angle: f64) -> Vector {
        bisector([libm::cos(angle), libm::sin(angle)], [0.0; 2])
    }

    #[test]
    fn a_sample_is_as_good_as_derived() {
        let worst = worst_share("overlap", 2000, |rng| {
            let (pair, direction) = (pair(rng), heading(7.0 * rng.f64()));
            let along = |vector: Vector| {
                Vec2::<DoubleDouble>::of(vector.into()).dot(&Vec2::of(direction.into()))
            };
            let [ours, theirs] = pair.ovals.each_ref().map(|oval| {
                let [a, b] = oval.axes.map(along);
                (a * a + b * b).sqrt()
            });
            let truth = (along(pair.offset) + ours + theirs).over(along(direction).sqrt());
            let ([error, _], doubt) =
                (truth - DoubleDouble::from_f64(pair.sample(direction).overlap)).parts();
            share(&exact(error.abs() + doubt), &exact(power_of_two(-48) * pair.size()))
        });
        assert!((0.05..0.5).contains(&worst));
    }

    #[test]
    fn the_overlap_on_a_fan_falls_nearly_to_its_floor() {
        let worst = worst_share("fan", 6000, |rng| {
            let (pair, angle) = (pair(rng), FRAC_PI_4 / f64::from(1 << rng.u8(..5)));
            // At a maximum, the whole fall comes from the bend.
            let middle = if rng.bool() {
                7.0 * rng.f64()
            } else {
                libm::atan2(pair.offset[1], pair.offset[0])
            };
            let sample = pair.sample(heading(middle));
            let overlaps =
                (-4..=4).map(|i| pair.sample(heading(middle + angle * f64::from(i) / 4.0)).overlap);
            let fall = sample.overlap - overlaps.fold(sample.overlap, f64::min);
            let allowed = sample.overlap - pair.floor(&sample, angle, norm(pair.offset));
            share(&exact(fall), &exact(allowed + power_of_two(-47) * pair.size()))
        });
        assert!(worst > 0.95);
    }

    #[test]
    fn the_radius_of_curvature_falls_nearly_to_its_floor() {
        let worst = worst_share("radius of curvature", 2000, |rng| {
            let (minor, middle, angle) =
                (0.01 + rng.f64() / 2.0, 7.0 * rng.f64(), FRAC_PI_4 * rng.f64());
            let reach = |angle: f64| norm([libm::cos(angle), minor * libm::sin(angle)]);
            let most =
                (-8..=8).map(|i| reach(middle + angle * f64::from(i) / 8.0)).fold(0.0, f64::max);
            let floor =
                Oval::new([[1.0, 0.0], [0.0, minor]]).least_curvature_radius(reach(middle), angle);
            share(&exact(floor), &exact((1.0 + ACCURACY) * minor * minor / (most * most * most)))
        });
        assert!(worst > 0.95);
    }
}
