//! A point of a conic, as polynomials at an algebraic parameter.

use crate::algebra::{Polynomial, Quotient, RealAlgebraic, Surd};
use crate::number::{DoubleDouble, Dyadic, Ring, Vec3};
use crate::planar::{Axis, Map};
use crate::point::Point;
use std::cmp::Ordering;
use std::sync::OnceLock;

/// The point (x(u)/z(u), y(u)/z(u)) at an algebraic u, where z is positive. Either u is tan(t/2), or
/// it is a square root and z is constant. For a rational point all three may be constants.
#[derive(Clone)]
pub(crate) struct Parametric {
    pub point: Vec3<Polynomial>,
    pub parameter: RealAlgebraic,
    /// Each coordinate as a root of its own polynomial.
    images: [OnceLock<RealAlgebraic>; 2],
    /// Each coordinate to about [`FINE_BITS`] bits.
    fine: [OnceLock<Dyadic>; 2],
}

const FINE_BITS: i64 = 192;

/// (cos t, sin t, 1) times 1 + u², where u = tan(t/2).
pub(super) fn unit_circle() -> Vec3<Polynomial> {
    let [x, y, z] = [[1, 0, -1], [0, 2, 0], [1, 0, 1]].map(Polynomial::from_integers);
    Vec3 { x, y, z }
}

impl From<Vec3<Dyadic>> for Parametric {
    /// The weight must be positive.
    fn from(point: Vec3<Dyadic>) -> Self {
        Self::of(point.lift(), RealAlgebraic::zero())
    }
}

impl Parametric {
    fn of(point: Vec3<Polynomial>, parameter: RealAlgebraic) -> Self {
        Self { point, parameter, images: Default::default(), fine: Default::default() }
    }

    pub(super) fn new(point: Vec3<Polynomial>, parameter: RealAlgebraic) -> Self {
        let general = Self::of(point, parameter);
        match general.parameter.evident_quotient() {
            Some(u) => general.at_quotient(&u).into(),
            None => general,
        }
    }

    /// The point of a conic at which tan(t/2) is `parameter`.
    pub(super) fn on(frame: &Map<Dyadic>, parameter: RealAlgebraic) -> Self {
        Self::new(frame.lift().apply(&unit_circle()), parameter)
    }

    fn at_quotient(&self, [top, bottom]: &[Dyadic; 2]) -> Vec3<Dyadic> {
        let Vec3 { x, y, z } = &self.point;
        let [x, y, z] = [x, y, z].map(|polynomial| polynomial.at_quotient(top, bottom, 2));
        Vec3 { x, y, z }
    }

    pub fn evident_rational(&self) -> Option<Vec3<Dyadic>> {
        let Vec3 { x, y, z } = &self.point;
        let are_constant = [x, y, z].into_iter().all(Polynomial::is_constant);
        are_constant.then(|| Vec3 { x: x.term(0), y: y.term(0), z: z.term(0) })
    }

    /// A conic's rational points are those with a rational parameter.
    pub fn to_rational(&self) -> Option<Vec3<Dyadic>> {
        self.parameter.to_quotient().map(|u| self.at_quotient(&u))
    }

    fn coordinate(&self, axis: Axis) -> Quotient<'_> {
        Quotient { top: axis.pick(&self.point.x, &self.point.y), bottom: &self.point.z }
    }

    /// A coordinate in closed form, if it has no more than one square root.
    fn surd(&self, axis: Axis) -> Option<Surd<Dyadic>> {
        let Quotient { top, bottom } = self.coordinate(axis);
        match top.terms() {
            _ if !bottom.is_constant() => None,
            [] | [_] => Some(Surd::ratio(top.term(0), bottom.term(0))),
            [whole, factor] => Some(Surd::new(
                whole.clone(),
                factor.clone(),
                self.parameter.square()?,
                bottom.term(0),
            )),
            _ => None,
        }
    }

    /// The rounded point, if it has a closed form that double-doubles can round.
    fn round_quickly(&self) -> Option<Point> {
        let Vec3 { x, y, z } = &self.point;
        let is_linear = z.is_constant() && x.terms().len().max(y.terms().len()) <= 2;
        let square = self.parameter.square().filter(|_| is_linear)?;
        // The terms are scaled so that the weight and the root are about one.
        let (scale, half) = (-z.term(0).magnitude(), square.magnitude() / 2);
        let lift = |term: Dyadic, bits: i64| DoubleDouble::from_dyadic(&term.shifted(bits));
        let (weight, square) = (lift(z.term(0), scale), lift(square, -2 * half));
        let [x, y] = [x, y].map(|top| {
            let [whole, factor] = [lift(top.term(0), scale), lift(top.term(1), scale + half)];
            Surd::new(whole, factor, square, weight).round()
        });
        x.zip(y).map(Point::from)
    }

    pub(super) fn round(&mut self) -> Point {
        if let Some(Vec3 { x, y, z }) = self.evident_rational() {
            return Point::new(x.rounded_over(&z), y.rounded_over(&z));
        }
        if let Some(point) = self.round_quickly() {
            return point;
        }
        let mut refined = self.parameter.clone();
        let rounded = [Axis::X, Axis::Y].map(|axis| self.coordinate(axis).round(&mut refined));
        self.parameter = refined;
        rounded.into()
    }

    pub fn compare_along(&self, other: &Self, axis: Axis) -> Ordering {
        if let Some((ours, theirs)) = self.surd(axis).zip(other.surd(axis)) {
            return ours.cmp(&theirs);
        }
        let (ours, theirs) = (self.coordinate(axis), other.coordinate(axis));
        if ours.is_constant() || theirs.is_constant() {
            let parameter = if ours.is_constant() { &other.parameter } else { &self.parameter };
            return parameter
                .sign_of(&(ours.top.times(theirs.bottom) - theirs.top.times(ours.bottom)))
                .into();
        }
        // Coordinates that agree this far are almost surely equal, which only algebra can prove.
        let (here, there) = (self.fine(axis), other.fine(axis));
        let differ = here.minus(there).abs().shifted(FINE_BITS - 32) > here.abs();
        let separated =
            differ.then(|| self.order_about(other, axis, &here.plus(there).shifted(-1))).flatten();
        separated.unwrap_or_else(|| self.image(axis).cmp(other.image(axis)))
    }

    fn fine(&self, axis: Axis) -> &Dyadic {
        let [x, y] = &self.fine;
        axis.pick(x, y).get_or_init(|| {
            self.coordinate(axis).approximate(&mut self.parameter.clone(), FINE_BITS)
        })
    }

    /// The order of the two coordinates, if `middle` is strictly between them.
    fn order_about(&self, other: &Self, axis: Axis, middle: &Dyadic) -> Option<Ordering> {
        let [ours, theirs] =
            [self, other].map(|point| point.coordinate(axis).compare(&point.parameter, middle));
        (ours.is_ne() && theirs == ours.reverse()).then_some(ours)
    }

    /// Tries to find a number strictly between the two coordinates, from `bits` bits of each.
    pub fn separate(&self, other: &Self, axis: Axis, bits: i64) -> Option<Dyadic> {
        let [from, to] = [self, other]
            .map(|point| point.coordinate(axis).approximate(&mut point.parameter.clone(), bits));
        Some((from + to).shifted(-1))
            .filter(|middle| self.order_about(other, axis, middle).is_some())
    }

    fn image(&self, axis: Axis) -> &RealAlgebraic {
        let [x, y] = &self.images;
        axis.pick(x, y).get_or_init(|| self.coordinate(axis).image(&self.parameter))
    }
}
