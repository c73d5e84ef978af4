//! Points on conics, exactly: the ends of a chord, or roots of a quartic that Sturm sequences isolate.

use super::{CommonPoints, Conic, ExactChord, OtherCurve, Parametric, certified, chord, equation};
use crate::algebra::{Polynomial, Surd};
use crate::number::{DoubleDouble, Dyadic, Ring, Rung, Sign, Vec2, Vec3};
use crate::planar::{Axis, ExactPoint, Map, SupportLine};
use crate::point::Point;
use std::sync::{Arc as Shared, OnceLock};

/// A common point of a conic and another curve. Most are only ever rounded, so the exact
/// `solution` is computed when it is first needed.
pub(crate) struct Root {
    pub(super) conic: Shared<Conic>,
    pub(super) other_curve: OtherCurve,
    /// No other common point of the two rounds as this one does.
    is_alone: bool,
    solution: OnceLock<Box<Parametric>>,
    enclosure: OnceLock<Option<Box<Vec2<DoubleDouble>>>>,
    surds: OnceLock<Option<Box<[Surd<Dyadic>; 2]>>>,
}

/// [`Conic::intersect`], with no floats.
pub(super) fn intersect_exactly(
    conic: &Shared<Conic>,
    other_curve: &OtherCurve,
    known: impl FnOnce() -> Option<ExactPoint>,
) -> Option<CommonPoints> {
    Rung::Big.settles(1);
    let known = known();
    if let Some(common) = known.as_ref().and_then(|known| on_chord_from(known, conic, other_curve))
    {
        return Some(common);
    }
    let solutions = solve(conic, other_curve, known)?;
    let rational = |(solution, times): &(Parametric, u32)| {
        Some((ExactPoint::rational(solution.evident_rational()?), *times))
    };
    if let [only] = &solutions[..]
        && let Some(touching) = rational(only)
    {
        return Some(vec![touching]);
    }
    let round = |(mut point, times): (Parametric, u32)| (point.round(), point, times);
    let solutions: Vec<_> = solutions.into_iter().map(round).collect();
    let rounded: Vec<Point> = solutions.iter().map(|solution| solution.0).collect();
    let exact = |(point, solution, multiplicity): (Point, Parametric, u32)| {
        let exact = match solution.evident_rational() {
            Some(rational) => ExactPoint::rational(rational),
            None => {
                let is_alone = rounded.iter().filter(|&&other| other == point).count() == 1;
                let (conic, other_curve) = (Shared::clone(conic), other_curve.clone());
                ExactPoint::root(point, Root::new(conic, other_curve, is_alone, Some(solution)))
            }
        };
        (exact, multiplicity)
    };
    let mut common: CommonPoints = solutions.into_iter().map(exact).collect();
    common.sort_by(|(a, _), (b, _)| a.row_order(b));
    Some(common)
}

/// Where a circle meets a line, or a circle with another centre, given one rational common point. The
/// other is its mirror image in a diameter, so no root is taken.
fn on_chord_from(
    known: &ExactPoint,
    conic: &Conic,
    other_curve: &OtherCurve,
) -> Option<CommonPoints> {
    let Map { offset: centre, weight, .. } = conic.form.is_circle().then(|| conic.frame())?;
    let along = match other_curve {
        OtherCurve::Line(line) => line.direction(),
        OtherCurve::Conic(other) if other.form.is_circle() => {
            let theirs = other.frame();
            theirs.offset.scaled(weight).minus(&centre.scaled(&theirs.weight)).perpendicular()
        }
        OtherCurve::Conic(_) | OtherCurve::Extremes(_) => return None,
    };
    let Vec3 { x, y, z } = known.rational_parts();
    let start = Vec2 { x, y };
    let (advance, square) =
        (centre.scaled(&z).minus(&start.scaled(weight)).dot(&along), along.dot(&along));
    if advance.is_zero() {
        return (!square.is_zero()).then(|| vec![(known.clone(), 2)]);
    }
    let scale = square.times(weight);
    let Vec2 { x, y } = start.scaled(&scale).plus(&along.scaled(&advance.doubled()));
    let mut common =
        vec![(known.clone(), 1), (ExactPoint::rational(Vec3 { x, y, z: z * scale }), 1)];
    common.sort_by(|(a, _), (b, _)| a.row_order(b));
    Some(common)
}

/// Each common point with its multiplicity; `None` if the curves coincide.
fn solve(
    conic: &Conic,
    other_curve: &OtherCurve,
    known: Option<ExactPoint>,
) -> Option<Vec<(Parametric, u32)>> {
    let frame = conic.frame();
    let other = match (chord_line(conic, other_curve), other_curve) {
        (None, OtherCurve::Conic(other)) => other,
        (line, _) => {
            return Some(
                ExactChord::of(frame, line.filter(is_line)?).map_or(Vec::new(), ExactChord::ends),
            );
        }
    };
    let keeps_clear =
        |a: &Conic, b: &Conic| equation::keeps_clear(&a.frame().then(b.inverse()), Dyadic::max);
    if keeps_clear(conic, other) || keeps_clear(other, conic) {
        return Some(Vec::new());
    }
    match known {
        Some(known) => solve_quartic(&turned_from(conic, &known), other),
        None => solve_quartic(frame, other),
    }
}

