//! Chains of straight and curved legs.

use crate::error::{Error, require, require_finite};
use crate::number::{Dyadic, Sign, Vec2, Vec3};
use crate::planar::conic::{Conic, ConicDef, bulging, through};
use crate::planar::{Affine, Arc, ExactPoint, Map, MappedPolyline, Subcurve, Support};
use crate::point::Point;
use std::sync::OnceLock;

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
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Steps(Box<Steps>),
    /// The steps are made when first asked for. A search never asks.
    Image(MappedPolyline, OnceLock<Box<Steps>>),
}

#[derive(Clone, Debug)]
struct Steps {
    start: ExactPoint,
    steps: Vec<Step>,
}

impl Steps {
    fn of_image(image: &MappedPolyline) -> Box<Self> {
        let mut points = image.points();
        let start = points.next().expect("a polyline has a point");
        Box::new(Self { start, steps: points.map(Step::Straight).collect() })
    }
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
        self.straight_to(arc.start()).with(Step::Curved(arc))
    }

    /// Goes straight back to the start, unless it is there.
    pub fn close(self) -> Self {
        if self.is_closed() {
            return self;
        }
        let start = self.start().clone();
        self.straight_to(&start)
    }

    /// Where the path starts.
    pub fn start(&self) -> &ExactPoint {
        &self.spelled_out().start
    }

    /// Where the path ends.
    pub fn end(&self) -> &ExactPoint {
        self.steps().last().map_or(self.start(), Step::end)
    }

    /// Whether the path ends where it starts.
    pub fn is_closed(&self) -> bool {
        self.as_image().map_or_else(|| self.start() == self.end(), MappedPolyline::is_closed)
    }

    /// The exact image under `map`.
    pub fn transformed(&self, map: &Affine) -> Self {
        if let Some(image) = self.as_image() {
            return Self::of_image(image.transformed(&map.0));
        }
        if let Some(points) = self.float_polyline() {
            return Self::of_image(MappedPolyline::new(&points, &map.0));
        }
        let image = |step: &Step| match step {
            Step::Straight(end) => Step::Straight(end.transformed(&map.0)),
            Step::Curved(arc) => Step::Curved(arc.transformed(map)),
        };
        let (start, steps) =
            (self.start().transformed(&map.0), self.steps().iter().map(image).collect());
        Self { form: Form::Steps(Box::new(Steps { start, steps })) }
    }

    /// The vertices, if all are floats and no leg is curved.
    fn float_polyline(&self) -> Option<Vec<Point>> {
        let ends = self.steps().iter().map(|step| match step {
            Step::Straight(end) => Some(end),
            Step::Curved(_) => None,
        });
        let vertices = [Some(self.start())].into_iter().chain(ends);
        vertices.map(|vertex| vertex.filter(|it| it.is_float()).map(ExactPoint::point)).collect()
    }

    /// The points must be rational.
    pub(crate) fn through(start: ExactPoint, rest: impl IntoIterator<Item = ExactPoint>) -> Self {
        rest.into_iter().fold(Self::starting_at(start), |path, point| path.straight_to(&point))
    }

    pub(crate) fn of_image(image: MappedPolyline) -> Self {
        Self { form: Form::Image(image, OnceLock::new()) }
    }

    pub(crate) fn as_image(&self) -> Option<&MappedPolyline> {
        if let Form::Image(image, _) = &self.form { Some(image) } else { None }
    }

    /// The path along bounded legs whose ends are rational. No leg may be a full turn.
    pub(crate) fn of_legs(first: Subcurve, rest: impl Iterator<Item = Subcurve>) -> Self {
        let path = Self::starting_at(first.start.clone().expect("the legs are bounded"));
        [first].into_iter().chain(rest).fold(path, |path, leg| match leg.support {
            Support::Line(_) => leg.start.iter().chain(&leg.end).fold(path, Self::straight_to),
            Support::Conic { .. } => path.follow(Arc::of(leg)),
        })
    }

    pub(crate) fn is_point(&self) -> bool {
        self.as_image().map_or_else(|| self.steps().is_empty(), MappedPolyline::is_point)
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.spelled_out().steps
    }

    fn spelled_out(&self) -> &Steps {
        match &self.form {
            Form::Steps(steps) => steps,
            Form::Image(image, steps) => steps.get_or_init(|| Steps::of_image(image)),
        }
    }

    fn starting_at(start: ExactPoint) -> Self {
        Self { form: Form::Steps(Box::new(Steps { start, steps: Vec::new() })) }
    }

    fn with(self, step: Step) -> Self {
        let mut all = match self.form {
            Form::Steps(steps) => steps,
            Form::Image(image, steps) => {
                steps.into_inner().unwrap_or_else(|| Steps::of_image(&image))
            }
        };
        all.steps.push(step);
        Self { form: Form::Steps(all) }
    }

    pub(crate) fn straight_to(self, end: &ExactPoint) -> Self {
        if self.end() == end { self } else { self.with(Step::Straight(end.clone())) }
    }
}

/// A path of one leg, which starts exactly where the arc does.
impl From<Arc> for Path {
    fn from(arc: Arc) -> Self {
        Self::starting_at(arc.start().clone()).follow(arc)
    }
}
