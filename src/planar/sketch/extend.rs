//! Extending a leg until it meets a curve.

use crate::planar::{Curve, Leg, Shape, Subcurve};

impl Leg {
    /// The leg, carried on along its own line or conic to the first point past its end at which it
    /// meets `target`. The new end is exact. To extend the start, [reverse](Self::reversed) the leg.
    ///
    /// `None` if it never meets the target, or has no end or no direction to carry on in.
    ///
    /// ```
    /// use toleft::{Circle, Leg, Point, Segment};
    /// let leg = Leg::from(Segment::new([0.0, 1.0], [1.0, 1.0])?);
    /// let longer = leg.extended_to(&Circle::new([0.0, 0.0], 2.0)?).unwrap();
    /// assert_eq!(longer.end().unwrap().point(), Point::new(3f64.sqrt(), 1.0));
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn extended_to(&self, target: &impl Shape) -> Option<Self> {
        let leg = &self.0;
        let end = leg.end.as_ref().filter(|_| !leg.is_point() && !leg.is_full_turn())?;
        // An arc can go on until it comes back to its start.
        let limit = leg.conic().and(leg.start.clone());
        let beyond = Subcurve::new(leg.support.clone(), Some(end.clone()), limit);
        let meetings = target.view().legs().flat_map(|other| match beyond.common_points(&other) {
            Some(points) => points.into_iter().map(|(point, _)| point).collect::<Vec<_>>(),
            None => {
                other.start.into_iter().chain(other.end).filter(|at| beyond.holds(at)).collect()
            }
        });
        let first =
            meetings.filter(|point| point != end).min_by(|a, b| beyond.order_along(a, b))?;
        Some(Self(Subcurve { end: Some(first), ..leg.clone() }))
    }
}

impl Curve {
    /// The curve with its last leg [extended](Leg::extended_to) to `target`. It is exact if the new
    /// end is rational, and otherwise its last part is [rounded](Self::rounded).
    ///
    /// `None` also if that part is closed, or the new end is beyond the range of `f64`.
    pub fn extended_to(&self, target: &impl Shape) -> Option<Self> {
        let (last, others) = self.parts().split_last().filter(|(last, _)| !last.is_closed())?;
        let mut legs: Vec<_> = last.view().legs().filter(|leg| !leg.is_point()).collect();
        let Leg(longer) = Leg(legs.pop()?).extended_to(target)?;
        // A full turn is not a leg of a path, but its two rounded halves are.
        let exact =
            longer.with_rational_ends().filter(|leg| legs.is_empty() || !leg.is_full_turn());
        let last = match exact {
            Some(longer) => Self::of_legs(legs.into_iter().chain([longer])),
            None => Self::replacing(legs.into_iter().chain([longer]), Subcurve::rounded).ok()?,
        };
        Some(Self::group(others.iter().cloned().chain([last])))
    }
}
