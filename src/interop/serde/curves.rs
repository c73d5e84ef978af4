//! The curves of the plane.

use super::exact::{Vertex, over_one_weight};
use super::{Refusal, forms, require, stored};
use crate::error::{self, Error};
use crate::number::{Dyadic, Sign, Vec3};
use crate::planar::conic::{Conic, ConicDef};
use crate::planar::shape::path::Step;
use crate::planar::{Subcurve, Support, SupportLine, Unbounded, View};
use crate::{
    Affine, Angle, Arc, Circle, Curve, Ellipse, Line, Path, Point, Polyline, Rational, Ray,
    Segment, Shape,
};
use serde::{Deserialize, Deserializer, Serialize};

forms! {
    struct SegmentForm {
        start: Point,
        end: Point,
    }

    enum RayForm {
        Through([Point; 2]),
        Along { origin: Point, direction: [f64; 2] },
    }

    enum LineForm {
        Through([Point; 2]),
        Implicit([f64; 3]),
    }

    struct CircleForm {
        centre: Point,
        radius: f64,
    }

    enum EllipseForm {
        Circle { centre: Point, radius: f64 },
        Axis { centre: Point, axis: [f64; 2], ratio: f64 },
        Radii { centre: Point, radii: [f64; 2], angle: Angle },
        Through([Point; 3]),
        Bulge { start: Point, end: Point, bulge: f64 },
        /// Of the unit circle.
        Image(Box<Affine>),
    }

    enum ArcForm {
        Through([Point; 3]),
        Bulge { start: Point, end: Point, bulge: f64 },
        Part { ellipse: Ellipse, start: Box<Vertex>, end: Box<Vertex>, counter_clockwise: bool },
    }

    struct PathForm {
        start: Vertex,
        legs: Vec<LegForm>,
    }

    enum LegForm {
        LineTo(Vertex),
        Arc(Arc),
    }

    enum CurveForm<Parts> {
        Segment(Segment),
        Ray(Ray),
        Line(Line),
        Polyline(Polyline),
        Circle(Circle),
        Ellipse(Ellipse),
        Arc(Arc),
        Path(Path),
        RationalRay { origin: Box<Vertex>, direction: [Rational; 2] },
        /// a·x + b·y = c.
        RationalLine([Rational; 3]),
        Group(Parts),
    }
}

/// In place of the parts of a group within a group. So no input can nest deep enough to overflow
/// the stack, also in a format that has no limit of its own.
#[derive(Serialize)]
enum Nested {}

impl<'de> Deserialize<'de> for Nested {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(serde::de::Error::custom("a group cannot hold a group"))
    }
}

stored! {
    Segment as SegmentForm {
        |segment| SegmentForm { start: segment.start(), end: segment.end() },
        |SegmentForm { start, end }| Segment::new(start, end)?
    }

    Ray as RayForm {
        |ray| if ray.heading_is_point {
            RayForm::Through([ray.origin(), ray.heading])
        } else {
            RayForm::Along { origin: ray.origin(), direction: ray.heading.into() }
        },
        |form| match form {
            RayForm::Through([origin, point]) => Ray::through(origin, point)?,
            RayForm::Along { origin, direction } => Ray::along(origin, direction)?,
        }
    }

    Line as LineForm {
        |line| match line.support_line() {
            SupportLine::Through(a, b) => LineForm::Through([a, b]),
            SupportLine::Implicit([a, b, c]) => LineForm::Implicit([a, b, -c]),
            SupportLine::Along(..) | SupportLine::Exact(_) | SupportLine::Mapped(_) => {
                unreachable!("a line has no such form")
            }
        },
        |form| match form {
            LineForm::Through([a, b]) => Line::through(a, b)?,
            LineForm::Implicit([a, b, c]) => Line::implicit(a, b, c)?,
        }
    }

    Polyline as Vec<Point> { |polyline| polyline.points().to_vec(), |points| Polyline::new(points)? }

    Circle as CircleForm {
        |circle| CircleForm { centre: circle.centre(), radius: circle.radius() },
        |CircleForm { centre, radius }| Circle::new(centre, radius)?
    }

    Ellipse as EllipseForm { |ellipse| EllipseForm::of(ellipse), |form| form.read()? }
    Arc as ArcForm { |arc| ArcForm::of(arc), |form| form.read()? }
    Path as PathForm { |path| PathForm::of(path), |form| form.read()? }

    Curve as CurveForm<Vec<CurveForm<Nested>>> {
        |curve| CurveForm::of(curve, |parts| {
            parts.iter().map(|part| CurveForm::of(part, |_| unreachable!("groups are flat"))).collect()
        }),
        |form| form.read(|parts| {
            let parts = parts.into_iter().map(|part| part.read(|nested| match nested {}));
            parts.collect::<Result<Vec<_>, _>>().map(Curve::group)
        })?
    }
}

