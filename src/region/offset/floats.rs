//! Curves as plain floats: chains of legs with bulges, and whole circles.

use super::scale::{SHORTEST, scaled};
use crate::number::power_of_two;
use crate::planar::{
    Chain, FloatArc, LONGEST_SWEEP, Run, Subcurve, Tolerance, Turn, View, between, largest,
};
use crate::point::Point;
use crate::region::error::RegionError;
use crate::search::{CurveId, Layer};

/// A segment, or a circular arc with a bulge as in DXF.
#[derive(Clone, Copy, Debug)]
pub(super) struct FloatLeg {
    pub start: Point,
    pub end: Point,
    pub bulge: f64,
}

/// The radius is negative if it runs clockwise, and zero for a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct FloatCircle {
    pub centre: Point,
    pub radius: f64,
}

/// No chain is empty. One that ends where it starts is closed.
#[derive(Default)]
pub(super) struct FloatCurves {
    pub chains: Vec<Vec<FloatLeg>>,
    pub circles: Vec<FloatCircle>,
}

/// How near to an ellipse the arcs that stand for it must keep.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub asked: Option<Tolerance>,
    pub coarsest: f64,
}

impl Fit {
    pub const DEFAULT: Self = Self { asked: None, coarsest: f64::INFINITY };

    fn tolerance(self, arc: &FloatArc) -> f64 {
        // Of two conjugate semi-axes, the largest coordinate is between half the major radius and all of it.
        let radius = largest(arc.axes.map(largest));
        let finest = (power_of_two(-44) * radius.max(largest(arc.start))).max(f64::MIN_POSITIVE);
        let default = || (power_of_two(-20) * radius).max(finest);
        self.asked.map_or_else(default, Tolerance::distance).min(self.coarsest.max(finest))
    }
}

impl FloatLeg {
    pub fn reversed(&self) -> Self {
        Self { start: self.end, end: self.start, bulge: -self.bulge }
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self { start: scaled(self.start, factor), end: scaled(self.end, factor), ..*self }
    }

    /// The point half-way along.
    pub fn middle(&self) -> Point {
        let (start, end) = (scaled(self.start, 0.5), scaled(self.end, 0.5));
        let [x, y] = between(start, end);
        Point::new(start.x + end.x + y * self.bulge, start.y + end.y - x * self.bulge)
    }

    /// Adds the legs that stand for an exact one. Their ends may be equal.
    pub fn extend(legs: &mut Vec<Self>, leg: &Subcurve, fit: Fit) -> Result<(), RegionError> {
        let ends = leg.ends().map(|ends| ends.map(|end| end.point()));
        let arc = FloatArc::between_rounded_ends(leg).filter(|arc| !arc.is_too_flat_to_measure());
        let (Some(arc), Some(conic), Some(turn)) = (arc, leg.conic(), leg.turn()) else {
            let [start, end] = ends.ok_or(UNBOUNDED)?;
            legs.push(Self { start, end, bulge: 0.0 });
            return Ok(());
        };
        let [start, end] = ends.unwrap_or([arc.start; 2]);
        if !conic.form.is_circle() {
            let arcs = leg.fitted_with_arcs(fit.tolerance(&arc)).map_err(|error| match error {
                crate::error::Error::TooManyLegs => RegionError::TooManyArcs,
                _ => RegionError::OutOfRange,
            })?;
            if arcs.is_empty() {
                legs.push(Self { start, end, bulge: 0.0 });
            }
            arcs.iter().try_for_each(|arc| Self::extend(legs, arc, fit))?;
        } else if arc.sweep <= LONGEST_SWEEP {
            legs.push(Self { start, end, bulge: turn.sign() * arc.half_sweep.bulge() });
        } else {
            let middle = arc.point(arc.sweep / 2.0);
            let bulge = turn.sign() * arc.half_sweep.halved().bulge();
            legs.extend([Self { start, end: middle, bulge }, Self { start: middle, end, bulge }]);
        }
        Ok(())
    }
}

const UNBOUNDED: RegionError = RegionError::Unbounded(CurveId::new(Layer::First, 0));

impl FloatCircle {
    pub fn reversed(&self) -> Self {
        Self { radius: -self.radius, ..*self }
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self { centre: scaled(self.centre, factor), radius: self.radius * factor }
    }

    /// The chain, if it is one whole circle.
    fn of(chain: &Chain<'_>) -> Option<Self> {
        let (1, Some(Run::Subcurve(leg))) = (chain.leg_count(), chain.runs().next()) else {
            return None;
        };
        let conic = leg.conic().filter(|_| leg.is_full_turn())?;
        let radius = conic.radius()? * leg.turn().map_or(1.0, Turn::sign);
        Some(Self { centre: conic.centre().point(), radius })
    }
}

