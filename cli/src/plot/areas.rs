//! Rows that are areas, which are filled.

use super::figure::Mark;
use super::style;
use super::tracer::{FLAT, GRAIN, Step, Tracer};
use super::view::View;
use crate::write::outline;
use toleft::topology::Geometry;
use toleft::{Curve, Pen, Point};

/// More chords than this to an arc would not show in any view.
const MOST_CHORDS: f64 = 2000.0;

/// The polygons of one row.
pub struct Area {
    /// The parts of each are its shell, and then its holes.
    pub polygons: Vec<Curve>,
    pub details: Box<str>,
}

/// Sorts a geometry into its polygons, and its lines and points.
pub fn take_apart(geometry: &Geometry, polygons: &mut Vec<Curve>, others: &mut Vec<Curve>) {
    match geometry {
        Geometry::Polygons(all) => {
            polygons.extend(all.iter().map(|rings| outline(&Geometry::Lines(rings.clone()))));
        }
        Geometry::Collection(members) => {
            members.iter().for_each(|member| take_apart(member, polygons, others));
        }
        _ => others.push(outline(geometry)),
    }
}

/// A fill for each colour, and then the boundaries. Rows take the colours in turn.
pub fn marks(areas: &[Area], view: &View) -> Vec<Mark> {
    if areas.is_empty() {
        return Vec::new();
    }
    let mut marks: Vec<_> =
        style::FILLS.map(|colour| Mark { steps: Vec::new(), colour, width: None }).into();
    let mut boundaries = Tracer::new(view);
    for (row, area) in areas.iter().enumerate() {
        for polygon in &area.polygons {
            add_polygon(polygon, view, &mut marks[row % style::FILLS.len()].steps);
            polygon.draw(&mut boundaries);
        }
    }
    marks.push(Mark { steps: boundaries.steps, colour: style::BOUNDARY, width: Some(0.7) });
    marks
}

/// Only the last ring is closed, which keeps the polygon in one [batch](Mark::batches).
fn add_polygon(polygon: &Curve, view: &View, steps: &mut Vec<Step>) {
    let before = steps.len();
    for (index, curve) in polygon.parts().iter().enumerate() {
        let mut ring = Ring { view, pixels: Vec::new() };
        curve.draw(&mut ring);
        let mut pixels = ring.pixels;
        if pixels.len() < 3 {
            continue;
        }
        // A whole circle runs one way only, and a hole must run against its shell.
        let sides = pixels.iter().zip(pixels.iter().cycle().skip(1));
        let twice_area: f64 = sides.map(|(a, b)| (a[0] - b[0]) * (a[1] + b[1])).sum();
        if (twice_area > 0.0) != (index == 0) {
            pixels.reverse();
        }
        steps.push(Step::Move(pixels[0]));
        steps.extend(pixels[1..].iter().copied().map(Step::Line));
    }
    steps.extend((steps.len() > before).then_some(Step::Close));
}

/// A ring as a polygon of pixels.
struct Ring<'a> {
    view: &'a View,
    pixels: Vec<[f64; 2]>,
}

impl Ring<'_> {
    fn add(&mut self, [x, y]: [f64; 2]) {
        if self
            .pixels
            .last()
            .is_none_or(|last| (last[0] - x).abs().max((last[1] - y).abs()) >= GRAIN)
        {
            self.pixels.push([x, y]);
        }
    }
}

impl Pen for Ring<'_> {
    fn chain(&mut self, points: &[Point]) {
        points.iter().for_each(|&point| self.add(self.view.pixel(point)));
    }

    fn arc(&mut self, start: Point, axes: [[f64; 2]; 2], sweep: f64) {
        let (origin, [a, b]) = (self.view.pixel(start), axes.map(|axis| self.view.vector(axis)));
        let radius = libm::hypot(libm::hypot(a[0], a[1]), libm::hypot(b[0], b[1]));
        // The boundary is drawn over the edge of the fill, which can so be coarser than a line.
        let chords = (sweep * (radius / (80.0 * FLAT)).sqrt()).ceil().clamp(1.0, MOST_CHORDS);
        for step in 0..=chords as u32 {
            let t = sweep * f64::from(step) / chords;
            let (u, v) = (-2.0 * libm::sin(t / 2.0).powi(2), libm::sin(t));
            self.add([0, 1].map(|axis| origin[axis] + u * a[axis] + v * b[axis]));
        }
    }

    fn ray(&mut self, _: Point, _: [f64; 2]) {}
}
