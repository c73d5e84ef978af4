//! What every group of measurements is given: the options, the table and the C++ drivers.

use crate::chart::Bar;
use crate::peers::drivers::{Driver, Drivers};
use crate::race::{Best, Rival, Side, race};
use crate::report::{Report, Unit};
use crate::scene;
use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use toleft::topology::Grid;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Multiply the size of every seeded workload by this
    #[arg(long, default_value = "1", value_parser = positive)]
    pub scale: f64,
    /// Of the workloads of curves, take only these
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = PossibleValuesParser::new(scene::names()))]
    only: Vec<String>,
    /// Take the best of this many runs
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZeroUsize,
    /// Leave out CGAL and GEOS
    #[arg(long)]
    no_cpp: bool,
    /// For maps, take this file and not the seeded ones; may be repeated
    #[arg(long, value_name = "FILE")]
    pub map: Vec<PathBuf>,
    /// For maps, the spacing of the grid
    #[arg(long, value_name = "SPACING", default_value = "0.00001")]
    pub grid: Grid,
    /// For meshes, take this file and not the seeded ones; may be repeated
    #[arg(long, value_name = "FILE")]
    pub mesh: Vec<PathBuf>,
    /// For maps, read only this layer of each file; may be repeated
    #[arg(long, value_name = "NAME")]
    pub layer: Vec<String>,
}

fn positive(text: &str) -> Result<f64> {
    let number: f64 = text.parse()?;
    ensure!(number > 0.0 && number.is_finite(), "it must be finite and above zero");
    Ok(number)
}

pub struct Bench {
    pub options: Options,
    pub report: Report,
    drivers: Drivers,
}

impl Bench {
    pub fn new(options: Options) -> Self {
        Self { options, report: Report::begin(), drivers: Drivers::default() }
    }

    /// Prints the notes, and gives the ratios to peers.
    pub fn finish(self) -> Vec<Bar> {
        let Options { runs, scale, .. } = self.options;
        let build = if cfg!(debug_assertions) { "a debug" } else { "a release" };
        self.report.finish(&format!(
            "Each figure is the best of {runs} interleaved runs on one thread, unless its row says \
             otherwise. This is {build} build, with workloads at scale {scale}."
        ))
    }

    pub fn scaled(&self, count: usize) -> usize {
        ((count as f64 * self.options.scale) as usize).max(4)
    }

    /// For a count whose square measures the work.
    pub fn scaled_side(&self, count: usize) -> usize {
        ((count as f64 * self.options.scale.sqrt()) as usize).max(4)
    }

    /// Those of `names` that were chosen, with their sizes.
    pub fn workloads(
        &self,
        names: impl IntoIterator<Item = &'static str>,
    ) -> Vec<(&'static str, usize)> {
        let Options { only, scale, .. } = &self.options;
        let is_chosen = |name: &&str| only.is_empty() || only.iter().any(|choice| choice == name);
        names.into_iter().filter(is_chosen).map(|name| (name, scene::size(name, *scale))).collect()
    }

    /// A job of the driver in `peers/`, or `None` if that is not wanted or does not compile.
    pub fn driver<'a>(&self, driver: Driver, job: &'a str, input: &'a [f64]) -> Option<Side<'a>> {
        if self.options.no_cpp {
            return None;
        }
        self.drivers.side(driver, job, input, &self.report)
    }

    pub fn race<'a>(&self, sides: impl IntoIterator<Item = Side<'a>>) -> Vec<Result<Best>> {
        race(&Vec::from_iter(sides), self.options.runs.get())
    }

    /// Races toleft against the rivals, and prints a row for each.
    pub fn compare<'a>(
        &self,
        work: &str,
        unit: Unit,
        ours: Side<'a>,
        rivals: impl IntoIterator<Item = Rival<'a>>,
    ) {
        let (labels, sides): (Vec<_>, Vec<_>) =
            rivals.into_iter().map(|rival| (rival.label, rival.side)).unzip();
        if labels.is_empty() {
            return;
        }
        let results = self.race([ours].into_iter().chain(sides));
        for (label, theirs) in labels.iter().zip(&results[1..]) {
            self.report.row(work, unit, &results[0], label, theirs);
        }
    }
}
