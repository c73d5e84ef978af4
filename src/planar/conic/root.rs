//! Points on conics, exactly: roots of an equation in the parameter, isolated by Sturm sequences.

use super::{Conic, Cuts, Cutter, Parametric, equation};
use crate::algebra::Polynomial;
use crate::number::{Dyadic, Ring, Rung, Sign, Vec2, Vec3};
use crate::planar::{Axis, Carrier, ExactPoint, Map};
use crate::point::Point;
use std::sync::{Arc as Shared, OnceLock};

/// A common point of a conic and a cutter. Most are only ever rounded, and so never solved.
pub(crate) struct Root {
    conic: Shared<Conic>,
    cutter: Cutter,
    /// No other common point of the two rounds as this one does.
    is_alone: bool,
    solution: OnceLock<Box<Parametric>>,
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
        Cutter::Conic(other) if keeps_clear(conic, other) || keeps_clear(other, conic) => {
            return Some(Vec::new());
        }
        Cutter::Conic(other) if conic.form.is_circle() && other.form.is_circle() => {
            quadratic(equation::radical_line(&frame.then(other.inverse())))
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

/// Whether, where `other` is the unit circle, a box around `conic` is all inside it or all outside.
/// Sturm's sequence is slowest for conics of very different sizes, which this nearly always settles.
fn keeps_clear(conic: &Conic, other: &Conic) -> bool {
    let Map { x, y, offset, weight } = conic.frame().then(other.inverse());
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
