//! A curve's outline in floats, for drawing.

use crate::number::{Dyadic, Vec2, Vec3};
use crate::planar::measure::{FloatArc, rounded_direction, rounded_over};
use crate::planar::{Chain, Curve, ExactPoint, LinearPiece, Run, Shape};
use crate::point::Point;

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
        self.view().chains().for_each(|chain| draw_chain(&chain, pen));
    }
}

/// Straight legs in a row are drawn in one stroke.
fn draw_chain<P: Pen>(chain: &Chain<'_>, pen: &mut P) {
    let mut stroke = Vec::new();
    let finish = |stroke: &mut Vec<Point>, pen: &mut P| {
        if !stroke.is_empty() {
            pen.chain(stroke);
            stroke.clear();
        }
    };
    let extend = |stroke: &mut Vec<Point>, [start, end]: [&ExactPoint; 2]| {
        if stroke.is_empty() {
            stroke.push(start.point());
        }
        stroke.push(end.point());
    };
    for run in chain.runs() {
        match run {
            Run::Floats(points) => pen.chain(points),
            Run::Segment(ends) => extend(&mut stroke, ends),
            Run::Subcurve(leg) => match (FloatArc::of(leg), leg.ends()) {
                (Some(arc), _) => {
                    finish(&mut stroke, pen);
                    pen.arc(arc.start, arc.axes, arc.sweep);
                }
                (None, Some(ends)) => extend(&mut stroke, ends),
                (None, None) => leg.linear_piece().iter().for_each(|piece| draw_rays(piece, pen)),
            },
        }
    }
    finish(&mut stroke, pen);
}

fn draw_rays(piece: &LinearPiece, pen: &mut impl Pen) {
    let [x, y] = rounded_direction(&piece.support.direction());
    let nearest_to_origin = || {
        let Vec3 { x, y, z } = piece.support.coefficients::<Dyadic>();
        let normal = Vec2 { x, y };
        Point::from(rounded_over(&normal.scaled(&-z), &normal.dot(&normal)))
    };
    let end = piece.start.as_ref().or(piece.end.as_ref());
    let origin = end.map_or_else(nearest_to_origin, ExactPoint::point);
    if piece.end.is_none() {
        pen.ray(origin, [x, y]);
    }
    if piece.start.is_none() {
        pen.ray(origin, [-x, -y]);
    }
}
