//! `toleft eval`: exact answers to single queries.

use crate::read::{self, Source, Words};
use anyhow::{Context, Result};
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use toleft::{Relate, Sign};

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

Example:
  echo 'orient2d 0 0 1e-200 0 0 1e-200' | toleft eval")]
pub struct Arguments {
    /// The queries; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let source = Source::open(&arguments.file)?;
    // Unless someone is typing, answers wait until every query is known to be well formed.
    let typed = source.is_standard_input() && std::io::stdin().is_terminal();
    let mut answers = String::new();
    let print = |answers: &mut String| {
        let written = std::io::stdout().write_all(std::mem::take(answers).as_bytes());
        written.context("standard output")
    };
    source.for_each_line(|mut words| {
        answers.push_str(answer(&mut words)?);
        answers.push('\n');
        if typed { print(&mut answers) } else { Ok(()) }
    })?;
    print(&mut answers)
}

fn answer(words: &mut Words<'_>) -> Result<&'static str> {
    let sign = match words
        .keyword("query", &["orient2d", "incircle", "orient3d", "insphere", "relate"])?
    {
        "relate" => return relate(words),
        "orient2d" => words.points::<3, 2>().map(|[a, b, c]| toleft::orient2d(a, b, c)),
        "incircle" => words.points::<4, 2>().map(|[a, b, c, d]| toleft::incircle(a, b, c, d)),
        "orient3d" => words.points::<4, 3>().map(|[a, b, c, d]| toleft::orient3d(a, b, c, d)),
        _ => words.points::<5, 3>().map(|[a, b, c, d, e]| toleft::insphere(a, b, c, d, e)),
    }?;
    words.finish()?;
    Ok(match words.accept(sign.ok_or(toleft::Error::NotFinite))? {
        Sign::Negative => "-1",
        Sign::Zero => "0",
        Sign::Positive => "1",
    })
}

fn relate(words: &mut Words<'_>) -> Result<&'static str> {
    let mut shape = || {
        let kind = words.keyword("shape", &["circle", "ellipse", "ellipse-radii"])?;
        read::ellipse(words, kind)
    };
    let relation = shape()?.relate(&shape()?);
    words.finish()?;
    Ok(relation.name())
}
