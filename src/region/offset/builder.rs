//! How an offset is asked for.

use super::style::{OffsetStyle, Side};
use super::subject::Subject;
use crate::planar::{Chain, Curve, Shape, Subcurve, View};
use crate::region::error::RegionError;
use crate::region::set::Region;
use crate::search::{Controls, search_controls};
use std::fmt;

/// The offset of a region, or of lines and points, with a choice of joins, caps, threads, progress
/// and cancelling. With no options, there is [`Region::offset`].
///
/// For a distance D above zero it is the points within D of the input. Below zero it is the points of
/// the region that are |D| or more from its outside. Lines and arcs give lines and arcs.
///
/// A unit normal is irrational, so an offset is not exact. It holds the true offset by D − ε and lies
/// in that by D + ε, where ε is 2^-40 times the sum of the largest coordinate and |D|, and no less than
/// 2^-1000. Within that bound it leaves no specks: what is just as wide as 2|D| vanishes. For an
/// ellipse, the [tolerance of the fit](OffsetStyle::fit) comes on top.
///
/// ```
/// use toleft::region::{Cap, Offset, OffsetStyle, Side};
/// use toleft::Polyline;
///
/// let road = Polyline::new([[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]])?;
/// let paved = Offset::around(&road).style(OffsetStyle::default().cap(Cap::Flat)).run(1.0)?;
/// assert!((paved.area() - (13.0 + std::f64::consts::FRAC_PI_4)).abs() < 1e-12);
/// let kerb = Offset::around(&road).parallel(1.0, Side::Left)?;
/// assert_eq!(kerb.legs().map(|leg| leg.length()).collect::<Vec<_>>(), [3.0, 2.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`RegionError::DistanceNotFinite`]; [`RegionError::Unbounded`] for a ray or a line;
/// [`RegionError::OutOfRange`] if the result leaves the range of floats;
/// [`RegionError::TooManyArcs`] if an ellipse is to be fitted too finely; or that it was cancelled.
#[must_use = "an offset does nothing until it is run"]
pub struct Offset<'a> {
    subject: Subject<'a>,
    style: OffsetStyle,
    controls: Controls<'a>,
}

impl<'a> Offset<'a> {
    /// Of an area.
    pub fn of(region: &'a Region) -> Self {
        Self::new(Subject { area: Some(region), lines: View::Group(&[]) })
    }

    /// Of a curve or a group of curves, which encloses nothing even if it is closed. A curve of no
    /// length is a point.
    pub fn around(curve: &'a impl Shape) -> Self {
        Self::new(Subject { area: None, lines: curve.view() })
    }

    fn new(subject: Subject<'a>) -> Self {
        Self { subject, style: OffsetStyle::default(), controls: Controls::default() }
    }

    /// The joins and caps, which are otherwise round.
    pub fn style(self, style: OffsetStyle) -> Self {
        Self { style, ..self }
    }

    search_controls!('a);

    /// The offset by `distance`. That of a curve is empty unless the distance is above zero.
    pub fn run(mut self, distance: f64) -> Result<Region, RegionError> {
        let outline = self.subject.offset(distance, self.style, self.controls.until(0.9))?;
        self.controls.report(1.0);
        Ok(Region::bounded_by(outline))
    }

    /// The parallel curve: the parts of the boundary of the curve's offset that lie along one side
    /// of it, directed as it is, and [rounded](Curve::rounded). They make a group, since the parallel
    /// breaks off where the curve comes too near to itself.
    ///
    /// A distance below zero means the other side. The contours of a region have it on their left.
    pub fn parallel(mut self, distance: f64, side: Side) -> Result<Curve, RegionError> {
        let lines = self.subject.area.map_or(self.subject.lines, Shape::view);
        let outline =
            Subject::parallel(lines, distance, side, self.style, self.controls.until(0.9))?;
        let rounded = |line| Curve::replacing(Chain::Contour(line).legs(), Subcurve::rounded);
        let lines: Result<Vec<_>, _> = outline.contours().map(rounded).collect();
        self.controls.report(1.0);
        lines.map(Curve::group).map_err(|_| RegionError::OutOfRange)
    }
}

impl fmt::Debug for Offset<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Offset");
        fields.field("style", &self.style).field("controls", &self.controls).finish_non_exhaustive()
    }
}

impl Region {
    /// The region grown by `distance` with round corners, or shrunk if that is below zero. See
    /// [`Offset`] for its bound, and for options.
    ///
    /// ```
    /// use toleft::{Fill, Region};
    ///
    /// let plate = Region::from_rings([[[0.0, 0.0], [8.0, 0.0], [8.0, 3.0], [0.0, 3.0]]], Fill::NonZero)?;
    /// assert_eq!(plate.offset(1.0)?.legs().count(), 8); // four lines and four arcs
    /// assert_eq!(plate.offset(-1.0)?.area(), 6.0);
    /// assert!(plate.offset(-1.5)?.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Offset`].
    pub fn offset(&self, distance: f64) -> Result<Self, RegionError> {
        Offset::of(self).run(distance)
    }
}
