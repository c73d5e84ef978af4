//! Chains of straight and curved legs.

use super::{Affine, Arc, ExactPoint};
use crate::error::Error;
use crate::point::Point;

/// Segments and arcs joined end to end. If it ends exactly where it starts, it is closed and has
/// no ends. With no legs, it is a point.
///
/// ```
/// use toleft::Path;
/// // A slot: two sides and two half circles.
/// let slot = Path::new([0.0, 0.0])?
///     .line_to([4.0, 0.0])?
///     .bulge_to([4.0, 2.0], 1.0)?
///     .line_to([0.0, 2.0])?
///     .bulge_to([0.0, 0.0], 1.0)?;
/// assert!(slot.is_closed() && toleft::intersections(&[slot]).is_empty());
/// # Ok::<(), toleft::Error>(())
/// ```
///
/// A leg that is given by floats starts at the rounded end of the path so far. If that end is no
/// float, as after an arc given by angles, a straight leg of under an ulp bridges the gap.
#[derive(Clone, Debug)]
pub struct Path {
    start: ExactPoint,
    legs: Vec<Leg>,
}

#[derive(Clone, Debug)]
pub(crate) enum Leg {
    /// To this point, which is not the one before.
    Straight(ExactPoint),
    Curved(Arc),
}

impl Leg {
    pub fn end(&self) -> &ExactPoint {
        match self {
            Self::Straight(end) => end,
            Self::Curved(arc) => arc.end(),
        }
    }
}

impl Path {
    /// A path that is, so far, one point.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn new(start: impl Into<Point>) -> Result<Self, Error> {
        Ok(Self::starting_at(ExactPoint::float(start.into().checked()?)))
    }

    /// Goes straight to `end`, from exactly where the path is.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn line_to(self, end: impl Into<Point>) -> Result<Self, Error> {
        Ok(self.straight_to(&ExactPoint::float(end.into().checked()?)))
    }

    /// Goes along a circle through `middle` to `end`.
    ///
    /// # Errors
    /// As [`Arc::through`].
    pub fn arc_to(self, middle: impl Into<Point>, end: impl Into<Point>) -> Result<Self, Error> {
        Arc::through(self.end().point(), middle, end).map(|arc| self.follow(arc))
    }

    /// Goes to `end` with a bulge, as [`Arc::from_bulge`] has it. With no bulge it goes straight,
    /// and if it is at `end` already, it stays.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn bulge_to(self, end: impl Into<Point>, bulge: f64) -> Result<Self, Error> {
        let end = end.into();
        match Arc::from_bulge(self.end().point(), end, bulge) {
            Err(Error::DegenerateArc) => self.line_to(end),
            arc => Ok(self.follow(arc?)),
        }
    }

    /// Goes straight to the start of `arc`, unless it is there, and then along it.
    pub fn follow(self, arc: Arc) -> Self {
        let mut path = self.straight_to(arc.start());
        path.legs.push(Leg::Curved(arc));
        path
    }

    /// Goes straight back to the start, unless it is there.
    pub fn close(self) -> Self {
        let start = self.start.clone();
        self.straight_to(&start)
    }

    /// Where the path starts.
    pub fn start(&self) -> &ExactPoint {
        &self.start
    }

    /// Where the path ends.
    pub fn end(&self) -> &ExactPoint {
        self.legs.last().map_or(&self.start, Leg::end)
    }

    /// Whether the path ends where it starts.
    pub fn is_closed(&self) -> bool {
        self.start() == self.end()
    }

    /// The exact image under `map`.
    pub fn transformed(&self, map: &Affine) -> Self {
        let image = |leg: &Leg| match leg {
            Leg::Straight(end) => Leg::Straight(end.transformed(&map.0)),
            Leg::Curved(arc) => Leg::Curved(arc.transformed(map)),
        };
        Self { start: self.start.transformed(&map.0), legs: self.legs.iter().map(image).collect() }
    }

    /// The points must be rational.
    pub(crate) fn through(start: ExactPoint, rest: impl IntoIterator<Item = ExactPoint>) -> Self {
        rest.into_iter().fold(Self::starting_at(start), |path, point| path.straight_to(&point))
    }

    pub(crate) fn legs(&self) -> &[Leg] {
        &self.legs
    }

    fn starting_at(start: ExactPoint) -> Self {
        Self { start, legs: Vec::new() }
    }

    fn straight_to(mut self, end: &ExactPoint) -> Self {
        if self.end() != end {
            self.legs.push(Leg::Straight(end.clone()));
        }
        self
    }
}

/// A path of one leg, which starts exactly where the arc does.
impl From<Arc> for Path {
    fn from(arc: Arc) -> Self {
        Self::starting_at(arc.start().clone()).follow(arc)
    }
}
