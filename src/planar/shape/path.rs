//! Chains of straight and curved legs.

use crate::error::{Error, require, require_finite};
use crate::number::{Dyadic, Sign, Vec2, Vec3};
use crate::planar::conic::{Conic, ConicDef, bulging, through};
use crate::planar::{Affine, Arc, ExactPoint, Map, Subcurve, Support};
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
#[derive(Clone, Debug)]
pub struct Path {
    start: ExactPoint,
    steps: Vec<Step>,
}

/// A leg without its start, which keeps a path of many straight legs small.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// To this point, which is not the one before.
    Straight(ExactPoint),
    Curved(Arc),
}

impl Step {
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
        let (middle, end) = (middle.into().checked()?, end.into().checked()?);
        if self.end().is_float() {
            return Arc::through(self.end().point(), middle, end).map(|arc| self.follow(arc));
        }
        let (start, [u, v]) = self.exact_offsets([middle, end]);
        let turn = u.cross(&v).sign();
        require(turn != Sign::Zero, Error::DegenerateArc)?;
        Ok(self.follow_circle(through(start, &u, &v), end, turn == Sign::Positive))
    }

    /// Goes to `end` with a bulge, as [`Arc::from_bulge`] has it. With no bulge it goes straight,
    /// and if it is at `end` already, it stays.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn bulge_to(self, end: impl Into<Point>, bulge: f64) -> Result<Self, Error> {
        let end = end.into().checked()?;
        require_finite(&[bulge])?;
        if bulge == 0.0 || *self.end() == ExactPoint::float(end) {
            return self.line_to(end);
        } else if self.end().is_float() {
            return Arc::from_bulge(self.end().point(), end, bulge).map(|arc| self.follow(arc));
        }
        let (start, [chord]) = self.exact_offsets([end]);
        Ok(self.follow_circle(bulging(start, &chord, bulge), end, bulge > 0.0))
    }

    /// The path's end, and the vectors from it to `points`, all times the end's weight.
    fn exact_offsets<const COUNT: usize>(
        &self,
        points: [Point; COUNT],
    ) -> (Vec2<Dyadic>, [Vec2<Dyadic>; COUNT]) {
        let Vec3 { x, y, z } = self.end().rational_parts();
        let start = Vec2 { x, y };
        let offsets = points.map(|point| Vec2::of(point).scaled(&z).minus(&start));
        (start, offsets)
    }

    /// Goes to `end` along a circle that was made from [`Self::exact_offsets`].
    fn follow_circle(
        self,
        mut circle: Map<Dyadic>,
        end: Point,
        is_counter_clockwise: bool,
    ) -> Self {
        circle.weight = circle.weight * self.end().rational_parts().z;
        let ends = [self.end().clone(), ExactPoint::float(end)];
        self.follow(Arc::new(
            Conic::new(ConicDef::Mapped(Box::new(circle))),
            ends,
            is_counter_clockwise,
        ))
    }

    /// Goes straight to the start of `arc`, unless it is there, and then along it.
    pub fn follow(self, arc: Arc) -> Self {
        let mut path = self.straight_to(arc.start());
        path.steps.push(Step::Curved(arc));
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
        self.steps.last().map_or(&self.start, Step::end)
    }

    /// Whether the path ends where it starts.
    pub fn is_closed(&self) -> bool {
        self.start() == self.end()
    }

    /// The exact image under `map`.
    pub fn transformed(&self, map: &Affine) -> Self {
        let image = |step: &Step| match step {
            Step::Straight(end) => Step::Straight(end.transformed(&map.0)),
            Step::Curved(arc) => Step::Curved(arc.transformed(map)),
        };
        Self {
            start: self.start.transformed(&map.0),
            steps: self.steps.iter().map(image).collect(),
        }
    }

    /// The points must be rational.
    pub(crate) fn through(start: ExactPoint, rest: impl IntoIterator<Item = ExactPoint>) -> Self {
        let rest = rest.into_iter();
        let steps = Vec::with_capacity(rest.size_hint().0);
        rest.fold(Self { start, steps }, |path, point| path.straight_to(&point))
    }

    /// The path along bounded legs whose ends are rational. No leg may be a full turn.
    pub(crate) fn of_legs(first: Subcurve, rest: impl Iterator<Item = Subcurve>) -> Self {
        let path = Self::starting_at(first.start.clone().expect("the legs are bounded"));
        [first].into_iter().chain(rest).fold(path, |path, leg| match leg.support {
            Support::Line(_) => leg.start.iter().chain(&leg.end).fold(path, Self::straight_to),
            Support::Conic { .. } => path.follow(Arc::of(leg)),
        })
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn starting_at(start: ExactPoint) -> Self {
        Self { start, steps: Vec::new() }
    }

    pub(crate) fn straight_to(mut self, end: &ExactPoint) -> Self {
        if self.end() != end {
            self.steps.push(Step::Straight(end.clone()));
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
