//! The part of the plane that is shown, and its map to pixels.

use super::Scene;
use toleft::{Pen, Point, Shape};
use toleft_io::Crs;

/// The most pixels that the view takes, and the least height.
const SIZE: [f64; 2] = [1200.0, 900.0];
const LEAST_HEIGHT: f64 = 200.0;

/// The share of the view that the scene fills.
const FILL: f64 = 0.94;

/// All of this is in `f64`, and relative to the centre, since renderers work in `f32`.
pub struct View {
    pub centre: Point,
    /// Pixels to a unit, on each axis. Pixels count downwards.
    pub scale: [f64; 2],
    pub size: [f64; 2],
}

/// The box around what has a place, and the starts of rays.
struct Extent([f64; 2], [f64; 2]);

impl Extent {
    fn add(&mut self, point: Point) {
        if point.is_finite() {
            self.0 = [self.0[0].min(point.x), self.0[1].min(point.y)];
            self.1 = [self.1[0].max(point.x), self.1[1].max(point.y)];
        }
    }
}

impl Pen for Extent {
    fn chain(&mut self, _: &[Point]) {}

    fn arc(&mut self, _: Point, _: [[f64; 2]; 2], _: f64) {}

    fn ray(&mut self, origin: Point, _: [f64; 2]) {
        self.add(origin);
    }
}

/// The width of a unit of x over the height of a unit of y. A degree of longitude is shorter than one
/// of latitude, by the cosine of the latitude. Near a pole, that is no good for a whole picture.
fn narrowing(scene: &Scene<'_>, centre: Point, reach: [f64; 2]) -> f64 {
    let is_on_globe = centre.x.abs() + reach[0] <= 361.0 && centre.y.abs() + reach[1] <= 91.0;
    let is_in_degrees = is_on_globe && scene.files[0].crs().is_some_and(Crs::is_geographic);
    if is_in_degrees { libm::cos(centre.y.to_radians()).max(0.1) } else { 1.0 }
}

impl View {
    /// The window if there is one; else the bounded curves, else the points; else the starts of rays.
    pub fn of(scene: &Scene<'_>) -> Self {
        let mut extent = Extent([f64::MAX; 2], [f64::MIN; 2]);
        let boxes =
            scene.files.iter().filter(|_| scene.window.is_none()).flat_map(|file| file.boxes());
        let polygons = scene.areas.iter().flat_map(|area| &area.polygons);
        // Areas may be made from a list of points, which has no curves.
        let areas = scene.lines.iter().filter(|_| scene.layout.has_areas());
        boxes
            .chain(areas.filter_map(|(outline, _)| outline.bounding_box()))
            .chain(polygons.filter_map(Shape::bounding_box))
            .chain(scene.window)
            .flat_map(|bounds| [bounds.min(), bounds.max()])
            .for_each(|corner| extent.add(corner));
        if scene.window.is_none() && !(0..2).any(|axis| extent.0[axis] < extent.1[axis]) {
            scene.points.iter().for_each(|row| extent.add(row.1));
        }
        // A line is drawn from where it cuts an axis, which may be far from all that matters.
        if scene.window.is_none() && extent.0[0] > extent.1[0] {
            scene
                .files
                .iter()
                .flat_map(|file| file.curves())
                .for_each(|curve| curve.draw(&mut extent));
        }
        let Extent(low, high) = extent;
        // Halves do not overflow.
        let reach = [0, 1].map(|axis| (high[axis] / 2.0 - low[axis] / 2.0).max(0.0));
        let centre = Point::new(low[0].midpoint(high[0]), low[1].midpoint(high[1]));
        let reach = if reach == [0.0; 2] { [1.0; 2] } else { reach };
        let fill = if scene.window.is_some() { 1.0 } else { FILL };
        let narrowing = narrowing(scene, centre, reach);
        let scale = (fill * SIZE[0] / 2.0 / (narrowing * reach[0]))
            .min(fill * SIZE[1] / 2.0 / reach[1])
            .min(f64::MAX);
        let height = (reach[1] * scale * 2.0 / fill).clamp(LEAST_HEIGHT, SIZE[1]).round();
        let down = if scene.files[0].is_y_down() { 1.0 } else { -1.0 };
        Self { centre, scale: [narrowing * scale, down * scale], size: [SIZE[0], height] }
    }

    pub fn pixel(&self, point: Point) -> [f64; 2] {
        let [x, y] = self.vector([point.x - self.centre.x, point.y - self.centre.y]);
        [self.size[0] / 2.0 + x, self.size[1] / 2.0 + y]
    }

    pub fn vector(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x * self.scale[0], y * self.scale[1]]
    }

    /// Whether the box of two pixels, grown by `margin`, reaches the view.
    pub fn meets(&self, a: [f64; 2], b: [f64; 2], margin: f64) -> bool {
        (0..2).all(|axis| {
            a[axis].max(b[axis]) + margin >= 0.0 && a[axis].min(b[axis]) - margin <= self.size[axis]
        })
    }

    /// The ends of what is in view of `from + t·along`, for t from 0 to `most`.
    pub fn clip(&self, from: [f64; 2], along: [f64; 2], most: f64) -> Option<[[f64; 2]; 2]> {
        let (mut first, mut last) = (0f64, most);
        for axis in (0..2).filter(|&axis| along[axis] != 0.0) {
            let [a, b] = [0.0, self.size[axis]].map(|side| (side - from[axis]) / along[axis]);
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
        let [start, end] = [first, last].map(|t| [from[0] + t * along[0], from[1] + t * along[1]]);
        (first <= last && self.meets(start, start, 1.0) && self.meets(end, end, 1.0))
            .then_some([start, end])
    }

    /// Such as `x 0 to 10, y 0 to 5`, with the digits that a pixel shows.
    pub fn caption(&self) -> String {
        let range = |centre: f64, axis: usize| {
            let scale = self.scale[axis].abs();
            let (reach, digits) = (self.size[axis] / 2.0 / scale, scale.log10().ceil());
            let [low, high] = [centre - reach, centre + reach].map(|value| {
                if digits.abs() < 12.0 {
                    format!("{value:.*}", digits as usize)
                } else {
                    format!("{value:e}")
                }
            });
            format!("{low} to {high}")
        };
        format!("x {}, y {}", range(self.centre.x, 0), range(self.centre.y, 1))
    }
}
