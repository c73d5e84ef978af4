//! Rows to files.

mod csv;
mod destination;
mod draft;
mod dxf;
mod features;
mod geojson;
mod geopackage;
mod json;
mod labels;
mod layout;
mod lines;
mod row;
mod scene;
mod signals;
mod table;
mod tally;
mod wkt;

pub use destination::{Destination, print};
pub use labels::{Feature, Labels};
pub use layout::{Column, Holds, Kind, Layout};
pub use row::{Cell, Row, Shape, point_key};
pub use tally::Tally;

use crate::read::Crs;
use anyhow::{Result, bail};
use features::Features;
use std::io;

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

/// A format of output.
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

    /// A table that `is_short` shows only its first rows.
    pub fn report<'a>(
        self,
        layout: &'a Layout,
        labels: Labels<'a>,
        crs: Option<&'a Crs>,
        is_short: bool,
    ) -> Box<dyn Report + 'a> {
        match self {
            Self::Csv => Box::new(csv::Csv::new(layout, labels)),
            Self::Json => Box::new(json::Json::new(layout, labels, crs)),
            Self::Geojson => {
                Features::report(layout, labels, geojson::GeoJson::new(layout, labels, crs))
            }
            Self::Wkt => Features::report(layout, labels, wkt::Wkt(crs)),
            Self::Gpkg => {
                Features::report(layout, labels, geopackage::GeoPackage::new(layout, labels, crs))
            }
            Self::Dxf => Features::report(layout, labels, dxf::Dxf::new(layout, labels)),
            Self::Scene => Features::report(layout, labels, scene::Scene(layout, labels)),
            Self::Table => Box::new(table::Table::new(layout, labels, is_short)),
        }
    }
}
