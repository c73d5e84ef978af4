//! Times toleft beside peers and baselines, on seeded workloads, and prints one Markdown table.

#[path = "../../tests/support/areas.rs"]
mod areas;
mod bench;
mod chart;
mod child;
mod groups;
mod map;
mod peers;
mod race;
mod report;
mod scene;
#[path = "../../tests/support/workloads.rs"]
mod workloads;

use anyhow::{Context, Result};
use bench::{Bench, Options};
use clap::{Parser, ValueEnum};
use groups::Group;
use std::path::PathBuf;
use std::time::Instant;

/// Times toleft beside peers and baselines, and prints one Markdown table
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: everything]
    groups: Vec<Group>,
    /// Write the ratios to peers as an SVG bar chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[arg(long, hide = true, num_args = 3)]
    child: Vec<String>,
    #[command(flatten)]
    options: Options,
}

fn main() -> Result<()> {
    let Arguments { groups, chart, child, options } = Arguments::parse();
    if let [task, workload, size] = &child[..] {
        return child::perform(task, workload, size.parse()?);
    }
    let bench = Bench::new(options);
    for &group in if groups.is_empty() { Group::value_variants() } else { &groups } {
        let started = Instant::now();
        group.run(&bench)?;
        eprintln!("{group:?} took {:.0} s", started.elapsed().as_secs_f64());
    }
    let bars = bench.finish();
    let Some(path) = chart else { return Ok(()) };
    std::fs::write(&path, chart::svg(&bars)).with_context(|| path.display().to_string())
}