impl EllipseForm {
    fn of(ellipse: &Ellipse) -> Self {
        match ellipse.0.form {
            ConicDef::Circle { centre, radius } => Self::Circle { centre, radius },
            ConicDef::Axis { centre, axis, ratio } => {
                Self::Axis { centre, axis: axis.into(), ratio }
            }
            ConicDef::Radii { centre, radii, angle } => Self::Radii { centre, radii, angle },
            ConicDef::Through(points) => Self::Through(points),
            ConicDef::Bulge { ends: [start, end], bulge } => Self::Bulge { start, end, bulge },
            ConicDef::Mapped(ref map) => Self::Image(Box::new(Affine::of(map.normalised()))),
        }
    }

    fn read(self) -> Result<Ellipse, Error> {
        Ok(match self {
            Self::Circle { centre, radius } => Circle::new(centre, radius)?.into(),
            Self::Axis { centre, axis, ratio } => Ellipse::from_axis(centre, axis, ratio)?,
            Self::Radii { centre, radii, angle } => Ellipse::from_radii(centre, radii, angle)?,
            Self::Through([start, middle, end]) => Arc::through(start, middle, end)?.ellipse(),
            Self::Bulge { start, end, bulge } => Arc::from_bulge(start, end, bulge)?.ellipse(),
            Self::Image(map) => Ellipse(Conic::new(ConicDef::Mapped(Box::new((**map.0).clone())))),
        })
    }
}

impl ArcForm {
    fn of(arc: &Arc) -> Self {
        let short = match arc.ellipse().0.form {
            ConicDef::Through(points) => Some(Self::Through(points)),
            ConicDef::Bulge { ends: [start, end], bulge } => {
                Some(Self::Bulge { start, end, bulge })
            }
            _ => None,
        };
        // The conic may come from another arc, such as this one reversed.
        let is_this = |other: Arc| {
            (other.start(), other.end(), other.is_counter_clockwise())
                == (arc.start(), arc.end(), arc.is_counter_clockwise())
        };
        short.filter(|form| form.read().is_ok_and(is_this)).unwrap_or_else(|| Self::Part {
            ellipse: arc.ellipse(),
            start: Box::new(Vertex::of(arc.start())),
            end: Box::new(Vertex::of(arc.end())),
            counter_clockwise: arc.is_counter_clockwise(),
        })
    }

    fn read(&self) -> Result<Arc, Refusal> {
        Ok(match *self {
            Self::Through([start, middle, end]) => Arc::through(start, middle, end)?,
            Self::Bulge { start, end, bulge } => Arc::from_bulge(start, end, bulge)?,
            Self::Part { ellipse: Ellipse(ref conic), ref start, ref end, counter_clockwise } => {
                let ends = [start.exact()?, end.exact()?];
                error::require(ends[0] != ends[1], Error::DegenerateArc)?;
                let are_on_it = ends.iter().all(|end| conic.side(end) == Sign::Zero);
                require(are_on_it, "an arc's ends must be exactly on its ellipse")?;
                Arc::new(conic.clone(), ends, counter_clockwise)
            }
        })
    }
}

