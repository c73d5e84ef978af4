//! `toleft clip`: the part of each feature that is in an area, or outside it.

use super::{Filling, Job, Options, Plan, Taken, TwoFiles};
use anyhow::Result;

/// Keep the parts of the points, lines and areas of A that are in the area of B
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft clip roads.gpkg county.shp --output county-roads.gpkg
  toleft clip hatching.dxf labels.dxf --outside --output cleared.dxf")]
pub struct Arguments {
    #[command(flatten)]
    files: TwoFiles,
    /// Keep what is not in the area of B instead
    #[arg(long)]
    outside: bool,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let inputs = arguments.files.inputs(Taken::Everything, Taken::Areas);
    let job = Job::open(Plan::new("clip", arguments.filling.rule()), &inputs, &arguments.options)?;
    let rows = if arguments.outside {
        job.features().clip_outside(job.geometries(1))
    } else {
        job.features().clip(job.geometries(1))
    };
    job.finish(rows)
}
