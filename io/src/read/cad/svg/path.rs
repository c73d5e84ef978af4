//! The data of an SVG path.

use super::arc::ArcTo;
use crate::error::{Error, Result};
use crate::read::cad::bezier::ControlPoint;
use crate::read::cad::flattener::Flattener;
use svgtypes::{PathParser, PathSegment};
use toleft::{Curve, Path, Point};

/// The subpaths as one curve, and the number of Bézier curves that were flattened.
pub fn curve(data: &str, splines: &mut Flattener, max_scale: f64) -> Result<(Curve, usize)> {
    let (mut parts, mut beziers) = (Vec::new(), 0);
    // A subpath is begun by its first leg, since a move alone draws nothing.
    let (mut open, mut at): (Option<Path>, _) = (None, Point::new(0.0, 0.0));
    // The controls of the last leg, if it was a Bézier curve.
    let mut previous: Vec<Point> = Vec::new();
    for segment in PathParser::from(data) {
        let (segment, start) = (segment.map_err(Error::malformed)?, at);
        let point = |x: f64, y: f64| {
            if segment.is_abs() { Point::new(x, y) } else { Point::new(start.x + x, start.y + y) }
        };
        let reflected = |controls: usize| match previous[..] {
            [.., handle, _] if previous.len() == controls => {
                Point::new(2.0 * start.x - handle.x, 2.0 * start.y - handle.y)
            }
            _ => start,
        };
        let mut controls = Vec::new();
        if let PathSegment::MoveTo { x, y, .. } = segment {
            parts.extend(open.take());
            (at, previous) = (point(x, y), controls);
            continue;
        }
        let mut path = open.take().map_or_else(|| Path::new(start), Ok)?;
        match segment {
            PathSegment::MoveTo { .. } | PathSegment::ClosePath { .. } => path = path.close(),
            PathSegment::LineTo { x, y, .. } => path = path.line_to(point(x, y))?,
            PathSegment::HorizontalLineTo { x, .. } => {
                path = path.line_to([point(x, 0.0).x, start.y])?
            }
            PathSegment::VerticalLineTo { y, .. } => {
                path = path.line_to([start.x, point(0.0, y).y])?
            }
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                controls = vec![start, point(x1, y1), point(x2, y2), point(x, y)]
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                controls = vec![start, reflected(4), point(x2, y2), point(x, y)]
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => {
                controls = vec![start, point(x1, y1), point(x, y)]
            }
            PathSegment::SmoothQuadratic { x, y, .. } => {
                controls = vec![start, reflected(3), point(x, y)]
            }
            PathSegment::EllipticalArc {
                rx, ry, x_axis_rotation, large_arc, sweep, x, y, ..
            } => {
                let arc = ArcTo {
                    radii: [rx, ry],
                    degrees: x_axis_rotation,
                    is_large: large_arc,
                    is_positive: sweep,
                    end: point(x, y),
                };
                path = arc.extend(path)?;
            }
        }
        if !controls.is_empty() {
            let span = controls.iter().copied().map(ControlPoint::from).collect();
            path =
                splines.flatten(&[span], max_scale)?.into_iter().try_fold(path, Path::line_to)?;
            beziers += 1;
        }
        (at, previous) = (path.end().point(), controls);
        if matches!(segment, PathSegment::ClosePath { .. }) {
            parts.push(path)
        } else {
            open = Some(path)
        }
    }
    Ok((Curve::group(parts.into_iter().chain(open)), beziers))
}
