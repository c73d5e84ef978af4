//! Splines and Bézier curves, flattened to a tolerance.
//!
//! A Bézier curve with positive weights lies in the hull of its control points. So it is halved
//! until those are all within the tolerance of its chord.

use super::spans::Control;
use anyhow::{Result, ensure};
use toleft::Point;

/// The default tolerance, as a share of the diagonal of the control points' box.
const SHARE_OF_SIZE: f64 = 1e-4;

/// The most segments for one span, and for all the splines of a file.
const MOST_HALVINGS: u32 = 20;
const MOST_SEGMENTS: usize = 20_000_000;

const FORECAST_HALVINGS: u32 = 2;

pub struct Flattener {
    tolerance: Option<f64>,
    segments: usize,
    /// If segments are only estimated, and each span is given as its chord: the estimate.
    forecast: Option<f64>,
}

pub fn check_segments(segments: usize) -> Result<()> {
    ensure!(
        segments < MOST_SEGMENTS,
        "a file's splines may take about {MOST_SEGMENTS} segments: give a larger --spline-tolerance"
    );
    Ok(())
}

impl Flattener {
    pub fn new(tolerance: Option<f64>) -> Self {
        Self { tolerance, segments: 0, forecast: None }
    }

    /// About how many segments `draw` would make. A fault is left for when it is drawn.
    pub fn forecast<T>(&self, draw: impl FnOnce(&mut Self) -> T) -> f64 {
        let mut forecaster = Self { forecast: Some(0.0), ..Self::new(self.tolerance) };
        draw(&mut forecaster);
        forecaster.forecast.unwrap_or_default()
    }

    /// Whether a curve needs more segments when it is enlarged. The default tolerance grows with it.
    pub fn depends_on_size(&self) -> bool {
        self.tolerance.is_some()
    }

    /// Points along spans that follow one another, which will be enlarged by up to `stretch`.
    pub fn flatten(&mut self, spans: &[Vec<Control>], stretch: f64) -> Result<Vec<Point>> {
        let extent = |axis: fn(&Control) -> f64| {
            let values = || spans.iter().flatten().map(axis);
            values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
        };
        let size =
            libm::hypot(extent(|control| control.point.x), extent(|control| control.point.y));
        ensure!(size.is_finite(), "this curve's size is beyond the range of a 64-bit float");
        let tolerance =
            self.tolerance.map_or(size * SHARE_OF_SIZE, |tolerance| tolerance / stretch);
        let mut points: Vec<_> = spans.iter().take(1).map(|span| span[0].point).collect();
        for span in spans {
            if let Some(forecast) = &mut self.forecast {
                *forecast += estimate(span, tolerance, FORECAST_HALVINGS);
                points.push(span[span.len() - 1].point);
            } else {
                self.add(span, tolerance, 0, &mut points)?;
            }
        }
        Ok(points)
    }

    fn add(
        &mut self,
        span: &[Control],
        tolerance: f64,
        halvings: u32,
        points: &mut Vec<Point>,
    ) -> Result<()> {
        if strays(span).all(|stray| stray <= tolerance) {
            self.segments += 1;
            points.push(span[span.len() - 1].point);
            return Ok(());
        }
        ensure!(
            halvings < MOST_HALVINGS,
            "flattening this curve takes too many segments: give a larger --spline-tolerance"
        );
        check_segments(self.segments)?;
        let [first, second] = halves(span);
        self.add(&first, tolerance, halvings + 1, points)?;
        self.add(&second, tolerance, halvings + 1, points)
    }
}

/// De Casteljau's triangle, which leaves the second half in place.
fn halves(span: &[Control]) -> [Vec<Control>; 2] {
    let (mut first, mut second) = (Vec::with_capacity(span.len()), span.to_vec());
    for level in (0..span.len()).rev() {
        first.push(second[0]);
        for i in 0..level {
            second[i] = second[i].towards(second[i + 1], 0.5);
        }
    }
    [first, second]
}

/// About how many segments a span takes. Twice as many stray about a quarter as far, and halving
/// overshoots by up to two. Unequal weights can keep a curve far from its controls, until it is halved.
fn estimate(span: &[Control], tolerance: f64, halvings: u32) -> f64 {
    if halvings > 0 && span.iter().any(|control| control.weight != span[0].weight) {
        return halves(span).iter().map(|half| estimate(half, tolerance, halvings - 1)).sum();
    }
    ((2.0 * strays(span).fold(0.0, f64::max)).sqrt() / tolerance.sqrt()).max(0.0)
}

/// How far each inner control is from the chord.
fn strays(span: &[Control]) -> impl Iterator<Item = f64> {
    let (start, end) = (span[0].point, span[span.len() - 1].point);
    span[1..span.len() - 1].iter().map(move |control| distance(control.point, start, end))
}

/// From `point` to a segment.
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
