//! The arc of a given radius that rounds the corner between two legs.
//!
//! Its centre is where two offsets cross: those of the legs' lines or circles, by the radius, to the
//! same side. It touches each leg at the point that is nearest to that centre.

use crate::error::{Error, require, require_finite};
use crate::number::{Dyadic, Ring, Sign, Vec2};
use crate::planar::conic::{Conic, ConicDef};
use crate::planar::measure::{apart, between, cross, dot, unit};
use crate::planar::{Arc, Curve, End, ExactPoint, Leg, Map, Subcurve, Support, SupportLine, Turn};
use crate::point::Point;
use crate::predicates::orient2d;

/// The length of a normal and the radius of a circle may be irrational, so offsets have this many bits.
const OFFSET_BITS: i64 = 160;

/// A rounded corner: the first leg, the arc and the second leg, which follow one another and share
/// their ends bit for bit. See [`Leg::fillet`].
#[derive(Clone, Debug)]
pub struct Fillet {
    first: Curve,
    arc: Arc,
    second: Curve,
}

impl Fillet {
    /// The first leg, [rounded](Curve::rounded), up to the start of the arc.
    pub fn first(&self) -> &Curve {
        &self.first
    }

    /// The arc between the two legs.
    pub fn arc(&self) -> &Arc {
        &self.arc
    }

    /// The second leg, [rounded](Curve::rounded), from the end of the arc.
    pub fn second(&self) -> &Curve {
        &self.second
    }
}

impl Leg {
    /// Rounds the corner from this leg to `next` with an arc of `radius`. Both are straight or circular.
    ///
    /// The arc leaves this leg in its direction, and joins `next` in that one's, after half a turn at
    /// most. This leg's end and the other's start are trimmed or extended to meet it, so they need not
    /// touch. Of several such arcs, it is the one that moves them the least. A circular leg that turns
    /// the same way as the arc must have the larger radius.
    ///
    /// The arc's centre is rounded, so it is tangent and has that radius only to within 2^-40 times
    /// the largest coordinate of the legs and that centre. A leg that is used up becomes a point.
    ///
    /// ```
    /// use toleft::{Leg, Point, Segment};
    /// let along = Leg::from(Segment::new([0.0, 0.0], [4.0, 0.0])?);
    /// let up = Leg::from(Segment::new([4.0, 0.0], [4.0, 3.0])?);
    /// let fillet = along.fillet(&up, 1.0)?;
    /// assert_eq!(fillet.arc().start().point(), Point::new(3.0, 0.0));
    /// assert_eq!((fillet.first().length(), fillet.second().length()), (3.0, 2.0));
    /// # Ok::<(), toleft::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotFinite`], [`Error::NotPositive`] for the radius, or [`Error::NoFillet`].
    pub fn fillet(&self, next: &Self, radius: f64) -> Result<Fillet, Error> {
        require_finite(&[radius])?;
        require(radius > 0.0, Error::NotPositive)?;
        let legs = [&self.0, &next.0];
        let arcs = [Turn::CounterClockwise, Turn::Clockwise]
            .into_iter()
            .flat_map(|turn| centres(legs, turn.sign() * radius).map(move |centre| (centre, turn)))
            .filter_map(|(centre, turn)| Candidate::about(centre, turn, legs));
        let best = arcs.min_by(|a, b| a.movement.total_cmp(&b.movement));
        let Candidate { touches: [from, to], bulge, .. } = best.ok_or(Error::NoFillet)?;
        Ok(Fillet {
            arc: Arc::from_bulge(from.point(), to.point(), bulge)?,
            first: trimmed(Subcurve { end: Some(from), ..self.0.clone() })?,
            second: trimmed(Subcurve { start: Some(to), ..next.0.clone() })?,
        })
    }
}

/// Equal ends here mean a leg that is used up, and not a full turn.
fn trimmed(leg: Subcurve) -> Result<Curve, Error> {
    let is_used_up = leg.start == leg.end;
    Curve::replacing([leg], |leg| if is_used_up { Ok(Vec::new()) } else { leg.rounded() })
}

/// The rounded points that are `distance` to the left of both supports.
fn centres(legs: [&Subcurve; 2], distance: f64) -> impl Iterator<Item = Point> {
    let [first, second] = legs.map(|leg| offset(&leg.support, Dyadic::from_f64(distance)));
    let crossings = first.zip(second).and_then(|(first, second)| first.intersection(&second));
    crossings.into_iter().flatten().map(|(point, _)| point.point()).filter(|at| at.is_finite())
}

/// `None` for an ellipse, and for a circle that would shrink to nothing.
fn offset(support: &Support, distance: Dyadic) -> Option<Support> {
    let length =
        |vector: &Vec2<Dyadic>| vector.dot(vector).enclose_square_root(OFFSET_BITS)[0].clone();
    match support {
        Support::Line(line) => {
            let mut terms = line.coefficients::<Dyadic>();
            terms.z = terms.z - distance * length(&line.direction());
            Some(Support::Line(SupportLine::exact(terms)))
        }
        Support::Conic { conic, turn } => {
            let Map { x, offset, weight, .. } = conic.frame().clone();
            let radius = length(&x) - distance * Dyadic::from_f64(turn.sign()) * weight.clone();
            (conic.form.is_circle() && radius.sign() == Sign::Positive).then(|| {
                let x = Vec2 { x: radius, y: 0.into() };
                let circle = Map { y: x.perpendicular(), x, offset, weight };
                Support::counter_clockwise(&Conic::new(ConicDef::Mapped(Box::new(circle))))
            })
        }
    }
}

struct Candidate {
    touches: [ExactPoint; 2],
    bulge: f64,
    /// How far the two ends at the corner must move, in all.
    movement: f64,
}

impl Candidate {
    fn about(centre: Point, turn: Turn, [first, second]: [&Subcurve; 2]) -> Option<Self> {
        let touches = [touch(first, End::End, centre)?, touch(second, End::Start, centre)?];
        let [from, to] = touches.each_ref().map(ExactPoint::point);
        let is_short = orient2d(centre, from, to)? != Sign::of(-turn.sign());
        let [u, v] = [from, to].map(|end| unit(between(centre, end)));
        let bulge = turn.sign() * libm::tan(libm::atan2(cross(u, v).abs(), dot(u, v)) / 4.0);
        let moved = |old: &ExactPoint, new| apart(old.point(), new);
        let movement = moved(first.end.as_ref()?, from) + moved(second.start.as_ref()?, to);
        (is_short && from != to && bulge.abs() > 0.0).then_some(Self { touches, bulge, movement })
    }
}

/// Where a circle about `centre` touches the leg's support. `None` if that is beyond the end which
/// is not at the corner, and so would leave nothing of the leg.
fn touch(leg: &Subcurve, corner: End, centre: Point) -> Option<ExactPoint> {
    let point = leg.support.stationary_points(centre).pop().filter(|_| !leg.is_point())?;
    let reaches = leg.holds(&point) || Some(&leg.closest(centre).point) == leg.at(corner);
    reaches.then_some(point)
}
