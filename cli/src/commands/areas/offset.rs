//! `toleft offset`: each feature, grown or shrunk.

use super::{Filling, Input, Job, Options, Plan, Taken};
use crate::commands::tolerance;
use anyhow::{Result, anyhow, ensure};
use std::path::PathBuf;
use toleft::region::{self, OffsetStyle};
use toleft::topology::Tolerance;
use toleft_io::internal::number;

/// Grow or shrink each feature by a distance; lines and arcs give lines and arcs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft offset part.dxf --tolerance 1e-6 --distance 0.1 --output cut.dxf
  toleft offset pocket.dxf --distance -2,-4,-6 --plot passes.png
  toleft buffer roads.gpkg --distance 7.5 --cap flat --merge --output paved.gpkg")]
pub struct Arguments {
    /// Any file that intersect reads; - is standard input
    file: PathBuf,
    /// How far to grow, or to shrink if it is negative; several may be given, with commas between
    #[arg(long, required = true, value_delimiter = ',', allow_hyphen_values = true, value_parser = number)]
    distance: Vec<f64>,
    /// What fills the gap at a convex corner
    #[arg(long, ignore_case = true, default_value = "round")]
    join: Join,
    /// Cut a miter off at this many times the distance from its corner [default: 5]
    #[arg(long, value_name = "RATIO", allow_hyphen_values = true, value_parser = number)]
    miter_limit: Option<f64>,
    /// What closes the end of an open line
    #[arg(long, ignore_case = true, default_value = "round")]
    cap: Cap,
    /// Give the parallel curve on this side of each line and ring, and no area
    #[arg(long, ignore_case = true, conflicts_with_all = ["cap", "merge", "fill"])]
    side: Option<Side>,
    /// Unite the rows of each distance
    #[arg(long)]
    merge: bool,
    /// Follow the offset of an ellipse by arcs that stray at most this far [default: a millionth of its major radius]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = tolerance::positive)]
    fit: Option<Tolerance>,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Join {
    Round,
    #[value(alias = "mitre")]
    Miter,
    Bevel,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Cap {
    Round,
    Flat,
    Square,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Left,
    Right,
}

impl Arguments {
    fn style(&self) -> Result<OffsetStyle> {
        let join = match self.join {
            Join::Round => region::Join::Round,
            Join::Miter => region::Join::Miter,
            Join::Bevel => region::Join::Bevel,
        };
        let cap = match self.cap {
            Cap::Round => region::Cap::Round,
            Cap::Flat => region::Cap::Flat,
            Cap::Square => region::Cap::Square,
        };
        let style =
            self.fit.into_iter().fold(OffsetStyle::default().join(join).cap(cap), OffsetStyle::fit);
        let Some(limit) = self.miter_limit else { return Ok(style) };
        ensure!(self.join == Join::Miter, "--miter-limit needs --join miter");
        style.miter_limit(limit).map_err(|_| anyhow!("--miter-limit must be above zero"))
    }

    /// The radius of the smallest arcs that joins and caps add, or zero if they add none.
    fn radius(&self) -> f64 {
        let is_round = self.join == Join::Round || self.cap == Cap::Round;
        let radii = self.distance.iter().map(|distance| distance.abs());
        radii.filter(|&radius| is_round && radius > 0.0).reduce(f64::min).unwrap_or(0.0)
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (distances, style) = (&arguments.distance, arguments.style()?);
    let plan = Plan::new("offset", arguments.filling.rule());
    let plan = Plan { offset_radius: Some(arguments.radius()), ..plan };
    let job = Job::open(plan, &[Input::new(&arguments.file, Taken::Paths)], &arguments.options)?;
    let features = job.features();
    let rows = match arguments.side {
        Some(Side::Left) => features.parallel(distances, region::Side::Left, style),
        Some(Side::Right) => features.parallel(distances, region::Side::Right, style),
        None if arguments.merge => features.offset_merged(distances, style),
        None => features.offset(distances, style),
    };
    job.finish(rows)
}
