//! A raster over a geometry, which spares most points an exact search for their location.
//!
//! A pixel is *clear* if the box of no piece reaches it. All points in a run of clear pixels of a row
//! have one location, so the first of them that is asked about answers for the rest.

use crate::index::Pixels;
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
    pixels: Pixels,
    /// The run of each pixel, row by row.
    runs: Vec<u32>,
    locations: Vec<OnceLock<Location>>,
}

impl Raster {
    /// `bounds` holds all the boxes.
    pub fn new(bounds: Aabb, boxes: impl ExactSizeIterator<Item = Aabb>) -> Self {
        let side = (boxes.len() * PIXELS_PER_PIECE).isqrt().clamp(1, LONGEST_SIDE);
        let pixels = Pixels::new(bounds, side);
        let mut raster = Self { pixels, runs: Vec::new(), locations: Vec::new() };

        // A box changes only four entries of a table of differences, however many pixels it covers.
        let mut changes = vec![0_i32; (side + 1) * (side + 1)];
        for Aabb { min, max } in boxes {
            let ([left, bottom], [right, top]) = (pixels.of(min), pixels.of(max));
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

    /// The location of a point, for which `search` is called unless it is known.
    #[inline]
    pub fn locate(&self, point: Point, search: impl FnOnce() -> Location) -> Location {
        if !self.pixels.bounds.contains(point) {
            return Location::Outside;
        }
        match self.runs[self.pixels.number(point)] {
            NO_RUN => search(),
            run => *self.locations[run as usize].get_or_init(search),
        }
    }

    /// If this is true, no piece meets the box.
    pub fn is_clear(&self, window: Aabb) -> bool {
        let ([left, bottom], [right, top]) =
            (self.pixels.of(window.min), self.pixels.of(window.max));
        let mut rows = self.runs.chunks(self.pixels.side).take(top + 1).skip(bottom);
        !self.pixels.bounds.meets(&window)
            || rows.all(|row| row[left] != NO_RUN && row[left] == row[right])
    }
}
