//! The formats of output. Those that hold geometry are written by `toleft_io`, and the others here.

mod csv;
mod features;
mod json;
mod lines;
mod table;
mod tally;
mod wkt;

pub use tally::Tally;

use crate::terminal::remark;
use crate::write::{Destination, Labels, Layout, Row};
use anyhow::{Result, bail};
use features::Features;
use std::io;
use toleft_io::write::{Arcs, GeometryType};
use toleft_io::{Crs, Notes, Units};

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
    Fgb,
    Shp,
    Svg,
    Parquet,
    #[value(hide = true)]
    Obj,
    #[value(hide = true)]
    Stl,
}

/// What a format may need to know before the first row.
pub struct Setting<'a> {
    pub layout: &'a Layout,
    pub labels: Labels<'a>,
    pub crs: Option<&'a Crs>,
    pub units: Option<Units>,
    pub is_y_down: bool,
    /// If it is given, every arc is written as chords within this distance.
    pub flatten: Option<f64>,
    /// Whether a table shows only its first rows.
    pub is_short: bool,
    pub sheet: Sheet,
}

/// Where the rows that are not points go.
pub struct Sheet {
    /// What the layout's line layer holds.
    pub holds: GeometryType,
    /// The layers of a drawing that rows may name, beside that of each kind.
    pub layers: Vec<String>,
}

impl Default for Sheet {
    fn default() -> Self {
        Self { holds: GeometryType::Line, layers: Vec::new() }
    }
}

fn print_notes(notes: &Notes) {
    notes.iter().for_each(|(note, count)| remark(format_args!("note: {note}: {count}")));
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

/// The rows of a mesh, which has been written already.
struct Unwritten;

impl Report for Unwritten {
    fn row(&mut self, _: &mut Destination, _: &Row<'_>) -> io::Result<()> {
        Ok(())
    }
}

impl Format {
    /// The format in which geometry is written. `None` if the rows are only cells.
    fn of_features(self) -> Option<toleft_io::Format> {
        Some(match self {
            Self::Csv | Self::Json | Self::Table | Self::Obj | Self::Stl => return None,
            Self::Geojson => toleft_io::Format::GeoJson,
            Self::Wkt => toleft_io::Format::Wkt,
            Self::Gpkg => toleft_io::Format::GeoPackage,
            Self::Dxf => toleft_io::Format::Dxf,
            Self::Scene => toleft_io::Format::Scene,
            Self::Fgb => toleft_io::Format::FlatGeobuf,
            Self::Shp => toleft_io::Format::Shapefile,
            Self::Svg => toleft_io::Format::Svg,
            Self::Parquet => toleft_io::Format::GeoParquet,
        })
    }

    /// The arcs that are kept. A table only hints at each geometry, so none is flattened for it.
    pub fn arcs(self) -> Arcs {
        match self {
            Self::Table => Arcs::All,
            _ => Arcs::of(self.of_features().unwrap_or(toleft_io::Format::Wkt)),
        }
    }

    pub fn holds_geometry(self) -> bool {
        self.of_features().is_some()
    }

    pub fn declares_geometry_type(self) -> bool {
        matches!(self, Self::Gpkg | Self::Fgb | Self::Shp)
    }

    pub fn is_mesh(self) -> bool {
        matches!(self, Self::Obj | Self::Stl)
    }

    /// The format that was asked for, or else the one that suits the destination.
    pub fn choose(asked: Option<Self>, out: &Destination) -> Result<Self> {
        Ok(match (asked, out.extension().as_deref()) {
            (Some(Self::Gpkg), _) if out.is_terminal() => {
                bail!("a GeoPackage is not text: give --output")
            }
            (Some(Self::Fgb), _) if out.is_terminal() => {
                bail!("FlatGeobuf is not text: give --output")
            }
            (Some(Self::Parquet), _) if out.is_terminal() => {
                bail!("Parquet is not text: give --output")
            }
            (Some(Self::Shp) | None, Some("shp")) if out.is_file() => Self::Shp,
            (Some(Self::Shp), _) | (None, Some("shp")) => {
                bail!("a Shapefile is several files: give --output a file whose name ends in .shp")
            }
            (Some(Self::Stl), _) if out.is_terminal() => bail!("STL is not text: give --output"),
            (Some(format), _) => format,
            (None, None) if out.is_terminal() => Self::Table,
            (None, None | Some("csv")) => Self::Csv,
            (None, Some("json")) => Self::Json,
            (None, Some("geojson")) => Self::Geojson,
            (None, Some("wkt")) => Self::Wkt,
            (None, Some("gpkg")) => Self::Gpkg,
            (None, Some("dxf")) => Self::Dxf,
            (None, Some("scene")) => Self::Scene,
            (None, Some("fgb")) => Self::Fgb,
            (None, Some("parquet" | "geoparquet")) => Self::Parquet,
            (None, Some("svg")) => Self::Svg,
            (None, Some("obj")) => Self::Obj,
            (None, Some("stl")) => Self::Stl,
            (None, Some(_)) => bail!(
                "{}: cannot tell the format: end the name in .csv, .json, .geojson, .wkt, .gpkg, \
                 .fgb, .parquet, .shp, .dxf, .svg or .scene, or give --format",
                out.name()
            ),
        })
    }
}

/// A destination, and the format in which rows are being written to it.
pub enum Sink<'a> {
    Cells(Box<dyn Report + 'a>, Box<Destination>),
    Features(Box<Features<'a>>),
}

impl<'a> Sink<'a> {
    /// With no format, the rows are only counted.
    pub fn begin(
        format: Option<Format>,
        mut out: Destination,
        setting: Setting<'a>,
    ) -> io::Result<Self> {
        if let Some(format) = format.and_then(Format::of_features) {
            return Ok(Self::Features(Box::new(Features::begin(format, out, setting)?)));
        }
        let mut report: Box<dyn Report> = match format {
            None => Box::new(Tally::new(setting.layout)),
            Some(Format::Json) => Box::new(json::Json::new(&setting)),
            Some(Format::Table) => Box::new(table::Table::new(&setting)),
            Some(Format::Obj | Format::Stl) => Box::new(Unwritten),
            Some(_) => Box::new(csv::Csv::new(&setting)),
        };
        report.begin(&mut out)?;
        Ok(Self::Cells(report, Box::new(out)))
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
            Self::Cells(mut report, mut out) => report.end(&mut out).map(|()| *out),
            Self::Features(features) => features.end(),
        }
    }
}
