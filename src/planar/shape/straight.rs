//! The straight shapes, and their constructors.

use crate::algebra::{Surd, construct};
use crate::error::{Error, require, require_finite};
use crate::number::{Filtered, Sign, Vec3};
use crate::planar::{ExactPoint, FloatSegment, LinearPiece, Subcurve, Support, SupportLine};
use crate::point::Point;

/// The points between two ends, both included. If the ends are equal, it is a point.
///
/// ```
/// use toleft::{Convex, Point, Segment};
/// let segment = Segment::new([0.0, 0.0], [4.0, 2.0])?;
/// assert_eq!(segment.closest_point([1.0, 0.0]), Some(Point::new(0.8, 0.4)));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    ends: [Point; 2],
}

impl Segment {
    /// The segment from `start` to `end`.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    #[inline]
    pub fn new(start: impl Into<Point>, end: impl Into<Point>) -> Result<Self, Error> {
        Ok(Self { ends: [start.into().checked()?, end.into().checked()?] })
    }

    /// The first end, as given.
    #[inline]
    pub fn start(&self) -> Point {
        self.ends[0]
    }

    /// The second end, as given.
    #[inline]
    pub fn end(&self) -> Point {
        self.ends[1]
    }

    /// The same points, from the end to the start.
    pub fn reversed(&self) -> Self {
        Self { ends: [self.end(), self.start()] }
    }

    pub(crate) fn ends(&self) -> &[Point; 2] {
        &self.ends
    }

    #[inline]
    pub(crate) fn float_segment(&self) -> FloatSegment {
        FloatSegment::between(self.start(), self.end())
    }
}

/// Half of a line, with its origin.
///
/// `==` compares the numbers that two rays were given, not their sets of points.
///
/// ```
/// use toleft::{Disc, Ray};
/// let passage = Ray::along([0.0, 0.0], [2.0, 0.0])?.cast(&Disc::new([3.0, 0.0], 1.0)?).unwrap();
/// assert_eq!((passage.entry(), passage.exit()), (1.0, 2.0));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Point,
    /// A second point, or a direction.
    pub(crate) heading: Point,
    pub(crate) heading_is_point: bool,
}

impl Ray {
    /// The ray from `origin` that passes through `point`.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NoDirection`] if the two are equal.
    pub fn through(origin: impl Into<Point>, point: impl Into<Point>) -> Result<Self, Error> {
        let (origin, heading) = (origin.into().checked()?, point.into().checked()?);
        require(origin != heading, Error::NoDirection)?;
        Ok(Self { origin, heading, heading_is_point: true })
    }

    /// The ray from `origin` along `direction`, which may have any length.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NoDirection`] if the direction is zero.
    pub fn along(origin: impl Into<Point>, direction: impl Into<[f64; 2]>) -> Result<Self, Error> {
        let (origin, heading) =
            (origin.into().checked()?, Point::from(direction.into()).checked()?);
        require(heading != Point::ORIGIN, Error::NoDirection)?;
        Ok(Self { origin, heading, heading_is_point: false })
    }

    /// Where the ray starts.
    pub fn origin(&self) -> Point {
        self.origin
    }

    /// The direction as given, or the rounded difference of the two points.
    pub fn direction(&self) -> [f64; 2] {
        rounded_direction(&self.support_line())
    }

    pub(crate) fn linear_piece(&self) -> LinearPiece {
        LinearPiece::new(self.support_line(), Some(ExactPoint::float(self.origin)), None)
    }

    pub(crate) fn subcurve(&self) -> Subcurve {
        Subcurve::new(
            Support::Line(self.support_line()),
            Some(ExactPoint::float(self.origin)),
            None,
        )
    }

    fn support_line(&self) -> SupportLine {
        if self.heading_is_point {
            SupportLine::Through(self.origin, self.heading)
        } else {
            SupportLine::Along(self.origin, self.heading)
        }
    }
}

/// A line, unbounded both ways.
///
/// `==` compares the numbers that two lines were given, not their sets of points.
///
/// ```
/// use toleft::{Line, Sign};
/// // The float nearest to a third is not on the line 3x = 1.
/// assert_eq!(Line::implicit(3.0, 0.0, 1.0)?.side([1.0 / 3.0, 0.0]), Some(Sign::Negative));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line(LineForm);

