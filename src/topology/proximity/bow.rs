//! Short arcs of conics, as rational quadratic Bézier curves.
//!
//! Floats find the parameter to measure at. The point there is exactly on the conic.

use super::roots::{derivative, sign_changes, value};
use crate::algebra::Polynomial;
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3, power_of_two};
use crate::planar::conic::Conic;
use crate::planar::{Angle, Ellipse, ExactPoint, Map};
use crate::point::Point;
use std::sync::Arc as Shared;

/// The floats here are good to this share of the bow's size and the coordinates, with room to spare.
const FLOAT_ERROR: f64 = power_of_two(-44);

/// An arc that runs counter-clockwise, by less than half a turn, as t goes from 0 to 1.
#[derive(Clone)]
pub(in crate::topology) struct Bow {
    conic: Shared<Conic>,
    /// Homogeneous, with positive weights.
    controls: [Vec3<Dyadic>; 3],
    pub tips: [ExactPoint; 2],
    /// The control points less the first, in units of `size`.
    offsets: [Point; 3],
    size: f64,
    weights: [f64; 3],
}

fn planar(point: &Vec3<Dyadic>) -> Vec2<Dyadic> {
    Vec2 { x: point.x.clone(), y: point.y.clone() }
}

/// From one homogeneous point to another, times both weights.
#[inline(always)]
pub(super) fn offset<N: Ring>(from: &Vec3<N>, to: &Vec3<N>) -> Vec2<N> {
    Vec2 {
        x: to.x.times(&from.z) - from.x.times(&to.z),
        y: to.y.times(&from.z) - from.y.times(&to.z),
    }
}

fn cross(a: Point, b: Point) -> f64 {
    a.x * b.y - a.y * b.x
}

fn length(vector: Point) -> f64 {
    libm::hypot(vector.x, vector.y)
}

/// The vector, rounded and scaled so that its larger part is 1.
pub(super) fn heading(vector: &Vec2<Dyadic>) -> Option<Point> {
    let size = vector.x.abs().max(vector.y.abs());
    (!size.is_zero())
        .then(|| Point::new(vector.x.rounded_over(&size), vector.y.rounded_over(&size)))
}

impl Bow {
    /// The bows of the arc between two rational ends, or of the whole conic, in order. Each is halved
    /// until it `will_do`. `None` if that makes more than `most`.
    pub fn cover(
        conic: &Shared<Conic>,
        ends: Option<&[ExactPoint; 2]>,
        will_do: impl Fn(&Self) -> bool,
        most: usize,
    ) -> Option<Vec<Self>> {
        let (mut bows, mut pending) = (Vec::new(), Self::quarters(conic, ends));
        pending.reverse();
        while let Some(bow) = pending.pop() {
            if will_do(&bow) {
                bows.push(bow);
            } else {
                pending.extend(bow.halves().into_iter().rev());
            }
            if bows.len() + pending.len() > most {
                return None;
            }
        }
        Some(bows)
    }

    fn quarters(conic: &Shared<Conic>, ends: Option<&[ExactPoint; 2]>) -> Vec<Self> {
        let seam = || Ellipse(Shared::clone(conic)).point_at(Angle::ZERO);
        let [start, end] = ends.cloned().unwrap_or_else(|| [seam(), seam()]);
        let [from, to] = [start, end].map(|end| conic.inverse().apply(&end.rational_parts()));
        let way = Dyadic::from(if conic.frame().mirrors() { -1 } else { 1 });
        let (mut along, target, one) = (planar(&from), planar(&to), from.z.times(&to.z));
        let mut bows = Vec::new();
        loop {
            let ahead = along.perpendicular().scaled(&way);
            let (cos, sin) = (along.dot(&target), ahead.dot(&target));
            let is_last = cos.sign() != Sign::Negative && sin.sign() == Sign::Positive;
            // The tangent of half the angle is p/q.
            let (p, q) = if is_last { (sin, one.plus(&cos)) } else { (1.into(), 1.into()) };
            let (pp, pq, qq) = (p.times(&p), p.times(&q), q.times(&q));
            let on_circle = [
                [qq.clone(), 0.into(), qq.clone()],
                [qq.clone(), pq.clone(), qq.clone()],
                [qq.minus(&pp), pq.doubled(), qq + pp],
            ];
            let turn = Map {
                x: along,
                y: ahead.clone(),
                offset: Vec2::of(Point::ORIGIN),
                weight: from.z.clone(),
            };
            let frame = turn.then(conic.frame());
            bows.push(Self::new(conic, on_circle.map(|[x, y, z]| frame.apply(&Vec3 { x, y, z }))));
            if is_last {
                return bows;
            }
            along = ahead;
        }
    }

    fn new(conic: &Shared<Conic>, controls: [Vec3<Dyadic>; 3]) -> Self {
        let start = &controls[0];
        let exact =
            controls.each_ref().map(|control| (offset(start, control), start.z.times(&control.z)));
        let magnitudes = exact.iter().flat_map(|(Vec2 { x, y }, weight)| {
            [x, y]
                .into_iter()
                .filter(|part| !part.is_zero())
                .map(|part| part.magnitude() - weight.magnitude())
        });
        let scale = magnitudes.max().expect("a bow's ends differ");
        let offsets = exact.map(|(Vec2 { x, y }, weight)| {
            Point::from([x, y].map(|part| part.shifted(-scale).rounded_over(&weight)))
        });
        Self {
            conic: Shared::clone(conic),
            tips: [0, 2].map(|i| ExactPoint::rational(controls[i].clone())),
            offsets,
            size: Dyadic::power_of_two(scale).rounded(),
            weights: controls.each_ref().map(|control| control.z.rounded_over(&start.z)),
            controls,
        }
    }

