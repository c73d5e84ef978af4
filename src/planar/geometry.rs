//! Features as they were written, faults and all.

use crate::error::{Error, require};
use crate::planar::{Aabb, Curve, Leg, Path, Polyline, Segment, Shape, View};
use crate::point::Point;

/// A geometry of Simple Features. Unlike a shape it is not checked when it is made, so it can hold
/// whatever a [`Check`](crate::topology::Check) should find. Any list may be empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Geometry {
    /// A point, or several.
    Points(Vec<Point>),
    /// A line, or several.
    Lines(Vec<Chain>),
    /// A line that must be closed and simple.
    Ring(Chain),
    /// A polygon, or several. Each is its shell and then its holes, which may run either way.
    Polygons(Vec<Vec<Chain>>),
    /// Geometries that are judged one by one. Each level of nesting takes a stack frame, also to clone
    /// or drop it, so a reader of files should limit the depth.
    Collection(Vec<Geometry>),
}

/// A line or a ring: any points, or a curve. Make one with `from` or `collect`.
#[derive(Clone, Debug)]
pub struct Chain(ChainKind);

#[derive(Clone, Debug)]
enum ChainKind {
    Points(Vec<Point>),
    Curve(Curve),
}

impl Chain {
    /// The points, as given, unless the chain is a [curve](Self::curve). A segment or a polyline
    /// counts as its points.
    pub fn points(&self) -> Option<&[Point]> {
        if let ChainKind::Points(points) = &self.0 { Some(points) } else { None }
    }

    /// The curve, unless the chain is a list of [points](Self::points).
    pub fn curve(&self) -> Option<&Curve> {
        if let ChainKind::Curve(curve) = &self.0 { Some(curve) } else { None }
    }
}

impl From<Vec<Point>> for Chain {
    fn from(points: Vec<Point>) -> Self {
        Self(ChainKind::Points(points))
    }
}

impl<P: Into<Point>> FromIterator<P> for Chain {
    fn from_iter<I: IntoIterator<Item = P>>(points: I) -> Self {
        Self(ChainKind::Points(points.into_iter().map(Into::into).collect()))
    }
}

impl From<Curve> for Chain {
    fn from(curve: Curve) -> Self {
        Self(match curve.view() {
            View::Segment(segment) => ChainKind::Points(vec![segment.start(), segment.end()]),
            View::Polyline(polyline) => ChainKind::Points(polyline.points().to_vec()),
            View::Group([]) => ChainKind::Points(Vec::new()),
            _ => ChainKind::Curve(curve),
        })
    }
}

/// A line for each of the curve's parts.
impl From<Curve> for Geometry {
    fn from(curve: Curve) -> Self {
        Self::Lines(match curve.view() {
            View::Group(parts) => parts.iter().cloned().map(Chain::from).collect(),
            _ => vec![curve.into()],
        })
    }
}

/// The chain as it runs, open or closed. It fails with [`Error::NotFinite`].
impl TryFrom<&Chain> for Curve {
    type Error = Error;

    fn try_from(chain: &Chain) -> Result<Self, Error> {
        let points = chain.points().unwrap_or_default();
        require(points.iter().all(|point| point.is_finite()), Error::NotFinite)?;
        Ok(Self::group(chain.line()))
    }
}

/// All points, lines and rings as one curve, in order. A ring that is open is closed by a segment.
/// It fails with [`Error::NotFinite`].
impl TryFrom<&Geometry> for Curve {
    type Error = Error;

    fn try_from(geometry: &Geometry) -> Result<Self, Error> {
        require(geometry.is_finite(), Error::NotFinite)?;
        Ok(geometry.to_curve(Chain::closed))
    }
}

