//! Rows to files.

mod csv;
mod destination;
mod dxf;
mod features;
mod geojson;
mod geopackage;
mod json;
mod labels;
mod lines;
mod table;
mod text;
mod wkt;

pub use destination::Destination;
pub use labels::Labels;
pub use text::Number;

use crate::read::Crs;
use anyhow::{Result, bail};
use features::Features;
use std::io::{self, Write};
use toleft::{IntersectionPoint, Overlap};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Csv,
    Json,
    Geojson,
    Wkt,
    Gpkg,
    Dxf,
    Table,
}

/// A format of output. It is given all points, and then all overlaps.
pub trait Report {
    fn begin(&mut self, out: &mut Destination) -> io::Result<()>;
    fn point(&mut self, out: &mut Destination, point: IntersectionPoint<'_>) -> io::Result<()>;
    fn overlap(&mut self, out: &mut Destination, overlap: Overlap<'_>) -> io::Result<()>;
    fn end(&mut self, out: &mut Destination) -> io::Result<()>;
}

impl Format {
    /// The format that was asked for, or else the one that suits the destination.
    pub fn choose(asked: Option<Self>, out: &Destination) -> Result<Self> {
        Ok(match (asked, out.extension().as_deref()) {
            (Some(Self::Gpkg), _) if out.is_terminal() => {
                bail!("a GeoPackage is not text: give --output")
            }
            (Some(format), _) => format,
            (None, None) if out.is_terminal() => Self::Table,
            (None, None | Some("csv")) => Self::Csv,
            (None, Some("json")) => Self::Json,
            (None, Some("geojson")) => Self::Geojson,
            (None, Some("wkt")) => Self::Wkt,
            (None, Some("gpkg")) => Self::Gpkg,
            (None, Some("dxf")) => Self::Dxf,
            (None, Some(_)) => bail!(
                "{}: cannot tell the format: end the name in .csv, .json, .geojson, .wkt, .gpkg or \
                 .dxf, or give --format",
                out.name()
            ),
        })
    }

    /// A table that `is_short` shows only its first rows.
    pub fn report<'a>(
        self,
        labels: Labels<'a>,
        crs: Option<&'a Crs>,
        is_short: bool,
    ) -> Box<dyn Report + 'a> {
        match self {
            Self::Csv => Box::new(csv::Csv(labels)),
            Self::Json => Box::new(json::Json::new(labels, crs)),
            Self::Geojson => Features::report(labels, geojson::GeoJson::new(crs)),
            Self::Wkt => Features::report(labels, wkt::Wkt(crs)),
            Self::Gpkg => Features::report(labels, geopackage::GeoPackage::new(crs)),
            Self::Dxf => Features::report(labels, dxf::Dxf),
            Self::Table if is_short => Box::new(table::Table::short(labels)),
            Self::Table => Box::new(table::Table::whole(labels)),
        }
    }
}

/// The report that is only the number of points.
pub fn count<'a>() -> Box<dyn Report + 'a> {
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
