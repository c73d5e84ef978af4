//! A subcurve rounded to legs that floats define.
//!
//! A rounded arc is fixed by its rounded ends and its bulge. Moving an end by δ moves the arc by up
//! to δ/sin(θ/2), where θ is the sweep, so only an arc of nearly a full turn has to be split.

use crate::error::{Error, require, require_finite};
use crate::number::{Dyadic, Ring, Sign, Vec2, power_of_two};
use crate::planar::conic::{Conic, ConicDef, bulging};
use crate::planar::measure::{
    FloatArc, HalfSweep, PrincipalAxes, between, cross, dot, largest, norm, rounded_direction, unit,
};
use crate::planar::{ExactPoint, Map, Subcurve, Support, SupportLine};
use crate::point::Point;
use std::f64::consts::PI;
use std::sync::Arc as Shared;

/// An arc that is this near its chord, as a fraction of its largest coordinate, becomes a segment.
const FLAT: f64 = power_of_two(-44);

/// A longer arc is split. Up to this sweep, moving an end moves the arc less than three times as far.
pub(crate) const LONGEST_SWEEP: f64 = 1.75 * PI;

impl Subcurve {
    /// Legs between float points, which run from the rounded start to the rounded end, and keep
    /// within 2^-40 times the largest coordinate. There are none if it rounds to a point. A whole
    /// conic stays whole, and a ray or a line stays one.
    ///
    /// The only error is [`Error::NotFinite`], if a number is beyond the range of `f64`.
    pub fn rounded(&self) -> Result<Vec<Self>, Error> {
        let rounded = |end: &Option<ExactPoint>| end.as_ref().map(|end| end.point().checked());
        let (start, end) = (rounded(&self.start).transpose()?, rounded(&self.end).transpose()?);
        // To compare a root with its rounding would take big numbers.
        let is_float = |end: &ExactPoint| !end.is_root() && *end == ExactPoint::float(end.point());
        let has_float_ends = self.start.iter().chain(&self.end).all(is_float);
        Ok(match (&self.support, start.zip(end)) {
            (Support::Line(_), Some((start, end))) => Vec::from_iter(segment([start, end])),
            (Support::Line(_), None) if has_float_ends => vec![self.clone()],
            (Support::Line(line), None) => {
                let direction = Point::from(rounded_direction(&line.direction()));
                let line =
                    start.or(end).map_or(line.clone(), |at| SupportLine::Along(at, direction));
                let [start, end] = [start, end].map(|end| end.map(ExactPoint::float));
                vec![Self::new(Support::Line(line), start, end)]
            }
            (Support::Conic { conic, turn }, None) => {
                let whole = |conic| Self::new(Support::Conic { conic, turn: *turn }, None, None);
                Vec::from_iter(rounded_conic(conic)?.map(whole))
            }
            (Support::Conic { conic, .. }, Some((start, end))) => {
                let [from, to] = [start, end].map(ExactPoint::float);
                // An elliptical arc has no simpler form to round to.
                let is_simple =
                    !matches!(conic.form, ConicDef::Mapped(_)) || !conic.form.is_circle();
                if is_simple && start != end && has_float_ends {
                    return Ok(vec![self.between(&from, &to)]);
                }
                self.replaced_counter_clockwise(rounded_arc)?
            }
        })
    }
}

fn segment(ends: [Point; 2]) -> Option<Subcurve> {
    (ends[0] != ends[1]).then(|| Subcurve::bulging(ends, 0.0))
}

/// `None` if the conic rounds to a point.
fn rounded_conic(conic: &Shared<Conic>) -> Result<Option<Shared<Conic>>, Error> {
    if matches!(
        conic.form,
        ConicDef::Circle { .. } | ConicDef::Axis { .. } | ConicDef::Radii { .. }
    ) {
        return Ok(Some(Shared::clone(conic)));
    }
    let centre = conic.centre().point().checked()?;
    if let Some(radius) = conic.radius() {
        require_finite(&[radius])?;
        return Ok((radius > 0.0).then(|| Conic::new(ConicDef::Circle { centre, radius })));
    }
    let axes = PrincipalAxes::of(conic);
    let axis = Point::from(axes.semi_axes()[0]).checked()?;
    let ratio = axes.ratio().max(f64::MIN_POSITIVE);
    Ok((axis != Point::ORIGIN).then(|| Conic::new(ConicDef::Axis { centre, axis, ratio })))
}

