//! A raster over a geometry, which spares most points an exact search for their location.
//!
//! A pixel is *clear* if the box of no piece reaches it. All points in a run of clear pixels of a row
//! have one location, so the first of them that is asked about answers for the rest. Nothing is
//! decided on a rounded value: the map from a coordinate to its pixel is monotone however it rounds,
//! so a piece is within the pixels of the corners of its box.

use crate::planar::Aabb;
use crate::point::{Location, Point};
use std::sync::OnceLock;

/// With this many pixels to a piece, about nine in ten are clear on a map of countries.
const PIXELS_PER_PIECE: usize = 16;

/// This bounds the memory of a raster to 4 MB.
const LONGEST_SIDE: usize = 1024;

/// The run of a pixel that is not clear.
const NO_RUN: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Raster {
    bounds: Aabb,
    /// The number of rows, and of columns.
    side: usize,
    /// Pixels per half of a coordinate. Coordinates are halved so that differences cannot overflow.
    scale: [f64; 2],
    /// The run of each pixel, row by row.
    runs: Vec<u32>,
    locations: Vec<OnceLock<Location>>,
}

impl Raster {
    /// `bounds` holds all the boxes.
    pub fn new(bounds: Aabb, boxes: impl ExactSizeIterator<Item = Aabb>) -> Self {
        let (Aabb { min, max }, wanted) = (bounds, boxes.len() * PIXELS_PER_PIECE);
        let side = wanted.isqrt().clamp(1, LONGEST_SIDE);
        let scale = [[min.x, max.x], [min.y, max.y]]
            .map(|[low, high]| side as f64 / (0.5 * high - 0.5 * low));
        let mut raster = Self { bounds, side, scale, runs: Vec::new(), locations: Vec::new() };

        // A box changes only four entries of a table of differences, however many pixels it covers.
        let mut changes = vec![0_i32; (side + 1) * (side + 1)];
        for Aabb { min, max } in boxes {
            let ([left, bottom], [right, top]) = (raster.pixel(min), raster.pixel(max));
            for (row, sign) in [(bottom, 1), (top + 1, -1)] {
                changes[row * (side + 1) + left] += sign;
                changes[row * (side + 1) + right + 1] -= sign;
            }
        }
        let mut columns = vec![0; side];
        raster.runs.reserve_exact(side * side);
        for row in changes.chunks(side + 1).take(side) {
            let (mut boxes, mut run) = (0, NO_RUN);
            for (column, change) in columns.iter_mut().zip(row) {
                *column += change;
                boxes += *column;
                if boxes > 0 {
                    run = NO_RUN;
                } else if run == NO_RUN {
                    run = raster.locations.len() as u32;
                    raster.locations.push(OnceLock::new());
                }
                raster.runs.push(run);
            }
        }
        raster
    }

    /// The column and the row. A point beyond the bounds gets the nearest.
    #[inline]
    fn pixel(&self, point: Point) -> [usize; 2] {
        let Point { x, y } = self.bounds.min;
        // The cast saturates, and gives zero for the NaN that zero times an infinite scale is.
        [(0.5 * point.x - 0.5 * x) * self.scale[0], (0.5 * point.y - 0.5 * y) * self.scale[1]]
            .map(|steps| (steps as usize).min(self.side - 1))
    }

    /// The location of a point, for which `search` is called unless it is known.
    #[inline]
    pub fn locate(&self, point: Point, search: impl FnOnce() -> Location) -> Location {
        if !self.bounds.contains(point) {
            return Location::Outside;
        }
        let [column, row] = self.pixel(point);
        match self.runs[row * self.side + column] {
            NO_RUN => search(),
            run => *self.locations[run as usize].get_or_init(search),
        }
    }

    /// If this is true, no piece meets the box.
    pub fn is_clear(&self, window: Aabb) -> bool {
        let ([left, bottom], [right, top]) = (self.pixel(window.min), self.pixel(window.max));
        let mut rows = self.runs.chunks(self.side).take(top + 1).skip(bottom);
        !self.bounds.meets(&window)
            || rows.all(|row| row[left] != NO_RUN && row[left] == row[right])
    }
}
