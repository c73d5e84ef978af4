//! `toleft repair`: each feature's area, made valid.

use super::{Filling, Input, Job, Options, Plan, Taken};
use crate::commands::tolerance;
use crate::terminal::remark;
use anyhow::Result;
use std::path::PathBuf;

/// Make each feature's area valid; lines and points pass through
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft repair parcels.shp --output valid.gpkg
  toleft repair parcels.shp --coverage --max-gap 0.5 --output clean.gpkg
  toleft repair tangled.wkt --fill even-odd
  toleft repair part.dxf --tolerance 1e-6 --output part.geojson")]
pub struct Arguments {
    /// Any file that intersect reads; - is standard input
    file: PathBuf,
    /// Also give each overlap to the feature that has the longest border with it
    #[arg(long)]
    coverage: bool,
    /// With --coverage, do the same for each gap whose area is below this [default: 0, keep every gap]
    #[arg(long, value_name = "AREA", requires = "coverage", allow_hyphen_values = true, value_parser = tolerance::not_negative)]
    max_gap: Option<f64>,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let input = Input::new(&arguments.file, Taken::Everything);
    let job =
        Job::open(Plan::new("repair", arguments.filling.rule()), &[input], &arguments.options)?;
    if arguments.coverage && job.keeps_arcs() {
        remark(format_args!(
            "note: arcs that were tangent may overlap by a hair once they are rounded; with --flatten \
             the result passes an exact check"
        ));
    }
    let rows = if arguments.coverage {
        job.features().repair_coverage(arguments.max_gap.unwrap_or(0.0))
    } else {
        job.features().repair()
    };
    job.finish(rows)
}
