//! A box divided into rows and columns.
//!
//! Nothing is decided on a rounded value here. The map from a coordinate to its pixel is monotone
//! however it rounds, so whatever is in a box is within the pixels of that box's corners.

use crate::planar::Aabb;
use crate::point::Point;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pixels {
    pub bounds: Aabb,
    /// The number of rows, and of columns. It is not zero.
    pub side: usize,
    /// Pixels per half of a coordinate. Coordinates are halved so that differences cannot overflow.
    scale: [f64; 2],
}

impl Pixels {
    pub fn new(bounds: Aabb, side: usize) -> Self {
        let Aabb { min, max } = bounds;
        let scale = [[min.x, max.x], [min.y, max.y]]
            .map(|[low, high]| side as f64 / (0.5 * high - 0.5 * low));
        Self { bounds, side, scale }
    }

    /// The column and the row. A point beyond the bounds gets the nearest.
    #[inline]
    pub fn of(&self, point: Point) -> [usize; 2] {
        // The cast saturates, and gives zero for the NaN that zero times an infinite scale is.
        let step = |value: f64, low: f64, scale: f64| {
            (((0.5 * value - 0.5 * low) * scale) as u32 as usize).min(self.side - 1)
        };
        let Point { x, y } = self.bounds.min;
        [step(point.x, x, self.scale[0]), step(point.y, y, self.scale[1])]
    }

    /// The pixel's number, counted row by row.
    #[inline]
    pub fn number(&self, point: Point) -> usize {
        let [column, row] = self.of(point);
        row * self.side + column
    }

    /// The numbers of the pixels that a box reaches.
    pub fn within(self, window: Aabb) -> impl Iterator<Item = usize> + Clone {
        let ([left, bottom], [right, top]) = (self.of(window.min), self.of(window.max));
        (bottom..=top).flat_map(move |row| row * self.side + left..=row * self.side + right)
    }
}
