//! Distances from a bow, and where they stop rising or falling. Floats find the parameter to measure
//! at, and the point there is exactly on the conic.

use super::roots::{derivative, sign_changes, sign_changes_by, value};
use super::{Bow, FLOAT_ERROR, cross, heading, length, offset};
use crate::algebra::Polynomial;
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3};
use crate::planar::Map;
use crate::point::Point;

impl Bow {
    /// The terms of x(t), y(t) and the weight.
    fn polynomials(&self) -> [[f64; 3]; 3] {
        let terms = |part: fn(Point) -> f64| {
            let [a, b, c] = [0, 1, 2].map(|i| part(self.offsets[i]) * self.weights[i]);
            [a, 2.0 * (b - a), a - 2.0 * b + c]
        };
        [terms(|point| point.x), terms(|point| point.y), terms(|_| 1.0)]
    }

    /// The terms of a tangent's x and y.
    fn tangents(&self) -> [[f64; 3]; 2] {
        let [x, y, w] = self.polynomials();
        [x, y].map(|p| {
            [
                p[1] * w[0] - p[0] * w[1],
                2.0 * (p[2] * w[0] - p[0] * w[2]),
                p[2] * w[1] - p[1] * w[2],
            ]
        })
    }

    /// The t of the point that is nearest to `target`, and about its distance.
    pub fn nearest(&self, target: Point) -> (f64, f64) {
        let origin = self.tips[0].point();
        // Far beyond the bow's size, only the direction of the target matters.
        let away = Point::new(target.x - origin.x, target.y - origin.y);
        let unit = self.size.max(length(away) * FLOAT_ERROR * FLOAT_ERROR);
        let ([x, y, w], [dx, dy]) = (self.polynomials(), self.tangents());
        let [gx, gy] = [(x, away.x), (y, away.y)]
            .map(|(p, away)| [0, 1, 2].map(|i| p[i] - away / unit * w[i]));
        let mut slope = [0.0; 5];
        for (i, j) in (0..3).flat_map(|i| (0..3).map(move |j| (i, j))) {
            slope[i + j] += gx[i] * dx[j] + gy[i] * dy[j];
        }
        let distance = |t: f64| libm::hypot(value(&gx, t), value(&gy, t)) / value(&w, t) * unit;
        // FloatConic a sliver's tip both factors are small, and the rounding of the terms would hide their product.
        let factored = |t: f64| value(&gx, t) * value(&dx, t) + value(&gy, t) * value(&dy, t);
        let candidates = sign_changes_by(&slope, factored)
            .into_iter()
            .chain([0.0, 1.0])
            .map(|t| (t, distance(t)));
        candidates.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are ends")
    }

    /// At least the error of [`Self::nearest`]'s distance, or NaN.
    pub fn doubt(&self, target: Point) -> f64 {
        let origin = self.tips[0].point();
        FLOAT_ERROR * (self.size + length(origin) + length(target)) + f64::MIN_POSITIVE
    }

    /// The squared distance to a homogeneous point, as a numerator and a denominator, if the nearest
    /// point is at about `t`. Measuring to the tangent leaves an error in `t` almost without effect.
    pub fn square_distance(&self, target: &Vec3<Dyadic>, t: f64, doubt: f64) -> [Dyadic; 2] {
        let [before, point, after] = self.divide(t);
        let (tangent, gap, weight) =
            (offset(&before, &after), offset(&point, target), point.z.times(&target.z));
        let [start, middle, end] = &self.controls;
        let is_past = |tip| offset(tip, target).dot(&offset(middle, tip)).sign() == Sign::Positive;
        let scale = tangent.dot(&tangent) * weight.power(2);
        let is_abreast = doubt.is_finite()
            && gap.dot(&tangent).power(2) <= Dyadic::from_f64(doubt).power(2) * scale.clone();
        let tip = if t < 0.5 { start } else { end };
        if is_abreast && !is_past(tip) {
            return [gap.cross(&tangent).power(2), scale];
        }
        let [ours, theirs] = [&point, tip].map(|from| {
            let gap = offset(from, target);
            [gap.dot(&gap), from.z.times(&target.z).power(2)]
        });
        if ours[0].times(&theirs[1]) <= theirs[0].times(&ours[1]) { ours } else { theirs }
    }

    /// The t at which the bow runs along `direction`, either way.
    pub fn where_parallel(&self, direction: Point) -> impl Iterator<Item = f64> + use<> {
        let [dx, dy] = self.tangents();
        sign_changes(&[0, 1, 2].map(|i| cross(Point::new(dx[i], dy[i]), direction))).into_iter()
    }

    /// Directions of this bow, among which are all where its normal is also one of the other's conic.
    pub fn common_tangent_directions(&self, other: &Self) -> Vec<Point> {
        let [ours, theirs] = [self, other].map(|bow| bow.conic.frame());
        let apart = theirs.offset.scaled(&ours.weight).minus(&ours.offset.scaled(&theirs.weight));
        if self.is_circular && other.is_circular {
            return heading(&apart.perpendicular()).into_iter().collect();
        }
        let [start, middle, end] = &self.controls;
        let [Some(first), Some(last)] =
            [offset(start, middle), offset(middle, end)].map(|side| heading(&side))
        else {
            return Vec::new();
        };
        let between =
            |a: f64, b: f64| Polynomial::new([Dyadic::from_f64(a), Dyadic::difference(b, a)]);
        let along = Vec2 { x: between(first.x, last.x), y: between(first.y, last.y) };
        // Along this direction, the points with this tangent are at ±R/√Q from a conic's centre.
        let reach = |frame: &Map<Dyadic>, scale: &Dyadic| {
            let [a, b] = [&frame.x, &frame.y]
                .map(|axis| axis.scaled(scale).convert(Polynomial::from_dyadic));
            let (a_across, b_across) = (a.cross(&along), b.cross(&along));
            let r = a.dot(&along) * a_across.clone() + b.dot(&along) * b_across.clone();
            (r.times(&r), a_across.times(&a_across) + b_across.times(&b_across))
        };
        let ((r1, q1), (r2, q2)) = (reach(ours, &theirs.weight), reach(theirs, &ours.weight));
        let d = apart.convert(Polynomial::from_dyadic).dot(&along);
        let (both, first_term, second_term) = (d.times(&d) * q1.times(&q2), r1 * q2, r2 * q1);
        let rest = both.minus(&first_term).minus(&second_term);
        let equation = rest.times(&rest) - (first_term * second_term).doubled().doubled();
        let Some(largest) = equation.terms().iter().map(Dyadic::abs).max() else {
            return Vec::new();
        };
        let terms: Vec<_> =
            equation.terms().iter().map(|term| term.rounded_over(&largest)).collect();
        // Squaring pairs up roots, and a close pair may show only in the derivative.
        let roots = sign_changes(&terms).into_iter().chain(sign_changes(&derivative(&terms)));
        roots
            .map(|s| Point::new(first.x + s * (last.x - first.x), first.y + s * (last.y - first.y)))
            .collect()
    }
}
