//! `toleft intersect`: every intersection in a file, or between two.

use crate::read::{self, Source};
use crate::write::{self, Destination, Format, Labels, Report};
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use toleft::{Aabb, Curve, Intersections, Kind, Search, Statistics};

/// Find every point where curves meet, and every stretch that they share
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft intersect roads.geojson --kinds cross
  toleft intersect rivers.geojson borders.geojson --output crossings.geojson
  toleft intersect drawing.scene --count --stats")]
pub struct Arguments {
    /// A .scene, GeoJSON or Crossroad file; - is standard input
    file: PathBuf,
    /// A second layer: report only where it meets the first
    file2: Option<PathBuf>,
    /// Print only the number of point rows
    #[arg(long)]
    count: bool,
    /// Report only rows of these kinds
    #[arg(long, value_delimiter = ',', value_name = "LIST", ignore_case = true)]
    kinds: Vec<RowKind>,
    /// Report only rows that reach into this closed box
    #[arg(long, value_name = "XMIN,YMIN,XMAX,YMAX", allow_hyphen_values = true, value_parser = window)]
    window: Option<Aabb>,
    /// How to search; the output is the same
    #[arg(long, default_value = "auto", ignore_case = true)]
    strategy: Strategy,
    /// The most threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print statistics to standard error
    #[arg(long)]
    stats: bool,
    /// [default: by the output's extension; else a short table on a terminal, and CSV in a pipe]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, whole or not at all
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum RowKind {
    Cross,
    Tangent,
    Touch,
    End,
    Overlap,
}

#[derive(Clone, Copy, ValueEnum)]
enum Strategy {
    Auto,
    Sweep,
    Index,
    Brute,
}

fn window(text: &str) -> Result<Aabb> {
    let numbers: Vec<f64> =
        text.split(',').map(|word| read::number(word.trim())).collect::<Result<_>>()?;
    let [xmin, ymin, xmax, ymax] = numbers[..] else {
        bail!("expected 4 numbers, but found {}", numbers.len());
    };
    Ok(Aabb::new([xmin, ymin], [xmax, ymax])?)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let paths: Vec<_> = [&arguments.file].into_iter().chain(&arguments.file2).collect();
    ensure!(
        paths.iter().filter(|path| read::is_dash(path)).count() < 2,
        "standard input can be only one of the two files"
    );
    let mut destination = Destination::open(arguments.output.as_deref(), &paths)?;
    let labels = Labels { two_layers: paths.len() == 2 };
    let mut report = if arguments.count {
        write::count()
    } else {
        write::report(arguments.format, &destination, labels)?
    };
    let layers = paths.iter().map(|path| read::curves(Source::open(path)?));
    let layers = layers.collect::<Result<Vec<_>>>()?;

    let mut tally = Tally::default();
    let written = tally.search(arguments, &layers, &mut *report, &mut destination);
    written.with_context(|| destination.name())?;
    destination.commit()?;
    if arguments.stats {
        tally.print(layers.iter().map(Vec::len).sum());
    }
    Ok(())
}

impl Arguments {
    fn search(&self, layers: &[Vec<Curve>]) -> Search<'static> {
        let search = match layers {
            [first, second] => Search::between(first, second),
            _ => Search::within(&layers[0]),
        };
        let search = search.threads(self.threads.unwrap_or(0)).strategy(match self.strategy {
            Strategy::Auto => toleft::Strategy::Auto,
            Strategy::Sweep => toleft::Strategy::Sweep,
            Strategy::Index => toleft::Strategy::Index,
            Strategy::Brute => toleft::Strategy::Brute,
        });
        self.window.into_iter().fold(search, Search::window)
    }

    fn wants(&self, kind: RowKind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    fn wants_point(&self, kind: Kind) -> bool {
        self.wants(match kind {
            Kind::Cross => RowKind::Cross,
            Kind::Tangent => RowKind::Tangent,
            Kind::Touch => RowKind::Touch,
            _ => RowKind::End,
        })
    }
}

/// What `--stats` prints.
#[derive(Default)]
struct Tally {
    points: u64,
    overlaps: usize,
    searching: Duration,
    statistics: Statistics,
}

impl Tally {
    fn search(
        &mut self,
        arguments: &Arguments,
        layers: &[Vec<Curve>],
        report: &mut dyn Report,
        destination: &mut Destination,
    ) -> std::io::Result<()> {
        report.begin(destination)?;
        let (started, mut printing, mut written) = (Instant::now(), Duration::ZERO, Ok(()));
        let finished = arguments.search(layers).stream(|batch| {
            let received = Instant::now();
            written = self.print_batch(arguments, &batch, report, destination);
            printing += received.elapsed();
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        self.searching = started.elapsed().saturating_sub(printing);
        written?;
        self.statistics = finished.map_err(std::io::Error::other)?;
        report.end(destination)
    }

    fn print_batch(
        &mut self,
        arguments: &Arguments,
        batch: &Intersections,
        report: &mut dyn Report,
        destination: &mut Destination,
    ) -> std::io::Result<()> {
        for point in batch.points().filter(|point| arguments.wants_point(point.kind())) {
            self.points += 1;
            report.point(destination, point)?;
        }
        if arguments.wants(RowKind::Overlap) {
            self.overlaps += batch.overlaps().len();
            batch.overlaps().try_for_each(|overlap| report.overlap(destination, overlap))?;
        }
        Ok(())
    }

    fn print(&self, curves: usize) {
        let Statistics { pieces, slabs, swept_slabs, candidate_pairs, .. } = self.statistics;
        write::remark(format_args!(
            "curves: {curves}\npieces: {pieces}\npoints: {}\noverlaps: {}\nslabs: {slabs}\n\
             swept_slabs: {swept_slabs}\ncandidate_pairs: {candidate_pairs}\nseconds: {:.6}",
            self.points,
            self.overlaps,
            self.searching.as_secs_f64()
        ));
    }
}