    /// A step of de Casteljau's algorithm.
    fn blend(from: &Vec3<Dyadic>, to: &Vec3<Dyadic>, t: f64) -> Vec3<Dyadic> {
        from.plus(&to.minus(from).scaled(&Dyadic::from_f64(t)))
    }

    /// Two points on the tangent at `t`, and the point of the curve between them.
    fn divide(&self, t: f64) -> [Vec3<Dyadic>; 3] {
        let [start, middle, end] = &self.controls;
        let (before, after) = (Self::blend(start, middle, t), Self::blend(middle, end, t));
        let point = Self::blend(&before, &after, t);
        [before, point, after]
    }

    fn halves(&self) -> [Self; 2] {
        let ([before, point, after], [start, _, end]) = (self.divide(0.5), self.controls.clone());
        [[start, before, point.clone()], [point, after, end]]
            .map(|controls| Self::new(&self.conic, controls))
    }

    pub(super) fn at(&self, t: f64) -> ExactPoint {
        let [_, point, _] = self.divide(t);
        ExactPoint::rational(point)
    }

    /// The rounded control points, whose triangle holds the bow.
    pub(super) fn hull(&self) -> [Point; 3] {
        let Vec3 { x, y, z } = &self.controls[1];
        [
            self.tips[0].point(),
            Point::new(x.rounded_over(z), y.rounded_over(z)),
            self.tips[1].point(),
        ]
    }

    /// The two sides of that triangle that are tangents.
    fn sides(&self) -> [Point; 2] {
        let [_, middle, end] = self.offsets;
        [middle, Point::new(end.x - middle.x, end.y - middle.y)]
    }

    pub(super) fn turns_by_a_quarter_at_most(&self) -> bool {
        let [start, middle, end] = &self.controls;
        offset(start, middle).dot(&offset(middle, end)).sign() != Sign::Negative
    }

    /// Whether the bow, which turns by a quarter at most, keeps within `distance` of its chord.
    /// With these weights, it reaches at most half-way to the middle control point.
    pub fn is_flat_within(&self, distance: f64) -> bool {
        let [start, middle, end] = &self.controls;
        let chord = offset(start, end);
        let (area, reach) =
            (offset(start, middle).cross(&chord), Dyadic::from_f64(distance).doubled());
        self.turns_by_a_quarter_at_most()
            && area.power(2) <= (reach * start.z.times(&middle.z)).power(2) * chord.dot(&chord)
    }

    /// Whether the bow, which turns by a quarter at most, surely bends no more than a circle of
    /// `radius`. The curvature at the start is w₀w₂/w₁² · area/|side|³, and the like at the end.
    /// Between them the speed on the ellipse falls by √2 at most, and the radius goes as its cube.
    pub(super) fn bends_less_than(&self, radius: f64) -> bool {
        let ([first, second], [w0, w1, w2]) = (self.sides(), self.weights);
        let shorter = length(first).min(length(second));
        let area = cross(first, second).abs() / 2.0 + FLOAT_ERROR * shorter;
        3.0 * radius * (w0 * w2 / (w1 * w1)) * area < shorter * shorter * shorter * self.size
    }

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
    pub(super) fn nearest(&self, target: Point) -> (f64, f64) {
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
        let candidates =
            sign_changes(&slope).into_iter().chain([0.0, 1.0]).map(|t| (t, distance(t)));
        candidates.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are ends")
    }

    /// At least the error of [`Self::nearest`]'s distance, or NaN.
    pub(super) fn doubt(&self, target: Point) -> f64 {
        let origin = self.tips[0].point();
        FLOAT_ERROR * (self.size + length(origin) + length(target)) + f64::MIN_POSITIVE
    }

    /// The squared distance to a homogeneous point, as a numerator and a denominator, if the nearest
    /// point is at about `t`. Measuring to the tangent leaves an error in `t` almost without effect.
    pub(super) fn square_distance(&self, target: &Vec3<Dyadic>, t: f64, doubt: f64) -> [Dyadic; 2] {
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
    pub(super) fn where_parallel(&self, direction: Point) -> impl Iterator<Item = f64> + use<> {
        let [dx, dy] = self.tangents();
        sign_changes(&[0, 1, 2].map(|i| cross(Point::new(dx[i], dy[i]), direction))).into_iter()
    }

    /// Directions of this bow, among which are all where its normal is also one of the other's conic.
    pub(super) fn common_tangent_directions(&self, other: &Self) -> Vec<Point> {
        let [ours, theirs] = [self, other].map(|bow| bow.conic.frame());
        let apart = theirs.offset.scaled(&ours.weight).minus(&ours.offset.scaled(&theirs.weight));
        if self.conic.form.is_circle() && other.conic.form.is_circle() {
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