impl PathForm {
    fn of(path: &Path) -> Self {
        let form = |step: &Step| match step {
            Step::Straight(end) => LegForm::LineTo(Vertex::of(end)),
            Step::Curved(arc) => LegForm::Arc(arc.clone()),
        };
        Self { start: Vertex::of(path.start()), legs: path.steps().iter().map(form).collect() }
    }

    fn read(self) -> Result<Path, Refusal> {
        let start = Path::through(self.start.exact()?, []);
        self.legs.into_iter().try_fold(start, |path, leg| match leg {
            LegForm::LineTo(end) => Ok(path.straight_to(&end.exact()?)),
            LegForm::Arc(arc) => {
                require(arc.start() == path.end(), "an arc must start where its path is")?;
                Ok(path.follow(arc))
            }
        })
    }
}

impl<Parts> CurveForm<Parts> {
    fn of(curve: &Curve, group: impl FnOnce(&[Curve]) -> Parts) -> Self {
        match curve.view() {
            View::Segment(&segment) => Self::Segment(segment),
            View::Ray(&ray) => Self::Ray(ray),
            View::Line(&line) => Self::Line(line),
            View::Polyline(polyline) => Self::Polyline(polyline.clone()),
            View::Circle(&circle) => Self::Circle(circle),
            View::Ellipse(ellipse) => Self::Ellipse(ellipse.clone()),
            View::Arc(arc) => Self::Arc(arc.clone()),
            View::Path(path) => Self::Path(path.clone()),
            View::Unbounded(Unbounded(leg)) => Self::of_unbounded(leg),
            View::Group(parts) => Self::Group(group(parts)),
            View::Outline(_) => unreachable!("only a region has an outline"),
        }
    }

    /// Scaled so that the longer part of the direction is 1 or -1.
    fn of_unbounded(leg: &Subcurve) -> Self {
        let Support::Line(line) = &leg.support else { unreachable!("a conic is bounded") };
        // A whole line is stored as if it ran from left to right.
        let turns_round = leg.start.is_none() && line.heading() < [Sign::Zero; 2];
        let line = if turns_round { &line.reversed() } else { line };
        let Vec3 { x: a, y: b, z: c } = line.coefficients::<Dyadic>();
        let size = a.abs().max(b.abs());
        let scaled = |term: Dyadic| Rational::quotient(&term, &size);
        match &leg.start {
            Some(origin) => Self::RationalRay {
                origin: Box::new(Vertex::of(origin)),
                direction: [b, -a].map(scaled),
            },
            None => Self::RationalLine([a, b, -c].map(scaled)),
        }
    }

    fn read(self, group: impl FnOnce(Parts) -> Result<Curve, Error>) -> Result<Curve, Error> {
        let unbounded = |line: Vec3<Dyadic>, origin| {
            error::require(!line.x.is_zero() || !line.y.is_zero(), Error::NoDirection)?;
            Ok(Unbounded(Subcurve::new(Support::Line(SupportLine::exact(line)), origin, None))
                .into())
        };
        match self {
            Self::Segment(segment) => Ok(segment.into()),
            Self::Ray(ray) => Ok(ray.into()),
            Self::Line(line) => Ok(line.into()),
            Self::Polyline(polyline) => Ok(polyline.into()),
            Self::Circle(circle) => Ok(circle.into()),
            Self::Ellipse(ellipse) => Ok(ellipse.into()),
            Self::Arc(arc) => Ok(arc.into()),
            Self::Path(path) => Ok(path.into()),
            Self::RationalRay { origin, direction } => {
                let (origin, ([x, y], _)) = (origin.exact()?, over_one_weight(direction));
                unbounded(origin.rational_parts().cross(&Vec3 { x, y, z: 0.into() }), Some(origin))
            }
            Self::RationalLine(terms) => {
                let ([x, y, c], _) = over_one_weight(terms);
                unbounded(Vec3 { x, y, z: -c }, None)
            }
            Self::Group(parts) => group(parts),
        }
    }
}
