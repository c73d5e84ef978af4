//! Curves as steps in pixels, clipped to the view.

use super::view::View;
use std::collections::HashSet;
use std::f64::consts::FRAC_PI_2;
use toleft::{Pen, Point};

type Pixel = [f64; 2];

/// Detail under this many pixels is not drawn.
pub const GRAIN: f64 = 0.3;

/// An arc that strays less than this from its chord is drawn as the chord.
pub const FLAT: f64 = 0.02;

/// Renderers work in `f32`, and misplace an arc whose radius has more pixels than this.
const LARGEST_RADIUS: f64 = 2e4;

/// Enough to bring any arc down to the precision of its numbers.
const MOST_HALVINGS: u32 = 30;

pub enum Step {
    Move(Pixel),
    Line(Pixel),
    Arc(Box<ArcStep>),
    Close,
}

/// At most a quarter of an ellipse.
pub struct ArcStep {
    pub end: Pixel,
    /// Conjugate semi-axes, of which the first leads to the second.
    pub axes: [Pixel; 2],
    /// Those of the cubic that stands in for it.
    pub handles: [Pixel; 2],
}

pub struct Tracer<'a> {
    view: &'a View,
    pub steps: Vec<Step>,
    at: Option<Pixel>,
    /// The segments so far, to the grain. Dense data draws most of them many times over.
    drawn: HashSet<[i16; 4]>,
    /// The length of those, in pixels.
    pub ink: f64,
}

fn distance(a: Pixel, b: Pixel) -> f64 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}

impl<'a> Tracer<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, steps: Vec::new(), at: None, drawn: HashSet::new(), ink: 0.0 }
    }

    fn step(&mut self, start: Pixel, end: Pixel, step: Step) {
        if self.at.replace(end).is_none_or(|at| distance(at, start) > FLAT) {
            self.steps.push(Step::Move(start));
        }
        self.ink += distance(start, end);
        self.steps.push(step);
    }

    fn straight(&mut self, from: Pixel, along: Pixel, most: f64) {
        if let Some([start, end]) = self.view.clip(from, along, most)
            && self
                .drawn
                .insert([start[0], start[1], end[0], end[1]].map(|value| (value / GRAIN) as i16))
        {
            self.step(start, end, Step::Line(end));
        }
    }

    /// From the nearer end, since the other may be too far away to give the place to a pixel.
    fn segment(&mut self, start: Pixel, end: Pixel) {
        let is_far = |pixel: Pixel| !self.view.meets(pixel, pixel, LARGEST_RADIUS);
        let (start, end) = if is_far(start) { (end, start) } else { (start, end) };
        self.straight(start, [end[0] - start[0], end[1] - start[1]], 1.0);
    }

    /// Halves an arc until each part is out of view, flat, or fit for a renderer.
    fn arc_part(&mut self, origin: Pixel, axes: [Pixel; 2], [from, to]: [f64; 2], halvings: u32) {
        let [a, b] = axes;
        let mix = |base: Pixel, u: f64, v: f64| {
            [base[0] + u * a[0] + v * b[0], base[1] + u * a[1] + v * b[1]]
        };
        let [start, end] =
            [from, to].map(|t| mix(origin, -2.0 * libm::sin(t / 2.0).powi(2), libm::sin(t)));
        let (radius, sweep) =
            (libm::hypot(libm::hypot(a[0], a[1]), libm::hypot(b[0], b[1])), to - from);
        let bulge = radius * sweep * sweep / 8.0;
        if !bulge.is_finite() || !self.view.meets(start, end, bulge) {
            return;
        }
        let is_inside = [start, end].into_iter().all(|pixel| self.view.meets(pixel, pixel, -bulge));
        if bulge < FLAT || halvings == MOST_HALVINGS {
            self.segment(start, end);
        } else if is_inside && radius < LARGEST_RADIUS && sweep <= FRAC_PI_2 {
            let handle = |pixel: Pixel, t: f64, reach: f64| {
                mix(pixel, -reach * libm::sin(t), reach * libm::cos(t))
            };
            let reach = 4.0 / 3.0 * libm::tan(sweep / 4.0);
            let handles = [handle(start, from, reach), handle(end, to, -reach)];
            self.step(start, end, Step::Arc(Box::new(ArcStep { end, axes, handles })));
        } else {
            for half in [[from, from.midpoint(to)], [from.midpoint(to), to]] {
                self.arc_part(origin, axes, half, halvings + 1);
            }
        }
    }
}

impl Pen for Tracer<'_> {
    fn chain(&mut self, points: &[Point]) {
        let mut start = self.view.pixel(points[0]);
        for (i, &point) in points.iter().enumerate().skip(1) {
            let end = self.view.pixel(point);
            if distance(start, end) >= GRAIN || i + 1 == points.len() {
                self.segment(std::mem::replace(&mut start, end), end);
            }
        }
    }

    fn arc(&mut self, start: Point, axes: [[f64; 2]; 2], sweep: f64) {
        self.arc_part(
            self.view.pixel(start),
            axes.map(|axis| self.view.vector(axis)),
            [0.0, sweep],
            0,
        );
    }

    fn ray(&mut self, origin: Point, [x, y]: [f64; 2]) {
        self.straight(
            self.view.pixel(origin),
            [x, y * (self.view.scale[1] / self.view.scale[0])],
            f64::MAX,
        );
    }
}
