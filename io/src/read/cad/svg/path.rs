//! The data of an SVG path.

use super::arc::ArcTo;
use super::decimal::{Coordinate, sum};
use crate::error::{Error, Result};
use crate::read::cad::bezier::ControlPoint;
use crate::read::cad::flattener::Flattener;
use svgtypes::{PathParser, PathSegment};
use toleft::{Curve, Path, Point, Polyline, Segment};

pub struct Outline {
    /// All the subpaths.
    pub curve: Curve,
    /// How many Bézier curves were flattened.
    pub beziers: usize,
    /// The error in the data, if there is one. SVG draws a path up to its first error.
    pub fault: Option<Error>,
}

/// A subpath is a list of points until it has an arc, since a path takes five times the room.
enum Subpath {
    Straight(Vec<Point>),
    Curved(Path),
}

impl Subpath {
    fn line_to(self, end: Point) -> Result<Self> {
        match self {
            Self::Straight(mut points) => {
                points.extend((points.last() != Some(&end)).then_some(end));
                Ok(Self::Straight(points))
            }
            Self::Curved(path) => Ok(Self::Curved(path.line_to(end)?)),
        }
    }

    fn into_path(self) -> Result<Path, toleft::Error> {
        match self {
            Self::Straight(points) => {
                points[1..].iter().copied().try_fold(Path::new(points[0])?, Path::line_to)
            }
            Self::Curved(path) => Ok(path),
        }
    }

    fn into_curve(self) -> Result<Curve> {
        Ok(match self {
            Self::Straight(points) if points.len() == 2 => {
                Segment::new(points[0], points[1])?.into()
            }
            Self::Straight(points) if points.len() > 2 => Polyline::new(points)?.into(),
            other => other.into_path()?.into(),
        })
    }
}

/// Where a command ends, given where it and its subpath start.
fn end_of(segment: PathSegment, at: &[Coordinate; 2], first: &[Coordinate; 2]) -> [Coordinate; 2] {
    let along = |axis: usize, value: f64| {
        if segment.is_abs() { Coordinate::absolute(value) } else { at[axis].moved(value) }
    };
    match segment {
        PathSegment::ClosePath { .. } => first.clone(),
        PathSegment::HorizontalLineTo { x, .. } => [along(0, x), at[1].clone()],
        PathSegment::VerticalLineTo { y, .. } => [at[0].clone(), along(1, y)],
        PathSegment::MoveTo { x, y, .. }
        | PathSegment::LineTo { x, y, .. }
        | PathSegment::CurveTo { x, y, .. }
        | PathSegment::SmoothCurveTo { x, y, .. }
        | PathSegment::Quadratic { x, y, .. }
        | PathSegment::SmoothQuadratic { x, y, .. }
        | PathSegment::EllipticalArc { x, y, .. } => [along(0, x), along(1, y)],
    }
}

pub fn outline(data: &str, splines: &mut Flattener, max_scale: f64) -> Result<Outline> {
    let (mut parts, mut beziers, mut fault) = (Vec::new(), 0, None);
    // A subpath is begun by its first leg, since a move alone draws nothing.
    let mut open: Option<Subpath> = None;
    // The current point, and the first point of its subpath.
    let [mut at, mut first] = <[[Coordinate; 2]; 2]>::default();
    // The controls of the last leg, if it was a Bézier curve.
    let mut previous: Vec<Point> = Vec::new();
    let segments = PathParser::from(data)
        .map_while(|segment| segment.map_err(|cause| fault = Some(Error::malformed(cause))).ok());
    for segment in segments {
        let next = end_of(segment, &at, &first);
        let [start, end] = [&at, &next].map(|[x, y]| Point::new(x.value, y.value));
        let [from_x, from_y] = std::mem::replace(&mut at, next);
        let point = |x: f64, y: f64| {
            if segment.is_abs() {
                Point::new(x, y)
            } else {
                Point::new(from_x.moved(x).value, from_y.moved(y).value)
            }
        };
        let reflected = |controls: usize| match previous[..] {
            [.., handle, _] if previous.len() == controls => {
                Point::new(sum([start.x, start.x, -handle.x]), sum([start.y, start.y, -handle.y]))
            }
            _ => start,
        };
        let mut controls = Vec::new();
        if let PathSegment::MoveTo { .. } = segment {
            parts.extend(open.take().map(Subpath::into_curve).transpose()?);
            (first, previous) = (at.clone(), controls);
            continue;
        }
        let mut path = open.take().unwrap_or_else(|| Subpath::Straight(vec![start]));
        match segment {
            PathSegment::MoveTo { .. }
            | PathSegment::ClosePath { .. }
            | PathSegment::LineTo { .. }
            | PathSegment::HorizontalLineTo { .. }
            | PathSegment::VerticalLineTo { .. } => path = path.line_to(end)?,
            PathSegment::CurveTo { x1, y1, x2, y2, .. } => {
                controls = vec![start, point(x1, y1), point(x2, y2), end]
            }
            PathSegment::SmoothCurveTo { x2, y2, .. } => {
                controls = vec![start, reflected(4), point(x2, y2), end]
            }
            PathSegment::Quadratic { x1, y1, .. } => controls = vec![start, point(x1, y1), end],
            PathSegment::SmoothQuadratic { .. } => controls = vec![start, reflected(3), end],
            PathSegment::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, .. } => {
                let arc = ArcTo {
                    radii: [rx, ry],
                    degrees: x_axis_rotation,
                    is_large: large_arc,
                    is_positive: sweep,
                    end,
                };
                path = Subpath::Curved(arc.extend(path.into_path()?)?);
            }
        }
        if !controls.is_empty() {
            let span = controls.iter().copied().map(ControlPoint::from).collect();
            path = splines
                .flatten(&[span], max_scale)?
                .into_iter()
                .try_fold(path, Subpath::line_to)?;
            beziers += 1;
        }
        previous = controls;
        if matches!(segment, PathSegment::ClosePath { .. }) {
            parts.push(path.into_curve()?)
        } else {
            open = Some(path)
        }
    }
    parts.extend(open.map(Subpath::into_curve).transpose()?);
    Ok(Outline { curve: Curve::group(parts), beziers, fault })
}
