//! A leg whose ends can be moved, and that can be cut.
//!
//! A leg remembers the stretch that it was drawn as. Whenever its ends change it is fitted anew to
//! that stretch, so errors do not add up. A fitted arc has the sweep of the drawn one, and passes
//! exactly through its float ends.

use super::result::{Change, ChangeKind};
use crate::number::{Dyadic, Ring, Vec2};
use crate::planar::{Affine, Arc, ExactPoint, FloatArc, Leg, Map, Subcurve, Tolerance, apart};
use crate::point::Point;
use crate::topology::proximity::are_near;
use std::f64::consts::{PI, TAU};

/// Where a leg comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub curve: usize,
    /// Chains are numbered through all curves.
    pub chain: usize,
    /// Only the legs of one group are joined.
    pub group: usize,
}

#[derive(Clone)]
pub(super) struct MovableLeg {
    pub origin: Origin,
    /// The curves whose duplicates of this leg were dropped.
    duplicates: Vec<usize>,
    /// They differ, except that a whole conic has one of its points twice.
    pub ends: [Point; 2],
    drawn_ends: [Point; 2],
    curved: Option<Box<Curved>>,
}

#[derive(Clone)]
struct Curved {
    drawn: FloatArc,
    exact: Subcurve,
}

/// A vertex that a leg is to pass through, in place of the point at this fraction of the drawn leg.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub fraction: f64,
    pub point: Point,
}

/// Whether a leg is bounded, with room in the range of floats to compute points of it.
pub(super) fn fits_floats(subcurve: &Subcurve) -> bool {
    match FloatArc::of(subcurve) {
        Some(FloatArc { start, axes, .. }) => {
            let mut numbers = [start.x, start.y].into_iter().chain(axes.into_iter().flatten());
            numbers.all(|number| (8.0 * number).is_finite())
        }
        None => subcurve.ends().is_some_and(|ends| ends.iter().all(|end| end.point().is_finite())),
    }
}

impl MovableLeg {
    /// Adds the legs for a subcurve that [`fits_floats`]. One of no length gives none.
    pub fn add(subcurve: &Subcurve, origin: Origin, tolerance: Tolerance, legs: &mut Vec<Self>) {
        let curved = FloatArc::of(subcurve).map(|drawn| Curved { drawn, exact: subcurve.clone() });
        let seam = || [curved.as_ref().expect("only a conic has no ends").drawn.start; 2];
        let ends = subcurve.ends().map_or_else(seam, |ends| ends.map(ExactPoint::point));
        let curved = curved.map(Box::new);
        let leg = Self { origin, duplicates: Vec::new(), ends, drawn_ends: ends, curved };
        if leg.is_whole()
            || ends[0] != ends[1] && subcurve.ends().into_iter().flatten().all(ExactPoint::is_float)
        {
            legs.push(leg);
        } else {
            leg.reshape(ends, &[], tolerance, legs);
        }
    }

    /// Whether it is a whole circle or ellipse, which has no vertex.
    pub fn is_whole(&self) -> bool {
        self.curved.as_ref().is_some_and(|curved| curved.exact.is_full_turn())
    }

    pub fn is_curved(&self) -> bool {
        self.curved.is_some()
    }

    pub fn vertices(&self) -> &[Point] {
        if self.is_whole() { &[] } else { &self.ends }
    }

    pub fn sources(&self) -> impl Iterator<Item = usize> {
        self.duplicates.iter().copied().chain([self.origin.curve])
    }

    /// Stands in for `twin` from now on.
    pub fn absorb(&mut self, twin: &Self) -> Change {
        let curves = twin.sources().chain([self.origin.curve]);
        self.duplicates.extend(twin.sources());
        Change::new(ChangeKind::Duplicate, twin.ends[0], twin.length(), curves)
    }

    pub fn subcurve(&self) -> Subcurve {
        let [start, end] = self.ends.map(ExactPoint::float);
        self.curved.as_ref().map_or_else(|| Subcurve::segment(start, end), |arc| arc.exact.clone())
    }

    fn present_arc(&self) -> Option<FloatArc> {
        FloatArc::of(&self.curved.as_ref()?.exact)
    }

    /// The points at even steps along the leg, from end to end.
    pub fn samples<const COUNT: usize>(&self) -> [Point; COUNT] {
        let arc = self.present_arc();
        std::array::from_fn(|step| {
            point_at(self.ends, arc.as_ref(), step as f64 / (COUNT - 1) as f64)
        })
    }

    pub fn length(&self) -> f64 {
        Leg(self.subcurve()).length()
    }

    /// The point, as drawn, that now lies at this fraction of the leg.
    pub fn drawn_at(&self, fraction: f64) -> Point {
        point_at(self.drawn_ends, self.curved.as_ref().map(|curved| &curved.drawn), fraction)
    }

    /// How far along the leg a point of it is, from 0 to 1.
    pub fn fraction_at(&self, point: Point) -> f64 {
        let [start, end] = self.ends;
        let half_way_to = |to: Point| [to.x / 2.0 - start.x / 2.0, to.y / 2.0 - start.y / 2.0];
        let Some(FloatArc { axes: [a, b], sweep, .. }) = self.present_arc() else {
            let ([x, y], [run, rise]) = (half_way_to(point), half_way_to(end));
            return if run.abs() > rise.abs() { x / run } else { y / rise };
        };
        // The point is at `start + a·(cos t − 1) + b·sin t`. The scale keeps the products in range.
        let scale = [a, b].as_flattened().iter().fold(0.0, |most, part| part.abs().max(most));
        let cross = |u: [f64; 2], v: [f64; 2]| {
            (u[0] / scale) * (v[1] / scale) - (u[1] / scale) * (v[0] / scale)
        };
        let (away, area) = (half_way_to(point), cross(a, b) / 2.0);
        let angle = libm::atan2(cross(a, away) / area, cross(away, b) / area + 1.0);
        (if angle < 0.0 { angle + TAU } else { angle }) / sweep
    }

