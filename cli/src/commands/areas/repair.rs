//! `toleft repair`: each feature's area, made valid.

use super::{Filling, Input, Job, Options, Plan, Taken};
use anyhow::Result;
use std::path::PathBuf;

/// Make each feature's area valid; lines and points pass through
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft repair parcels.shp --output valid.gpkg
  toleft repair tangled.wkt --fill even-odd
  toleft repair part.dxf --tolerance 1e-6 --output part.geojson")]
pub struct Arguments {
    /// Any file that intersect reads; - is standard input
    file: PathBuf,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let input = Input::new(&arguments.file, Taken::Everything);
    let job =
        Job::open(Plan::new("repair", arguments.filling.rule()), &[input], &arguments.options)?;
    let rows = job.features().repair();
    job.finish(rows)
}
