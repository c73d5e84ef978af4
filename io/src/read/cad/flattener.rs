//! Splines and Bézier curves, flattened to a tolerance.
//!
//! A Bézier curve with positive weights lies in the hull of its control points. So it is halved
//! until those are all within the tolerance of its chord.

use super::bezier::ControlPoint;
use crate::error::{Error, ErrorKind, Result, ensure};
use toleft::Point;

/// The default tolerance, as a fraction of the diagonal of the control points' bounding box.
const RELATIVE_TOLERANCE: f64 = 1e-4;

/// How often one Bézier curve may be subdivided.
const MAX_HALVINGS: u32 = 20;

/// The limit on the segments of all a file's splines grows with the file, between two bounds. A
/// small file that asks for too much is then refused soon, and a large drawing is still read.
const SEGMENTS_PER_BYTE: usize = 8;
#[allow(unexpected_cfgs, reason = "cargo fuzz sets it")]
const FREE_SEGMENTS: usize = if cfg!(fuzzing) { 10_000 } else { 5_000_000 };
const MAX_SEGMENTS: usize = 20_000_000;

pub struct Flattener {
    tolerance: Option<f64>,
    /// How many segments have been made so far, and how many may be.
    segments: usize,
    max_segments: usize,
}

impl Flattener {
    pub fn new(tolerance: Option<f64>, file_bytes: usize) -> Self {
        let max_segments =
            file_bytes.saturating_mul(SEGMENTS_PER_BYTE).clamp(FREE_SEGMENTS, MAX_SEGMENTS);
        Self { tolerance, segments: 0, max_segments }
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
        ensure!(size.is_finite(), "this curve's size is beyond the range of a 64-bit float");
        let tolerance =
            self.tolerance.map_or(size * RELATIVE_TOLERANCE, |tolerance| tolerance / max_scale);
        let mut points: Vec<_> = spans.iter().take(1).map(|span| span[0].point).collect();
        for span in spans {
            self.add(span, tolerance, 0, &mut points)?;
        }
        Ok(points)
    }

    fn add(
        &mut self,
        span: &[ControlPoint],
        tolerance: f64,
        halvings: u32,
        points: &mut Vec<Point>,
    ) -> Result<()> {
        if deviations(span).all(|deviation| deviation <= tolerance) {
            self.segments += 1;
            points.push(span[span.len() - 1].point);
            return Ok(());
        }
        ensure!(
            halvings < MAX_HALVINGS,
            Error::new(ErrorKind::TooManySegments, "flattening this curve takes too many segments")
        );
        ensure!(
            self.segments < self.max_segments,
            Error::new(
                ErrorKind::TooManySegments,
                format!("this file's splines may take about {} segments", self.max_segments)
            )
        );
        let [first, second] = halves(span);
        self.add(&first, tolerance, halvings + 1, points)?;
        self.add(&second, tolerance, halvings + 1, points)
    }
}

/// Splits a Bézier curve in two by de Casteljau's algorithm.
fn halves(span: &[ControlPoint]) -> [Vec<ControlPoint>; 2] {
    let (mut first, mut second) = (Vec::with_capacity(span.len()), span.to_vec());
    for level in (0..span.len()).rev() {
        first.push(second[0]);
        for i in 0..level {
            second[i] = second[i].towards(second[i + 1], 0.5);
        }
    }
    [first, second]
}

/// How far each inner control point is from the chord.
fn deviations(span: &[ControlPoint]) -> impl Iterator<Item = f64> {
    let (start, end) = (span[0].point, span[span.len() - 1].point);
    span[1..span.len() - 1].iter().map(move |control| distance(control.point, start, end))
}

/// The distance from `point` to the segment from `start` to `end`.
fn distance(point: Point, start: Point, end: Point) -> f64 {
    let (x, y) = (point.x - start.x, point.y - start.y);
    let length = libm::hypot(end.x - start.x, end.y - start.y);
    if length == 0.0 {
        return libm::hypot(x, y);
    }
    let (cos, sin) = ((end.x - start.x) / length, (end.y - start.y) / length);
    let along = (x * cos + y * sin).clamp(0.0, length);
    libm::hypot(x - along * cos, y - along * sin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_on_segments_grows_with_the_file_and_holds_for_all_curves_together() {
        let limits =
            [0, 1_000_000, usize::MAX].map(|bytes| Flattener::new(None, bytes).max_segments);
        assert_eq!(limits, [5_000_000, 8_000_000, 20_000_000]);

        let arch = [[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]].map(|point| Point::from(point).into());
        let mut flattener = Flattener { max_segments: 1000, ..Flattener::new(None, 0) };
        let error = (0..1000).find_map(|_| flattener.flatten(&[arch.to_vec()], 1.0).err());
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::TooManySegments));
        assert!((1000..=1000 + MAX_HALVINGS as usize).contains(&flattener.segments));
    }
}
