//! A curve's outline in floats, for drawing.

use crate::number::{Dyadic, Ring, Vec2, Vec3};
use crate::planar::{
    Arc, Curve, Ellipse, ExactPoint, Leg, LinearPiece, Path, Shape, Unbounded, View,
};
use crate::point::Point;
use std::f64::consts::TAU;

/// Receives the strokes of a curve from [`Curve::draw`]. Their numbers are rounded, so they are for
/// pictures and not for decisions.
pub trait Pen {
    /// Straight from each point to the next. There are at least two, which may be equal.
    fn chain(&mut self, points: &[Point]);

    /// The points `start + a·(cos t − 1) + b·sin t` for t from 0 to `sweep`, where `axes` is
    /// `[a, b]`. The centre is `start − a`. This form stays accurate for a nearly straight arc.
    fn arc(&mut self, start: Point, axes: [[f64; 2]; 2], sweep: f64);

    /// A ray. A line is two of them.
    fn ray(&mut self, origin: Point, direction: [f64; 2]);
}

impl Curve {
    /// Hands the curve's strokes to `pen`. Arcs stay arcs.
    ///
    /// ```
    /// use toleft::{Arc, Curve, Pen, Point};
    ///
    /// struct Turning(f64);
    /// impl Pen for Turning {
    ///     fn chain(&mut self, _: &[Point]) {}
    ///     fn ray(&mut self, _: Point, _: [f64; 2]) {}
    ///     fn arc(&mut self, _: Point, axes: [[f64; 2]; 2], sweep: f64) {
    ///         assert_eq!(axes, [[-1.0, 0.0], [0.0, 1.0]]);
    ///         self.0 += sweep;
    ///     }
    /// }
    /// let mut pen = Turning(0.0);
    /// Curve::from(Arc::through([0.0, 0.0], [1.0, 1.0], [1.0, -1.0])?).draw(&mut pen);
    /// assert_eq!(pen.0.to_degrees().round(), 270.0);
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn draw(&self, pen: &mut impl Pen) {
        match self.view() {
            View::Segment(segment) => pen.chain(&[segment.start(), segment.end()]),
            View::Polyline(polyline) => pen.chain(polyline.points()),
            View::Ray(ray) => draw_unbounded(&ray.span(), pen),
            View::Line(line) => draw_unbounded(&line.span(), pen),
            View::Unbounded(Unbounded(span)) => draw_unbounded(span, pen),
            View::Circle(&circle) => draw_ellipse(&circle.into(), pen),
            View::Ellipse(ellipse) => draw_ellipse(ellipse, pen),
            View::Arc(arc) => draw_arc(arc, pen),
            View::Path(path) => draw_path(path, pen),
            View::Group(parts) => parts.iter().for_each(|part| part.draw(pen)),
        }
    }
}

fn rounded(vector: &Vec2<Dyadic>, weight: &Dyadic) -> [f64; 2] {
    [vector.x.rounded_over(weight) + 0.0, vector.y.rounded_over(weight) + 0.0]
}

fn draw_unbounded(span: &LinearPiece, pen: &mut impl Pen) {
    let along = span.carrier.direction::<Dyadic>();
    let [x, y] = rounded(&along, &along.x.abs().max(along.y.abs()));
    let nearest_to_origin = || {
        let Vec3 { x, y, z } = span.carrier.coefficients::<Dyadic>();
        let normal = Vec2 { x, y };
        Point::from(rounded(&normal.scaled(&-z), &normal.dot(&normal)))
    };
    let origin =
        span.start.as_ref().or(span.end.as_ref()).map_or_else(nearest_to_origin, ExactPoint::point);
    if span.end.is_none() {
        pen.ray(origin, [x, y]);
    }
    if span.start.is_none() {
        pen.ray(origin, [-x, -y]);
    }
}

fn draw_ellipse(ellipse: &Ellipse, pen: &mut impl Pen) {
    let frame = ellipse.0.frame();
    let start = rounded(&frame.offset.plus(&frame.x), &frame.weight);
    pen.arc(start.into(), [&frame.x, &frame.y].map(|axis| rounded(axis, &frame.weight)), TAU);
}

fn draw_arc(arc: &Arc, pen: &mut impl Pen) {
    let frame = arc.conic.frame();
    // The ends on the unit circle, and the way that the arc leaves the first.
    let [(from, from_weight), (to, to_weight)] = [arc.start(), arc.end()].map(|end| {
        let Vec3 { x, y, z } = arc.conic.inverse().apply(&end.rational_parts());
        (Vec2 { x, y }, z)
    });
    let way = Dyadic::from(if arc.is_counter_clockwise() == frame.mirrors() { -1 } else { 1 });
    let ahead = from.perpendicular().scaled(&way);
    let turned = Vec2 { x: from.dot(&to), y: ahead.dot(&to) };
    let [cos, sin] = rounded(&turned, &from_weight.times(&to_weight));
    let sweep = libm::atan2(sin, cos);
    let weight = frame.weight.times(&from_weight);
    let axes = [from, ahead]
        .map(|unit| rounded(&frame.x.scaled(&unit.x).plus(&frame.y.scaled(&unit.y)), &weight));
    pen.arc(arc.start().point(), axes, if sweep < 0.0 { sweep + TAU } else { sweep });
}

fn draw_path(path: &Path, pen: &mut impl Pen) {
    let mut points = vec![path.start().point()];
    if path.legs().is_empty() {
        points.push(points[0]);
    }
    for leg in path.legs() {
        if let Leg::Curved(arc) = leg {
            if points.len() > 1 {
                pen.chain(&points);
            }
            points.clear();
            draw_arc(arc, pen);
        }
        points.push(leg.end().point());
    }
    if points.len() > 1 {
        pen.chain(&points);
    }
}
