//! `toleft split`: lines and areas in the parts that other curves cut them into.

use super::{Filling, Job, Options, Plan, Taken, TwoFiles};
use anyhow::Result;

/// Cut the lines and areas of A into parts, along the curves of B
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft split parcels.shp roads.geojson --id parcel --id name --output lots.gpkg
  toleft split panel.dxf panel.dxf --layer-a OUTLINE --layer-b CUTS --output pieces.dxf")]
pub struct Arguments {
    #[command(flatten)]
    files: TwoFiles,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let inputs = arguments.files.inputs(Taken::Everything, Taken::Curves);
    let job = Job::open(Plan::new("split", arguments.filling.rule()), &inputs, &arguments.options)?;
    let rows = job.features().split(job.geometries(1));
    job.finish(rows)
}
