//! CSV. Only a label can hold a comma or a quote, and one that does is in quotes of its own.

use super::text::write_number;
use super::{Destination, Labels, Report};
use std::io::{self, Write};
use toleft::{CurveId, IntersectionPoint, Overlap, Point};

pub struct Csv<'a>(pub Labels<'a>);

impl Csv<'_> {
    fn row(
        &self,
        out: &mut Destination,
        kind: &str,
        points: [Option<Point>; 2],
        curves: impl Iterator<Item = CurveId>,
    ) -> io::Result<()> {
        out.write_all(kind.as_bytes())?;
        for coordinate in
            points.into_iter().flat_map(|point| [point.map(|p| p.x), point.map(|p| p.y)])
        {
            out.write_all(b",")?;
            coordinate.map_or(Ok(()), |value| write_number(out, value))?;
        }
        out.write_all(b",")?;
        if self.0.are_numbers() {
            self.0.write(out, curves)?;
        } else {
            match self.0.list(curves) {
                list if list.contains('"') => write!(out, "\"{}\"", list.replace('"', "\"\""))?,
                list => out.write_all(list.as_bytes())?,
            }
        }
        out.write_all(b"\n")
    }
}

impl Report for Csv<'_> {
    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        out.write_all(b"kind,x,y,x2,y2,curves\n")
    }

    fn point(&mut self, out: &mut Destination, point: IntersectionPoint<'_>) -> io::Result<()> {
        self.row(out, point.kind().name(), [Some(point.point()), None], point.curves())
    }

    fn overlap(&mut self, out: &mut Destination, overlap: Overlap<'_>) -> io::Result<()> {
        self.row(out, "overlap", [overlap.start(), overlap.end()], overlap.curves())
    }

    fn end(&mut self, _: &mut Destination) -> io::Result<()> {
        Ok(())
    }
}
