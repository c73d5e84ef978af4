//! Rows to text.

mod csv;
mod destination;
mod geojson;
mod lines;
mod table;
mod text;

pub use destination::Destination;
pub use text::{Labels, write_number};

use anyhow::{Result, bail};
use std::io::{self, Write};
use toleft::{IntersectionPoint, Overlap};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Csv,
    Geojson,
    Table,
}

/// A format of output. It is given all points, and then all overlaps.
pub trait Report {
    fn begin(&mut self, out: &mut Destination) -> io::Result<()>;
    fn point(&mut self, out: &mut Destination, point: IntersectionPoint<'_>) -> io::Result<()>;
    fn overlap(&mut self, out: &mut Destination, overlap: Overlap<'_>) -> io::Result<()>;
    fn end(&mut self, out: &mut Destination) -> io::Result<()>;
}

/// The report in the format that was asked for, or else in the one that suits the destination.
pub fn report(
    format: Option<Format>,
    out: &Destination,
    labels: Labels,
) -> Result<Box<dyn Report>> {
    let format = match (format, out.extension().as_deref()) {
        (Some(format), _) => format,
        (None, None) if out.is_terminal() => return Ok(Box::new(table::Table::short(labels))),
        (None, None | Some("csv")) => Format::Csv,
        (None, Some("geojson")) => Format::Geojson,
        (None, Some(_)) => {
            bail!(
                "{}: cannot tell the format: end the name in .csv or .geojson, or give --format",
                out.name()
            )
        }
    };
    Ok(match format {
        Format::Csv => Box::new(csv::Csv(labels)),
        Format::Geojson => Box::new(geojson::GeoJson::new(labels)),
        Format::Table => Box::new(table::Table::whole(labels)),
    })
}

/// The report that is only the number of points.
pub fn count() -> Box<dyn Report> {
    Box::new(Count(0))
}

struct Count(u64);

impl Report for Count {
    fn begin(&mut self, _: &mut Destination) -> io::Result<()> {
        Ok(())
    }

    fn point(&mut self, _: &mut Destination, _: IntersectionPoint<'_>) -> io::Result<()> {
        self.0 += 1;
        Ok(())
    }

    fn overlap(&mut self, _: &mut Destination, _: Overlap<'_>) -> io::Result<()> {
        Ok(())
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        writeln!(out, "{}", self.0)
    }
}

/// A line on standard error. If that is closed there is no one to tell, so it does not panic.
pub fn remark(message: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{message}");
}
