//! Splines and Bézier curves, flattened to a tolerance.
//!
//! A Bézier curve with positive weights lies in the hull of its control points. So it is halved
//! until those are all within the tolerance of its chord.

use super::bezier::ControlPoint;
use crate::data::Request;
use crate::error::{Error, ErrorKind, Result, ensure, limit};
use toleft::Point;

/// The default tolerance, as a fraction of the diagonal of the control points' bounding box.
const RELATIVE_TOLERANCE: f64 = 1e-4;

/// The fraction of a search's tolerance that splines are flattened to. Two polylines along one curve
/// are then at most half that tolerance apart.
const FRACTION_OF_SEARCH: f64 = 0.25;

/// How often one Bézier curve may be subdivided.
const MAX_HALVINGS: usize = 20;

/// The limit on the segments of all a file's splines grows with the file, between two bounds. A
/// small file that asks for too much is then refused soon, and a large drawing is still read.
const SEGMENTS_PER_BYTE: usize = 8;
#[allow(unexpected_cfgs, reason = "cargo fuzz sets it")]
const FREE_SEGMENTS: usize = if cfg!(fuzzing) { 10_000 } else { 5_000_000 };
const MAX_SEGMENTS: usize = 20_000_000;

/// The limit when only a search's tolerance asks for the segments. The search has to bear them too.
const MAX_UNASKED_SEGMENTS: usize = FREE_SEGMENTS / 5;

#[derive(Clone, Copy)]
enum Tolerance {
    /// This distance in the drawing.
    Absolute(f64),
    /// [`RELATIVE_TOLERANCE`] of each curve's size, or this distance if that is less.
    RelativeUpTo(f64),
}

pub struct Flattener {
    tolerance: Tolerance,
    /// How many segments have been made so far, and how many may be.
    segments: usize,
    max_segments: usize,
    /// The control points of the parts that are still to be flattened, with the next part last.
    stack: Vec<ControlPoint>,
}

impl Flattener {
    pub fn new(request: &Request, file_bytes: usize) -> Self {
        let by_size =
            |least| file_bytes.saturating_mul(SEGMENTS_PER_BYTE).clamp(least, MAX_SEGMENTS);
        let (tolerance, max_segments) = match (request.spline_tolerance, request.tolerance) {
            (Some(distance), _) => (Tolerance::Absolute(distance), by_size(FREE_SEGMENTS)),
            (None, Some(distance)) => (
                Tolerance::RelativeUpTo(distance * FRACTION_OF_SEARCH),
                by_size(MAX_UNASKED_SEGMENTS),
            ),
            (None, None) => (Tolerance::RelativeUpTo(f64::INFINITY), by_size(FREE_SEGMENTS)),
        };
        Self { tolerance, segments: 0, max_segments, stack: Vec::new() }
    }

    /// The vertices of a polyline along consecutive Bézier curves. The tolerance still holds after
    /// the polyline is enlarged by up to `max_scale`.
    pub fn flatten(&mut self, spans: &[Vec<ControlPoint>], max_scale: f64) -> Result<Vec<Point>> {
        let extent = |axis: fn(&ControlPoint) -> f64| {
            let values = || spans.iter().flatten().map(axis);
            values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
        };
        let size =
            libm::hypot(extent(|control| control.point.x), extent(|control| control.point.y));
        ensure!(
            size.is_finite(),
            limit!("this curve's size is beyond the range of a 64-bit float")
        );
        let tolerance = match self.tolerance {
            Tolerance::Absolute(distance) => distance / max_scale,
            Tolerance::RelativeUpTo(distance) => {
                (size * RELATIVE_TOLERANCE).min(distance / max_scale)
            }
        };
        let unit = size.max(f64::MIN_POSITIVE);
        let flatness = Flatness { unit, max_square: (tolerance / unit) * (tolerance / unit) };
        let mut points: Vec<_> = spans.iter().take(1).map(|span| span[0].point).collect();
        for span in spans {
            self.add(span, flatness, &mut points)?;
        }
        Ok(points)
    }

    fn add(
        &mut self,
        span: &[ControlPoint],
        flatness: Flatness,
        points: &mut Vec<Point>,
    ) -> Result<()> {
        let width = span.len();
        // The parts on the stack were halved ever more often, so there is room for the deepest.
        self.stack.resize(width * (MAX_HALVINGS + 1), span[0]);
        self.stack[..width].copy_from_slice(span);
        let (mut halvings, mut parts) = ([0; MAX_HALVINGS + 1], 1);
        while parts > 0 {
            let (part, above) = self.stack[(parts - 1) * width..].split_at_mut(width);
            if flatness.holds(part) {
                points.push(part[width - 1].point);
                (self.segments, parts) = (self.segments + 1, parts - 1);
                continue;
            }
            ensure!(
                halvings[parts - 1] < MAX_HALVINGS,
                Error::new(
                    ErrorKind::TooManySegments,
                    "flattening this curve takes too many segments"
                )
            );
            ensure!(
                self.segments < self.max_segments,
                Error::new(
                    ErrorKind::TooManySegments,
                    format!("this file's splines may take about {} segments", self.max_segments)
                )
            );
            halve(part, above);
            halvings[parts - 1] += 1;
            halvings[parts] = halvings[parts - 1];
            parts += 1;
        }
        Ok(())
    }
}

/// De Casteljau's algorithm. `span` becomes its own second half, and the first goes to `first`.
fn halve(span: &mut [ControlPoint], first: &mut [ControlPoint]) {
    for (done, level) in (0..span.len()).rev().enumerate() {
        first[done] = span[0];
        for i in 0..level {
            span[i] = span[i].towards(span[i + 1], 0.5);
        }
    }
}

/// Lengths are measured in units of the curve's size, so that their squares cannot overflow.
#[derive(Clone, Copy)]
struct Flatness {
    unit: f64,
    /// The square of the tolerance.
    max_square: f64,
}

impl Flatness {
    /// Whether each inner control point is within the tolerance of the chord.
    fn holds(self, span: &[ControlPoint]) -> bool {
        let start = span[0].point;
        let from_start = |to: Point| ((to.x - start.x) / self.unit, (to.y - start.y) / self.unit);
        let (dx, dy) = from_start(span[span.len() - 1].point);
        let square_length = dx * dx + dy * dy;
        span[1..span.len() - 1].iter().all(|control| {
            let (x, y) = from_start(control.point);
            let along = if square_length > 0.0 { (x * dx + y * dy) / square_length } else { 0.0 };
            let along = along.clamp(0.0, 1.0);
            let (x, y) = (x - along * dx, y - along * dy);
            x * x + y * y <= self.max_square
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_on_segments_grows_with_the_file_and_holds_for_all_curves_together() {
        let limits = [0, 1_000_000, usize::MAX]
            .map(|bytes| Flattener::new(&Request::default(), bytes).max_segments);
        assert_eq!(limits, [5_000_000, 8_000_000, 20_000_000]);

        let arch = [[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]].map(|point| Point::from(point).into());
        let mut flattener =
            Flattener { max_segments: 1000, ..Flattener::new(&Request::default(), 0) };
        let error = (0..1000).find_map(|_| flattener.flatten(&[arch.to_vec()], 1.0).err());
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::TooManySegments));
        assert!((1000..=1000 + MAX_HALVINGS).contains(&flattener.segments));
    }
}
