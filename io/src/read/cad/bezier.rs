//! Converts a spline to rational Bézier curves, one for each span between two knots.

use crate::error::{Result, ensure};
use toleft::Point;

const MAX_DEGREE: usize = 25;

#[derive(Clone, Copy)]
pub struct ControlPoint {
    pub point: Point,
    pub weight: f64,
}

impl From<Point> for ControlPoint {
    fn from(point: Point) -> Self {
        Self { point, weight: 1.0 }
    }
}

impl ControlPoint {
    /// Interpolates in homogeneous coordinates. The result is exactly `self` at 0,
    /// and exactly `other` at 1, so that a curve's ends do not move.
    pub fn towards(self, other: Self, t: f64) -> Self {
        let weight = (1.0 - t) * self.weight + t * other.weight;
        let fraction = t * other.weight / weight;
        let mix = |a: f64, b: f64| if a == b { a } else { (1.0 - fraction) * a + fraction * b };
        Self {
            point: Point::new(mix(self.point.x, other.point.x), mix(self.point.y, other.point.y)),
            weight,
        }
    }
}

/// The Bézier curve between each two knots of a NURBS curve.
pub fn of_nurbs(
    degree: usize,
    knots: &[f64],
    controls: &[ControlPoint],
) -> Result<Vec<Vec<ControlPoint>>> {
    ensure!((1..=MAX_DEGREE).contains(&degree), "a spline's degree must be from 1 to {MAX_DEGREE}");
    ensure!(
        controls.len() > degree && knots.len() == controls.len() + degree + 1,
        "{} control points and {} knots make no spline of degree {degree}",
        controls.len(),
        knots.len()
    );
    ensure!(
        knots.is_sorted() && knots[degree] < knots[controls.len()],
        "a spline's knots must rise"
    );
    ensure!(
        controls.iter().all(|control| control.weight > 0.0),
        "a spline's weights must be above zero"
    );
    // The Bézier control points of a span are values of its blossom. De Boor's algorithm computes
    // each, with the span's right knot as the argument of `rights` steps, and its left knot for the
    // rest.
    let blossom = |span: usize, rights: usize| {
        let mut row = controls[span - degree..=span].to_vec();
        for step in 1..=degree {
            let at = knots[span + usize::from(step <= rights)];
            for i in (step..=degree).rev() {
                let (from, to) = (knots[span - degree + i], knots[span + i + 1 - step]);
                row[i] = row[i - 1].towards(row[i], (at - from) / (to - from));
            }
        }
        row[degree]
    };
    let spans = (degree..controls.len()).filter(|&span| knots[span] < knots[span + 1]);
    Ok(spans.map(|span| (0..=degree).map(|rights| blossom(span, rights)).collect()).collect())
}

/// The smooth cubic through `points`, parametrised by chord length. An end with no tangent has no
/// curvature.
pub fn through(
    mut points: Vec<[f64; 2]>,
    tangents: [Option<[f64; 2]>; 2],
) -> Result<Vec<Vec<ControlPoint>>> {
    points.dedup();
    ensure!(points.len() >= 2, "a spline needs control points, or two different fit points");
    let lengths: Vec<_> = points
        .windows(2)
        .map(|ends| libm::hypot(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]))
        .collect();
    let last = lengths.len();
    let [along_x, along_y] = [0, 1].map(|axis| {
        let slope = |i: usize| (points[i + 1][axis] - points[i][axis]) / lengths[i];
        // Each row ties a point's derivative to those before and after it.
        let row = |i: usize| match (i, tangents) {
            (0, [Some(tangent), _]) => [0.0, 1.0, 0.0, tangent[axis]],
            (0, _) => [0.0, 2.0, 1.0, 3.0 * slope(0)],
            (_, [_, Some(tangent)]) if i == last => [0.0, 1.0, 0.0, tangent[axis]],
            _ if i == last => [1.0, 2.0, 0.0, 3.0 * slope(i - 1)],
            _ => {
                let (before, after) = (lengths[i - 1], lengths[i]);
                [
                    after,
                    2.0 * (before + after),
                    before,
                    3.0 * (after * slope(i - 1) + before * slope(i)),
                ]
            }
        };
        solve_tridiagonal((0..=last).map(row))
    });
    let handle = |i: usize, reach: f64| {
        Point::new(points[i][0] + reach * along_x[i], points[i][1] + reach * along_y[i])
    };
    let span = |(i, length): (usize, &f64)| {
        [
            points[i].into(),
            handle(i, length / 3.0),
            handle(i + 1, -length / 3.0),
            points[i + 1].into(),
        ]
        .map(ControlPoint::from)
        .to_vec()
    };
    Ok(lengths.iter().enumerate().map(span).collect())
}

/// A row is the entries below, on and above the diagonal, and then the right side.
fn solve_tridiagonal(rows: impl Iterator<Item = [f64; 4]>) -> Vec<f64> {
    let (mut aboves, mut values) = (Vec::<f64>::new(), Vec::<f64>::new());
    for [below, diagonal, above, value] in rows {
        let pivot = diagonal - below * aboves.last().unwrap_or(&0.0);
        values.push((value - below * values.last().unwrap_or(&0.0)) / pivot);
        aboves.push(above / pivot);
    }
    for i in (1..values.len()).rev() {
        values[i - 1] -= aboves[i - 1] * values[i];
    }
    values
}
