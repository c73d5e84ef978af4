//! Splines and Bézier curves, flattened to a tolerance.
//!
//! A point of a Bézier curve with positive weights is a mean of its control points, in which the
//! inner ones have only a share. So the curve strays from its chord by at most that share of their
//! distance. It is halved until that is within the tolerance, or until a few even steps will do.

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

/// A part that needs more even steps than this is halved, so that the steps follow its curvature.
const MAX_EVEN_STEPS: usize = 16;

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
        // The parts on the stack were halved ever more often, so there is room above the deepest.
        self.stack.resize(width * (MAX_HALVINGS + 2), span[0]);
        self.stack[..width].copy_from_slice(span);
        let (mut halvings, mut parts) = ([0; MAX_HALVINGS + 1], 1);
        while parts > 0 {
            let (part, above) = self.stack[(parts - 1) * width..].split_at_mut(width);
            let has_room = self.segments < self.max_segments;
            let is_allowed = |&steps: &usize| {
                steps == 1 || has_room && steps <= 1 << (MAX_HALVINGS - halvings[parts - 1])
            };
            if let Some(steps) = flatness.steps(part).filter(is_allowed) {
                points.extend((1..steps).map(|step| point_at(part, step, steps, above)));
                points.push(part[width - 1].point);
                (self.segments, parts) = (self.segments + steps, parts - 1);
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

/// The point of a curve with equal weights after `step` of `steps` even steps. The reverse of the
/// curve gives the same bits, so that neighbours which share a curve share its chords.
fn point_at(span: &[ControlPoint], step: usize, steps: usize, room: &mut [ControlPoint]) -> Point {
    let [before, after] = [steps - step, step].map(|count| count as f64 / steps as f64);
    let mix = |a: f64, b: f64| if a == b { a } else { before * a + after * b };
    room[..span.len()].copy_from_slice(span);
    for i in (1..span.len()).rev().flat_map(|level| 0..level) {
        let [a, b] = [room[i].point, room[i + 1].point];
        room[i].point = Point::new(mix(a.x, b.x), mix(a.y, b.y));
    }
    room[0].point
}

/// Lengths are measured in units of the curve's size, so that their squares cannot overflow.
#[derive(Clone, Copy)]
struct Flatness {
    unit: f64,
    /// The square of the tolerance.
    max_square: f64,
}

impl Flatness {
    /// How many even steps keep within the tolerance. `None` if halving would do better.
    fn steps(self, span: &[ControlPoint]) -> Option<usize> {
        let square_stray = self.square_stray(span);
        if square_stray <= self.max_square {
            return Some(1);
        }
        // A chord strays in proportion to the square of its step.
        let steps_for = |square: f64| (square / self.max_square).sqrt().sqrt().ceil() as usize;
        let by_halving = steps_for(square_stray).min(MAX_EVEN_STEPS).next_power_of_two();
        let has_equal_weights = span.iter().all(|control| control.weight == span[0].weight);
        let steps = (has_equal_weights && square_stray.is_finite())
            .then(|| steps_for(self.square_lag(span)).max(1));
        steps.filter(|&steps| steps <= by_halving)
    }

    /// The square of a bound on the distance from the curve to its chord.
    fn square_stray(self, span: &[ControlPoint]) -> f64 {
        let start = span[0].point;
        let from_start = |to: Point| ((to.x - start.x) / self.unit, (to.y - start.y) / self.unit);
        let (dx, dy) = from_start(span[span.len() - 1].point);
        let square_length = dx * dx + dy * dy;
        let squares = span[1..span.len() - 1].iter().map(|control| {
            let (x, y) = from_start(control.point);
            let along = if square_length > 0.0 { (x * dx + y * dy) / square_length } else { 0.0 };
            let along = along.clamp(0.0, 1.0);
            let (x, y) = (x - along * dx, y - along * dy);
            x * x + y * y
        });
        let share = inner_share(span);
        // A square that is not a number must not pass for a small one.
        squares.map(f64::abs).max_by(f64::total_cmp).map_or(0.0, |square| square * share * share)
    }

    /// The square of a bound on the distance from a curve with equal weights to the point that runs
    /// evenly along its chord. That is an eighth of the second derivative, which the second
    /// differences of the control points bound.
    fn square_lag(self, span: &[ControlPoint]) -> f64 {
        let factor = ((span.len() - 1) * (span.len() - 2)) as f64 / 8.0;
        let squares = span.windows(3).map(|three| {
            let [a, b, c] = [0, 1, 2].map(|i| three[i].point);
            let bend =
                |a: f64, b: f64, c: f64| ((a - b) / self.unit + (c - b) / self.unit) * factor;
            let (x, y) = (bend(a.x, b.x, c.x), bend(a.y, b.y, c.y));
            x * x + y * y
        });
        squares.fold(0.0, f64::max)
    }
}

/// The most that the inner control points weigh in any point of the curve: a half for a quadratic,
/// and three quarters for a cubic. The Bernstein polynomials of the ends are least in the middle.
fn inner_share(span: &[ControlPoint]) -> f64 {
    let [first, inner @ .., last] = span else { return 0.0 };
    let of_ends = libm::scalbn(1.0, -(inner.len() as i32));
    let heaviest = inner.iter().map(|control| control.weight).fold(0.0, f64::max);
    1.0 / (1.0 + of_ends / (1.0 - of_ends) * (first.weight.min(last.weight) / heaviest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_an_even_arch_strays_by_just_the_bound() {
        for (degree, weight) in
            (2..6).flat_map(|degree| [0.2, 1.0, 7.0].map(|weight| (degree, weight)))
        {
            let control = |i: usize| match i % degree {
                0 => Point::new(i as f64, 0.0).into(),
                _ => ControlPoint { point: Point::new(i as f64, 1.0), weight },
            };
            let span: Vec<_> = (0..=degree).map(control).collect();
            let (mut second, mut first) = (span.clone(), span.clone());
            halve(&mut second, &mut first);
            assert!((second[0].point.y - inner_share(&span)).abs() < 1e-15, "{degree} {weight}");
        }
    }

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
