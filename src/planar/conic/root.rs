//! Points on conics, exactly: roots of an equation in the parameter, isolated by Sturm sequences.

use super::{Conic, Cuts, Cutter, equation};
use crate::algebra::{Polynomial, Quotient, RealAlgebraic};
use crate::number::{Dyadic, Ring, Rung, Sign, Vec2, Vec3};
use crate::planar::{Axis, Carrier, ExactPoint, Map};
use crate::point::Point;
use std::cmp::Ordering;
use std::sync::{Arc as Shared, OnceLock};

/// A common point of a conic and a cutter. Most are only ever rounded, and so never solved.
pub(crate) struct Root {
    conic: Shared<Conic>,
    cutter: Cutter,
    /// No other common point of the two rounds as this one does.
    is_alone: bool,
    solution: OnceLock<Box<Parametric>>,
}

/// The point (x(u)/z(u), y(u)/z(u)) at an algebraic u, where z is positive. For a rational point
/// the polynomials may be constants.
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

/// [`Conic::cut`], with no floats.
pub(super) fn cut_exactly(
    conic: &Shared<Conic>,
    cutter: &Cutter,
    known: Option<ExactPoint>,
) -> Option<Cuts> {
    Rung::Big.settles(1);
    // Turning the frame so that a known root is at t = π takes it out of the polynomial.
    let turned = known.map(|known| {
        let Vec3 { x, y, z: weight } = conic.inverse().apply(&known.rational_parts());
        let x = Vec2 { x: -x, y: -y };
        Map { y: x.perpendicular(), x, offset: Vec2::of(Point::ORIGIN), weight }.then(conic.frame())
    });
    let solutions = solve(conic, turned.as_ref().unwrap_or(conic.frame()), cutter)?;
    let rounded: Vec<Point> = solutions.iter().map(|solution| solution.0).collect();
    let exact = |(point, solution, multiplicity): (Point, Parametric, u32)| {
        let exact = match solution.evident_rational() {
            Some(rational) => ExactPoint::rational(rational),
            None => {
                let is_alone = rounded.iter().filter(|&&other| other == point).count() == 1;
                let (conic, cutter) = (Shared::clone(conic), cutter.clone());
                ExactPoint::root(
                    point,
                    Root { conic, cutter, is_alone, solution: Box::new(solution).into() },
                )
            }
        };
        (exact, multiplicity)
    };
    let mut cuts: Cuts = solutions.into_iter().map(exact).collect();
    cuts.sort_by(|(a, _), (b, _)| a.row_order(b));
    Some(cuts)
}

/// Each common point, rounded and exact, with its multiplicity; `None` if every point is one.
fn solve(
    conic: &Conic,
    frame: &Map<Dyadic>,
    cutter: &Cutter,
) -> Option<Vec<(Point, Parametric, u32)>> {
    let quadratic = |Vec3 { x, y, z }: Vec3<Dyadic>| vec![z.plus(&x), y.doubled(), z - x];
    let terms = match cutter {
        Cutter::Line(line) => quadratic(frame.pull_back(&line.coefficients())),
        Cutter::Extremes(axis) => quadratic(equation::stationary_line(frame, *axis)),
        Cutter::Conic(other) if conic.form.is_circle() && other.form.is_circle() => {
            quadratic(equation::radical_line(&frame.then(other.inverse())))
        }
        Cutter::Conic(other) if keeps_clear(conic, other) || keeps_clear(other, conic) => {
            return Some(Vec::new());
        }
        Cutter::Conic(other) => equation::quartic(&frame.then(other.inverse())).into(),
    };
    let full_degree = terms.len() - 1;
    let polynomial = Polynomial::new(terms);
    let at_half_turn = (full_degree - polynomial.degree()?) as u32;
    let roots = polynomial.real_roots()?.into_iter();
    let points = roots.map(|(root, multiplicity)| (Parametric::on(frame, root), multiplicity));
    let missed =
        (at_half_turn > 0).then(|| (frame.apply(&Vec3::of(-1.0, 0.0, 1.0)).into(), at_half_turn));
    Some(points.chain(missed).map(|(mut point, times)| (point.round(), point, times)).collect())
}

/// Whether, where `large` is the unit circle, a box around `small` is all inside it or all outside.
/// Sturm's sequence is slowest for conics of very different sizes, which this nearly always settles.
fn keeps_clear(small: &Conic, large: &Conic) -> bool {
    let Map { x, y, offset, weight } = small.frame().then(large.inverse());
    let [x, y, offset] = [x, y, offset].map(|vector| vector.convert(Dyadic::abs));
    let (reach, one) = (x.plus(&y), weight.times(&weight));
    let furthest = offset.plus(&reach);
    let nearest = offset.minus(&reach).convert(|part| part.clone().max(Dyadic::default()));
    furthest.dot(&furthest) < one || nearest.dot(&nearest) > one
}

