//! `toleft dissolve`: the union of all areas, or of those that have one value.

use super::{Filling, Input, Job, Naming, Options, Plan, Taken};
use crate::read::field;
use crate::records::Shared;
use anyhow::Result;
use std::path::PathBuf;

/// Unite all areas, or those that have one value of a field
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft dissolve countries.shp --by continent --output continents.gpkg
  toleft dissolve pads.dxf --by layer --output copper.dxf
  toleft dissolve glyphs.svg --fill nonzero --plot outline.png")]
pub struct Arguments {
    /// Any file that intersect reads; - is standard input
    file: PathBuf,
    /// Give a row for each value of this field, or each "layer" of a drawing; may be repeated
    #[arg(long, value_name = "FIELD")]
    by: Vec<String>,
    /// What a row gets where the attributes of its sources differ [default: no value]
    #[arg(long, ignore_case = true)]
    shared: Option<Shared>,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let naming = Naming::Sources(arguments.shared.unwrap_or(Shared::Null));
    let plan = Plan { naming, ..Plan::new("dissolve", arguments.filling.rule()) };
    let job = Job::open(plan, &[Input::new(&arguments.file, Taken::Areas)], &arguments.options)?;
    let data = job.file(0);
    let fields = arguments.by.iter().map(|name| field(data, name)).collect::<Result<Vec<_>>>()?;
    let rows = job.features().dissolve_by(|index| {
        let feature = data.feature(job.origin(index.into()));
        fields.iter().map(|field| feature?.attribute(field)?.text()).collect::<Vec<_>>()
    });
    job.finish(rows)
}
