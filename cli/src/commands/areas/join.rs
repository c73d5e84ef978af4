//! `toleft join`: the pairs of features that meet, and how.

use super::{Filling, Job, Naming, Plan, Taken, TwoFiles, Unsnapped};
use anyhow::{Result, ensure};
use toleft::relate::Predicate;

/// Pair the features of two layers that meet, with the attributes of both
#[derive(clap::Args)]
#[command(after_help = "\
Predicates, of a feature of A and one of B:
  intersects, touches, crosses, overlaps, equals, contains, contains_properly, within, covers,
  covered_by, or a DE-9IM pattern such as 'T*F**F***'

CSV and JSON get no geometry. The other formats get that of the feature of A.

Examples:
  toleft join wells.geojson counties.shp --predicate within --output wells.gpkg
  toleft join parcels.shp parcels.shp --predicate touches --id parcel_no
  toleft join city.gpkg city.gpkg --layer-a roads --layer-b rivers --predicate crosses")]
pub struct Arguments {
    #[command(flatten)]
    files: TwoFiles,
    /// Give only the pairs of which this holds
    #[arg(long, default_value = "intersects", value_name = "NAME", value_parser = predicate)]
    predicate: Predicate,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    options: Unsnapped,
}

fn predicate(text: &str) -> Result<Predicate> {
    let predicate: Predicate = text.parse()?;
    ensure!(
        !predicate.needs_disjoint(),
        "a join has only pairs that meet, so this would give no row"
    );
    Ok(predicate)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let plan = Plan { naming: Naming::Pair, ..Plan::new("join", arguments.filling.rule()) };
    let inputs = arguments.files.inputs(Taken::Paths, Taken::Paths);
    let job = Job::open_unsnapped(plan, &inputs, &arguments.options)?;
    let pairs = job.features().join(job.geometries(1), arguments.predicate);
    job.finish_join(pairs)
}