impl Geometry {
    /// The segments and arcs of its lines and rings, in order, and a leg of no length for each of
    /// its points. A ring that is open is closed by a segment. A line, a ring or a point that is not
    /// finite has no leg.
    ///
    /// ```
    /// use toleft::{Aabb, Region};
    ///
    /// let path = Region::from(Aabb::new([0.0, 0.0], [4.0, 2.0])?).offset(0.5)?.rounded()?;
    /// let arcs = path.legs().filter(|leg| leg.is_curved()).count();
    /// assert_eq!((path.legs().count(), arcs), (8, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        self.to_curve(Chain::closed).legs().collect::<Vec<_>>().into_iter()
    }
}

/// How large a geometry is.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub bounds: Aabb,
    /// A measure of the work that it takes to arrange.
    pub vertices: usize,
}

impl Geometry {
    /// The point, if the geometry is that and no more.
    #[inline]
    pub(crate) fn as_point(&self) -> Option<Point> {
        match self {
            Self::Points(points) if points.len() == 1 => Some(points[0]),
            _ => None,
        }
    }

    /// `None` if it is empty. It fails with [`Error::NotFinite`] or [`Error::Endless`].
    pub(crate) fn extent(&self) -> Result<Option<Extent>, Error> {
        let (mut bounds, mut vertices) = (None::<Aabb>, 0);
        let (mut is_finite, mut is_bounded) = (true, true);
        let mut add = |more: Aabb, count: usize| {
            bounds = Some(bounds.map_or(more, |bounds| bounds.union(more)));
            vertices += count;
        };
        self.visit_raw_points(&mut |points| {
            is_finite &= points.iter().all(|point| point.is_finite());
            points.iter().for_each(|&point| add(Aabb { min: point, max: point }, 1));
        });
        self.visit_parts(&mut |part| {
            let (Part::Line(chain) | Part::Ring(chain)) = part else { return };
            let Some(curve) = chain.curve() else { return };
            let legs: usize = curve.view().chains().map(|chain| chain.leg_count() + 1).sum();
            match curve.bounding_box() {
                Some(more) => add(more, legs),
                None => is_bounded &= legs == 0,
            }
        });
        require(is_finite, Error::NotFinite)?;
        require(is_bounded, Error::Endless)?;
        Ok(bounds.map(|bounds| Extent { bounds, vertices }))
    }

    /// Whether no coordinate is NaN or infinite.
    pub(crate) fn is_finite(&self) -> bool {
        let mut is_finite = true;
        // With no early exit the loop has no branch, and is vectorised.
        self.visit_raw_points(&mut |points| {
            is_finite &=
                points.iter().fold(true, |all, it| all & it.x.is_finite() & it.y.is_finite())
        });
        is_finite
    }

    /// Visits the lists of points that may not be finite.
    pub(crate) fn visit_raw_points(&self, visit: &mut impl FnMut(&[Point])) {
        self.visit_parts(&mut |part| match part {
            Part::Points(points) => visit(points),
            Part::Line(Chain(ChainKind::Points(points)))
            | Part::Ring(Chain(ChainKind::Points(points))) => visit(points),
            _ => {}
        });
    }

    /// All of a finite geometry as one curve, with its rings closed.
    pub(crate) fn outline(&self) -> Curve {
        if let Self::Lines(lines) = self
            && let [only] = &lines[..]
        {
            return Curve::group(only.line());
        }
        self.to_curve(Chain::ring)
    }

    /// All that is finite as one curve. `close` makes the curve of a ring.
    fn to_curve(&self, close: fn(&Chain) -> Option<Curve>) -> Curve {
        let mut curves = Vec::new();
        self.visit_parts(&mut |part| match part {
            Part::Points(points) => {
                curves.extend(points.iter().flat_map(|&at| Segment::new(at, at)).map(Curve::from))
            }
            Part::Line(chain) => curves.extend(chain.line()),
            Part::Ring(chain) => curves.extend(close(chain)),
        });
        Curve::group(curves)
    }

