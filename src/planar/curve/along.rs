//! A curve taken apart into legs, and the places along it.

use super::CurveKind;
use crate::number::{DoubleDouble, Ring};
use crate::planar::{Aabb, Chain, Curve, ExactPoint, Leg, Path, Shape, Subcurve, View};

/// A place along a curve. Parameters are ordered as the curve runs through them.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Parameter {
    /// The index of a leg among [`Curve::legs`].
    pub leg: usize,
    /// The parameter on that [`Leg`], which is from 0 to 1 unless it is a ray or a line.
    pub t: f64,
}

impl From<(usize, f64)> for Parameter {
    fn from((leg, t): (usize, f64)) -> Self {
        Self { leg, t }
    }
}

impl Curve {
    /// The parts of a [group](Self::group). Any other curve is its own only part.
    pub fn parts(&self) -> &[Self] {
        if let CurveKind::Group(parts) = &self.0 { parts } else { std::slice::from_ref(self) }
    }

    /// The segments and arcs of the curve, part by part, in the order drawn.
    ///
    /// Leg `i` of a polyline runs from its point `i` to the next, even if they are equal. A curve
    /// that is a point has one leg of no length.
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        self.view().legs().map(Leg)
    }

    /// One of the [legs](Self::legs), found without walking through those of its own part.
    pub fn leg(&self, index: usize) -> Option<Leg> {
        self.view().chain_of_leg(index).map(|(chain, first)| Leg(chain.leg(index - first)))
    }

    /// Whether every part ends exactly where it starts, as a circle or an ellipse does.
    pub fn is_closed(&self) -> bool {
        self.view().chains().all(|chain| chain.is_closed())
    }

    /// The sum of the legs' [lengths](Leg::length).
    pub fn length(&self) -> f64 {
        let lengths = self.view().legs().map(|leg| DoubleDouble::from_f64(leg.length()));
        let ([sum, _], _) =
            lengths.fold(DoubleDouble::from_f64(0.0), |sum, next| sum + next).parts();
        if sum.is_nan() { f64::INFINITY } else { sum }
    }

    /// As [`Leg::point_at`].
    pub fn point_at(&self, at: impl Into<Parameter>) -> Option<ExactPoint> {
        let Parameter { leg, t } = at.into();
        self.leg(leg)?.point_at(t)
    }

    /// As [`Leg::tangent_at`].
    pub fn tangent_at(&self, at: impl Into<Parameter>) -> Option<[f64; 2]> {
        let Parameter { leg, t } = at.into();
        self.leg(leg)?.tangent_at(t)
    }

    /// Each place where the curve passes exactly through `point`, in order, as [`Leg::parameter_of`]
    /// gives it. A joint is on both of its legs.
    pub fn parameters_of(&self, point: &ExactPoint) -> Vec<Parameter> {
        self.view().parameters_of(point)
    }

    /// The same points, from the end to the start. A ray, a circle and an ellipse can run only one
    /// way, and stay as they are; their [`Leg`]s can be reversed.
    pub fn reversed(&self) -> Self {
        let reversed = |part: &Self| match part.view() {
            View::Segment(segment) => segment.reversed().into(),
            View::Polyline(polyline) => polyline.reversed().into(),
            View::Ray(_) | View::Circle(_) => part.clone(),
            view => Self::group(view.chains().map(|chain| {
                Self::of_legs((0..chain.leg_count()).rev().map(|leg| chain.leg(leg).reversed()))
            })),
        };
        Self::group(self.parts().iter().rev().map(reversed))
    }

    /// The part of the curve from the point at one parameter to the point at another, exactly.
    ///
    /// If `to` comes before `from`, a closed curve is followed on past its start, and an open one is
    /// followed backwards. `None` if the curve lacks one of the parameters, if they are on different
    /// parts of a group, or if the result would have no length.
    ///
    /// ```
    /// use toleft::{Curve, Polyline};
    /// let square = Curve::from(Polyline::new([[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0], [0.0, 0.0]])?);
    /// assert_eq!(square.part((0, 0.5), (3, 0.5)).unwrap().length(), 6.0);
    /// assert_eq!(square.part((3, 0.5), (0, 0.5)).unwrap().length(), 2.0);
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn part(&self, from: impl Into<Parameter>, to: impl Into<Parameter>) -> Option<Self> {
        let (from, to) = (from.into(), to.into());
        let (chain, first) = self.view().chain_of_leg(from.leg)?;
        let within = |at: Parameter| {
            let leg = at.leg.checked_sub(first).filter(|&leg| leg < chain.leg_count())?;
            chain.leg(leg).has_parameter(at.t).then_some(Parameter { leg, t: at.t })
        };
        let (from, to) = (within(from)?, within(to)?);
        let legs: Vec<_> = if from <= to {
            legs_between(&chain, from, to).collect()
        } else if chain.is_closed() {
            let end = Parameter { leg: chain.leg_count() - 1, t: 1.0 };
            legs_between(&chain, from, end)
                .chain(legs_between(&chain, Parameter::default(), to))
                .collect()
        } else {
            legs_between(&chain, to, from).rev().map(|leg| leg.reversed()).collect()
        };
        match &legs[..] {
            [] => None,
            // A whole conic has no joint where its parameter starts again.
            [first, last] if chain.leg_count() == 1 => {
                Some(Self::of_legs([Subcurve { end: last.end.clone(), ..first.clone() }]))
            }
            _ => Some(Self::of_legs(legs)),
        }
    }
}

fn legs_between(
    chain: &Chain<'_>,
    from: Parameter,
    to: Parameter,
) -> impl DoubleEndedIterator<Item = Subcurve> {
    (from.leg..=to.leg).filter_map(move |leg| {
        let start = if leg == from.leg { from.t } else { 0.0 };
        chain.leg(leg).part(start, if leg == to.leg { to.t } else { 1.0 })
    })
}

impl<'a> View<'a> {
    pub(crate) fn legs(self) -> impl Iterator<Item = Subcurve> {
        self.chains().flat_map(Chain::legs)
    }

    /// The chains, each with the index of its first leg.
    fn numbered_chains(self) -> impl Iterator<Item = (Chain<'a>, usize)> {
        self.chains().scan(0, |next, chain| {
            let first = *next;
            *next += chain.leg_count();
            Some((chain, first))
        })
    }

    fn chain_of_leg(self, leg: usize) -> Option<(Chain<'a>, usize)> {
        self.numbered_chains().find(|(chain, first)| leg < first + chain.leg_count())
    }

    pub(crate) fn parameters_of(self, point: &ExactPoint) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        for (chain, first) in self.numbered_chains() {
            // Rounding is monotone, so a point of a segment rounds into the box of its ends.
            let may_hold = |&leg: &usize| match chain {
                Chain::Floats(ends) => {
                    Aabb::spanning(ends[leg], ends[leg + 1]).contains(point.point())
                }
                _ => true,
            };
            parameters.extend((0..chain.leg_count()).filter(may_hold).filter_map(|leg| {
                Some(Parameter { leg: first + leg, t: Leg(chain.leg(leg)).parameter_of(point)? })
            }));
        }
        parameters
    }
}

impl Path {
    /// As [`Curve::legs`].
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        self.view().legs().map(Leg)
    }
}