/// The line that holds the common points, in the conic's parameter, unless they take a quartic. All its
/// coefficients are zero if the curves coincide.
fn chord_line(conic: &Conic, other_curve: &OtherCurve) -> Option<Vec3<Dyadic>> {
    let frame = conic.frame();
    match other_curve {
        OtherCurve::Line(line) => Some(frame.pull_back(&line.coefficients())),
        OtherCurve::Extremes(axis) => Some(equation::stationary_line(frame, *axis)),
        OtherCurve::Conic(other) if conic.form.is_circle() && other.form.is_circle() => {
            Some(chord::radical_line(frame, other.frame()))
        }
        // Ellipses of one shape and tilt are circles in either's coordinates.
        OtherCurve::Conic(other) if conic.form.has_shape_of(&other.form) => {
            Some(equation::radical_line(&frame.then(other.inverse())))
        }
        OtherCurve::Conic(_) => None,
    }
}

fn is_line(coefficients: &Vec3<Dyadic>) -> bool {
    coefficients.is_zero() == Some(false)
}

fn solve_quartic(frame: &Map<Dyadic>, other: &Conic) -> Option<Vec<(Parametric, u32)>> {
    let polynomial = Polynomial::new(equation::quartic(&frame.then(other.inverse())));
    let at_half_turn = 4 - polynomial.degree()? as u32;
    let roots = polynomial.real_roots()?.into_iter();
    let points = roots.map(|(root, multiplicity)| (Parametric::on(frame, root), multiplicity));
    let missed =
        (at_half_turn > 0).then(|| (frame.apply(&Vec3::of(-1.0, 0.0, 1.0)).into(), at_half_turn));
    Some(points.chain(missed).collect())
}

/// The conic's frame, turned so that a rational point is at t = π, where it is no root of a quartic in u.
fn turned_from(conic: &Conic, point: &ExactPoint) -> Map<Dyadic> {
    let Vec3 { x, y, z: weight } = conic.inverse().apply(&point.rational_parts());
    let x = Vec2 { x: -x, y: -y };
    Map { y: x.perpendicular(), x, offset: Vec2::of(Point::ORIGIN), weight }.then(conic.frame())
}

impl Root {
    pub(super) fn new(
        conic: Shared<Conic>,
        other_curve: OtherCurve,
        is_alone: bool,
        solution: Option<Parametric>,
    ) -> Self {
        let solution = solution.map_or_else(OnceLock::new, |solution| Box::new(solution).into());
        Self {
            conic,
            other_curve,
            is_alone,
            solution,
            enclosure: OnceLock::new(),
            surds: OnceLock::new(),
        }
    }

    /// The one common point that rounds to `rounded`.
    pub(super) fn unsolved(
        rounded: Point,
        conic: &Shared<Conic>,
        other_curve: &OtherCurve,
    ) -> ExactPoint {
        let (conic, other_curve) = (Shared::clone(conic), other_curve.clone());
        ExactPoint::root(rounded, Self::new(conic, other_curve, true, None))
    }

    /// Whether `point`, which rounds as this root does, must be this root because it is on both curves.
    /// That is far cheaper than comparing coordinates.
    pub fn is_shown_to_be(&self, point: &ExactPoint) -> bool {
        let on_other_curve = || match &self.other_curve {
            OtherCurve::Line(line) => point.side_of(line),
            OtherCurve::Conic(other) => other.side(point),
            OtherCurve::Extremes(axis) => self.conic.facing(point, axis.other()),
        };
        self.is_alone && on_other_curve() == Sign::Zero && self.conic.side(point) == Sign::Zero
    }

    /// The root in double-doubles, if it has a closed form. That settles nearly all questions that its
    /// rounding leaves open, but for true ties.
    pub fn enclosure(&self, rounded: Point) -> Option<Vec2<DoubleDouble>> {
        let enclose = || certified::enclose(&self.conic, &self.other_curve, rounded).map(Box::new);
        self.enclosure.get_or_init(enclose).as_deref().copied()
    }

    /// The root's x and y, if it is an end of a chord. They settle a tie for far less than the solution does.
    pub fn surds(&self, rounded: Point) -> Option<&[Surd<Dyadic>; 2]> {
        let solve = || {
            let line = chord_line(&self.conic, &self.other_curve).filter(is_line)?;
            ExactChord::of(self.conic.frame(), line)?.end_rounding_to(rounded).map(Box::new)
        };
        self.surds.get_or_init(solve).as_deref()
    }

    pub(super) fn was_found_on(&self, conic: &Conic) -> bool {
        self.conic.form == conic.form
            || matches!(&self.other_curve, OtherCurve::Conic(other) if other.form == conic.form)
    }

    pub(super) fn is_extreme_of(&self, conic: &Conic, axis: Axis) -> bool {
        matches!(self.other_curve, OtherCurve::Extremes(own) if own == axis)
            && self.conic.form == conic.form
    }

    pub fn line(&self) -> Option<&SupportLine> {
        if let OtherCurve::Line(line) = &self.other_curve { Some(line) } else { None }
    }

    pub fn solution(&self, rounded: Point) -> &Parametric {
        self.solution.get_or_init(|| {
            if self.is_shown_to_be(&ExactPoint::float(rounded)) {
                return Box::new(Vec3::of(rounded.x, rounded.y, 1.0).into());
            }
            let mut solutions = solve(&self.conic, &self.other_curve, None).into_iter().flatten();
            let own =
                solutions.find_map(|(mut point, _)| (point.round() == rounded).then_some(point));
            Box::new(own.expect("the root was certified"))
        })
    }
}