    fn visit_parts(&self, visit: &mut impl FnMut(Part<'_>)) {
        match self {
            Self::Points(points) => visit(Part::Points(points)),
            Self::Lines(lines) => lines.iter().map(Part::Line).for_each(visit),
            Self::Ring(ring) => visit(Part::Ring(ring)),
            Self::Polygons(polygons) => polygons.iter().flatten().map(Part::Ring).for_each(visit),
            Self::Collection(members) => {
                members.iter().for_each(|member| member.visit_parts(visit))
            }
        }
    }
}

enum Part<'a> {
    Points(&'a [Point]),
    Line(&'a Chain),
    Ring(&'a Chain),
}

/// These take a chain whose points are finite.
impl Chain {
    /// A point of the chain, the first if it has a first; `None` if it is empty.
    pub(crate) fn start(&self) -> Option<Point> {
        match &self.0 {
            ChainKind::Points(points) => points.first()?.checked().ok(),
            ChainKind::Curve(curve) => start_of(curve),
        }
    }

    /// Whether the chain is one point, however often.
    pub(crate) fn is_point(&self) -> bool {
        match &self.0 {
            ChainKind::Points(points) => {
                points.first().is_some_and(|first| points.iter().all(|point| point == first))
            }
            ChainKind::Curve(curve) => {
                matches!(curve.view(), View::Path(path) if path.is_point())
            }
        }
    }

    pub(crate) fn is_closed(&self) -> bool {
        match &self.0 {
            ChainKind::Points(points) => points.first() == points.last(),
            ChainKind::Curve(curve) => match curve.view() {
                View::Path(path) => path.is_closed(),
                view => matches!(view, View::Circle(_) | View::Ellipse(_)),
            },
        }
    }

    /// Whether the chain, once closed, has three sides or a curved one.
    pub(crate) fn can_enclose(&self) -> bool {
        match &self.0 {
            ChainKind::Points(points) => {
                let sides = points.windows(2).filter(|side| side[0] != side[1]).take(3).count();
                sides + usize::from(!self.is_closed()) >= 3
            }
            ChainKind::Curve(curve) => {
                !self.is_point()
                    && matches!(
                        curve.view(),
                        View::Path(_) | View::Arc(_) | View::Circle(_) | View::Ellipse(_)
                    )
            }
        }
    }

    /// `None` if the chain is empty.
    pub(crate) fn line(&self) -> Option<Curve> {
        match &self.0 {
            ChainKind::Points(points) if points.len() == 1 => self.ring(),
            ChainKind::Points(points) => {
                Polyline::new(points.iter().copied()).ok().map(Curve::from)
            }
            ChainKind::Curve(curve) => Some(curve.clone()),
        }
    }

    /// As [`Self::ring`], but a chain that is closed already gains no leg of zero length.
    fn closed(&self) -> Option<Curve> {
        if self.is_closed() { self.line() } else { self.ring() }
    }

    /// The chain, closed by a segment if it is open.
    pub(crate) fn ring(&self) -> Option<Curve> {
        match &self.0 {
            ChainKind::Points(points) => {
                Polyline::new(points.iter().chain(points.first()).copied()).ok().map(Curve::from)
            }
            ChainKind::Curve(curve) => Some(match curve.view() {
                View::Path(path) => path.clone().close().into(),
                View::Arc(arc) => Path::from(arc.clone()).close().into(),
                _ => curve.clone(),
            }),
        }
    }
}

fn start_of(curve: &Curve) -> Option<Point> {
    Some(match curve.view() {
        View::Segment(segment) => segment.start(),
        View::Polyline(polyline) => polyline.points()[0],
        View::Ray(ray) => ray.origin(),
        View::Line(line) => line.origin().point(),
        View::Unbounded(unbounded) => unbounded.origin().point(),
        View::Circle(circle) => Point::new(circle.centre().x + circle.radius(), circle.centre().y),
        View::Ellipse(ellipse) => ellipse.point_at(crate::planar::Angle::ZERO).point(),
        View::Arc(arc) => arc.start().point(),
        View::Path(path) => path.start().point(),
        View::Group(parts) => start_of(parts.first()?)?,
        View::Outline(outline) => *outline.points().first()?,
    })
}