impl Root {
    /// The one common point that rounds to `rounded`.
    pub(super) fn unsolved(rounded: Point, conic: &Shared<Conic>, cutter: &Cutter) -> ExactPoint {
        let (conic, cutter) = (Shared::clone(conic), cutter.clone());
        ExactPoint::root(rounded, Self { conic, cutter, is_alone: true, solution: OnceLock::new() })
    }

    /// Whether `point`, which rounds as this root does, is known to be it by lying on both curves.
    /// That is far cheaper than comparing coordinates.
    pub fn is_shown_to_be(&self, point: &ExactPoint) -> bool {
        let on_cutter = || match &self.cutter {
            Cutter::Line(line) => point.side_of(line),
            Cutter::Conic(other) => other.side(point),
            Cutter::Extremes(axis) => self.conic.facing(point, axis.other()),
        };
        self.is_alone && on_cutter() == Sign::Zero && self.conic.side(point) == Sign::Zero
    }

    pub(super) fn was_found_on(&self, conic: &Conic) -> bool {
        self.conic.form == conic.form
            || matches!(&self.cutter, Cutter::Conic(other) if other.form == conic.form)
    }

    pub(super) fn is_extreme_of(&self, conic: &Conic, axis: Axis) -> bool {
        matches!(self.cutter, Cutter::Extremes(own) if own == axis) && self.conic.form == conic.form
    }

    pub fn line(&self) -> Option<&Carrier> {
        if let Cutter::Line(line) = &self.cutter { Some(line) } else { None }
    }

    pub fn solution(&self, rounded: Point) -> &Parametric {
        self.solution.get_or_init(|| {
            if self.is_shown_to_be(&ExactPoint::float(rounded)) {
                return Box::new(Vec3::of(rounded.x, rounded.y, 1.0).into());
            }
            let mut solutions =
                solve(&self.conic, self.conic.frame(), &self.cutter).into_iter().flatten();
            Box::new(
                solutions.find(|solution| solution.0 == rounded).expect("the root was certified").1,
            )
        })
    }
}

impl From<Vec3<Dyadic>> for Parametric {
    /// The weight must be positive.
    fn from(point: Vec3<Dyadic>) -> Self {
        Self {
            point: point.lift(),
            parameter: RealAlgebraic::zero(),
            images: Default::default(),
            fine: Default::default(),
        }
    }
}

impl Parametric {
    pub(super) fn on(frame: &Map<Dyadic>, parameter: RealAlgebraic) -> Self {
        let point = frame.lift().apply(&unit_circle());
        let general =
            Self { point, parameter, images: Default::default(), fine: Default::default() };
        match general.parameter.evident_quotient() {
            Some(u) => general.at_quotient(&u).into(),
            None => general,
        }
    }

    fn at_quotient(&self, [top, bottom]: &[Dyadic; 2]) -> Vec3<Dyadic> {
        let Vec3 { x, y, z } = &self.point;
        let [x, y, z] = [x, y, z].map(|polynomial| polynomial.at_quotient(top, bottom, 2));
        Vec3 { x, y, z }
    }

    pub fn evident_rational(&self) -> Option<Vec3<Dyadic>> {
        let Vec3 { x, y, z } = &self.point;
        z.is_constant().then(|| Vec3 { x: x.term(0), y: y.term(0), z: z.term(0) })
    }

    /// A conic's rational points are those with a rational parameter.
    pub fn to_rational(&self) -> Option<Vec3<Dyadic>> {
        self.parameter.to_quotient().map(|u| self.at_quotient(&u))
    }

    fn coordinate(&self, axis: Axis) -> Quotient<'_> {
        Quotient { top: axis.pick(&self.point.x, &self.point.y), bottom: &self.point.z }
    }

    pub(super) fn round(&mut self) -> Point {
        if let Some(Vec3 { x, y, z }) = self.evident_rational() {
            return Point::new(x.rounded_over(&z), y.rounded_over(&z));
        }
        let mut refined = self.parameter.clone();
        let rounded = [Axis::X, Axis::Y].map(|axis| self.coordinate(axis).round(&mut refined));
        self.parameter = refined;
        rounded.into()
    }

    pub fn compare_along(&self, other: &Self, axis: Axis) -> Ordering {
        let (ours, theirs) = (self.coordinate(axis), other.coordinate(axis));
        if ours.bottom.is_constant() || theirs.bottom.is_constant() {
            let parameter =
                if ours.bottom.is_constant() { &other.parameter } else { &self.parameter };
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