impl FloatCurves {
    pub fn of(curve: View<'_>, fit: Fit) -> Result<Self, RegionError> {
        let mut curves = Self::default();
        for chain in curve.chains() {
            if let Some(circle) = FloatCircle::of(&chain) {
                curves.circles.push(circle);
                continue;
            }
            let mut legs = Vec::with_capacity(chain.leg_count());
            let segment = |start, end| FloatLeg { start, end, bulge: 0.0 };
            for run in chain.runs() {
                match run {
                    Run::Floats(points) => {
                        legs.extend(points.windows(2).map(|ends| segment(ends[0], ends[1])));
                    }
                    Run::Segment([start, end]) => legs.push(segment(start.point(), end.point())),
                    Run::Subcurve(leg) => FloatLeg::extend(&mut legs, leg, fit)?,
                }
            }
            curves.chains.push(legs);
        }
        Ok(curves)
    }

    /// The largest coordinate of any end, middle or circle.
    pub fn size(&self) -> Result<f64, RegionError> {
        let points =
            self.chains.iter().flatten().flat_map(|leg| [leg.start, leg.middle(), leg.end]);
        let circles = self.circles.iter().map(|it| largest(it.centre) + it.radius.abs());
        let mut sizes = points.map(largest).chain(circles);
        let larger = |size: f64, other: f64| other.is_finite().then(|| size.max(other));
        sizes.try_fold(0.0, larger).ok_or(RegionError::OutOfRange)
    }

    pub fn scaled(mut self, factor: f64) -> Self {
        self.chains.iter_mut().flatten().for_each(|leg| *leg = leg.scaled(factor));
        self.circles.iter_mut().for_each(|circle| *circle = circle.scaled(factor));
        self
    }

    pub fn reversed(mut self) -> Self {
        self.chains.iter_mut().for_each(|chain| *chain = reversed(chain));
        self.circles.iter_mut().for_each(|circle| *circle = circle.reversed());
        self
    }

    /// Without the legs that are [too short](SHORTEST). A curve that has no others becomes a point.
    pub fn simplified(self) -> Self {
        let Self { mut chains, mut circles } = self;
        circles.iter_mut().filter(|it| it.radius.abs() <= SHORTEST).for_each(|it| it.radius = 0.0);
        chains.retain_mut(|chain| {
            let mut builder = ChainBuilder::new(chain[0].start, SHORTEST);
            chain.iter().for_each(|leg| builder.bulge_to(leg.end, leg.bulge));
            if is_closed(chain) {
                builder.close();
            }
            if builder.legs.is_empty() {
                circles.push(FloatCircle { centre: chain[0].start, radius: 0.0 });
            }
            *chain = builder.legs;
            !chain.is_empty()
        });
        Self { chains, circles }
    }
}

pub(super) fn is_closed(chain: &[FloatLeg]) -> bool {
    chain[0].start == chain[chain.len() - 1].end
}

pub(super) fn reversed(chain: &[FloatLeg]) -> Vec<FloatLeg> {
    chain.iter().rev().map(FloatLeg::reversed).collect()
}

/// Draws a chain that has no leg shorter than some length. It stays where it is until it is sent
/// further than that, so the steps that it skips do not add up.
pub(super) struct ChainBuilder {
    pub legs: Vec<FloatLeg>,
    start: Point,
    shortest: f64,
}

impl ChainBuilder {
    pub fn new(start: Point, shortest: f64) -> Self {
        Self { legs: Vec::new(), start, shortest }
    }

    pub fn line_to(&mut self, end: Point) {
        self.bulge_to(end, 0.0);
    }

    pub fn bulge_to(&mut self, end: Point, bulge: f64) {
        let start = self.legs.last().map_or(self.start, |leg| leg.end);
        if largest(between(start, end)) > self.shortest {
            // So flat an arc is within an ulp of its chord, and its curvature could underflow.
            let bulge = if bulge.abs() < power_of_two(-56) { 0.0 } else { bulge };
            self.legs.push(FloatLeg { start, end, bulge });
        }
    }

    /// Makes the chain end exactly at its start, to which it was last sent.
    pub fn close(&mut self) {
        while let Some(last) = self.legs.last_mut() {
            last.end = self.start;
            if largest(between(last.start, last.end)) > self.shortest {
                return;
            }
            self.legs.pop();
        }
    }
}
