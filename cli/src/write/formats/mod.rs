//! The formats of output. Those that hold geometry are written by `toleft_io`, and the others here.

mod csv;
mod features;
mod json;
mod lines;
mod table;
mod tally;

pub use tally::Tally;

use crate::write::{Destination, Labels, Layout, Row};
use anyhow::{Result, bail};
use features::Features;
use std::io;
use toleft_io::Crs;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Csv,
    Json,
    Geojson,
    Wkt,
    Gpkg,
    Dxf,
    Scene,
    Table,
}

/// A format that holds only the cells of each row.
pub trait Report {
    fn begin(&mut self, _: &mut Destination) -> io::Result<()> {
        Ok(())
    }

    fn row(&mut self, out: &mut Destination, row: &Row<'_>) -> io::Result<()>;

    fn end(&mut self, _: &mut Destination) -> io::Result<()> {
        Ok(())
    }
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
            (None, Some("scene")) => Self::Scene,
            (None, Some(_)) => bail!(
                "{}: cannot tell the format: end the name in .csv, .json, .geojson, .wkt, .gpkg, \
                 .dxf or .scene, or give --format",
                out.name()
            ),
        })
    }
}

/// A destination, and the format in which rows are being written to it.
pub enum Sink<'a> {
    Cells(Box<dyn Report + 'a>, Destination),
    Features(Box<Features<'a>>),
}

impl<'a> Sink<'a> {
    /// With no format, only the number of point rows is written. A table that `is_short` shows only
    /// its first rows.
    pub fn begin(
        format: Option<Format>,
        mut out: Destination,
        layout: &'a Layout,
        labels: Labels<'a>,
        crs: Option<&'a Crs>,
        is_short: bool,
    ) -> io::Result<Self> {
        let features = |format, out| {
            Ok(Self::Features(Box::new(Features::begin(format, out, layout, labels, crs)?)))
        };
        let mut report: Box<dyn Report> = match format {
            None => Box::new(Tally::new(layout)),
            Some(Format::Csv) => Box::new(csv::Csv::new(layout, labels)),
            Some(Format::Json) => Box::new(json::Json::new(layout, labels, crs)),
            Some(Format::Table) => Box::new(table::Table::new(layout, labels, is_short)),
            Some(Format::Geojson) => return features(toleft_io::Format::GeoJson, out),
            Some(Format::Wkt) => return features(toleft_io::Format::Wkt, out),
            Some(Format::Gpkg) => return features(toleft_io::Format::GeoPackage, out),
            Some(Format::Dxf) => return features(toleft_io::Format::Dxf, out),
            Some(Format::Scene) => return features(toleft_io::Format::Scene, out),
        };
        report.begin(&mut out)?;
        Ok(Self::Cells(report, out))
    }

    #[inline]
    pub fn row(&mut self, row: &Row<'_>) -> io::Result<()> {
        match self {
            Self::Cells(report, out) => report.row(out, row),
            Self::Features(features) => features.row(row),
        }
    }

    /// Ends the file, and returns the destination, which is yet to be committed.
    pub fn end(self) -> io::Result<Destination> {
        match self {
            Self::Cells(mut report, mut out) => report.end(&mut out).map(|()| out),
            Self::Features(features) => features.end(),
        }
    }
}