#[derive(Clone, Copy, Debug, PartialEq)]
enum LineForm {
    Through(Point, Point),
    Implicit([f64; 3]),
}

impl Line {
    /// The line through two points.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NoDirection`] if the two are equal.
    pub fn through(a: impl Into<Point>, b: impl Into<Point>) -> Result<Self, Error> {
        let (a, b) = (a.into().checked()?, b.into().checked()?);
        require(a != b, Error::NoDirection)?;
        Ok(Self(LineForm::Through(a, b)))
    }

    /// The line `a·x + b·y = c`.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NoDirection`] if `a` and `b` are both zero.
    pub fn implicit(a: f64, b: f64, c: f64) -> Result<Self, Error> {
        require_finite(&[a, b, c])?;
        require(a != 0.0 || b != 0.0, Error::NoDirection)?;
        Ok(Self(LineForm::Implicit([a, b, c])))
    }

    /// The rounded difference of the two points, or (b, -a), which has a·x + b·y > c on its left.
    pub fn direction(&self) -> [f64; 2] {
        rounded_direction(&self.support_line())
    }

    /// Positive if `point` is to the left of the line's [direction](Self::direction), and zero if on
    /// the line. `None` if it is not finite.
    pub fn side(&self, point: impl Into<Point>) -> Option<Sign> {
        Some(ExactPoint::float(point.into().checked().ok()?).side_of(&self.support_line()))
    }

    /// Whether both points are strictly to the left, or both strictly to the right.
    pub fn has_on_one_side(&self, a: impl Into<Point>, b: impl Into<Point>) -> bool {
        self.side(a).zip(self.side(b)).is_some_and(|(a, b)| a * b == Sign::Positive)
    }

    /// The distance of `point`, correctly rounded, with the sign of its [side](Self::side).
    pub fn height(&self, point: impl Into<Point>) -> Option<f64> {
        let (point, support) = (point.into().checked().ok()?, self.support_line());
        Some(construct!(|N| {
            let (line, direction) = (support.coefficients::<N>(), support.direction::<N>());
            Surd::over_root(line.dot(&Vec3::of(point.x, point.y, 1.0)), &direction.dot(&direction))
                .round()
        }))
    }

    /// A point of the line: the first that was given, or where it cuts an axis.
    pub fn origin(&self) -> ExactPoint {
        match self.0 {
            LineForm::Through(first, _) => ExactPoint::float(first),
            LineForm::Implicit(_) => self.linear_piece().intercept(),
        }
    }

    pub(crate) fn linear_piece(&self) -> LinearPiece {
        LinearPiece::new(self.support_line(), None, None)
    }

    pub(crate) fn subcurve(&self) -> Subcurve {
        Subcurve::new(Support::Line(self.support_line()), None, None)
    }

    pub(crate) fn support_line(&self) -> SupportLine {
        match self.0 {
            LineForm::Through(a, b) => SupportLine::Through(a, b),
            LineForm::Implicit([a, b, c]) => SupportLine::Implicit([a, b, -c]),
        }
    }
}

fn rounded_direction(support: &SupportLine) -> [f64; 2] {
    let direction = support.direction::<Filtered>();
    [direction.x.value() + 0.0, direction.y.value() + 0.0]
}

/// Segments joined end to end. If the last point is the first, it is closed and has no ends.
///
/// A point repeated in a row counts once, so a polyline whose points are all equal is a point.
///
/// ```
/// let bow = toleft::Polyline::new([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]])?;
/// assert_eq!(toleft::intersections(&[bow]).points().len(), 1);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Polyline {
    points: Box<[Point]>,
}

impl Polyline {
    /// The polyline through `points`, in order.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::TooFewPoints`] if there are fewer than two.
    pub fn new<P: Into<Point>>(points: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        // Checking afterwards lets the points be collected in one allocation.
        let mut points: Box<[Point]> = points.into_iter().map(Into::into).collect();
        for point in &mut points {
            *point = point.checked()?;
        }
        require(points.len() >= 2, Error::TooFewPoints)?;
        Ok(Self { points })
    }

    /// The points, as given.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The same points, from the last to the first.
    pub fn reversed(&self) -> Self {
        Self { points: self.points.iter().rev().copied().collect() }
    }

    /// Whether the last point is the first.
    pub fn is_closed(&self) -> bool {
        self.points.first() == self.points.last()
    }
}
