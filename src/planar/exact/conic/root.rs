//! Points on conics, exactly: the ends of a chord, or roots of a quartic that Sturm sequences isolate.

use super::{CommonPoints, Conic, ExactChord, OtherCurve, Parametric, chord, equation};
use crate::algebra::Polynomial;
use crate::number::{Dyadic, Rung, Sign, Vec2, Vec3};
use crate::planar::{Axis, ExactPoint, Map, SupportLine};
use crate::point::Point;
use std::sync::{Arc as Shared, OnceLock};

/// A common point of a conic and another curve. Most are only ever rounded, so the exact
/// `solution` is computed when it is first needed.
pub(crate) struct Root {
    pub(super) conic: Shared<Conic>,
    pub(super) other_curve: OtherCurve,
    /// No other common point of the two rounds as this one does.
    pub(super) is_alone: bool,
    pub(super) solution: OnceLock<Box<Parametric>>,
}

/// [`Conic::intersect`], with no floats.
pub(super) fn intersect_exactly(
    conic: &Shared<Conic>,
    other_curve: &OtherCurve,
    known: impl FnOnce() -> Option<ExactPoint>,
) -> Option<CommonPoints> {
    Rung::Big.settles(1);
    let solutions = solve(conic, other_curve, known)?;
    let rounded: Vec<Point> = solutions.iter().map(|solution| solution.0).collect();
    let exact = |(point, solution, multiplicity): (Point, Parametric, u32)| {
        let exact = match solution.evident_rational() {
            Some(rational) => ExactPoint::rational(rational),
            None => {
                let is_alone = rounded.iter().filter(|&&other| other == point).count() == 1;
                let (conic, other_curve) = (Shared::clone(conic), other_curve.clone());
                ExactPoint::root(
                    point,
                    Root { conic, other_curve, is_alone, solution: Box::new(solution).into() },
                )
            }
        };
        (exact, multiplicity)
    };
    let mut common: CommonPoints = solutions.into_iter().map(exact).collect();
    common.sort_by(|(a, _), (b, _)| a.row_order(b));
    Some(common)
}

/// Each common point, rounded and exact, with its multiplicity; `None` if the curves coincide.
fn solve(
    conic: &Conic,
    other_curve: &OtherCurve,
    known: impl FnOnce() -> Option<ExactPoint>,
) -> Option<Vec<(Point, Parametric, u32)>> {
    let frame = conic.frame();
    let on_line = |line: Vec3<Dyadic>| {
        let is_nothing = [&line.x, &line.y, &line.z].into_iter().all(Dyadic::is_zero);
        (!is_nothing).then(|| ExactChord::of(frame, line).map_or(Vec::new(), ExactChord::ends))
    };
    let keeps_clear =
        |a: &Conic, b: &Conic| equation::keeps_clear(&a.frame().then(b.inverse()), Dyadic::max);
    let points = match other_curve {
        OtherCurve::Line(line) => on_line(frame.pull_back(&line.coefficients())),
        OtherCurve::Extremes(axis) => on_line(equation::stationary_line(frame, *axis)),
        OtherCurve::Conic(other) if conic.form.is_circle() && other.form.is_circle() => {
            on_line(chord::radical_line(frame, other.frame()))
        }
        OtherCurve::Conic(other) if keeps_clear(conic, other) || keeps_clear(other, conic) => {
            Some(Vec::new())
        }
        OtherCurve::Conic(other) => match known() {
            Some(known) => solve_quartic(&turned_from(conic, &known), other),
            None => solve_quartic(frame, other),
        },
    }?;
    Some(points.into_iter().map(|(mut point, times)| (point.round(), point, times)).collect())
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
    /// The one common point that rounds to `rounded`.
    pub(super) fn unsolved(
        rounded: Point,
        conic: &Shared<Conic>,
        other_curve: &OtherCurve,
    ) -> ExactPoint {
        let (conic, other_curve) = (Shared::clone(conic), other_curve.clone());
        ExactPoint::root(
            rounded,
            Self { conic, other_curve, is_alone: true, solution: OnceLock::new() },
        )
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
            let mut solutions =
                solve(&self.conic, &self.other_curve, || None).into_iter().flatten();
            Box::new(
                solutions.find(|solution| solution.0 == rounded).expect("the root was certified").1,
            )
        })
    }
}
