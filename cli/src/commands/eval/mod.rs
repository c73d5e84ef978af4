//! `toleft eval`: exact answers to single queries.

mod against;
mod explain;
mod query;

use super::Outcome;
use crate::read;
use crate::write::print;
use anyhow::Result;
use query::Query;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use toleft_io::internal::{LineReader, is_dash};

/// Answer one query a line, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Predicates, each answered with 1, 0 or -1:
  orient2d  3 points (x y)    1 if they turn left
  incircle  4 points (x y)    1 if the last is inside the counter-clockwise circle of the others
  orient3d  4 points (x y z)  1 if the last is below the counter-clockwise plane of the others
  insphere  5 points (x y z)  1 if the last is inside the positively oriented sphere of the others

Two filled shapes, each a circle, an ellipse or an ellipse-radii as in a .scene file:
  relate SHAPE SHAPE          disjoint, touching, overlapping, contains, within or equal

Two solids, each point3 P, segment3 P Q, ray3 P Q, line3 P Q, plane A B C D, sphere C R, aabb MIN MAX,
cuboid C HALF-SIZES QUATERNION or triangle3 P Q R:
  intersects SOLID SOLID      true or false
  closest SOLID SOLID         the point of the first that is nearest to the second
  distance SOLID SOLID        the width of the gap between them

Examples:
  echo 'orient2d 0 0 1e-200 0 0 1e-200' | toleft eval
  my-kernel < hard.queries | toleft eval hard.queries --against -")]
pub struct Arguments {
    /// The queries; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Compare with these answers, one a line, and explain each difference; the status is 1 if there is one
    #[arg(long, value_name = "ANSWERS")]
    against: Option<PathBuf>,
    /// Let a coordinate or a distance in the answers be off by this many ulps
    #[arg(long, value_name = "N", default_value_t = 0, requires = "against")]
    ulps: u64,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    match &arguments.against {
        Some(answers) => against::compare(&arguments.file, answers, arguments.ulps),
        None => answer_all(&arguments.file).map(Outcome::from),
    }
}

fn answer_all(path: &Path) -> Result<()> {
    // Unless someone is typing, answers wait until every query is known to be well formed.
    let typed = is_dash(path) && std::io::stdin().is_terminal();
    let mut answers = String::new();
    read::for_each_line(LineReader::open(path)?, |mut words| {
        answers.push_str(&Query::read(&mut words)?.answer().to_string());
        answers.push('\n');
        if typed { print(&std::mem::take(&mut answers)) } else { Ok(()) }
    })?;
    print(&answers)
}
