//! Filled shapes with straight sides.

use crate::algebra::{Surd, construct};
use crate::error::{Error, require};
use crate::number::{Ring, Sign};
use crate::planar::{ExactPoint, FloatSegment, Polyline};
use crate::point::{Location, Point};
use crate::predicates::{formulas, to_left};

fn checked<P: Into<Point>>(points: impl IntoIterator<Item = P>) -> Result<Vec<Point>, Error> {
    points.into_iter().map(|point| point.into().checked()).collect()
}

/// The closed chain through `corners`, of which there is at least one.
pub(crate) fn ring(corners: &[Point]) -> Polyline {
    Polyline::new(corners.iter().chain(&corners[..1]).copied()).expect("the corners are finite")
}

/// A filled triangle. Its corners may be on one line, or equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle([Point; 3]);

impl Triangle {
    /// The triangle with these corners, in either order.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn new(
        a: impl Into<Point>,
        b: impl Into<Point>,
        c: impl Into<Point>,
    ) -> Result<Self, Error> {
        Ok(Self([a.into().checked()?, b.into().checked()?, c.into().checked()?]))
    }

    /// The corners, as given.
    pub fn corners(&self) -> [Point; 3] {
        self.0
    }

    /// The area, correctly rounded: negative if the corners run clockwise.
    pub fn signed_area(&self) -> f64 {
        construct!(|N| Surd::ratio(formulas::orient2d::<N>(self.0), N::from_f64(2.0)).round())
    }
}

/// A filled convex polygon, with an area above zero.
///
/// ```
/// let hull = toleft::ConvexPolygon::hull([[0.0, 0.0], [2.0, 0.0], [1.0, 1.0], [0.0, 2.0]])?;
/// assert_eq!(hull.corners().len(), 3);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexPolygon(Vec<Point>);

impl ConvexPolygon {
    /// The smallest convex polygon that holds `points`, which may come in any order.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::Flat`] if the points are on one line.
    pub fn hull<P: Into<Point>>(points: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        let mut points = checked(points)?;
        points.sort_unstable_by(|a, b| a.order(*b));
        let mut corners = Vec::new();
        // The lower chain from left to right, and then the upper one back.
        for _ in 0..2 {
            let mut chain: Vec<Point> = Vec::new();
            for &point in &points {
                while matches!(chain[..], [.., a, b] if !to_left(a, b, point)) {
                    chain.pop();
                }
                chain.push(point);
            }
            chain.pop();
            corners.extend(chain);
            points.reverse();
        }
        require(corners.len() >= 3, Error::Flat)?;
        Ok(Self(corners))
    }

    /// The corners, counter-clockwise from the least by x, then y.
    pub fn corners(&self) -> &[Point] {
        &self.0
    }
}

/// Any polygon: the points that an odd number of its rings enclose, and the rings themselves.
///
/// So holes and separate parts are just more rings, which may run either way and may cross.
///
/// ```
/// use toleft::{Location, Polygon};
/// let polygon = Polygon::new([[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]])?;
/// assert_eq!(polygon.locate([1.0, 3.0]), Location::Boundary);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon(pub(crate) Vec<Polyline>);

impl Polygon {
    /// The polygon with these rings. A ring's last point need not repeat its first.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::Flat`] if a ring has fewer than three points.
    pub fn new<P: Into<Point>>(
        rings: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Result<Self, Error> {
        let closed =
            |corners: Vec<Point>| require(corners.len() >= 3, Error::Flat).map(|()| ring(&corners));
        rings
            .into_iter()
            .map(|corners| closed(checked(corners)?))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Where `point` is, in time linear in the number of sides. One that is not finite is outside.
    /// For many points, use a [`PreparedPolygon`](crate::PreparedPolygon).
    pub fn locate(&self, point: impl Into<Point>) -> Location {
        let Ok(point) = point.into().checked() else { return Location::Outside };
        let mut ray = UpwardRay::from(point);
        self.sides().for_each(|side| ray.add(&side));
        ray.location()
    }

    /// As [`Self::locate`], for a point that need not be a pair of floats, such as an intersection.
    ///
    /// ```
    /// use toleft::{Intersect, LinearIntersection, Location, Polygon, Segment};
    ///
    /// let polygon = Polygon::new([[[0.0, 0.0], [3.0, 1.0], [0.0, 1.0]]])?;
    /// let side = Segment::new([0.0, 0.0], [3.0, 1.0])?;
    /// let road = Segment::new([1.0, 0.0], [1.0, 1.0])?;
    /// let LinearIntersection::Point(gate) = side.intersection(&road) else { panic!("they cross") };
    /// assert_eq!(polygon.locate_exact(&gate), Location::Boundary);
    /// assert_eq!(polygon.locate(gate.point()), Location::Outside); // 1/3 was rounded down
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn locate_exact(&self, point: &ExactPoint) -> Location {
        // This is the test of `UpwardRay`. Rounding is monotone, so floats rule most sides out.
        let (x, mut crossings) = (point.point().x, 0);
        for side in self.sides().filter(|side| (side.start.x..=side.end.x).contains(&x)) {
            let [start, end] = [side.start, side.end].map(ExactPoint::float);
            if *point == end {
                return Location::Boundary;
            } else if start <= *point && *point < end {
                match point.side_of(&side.support_line()) {
                    Sign::Zero => return Location::Boundary,
                    sign => crossings += usize::from(sign == Sign::Negative),
                }
            }
        }
        Location::by_parity(crossings)
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = FloatSegment> {
        let sides = self.0.iter().flat_map(|ring| ring.points().windows(2));
        sides.map(|side| FloatSegment::between(side[0], side[1]))
    }

    /// Whether `point` is inside or on the boundary.
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        self.locate(point) != Location::Outside
    }

    /// The rings, as given, each with its first point once more at its end.
    pub fn rings(&self) -> &[Polyline] {
        &self.0
    }
}

/// The even-odd test: a ray straight up from a point, and how often the sides of a polygon cross it.
pub(crate) struct UpwardRay {
    origin: Point,
    crossings: usize,
    starts_on_side: bool,
}

impl From<Point> for UpwardRay {
    fn from(origin: Point) -> Self {
        Self { origin, crossings: 0, starts_on_side: false }
    }
}

impl UpwardRay {
    /// Takes a side into account. One whose box the ray misses may be left out.
    #[inline]
    pub fn add(&mut self, side: &FloatSegment) {
        // The order by x, then y tilts the ray a little, so that it meets no corner but its origin.
        let origin = self.origin;
        if !origin.precedes(side.start) && origin.precedes(side.end) || origin == side.end {
            let sign = side.side(origin);
            self.starts_on_side |= sign == Sign::Zero;
            self.crossings += usize::from(sign == Sign::Negative);
        }
    }

    pub fn location(&self) -> Location {
        if self.starts_on_side { Location::Boundary } else { Location::by_parity(self.crossings) }
    }
}