/// A part of the arc that is being rounded.
#[derive(Clone, Copy)]
struct PendingArc {
    ends: [Point; 2],
    /// The value of the arc's parameter in the middle of the part.
    middle: f64,
    sweep: f64,
    half_sweep: HalfSweep,
}

/// The subcurve is a counter-clockwise arc with ends.
fn rounded_arc(subcurve: &Subcurve) -> Result<Vec<Subcurve>, Error> {
    let arc = FloatArc::between_rounded_ends(subcurve).expect("the subcurve is curved");
    let ends = subcurve.ends().expect("the arc has ends").map(ExactPoint::point);
    if arc.is_too_flat_to_measure() {
        return Ok(Vec::from_iter(segment(ends)));
    }
    let is_circle = subcurve.conic().is_some_and(|conic| conic.form.is_circle());
    let FloatArc { sweep, half_sweep, .. } = arc;
    // If the centre is beyond the range of floats, the ends alone must give the size.
    let apex = Some(arc.point(sweep / 2.0)).filter(|apex| apex.is_finite());
    let size = ends.into_iter().chain(apex).map(largest).fold(0.0, f64::max);
    let flat = (FLAT * size).max(4.0 * 0f64.next_up());

    let mut legs = Vec::new();
    let mut pending = vec![PendingArc { ends, middle: sweep / 2.0, sweep, half_sweep }];
    while let Some(part) = pending.pop() {
        let bulge = part.half_sweep.bulge();
        let half_chord = between(halved(part.ends[0]), halved(part.ends[1]));
        // The conjugate of half the chord points inwards. On a circle it is perpendicular to it.
        let inwards = if is_circle {
            [-half_chord[1], half_chord[0]]
        } else {
            arc.radial(part.middle).map(|radial| -radial * part.half_sweep.sin)
        };
        require_finite(&inwards)?;
        if part.sweep <= LONGEST_SWEEP {
            if is_flat(half_chord, inwards.map(|component| component * bulge), part.sweep, flat) {
                legs.extend(segment(part.ends));
                continue;
            } else if is_circle {
                legs.push(Subcurve::bulging(part.ends, bulge));
                continue;
            } else if let Some(leg) = elliptical(part.ends, inwards, bulge) {
                legs.push(leg);
                continue;
            }
        }
        let apex = arc.point(part.middle);
        require(apex.is_finite(), Error::NotFinite)?;
        let (sweep, half_sweep) = (part.sweep / 2.0, part.half_sweep.halved());
        let half = |ends, way: f64| PendingArc {
            ends,
            middle: part.middle + way * sweep / 2.0,
            sweep,
            half_sweep,
        };
        pending.extend([half([apex, part.ends[1]], 1.0), half([part.ends[0], apex], -1.0)]);
    }
    Ok(legs)
}

fn halved(point: Point) -> Point {
    Point::new(point.x / 2.0, point.y / 2.0)
}

/// Whether an arc keeps within about `distance` of its chord. The sagitta joins their middles. On a
/// thin ellipse it may lie along the chord, and must then be too short to carry the arc past an end.
fn is_flat(half_chord: [f64; 2], sagitta: [f64; 2], sweep: f64, distance: f64) -> bool {
    let along = unit(half_chord);
    norm(sagitta) <= distance
        || (sweep <= PI / 2.0
            && cross(along, sagitta).abs() <= distance
            && dot(along, sagitta).abs() <= norm(half_chord) / 4.0)
}

/// The image of the circular arc with this bulge from (-1, 0) to (1, 0), under the map that takes
/// those to `ends` and the y axis along `inwards`. `None` if rounding has made that map a mirror.
fn elliptical(ends: [Point; 2], inwards: [f64; 2], bulge: f64) -> Option<Subcurve> {
    let [start, end] = ends.map(Vec2::<Dyadic>::of);
    let (y, weight) = (Vec2::of(inwards.into()).scaled(&2.into()), Dyadic::from_f64(2.0));
    let map = Map { x: end.minus(&start), y, offset: start.plus(&end), weight };
    (map.determinant().sign() == Sign::Positive).then(|| {
        let circle = bulging(Vec2::of([-1.0, 0.0].into()), &Vec2::of([2.0, 0.0].into()), bulge);
        let conic = Conic::new(ConicDef::Mapped(Box::new(circle.then(&map))));
        let [start, end] = ends.map(|end| Some(ExactPoint::float(end)));
        Subcurve::new(Support::counter_clockwise(&conic), start, end)
    })
}
