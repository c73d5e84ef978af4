//! `toleft polygonize`: the faces among some curves.

use super::{Input, Job, Options, Plan, Taken};
use anyhow::Result;
use std::path::PathBuf;
use toleft::Point;

/// Give each area that lines and rings enclose; they need not be noded
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft polygonize streets.geojson --output blocks.gpkg
  toleft polygonize plan.dxf --layer WALLS --tolerance 0.5 --at 3200,1800 --output room.dxf")]
pub struct Arguments {
    /// Any file that intersect reads; - is standard input
    file: PathBuf,
    /// Give only the face that holds this point
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    at: Option<Point>,
    #[command(flatten)]
    options: Options,
}

fn point(text: &str) -> Result<Point> {
    crate::read::numbers::<2>(text).map(Point::from)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let expected: &[_] = if arguments.at.is_some() { &[] } else { &[0] };
    let plan = Plan { expected, ..Plan::new("polygonize", None) };
    let job = Job::open(plan, &[Input::new(&arguments.file, Taken::Curves)], &arguments.options)?;
    let rows = match arguments.at {
        Some(point) => job.features().polygonize_at(point),
        None => job.features().polygonize(),
    };
    job.finish(rows)
}
