//! A curve in floats: rounded, fitted with circular arcs, or flattened.

use crate::error::Error;
use crate::planar::{Chain, Curve, Polyline, Segment, Shape, Subcurve, Tolerance, View};

impl Curve {
    /// The curve with floats for its vertices, and arcs that floats define.
    ///
    /// - Each vertex is correctly rounded, so legs that shared an end still do, bit for bit.
    /// - No point moves by more than 2^-40 times the largest coordinate of its leg, or a few of the
    ///   smallest floats. To keep that bound, an arc of more than 315° is split in two.
    /// - An arc stays circular or elliptical, unless it is too flat to tell from its chord.
    /// - An arc or a whole conic that is given by floats stays as it is. A leg that rounds to a point
    ///   is left out, unless nothing else is left.
    /// - A leg and its reverse give the same points.
    ///
    /// # Errors
    /// [`Error::NotFinite`] if a number is beyond the range of `f64`.
    pub fn rounded(&self) -> Result<Self, Error> {
        self.with_legs_replaced(Subcurve::rounded)
    }

    /// The [rounded](Self::rounded) curve, with each elliptical arc replaced by circular arcs that
    /// keep within `tolerance` of it. But for rounding, they are tangent to each other, and to the
    /// arc at its ends. This is what a cutter, or a polyline of DXF, can follow.
    ///
    /// # Errors
    /// [`Error::NoDistance`] for the tolerance, [`Error::NotFinite`], or [`Error::TooManyLegs`] if one
    /// arc would need more than 2^20, or the tolerance is below the spacing of its coordinates.
    pub fn fit_arcs(&self, tolerance: f64) -> Result<Self, Error> {
        Tolerance::new(tolerance)?;
        self.with_legs_replaced(|leg| leg.fitted_with_arcs(tolerance))
    }

    /// A polyline for each part, whose chords keep within `tolerance` of the curve, but for 2^-44
    /// times the largest coordinate.
    ///
    /// Its points are points of the curve, correctly rounded, and every vertex is among them. A leg
    /// and its reverse give the same points, so neighbours that share an arc share its chords.
    ///
    /// ```
    /// let circle = toleft::Curve::from(toleft::Circle::new([0.0, 0.0], 1.0)?);
    /// let ring = &circle.flatten(1e-3)?[0];
    /// assert!(ring.is_closed() && ring.points().len() > 70);
    /// # Ok::<(), toleft::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoDistance`] for the tolerance, [`Error::Endless`] for a ray or a line,
    /// [`Error::NotFinite`], or [`Error::TooManyLegs`] if one arc would need more than 2^20 chords.
    pub fn flatten(&self, tolerance: f64) -> Result<Vec<Polyline>, Error> {
        Tolerance::new(tolerance)?;
        let flatten = |chain: Chain<'_>| {
            if let Chain::Floats(points) = chain {
                return Polyline::new(points.iter().copied());
            }
            let mut points = Vec::new();
            for leg in chain.legs() {
                points.pop();
                points.extend(leg.flatten(tolerance)?);
            }
            Polyline::new(points)
        };
        self.view().chains().map(flatten).collect()
    }

    fn with_legs_replaced(
        &self,
        replace: impl Fn(&Subcurve) -> Result<Vec<Subcurve>, Error>,
    ) -> Result<Self, Error> {
        let replaced = |part: &Self| match part.view() {
            View::Segment(_)
            | View::Polyline(_)
            | View::Circle(_)
            | View::Ray(_)
            | View::Line(_) => Ok(part.clone()),
            view => Self::replacing(view.legs(), &replace),
        };
        self.parts().iter().map(replaced).collect::<Result<Vec<_>, _>>().map(Self::group)
    }

    /// The curve of what `replace` gives for each leg of a chain, or a point if that is nothing.
    pub(crate) fn replacing(
        chain: impl IntoIterator<Item = Subcurve>,
        replace: impl Fn(&Subcurve) -> Result<Vec<Subcurve>, Error>,
    ) -> Result<Self, Error> {
        let (mut legs, mut last) = (Vec::new(), None);
        for leg in chain {
            legs.extend(replace(&leg)?);
            last = Some(leg);
        }
        match last.filter(|_| legs.is_empty()).and_then(|leg| leg.point_at(0.0)) {
            Some(point) => Segment::new(point.point(), point.point()).map(Self::from),
            None => Ok(Self::of_legs(legs)),
        }
    }
}
