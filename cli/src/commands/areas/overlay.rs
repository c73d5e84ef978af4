//! `toleft overlay`: the areas of two layers, feature by feature.

use super::{Filling, Job, Naming, Options, Plan, Taken, TwoFiles};
use anyhow::Result;

/// Intersect, subtract or unite the areas of two layers, with the attributes of both
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft overlay parcels.shp zones.gpkg --how intersection --output parts.gpkg
  toleft overlay old.geojson new.geojson --how xor --id name --plot changes.png
  toleft overlay part.dxf part.dxf --layer-a PLATE --layer-b SLOTS --how difference --output cut.dxf")]
pub struct Arguments {
    #[command(flatten)]
    files: TwoFiles,
    /// Which rows to give
    #[arg(long, default_value = "intersection", ignore_case = true)]
    how: How,
    /// Give one row: the result for all of A and all of B
    #[arg(long)]
    merge: bool,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum How {
    /// What a feature of A and one of B share
    Intersection,
    /// Each feature of A, less all of B
    Difference,
    /// Each feature of either, less all of the other
    Xor,
    /// The rows of the intersection and of the difference
    Identity,
    /// The rows of the intersection and of the xor
    Union,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    use toleft::overlay::How as Rule;
    let (how, expected): (_, &[_]) = match arguments.how {
        How::Intersection => (Rule::Intersection, &[0]),
        How::Difference => (Rule::Difference, &[0]),
        How::Xor => (Rule::Xor, &[0, 1]),
        How::Identity => (Rule::Identity, &[0]),
        How::Union => (Rule::Union, &[0, 1]),
    };
    let (naming, expected) =
        if arguments.merge { (Naming::Merged, &[][..]) } else { (Naming::Pair, expected) };
    let plan = Plan { naming, expected, ..Plan::new("overlay", arguments.filling.rule()) };
    let inputs = arguments.files.inputs(Taken::Areas, Taken::Areas);
    let job = Job::open(plan, &inputs, &arguments.options)?;
    let rows = if arguments.merge {
        job.features().overlay_merged(job.geometries(1), how)
    } else {
        job.features().overlay(job.geometries(1), how)
    };
    job.finish(rows)
}
