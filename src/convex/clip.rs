//! The part of a segment, ray or line that is in a body.

use super::body::{Body, BodyKind, Constraint};
use crate::algebra::{Precise, Surd};
use crate::number::{Ring, Sign, Vec3};
use crate::planar::End;
use crate::point::Point3;
use crate::solid::Extent;

/// The points `(origin + t·step) / weight` for t between two bounds; `None` is no bound.
pub(super) struct ClippedLine<N> {
    pub origin: Vec3<N>,
    pub step: Vec3<N>,
    pub weight: N,
    pub bounds: [Option<Surd<N>>; 2],
    /// The bounds are equal. Knowing that saves comparing them, which only exact arithmetic could do.
    pub is_point: bool,
}

/// `Some(None)` if surely nothing is left, and `None` if this rung is unsure.
pub(super) type Clipped<N> = Option<Option<ClippedLine<N>>>;

impl<N: Ring> ClippedLine<N> {
    pub fn new(origin: Vec3<N>, step: Vec3<N>, weight: N, extent: Extent) -> Self {
        let at = |t: f64| Surd::ratio(N::from_f64(t), N::from_f64(1.0));
        let bounds = [
            (extent != Extent::Line).then(|| at(0.0)),
            (extent == Extent::Segment).then(|| at(1.0)),
        ];
        Self { origin, step, weight, bounds, is_point: false }
    }

    /// All of a body that is a point or is linear.
    pub fn of(body: &Body<'_, N>) -> Option<Self> {
        let whole = |step, extent| Self::new(body.points[0].clone(), step, body.weight(), extent);
        match body.kind {
            BodyKind::Linear(extent) => Some(whole(body.step(), extent)),
            BodyKind::Point if body.radius == 0.0 => {
                Some(whole(Vec3::unit(0), Extent::Ray).pinned_to(End::Start))
            }
            _ => None,
        }
    }

    /// The point at one of the bounds.
    pub fn pinned_to(mut self, end: End) -> Self {
        self.bounds[end.other() as usize] = self.bounds[end as usize].clone();
        Self { is_point: true, ..self }
    }

    /// The part in `body`, which must be over the same weight.
    pub fn clip(self, body: &Body<'_, N>) -> Clipped<N> {
        if body.radius > 0.0 {
            self.clip_to_ball(body)
        } else {
            self.clip_to_constraints(&body.constraints())
        }
    }

    pub fn clip_to_constraints(mut self, constraints: &[Constraint<N>]) -> Clipped<N> {
        for constraint in constraints {
            // How far inside the constraint a point is: height + t·rise.
            let (height, rise) = (
                constraint.normal.dot(&self.origin).minus(&constraint.level),
                constraint.normal.dot(&self.step),
            );
            let at = |t: &Surd<N>| (height.times(&t.weight) + rise.times(&t.whole)).certain_sign();
            let side = |end: End| match &self.bounds[end as usize] {
                Some(t) => at(t),
                None => match rise.certain_sign()? {
                    Sign::Zero => height.certain_sign(),
                    ahead => Some(end.pick(-ahead, ahead)),
                },
            };
            let first = side(End::Start)?;
            let sides = [first, if self.is_point { first } else { side(End::End)? }];
            let is_out = |side: Sign| {
                side == Sign::Negative || (constraint.is_equality && side == Sign::Positive)
            };
            match sides {
                [a, b] if a == b && is_out(a) => return Some(None),
                [a, b] if !is_out(a) && !is_out(b) => {}
                [Sign::Zero, _] => self = self.pinned_to(End::Start),
                [_, Sign::Zero] => self = self.pinned_to(End::End),
                [first, _] => {
                    let (end, t) = if first == Sign::Positive {
                        (End::End, Surd::ratio(height, -rise))
                    } else {
                        (End::Start, Surd::ratio(-height, rise))
                    };
                    self.bounds[end as usize] = Some(t);
                    if constraint.is_equality {
                        self = self.pinned_to(end);
                    }
                }
            }
        }
        Some(Some(self))
    }

    /// The t at which the whole line enters and leaves a ball, and the sign of their difference.
    pub fn roots_on(&self, ball: &Body<'_, N>) -> Option<([Surd<N>; 2], Sign)> {
        let (offset, radius) =
            (self.origin.minus(&ball.points[0]), N::from_f64(ball.radius).times(&self.weight));
        let (length, moment) = (self.step.dot(&self.step), offset.cross(&self.step));
        let discriminant = radius.times(&radius).times(&length) - moment.dot(&moment);
        let root = |way: f64| {
            Surd::new(
                -offset.dot(&self.step),
                N::from_f64(way),
                discriminant.clone(),
                length.clone(),
            )
        };
        Some(([root(-1.0), root(1.0)], discriminant.certain_sign()?))
    }

    /// The sign of `t` less the start, and of the end less `t`, before the line is clipped.
    pub fn margins(&self, t: &Surd<N>) -> Option<[Sign; 2]> {
        let end = if self.is_point { 0.0 } else { 1.0 };
        let from_start =
            self.bounds[0].as_ref().map_or(Some(Sign::Positive), |_| t.side_of(0.0))?;
        Some([
            from_start,
            self.bounds[1]
                .as_ref()
                .map_or(Some(Sign::Positive), |_| t.side_of(end).map(|side| -side))?,
        ])
    }

    fn clip_to_ball(mut self, ball: &Body<'_, N>) -> Clipped<N> {
        let ([entry, exit], spread) = self.roots_on(ball)?;
        if spread == Sign::Negative {
            return Some(None);
        }
        let ([entry_after_start, entry_before_end], [exit_after_start, exit_before_end]) =
            (self.margins(&entry)?, self.margins(&exit)?);
        let margins = [entry_before_end, exit_after_start, spread];
        self.is_point |= margins.contains(&Sign::Zero);
        for (bound, t, inside) in [(0, entry, entry_after_start), (1, exit, exit_before_end)] {
            if inside == Sign::Positive {
                self.bounds[bound] = Some(t);
            }
        }
        Some((!margins.contains(&Sign::Negative)).then_some(self))
    }
}

impl<N: Precise> ClippedLine<N> {
    pub fn round_at(&self, t: &Surd<N>) -> Option<Point3> {
        Vec3::round_each(|axis| t.affine(&self.origin[axis], &self.step[axis], &self.weight))
    }
}