    /// Adds the legs that this one becomes with new `ends`, and cut at `cuts`, which are in order. A
    /// whole conic must have a cut, and ignores `ends`.
    pub fn reshape(
        &self,
        ends: [Point; 2],
        cuts: &[Stop],
        tolerance: Tolerance,
        legs: &mut Vec<Self>,
    ) {
        let stops: Vec<_> = if self.is_whole() {
            cuts.iter()
                .copied()
                .chain([Stop { fraction: cuts[0].fraction + 1.0, ..cuts[0] }])
                .collect()
        } else {
            let [start, end] =
                [(0.0, ends[0]), (1.0, ends[1])].map(|(fraction, point)| Stop { fraction, point });
            [start].into_iter().chain(cuts.iter().copied()).chain([end]).collect()
        };
        for (&from, &to) in stops.iter().zip(&stops[1..]) {
            let fraction = from.fraction.midpoint(to.fraction);
            let middle = Stop { fraction, point: self.drawn_at(fraction) };
            if self.must_be_halved([from, middle, to], tolerance) {
                legs.extend(self.fit(from, middle).into_iter().chain(self.fit(middle, to)));
            } else {
                legs.extend(self.fit(from, to));
            }
        }
    }

    /// Whether one arc from `from` to `to` might stray too far from the drawn one.
    ///
    /// Up to a half turn, no point of a fitted arc moves farther than both ends do together. Beyond
    /// that, the bound grows as 1 / sin(sweep / 2). Each half has just one end that moves.
    fn must_be_halved(&self, [from, middle, to]: [Stop; 3], tolerance: Tolerance) -> bool {
        let Some(curved) = &self.curved else { return false };
        if from.point == to.point {
            return !are_near(
                &ExactPoint::float(from.point),
                &ExactPoint::float(middle.point),
                tolerance,
            );
        }
        let sweep = curved.drawn.sweep * (to.fraction - from.fraction);
        let moved: f64 =
            [from, to].map(|stop| apart(stop.point, self.drawn_at(stop.fraction))).iter().sum();
        sweep > 1.5 * PI || moved > tolerance.distance() * libm::sin(sweep.max(PI) / 2.0)
    }

    /// The leg between two stops; `None` if they are at one point.
    fn fit(&self, from: Stop, to: Stop) -> Option<Self> {
        let ends = Some([from.point, to.point]).filter(|[start, end]| start != end)?;
        let curved = self.curved.as_ref().and_then(|curved| {
            let drawn = curved
                .drawn
                .part(from.fraction * curved.drawn.sweep, to.fraction * curved.drawn.sweep);
            let exact = fit_arc(&drawn, &curved.exact, ends)?.subcurve().clone();
            Some(Box::new(Curved { drawn, exact }))
        });
        let drawn_ends = [from, to].map(|stop| self.drawn_at(stop.fraction));
        Some(Self {
            origin: self.origin,
            duplicates: self.duplicates.clone(),
            ends,
            drawn_ends,
            curved,
        })
    }
}

pub(super) fn retain(legs: &mut Vec<MovableLeg>, is_kept: &[bool]) {
    let mut is_kept = is_kept.iter();
    legs.retain(|_| is_kept.next() == Some(&true));
}

/// The point at a fraction of a segment, or of the arc between the same ends.
fn point_at([start, end]: [Point; 2], arc: Option<&FloatArc>, fraction: f64) -> Point {
    if fraction == 0.0 || fraction == 1.0 {
        return if fraction == 0.0 { start } else { end };
    }
    // Vertices are compared by their bits, so none may be a negative zero.
    let between = |from: f64, to: f64| from * (1.0 - fraction) + to * fraction + 0.0;
    match arc {
        None => Point::new(between(start.x, end.x), between(start.y, end.y)),
        Some(arc) => arc.point(fraction * arc.sweep),
    }
}

/// The arc between `ends` that is like `drawn`, and of the same kind as `model`. `None` if it is flat.
fn fit_arc(drawn: &FloatArc, model: &Subcurve, [start, end]: [Point; 2]) -> Option<Arc> {
    let (sin, bulge) = (drawn.half_sweep.sin, drawn.half_sweep.bulge());
    if model.conic()?.form.is_circle() {
        return Arc::from_bulge(start, end, model.turn()?.sign() * bulge).ok();
    }
    // An elliptical arc is the image of a circular one over the unit chord. The map takes that chord
    // to the new one, and keeps the vector from the middle of the chord to the middle of the arc.
    let across = Point::from(drawn.radial(drawn.sweep / 2.0).map(|part| -2.0 * sin * part));
    let (x, y) = (Vec2::between(start, end), Vec2::of(across));
    let map = Map { x, y, offset: Vec2::of(start), weight: Dyadic::from_f64(1.0) };
    let unit = Arc::from_bulge([0.0, 0.0], [1.0, 0.0], bulge).ok()?;
    (!map.determinant().is_zero()).then(|| unit.transformed(&Affine::of(map.normalised())))
}
