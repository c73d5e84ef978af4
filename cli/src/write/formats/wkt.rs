//! The `wkt` column of the formats that hold only cells.

use super::print_notes;
use crate::write::Shape;
use std::io;
use toleft_io::Notes;
use toleft_io::internal::write_wkt;
use toleft_io::write::Geometry;

pub struct WktColumn {
    flatten: Option<f64>,
    notes: Notes,
    text: Vec<u8>,
}

impl WktColumn {
    pub fn new(flatten: Option<f64>) -> Self {
        Self { flatten, notes: Notes::default(), text: Vec::new() }
    }

    /// It holds no quote, so no format has anything to escape in it.
    pub fn text(&mut self, shape: Shape<'_>) -> io::Result<&str> {
        str::from_utf8(self.bytes(shape)?).map_err(io::Error::other)
    }

    /// The same, with no check that it is text.
    pub fn bytes(&mut self, shape: Shape<'_>) -> io::Result<&[u8]> {
        let geometry = match shape {
            Shape::Point(point) => Geometry::Point(point),
            Shape::Line(points) => Geometry::Line(points),
            Shape::Triangle(corners) => Geometry::Triangle(corners),
            Shape::Geometry { geometry, .. } => Geometry::Any(geometry),
            Shape::Overlap(_) | Shape::Unplaced(_) => Geometry::Null,
        };
        self.text.clear();
        write_wkt(&mut self.text, geometry, self.flatten, &mut self.notes)?;
        Ok(&self.text)
    }

    pub fn print_notes(&self) {
        print_notes(&self.notes);
    }
}
