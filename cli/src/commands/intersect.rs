//! `toleft intersect`: every intersection in a file, or between two.

use crate::plot::{Picture, Plot};
use crate::progress;
use crate::read::{self, Crs, Dataset};
use crate::write::{self, Destination, Format, Labels, Report};
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use toleft::{Aabb, IntersectionPoint, Intersections, Kind, Overlap, Search, Statistics};

/// Find every point where curves meet, and every stretch that they share
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft intersect roads.geojson --kinds cross
  toleft intersect rivers.shp borders.gpkg --id name --output crossings.gpkg
  toleft intersect plan.dxf --layer WALLS --id handle --output marks.dxf --plot plan.html
  toleft intersect drawing.scene --count --stats

Coordinates are planar: longitude and latitude are taken as x and y, and nothing is reprojected.")]
pub struct Arguments {
    /// GeoJSON, Shapefile, GeoPackage, FlatGeobuf, WKT, WKB, CSV, DXF, SVG or .scene; - is standard input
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
    /// Draw the curves and the rows, as .svg, .png or .html
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    reading: read::Options,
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
    let mut destination = Destination::open(arguments.output.as_deref(), &paths)?;
    let format =
        if arguments.count { None } else { Some(Format::choose(arguments.format, &destination)?) };
    let picture = arguments
        .plot
        .as_deref()
        .map(|path| Picture::open(path, &paths, &destination))
        .transpose()?;
    if picture.is_some() {
        destination.outlive_reader();
    }
    let layers = arguments.reading.read(&paths)?;
    for layer in &layers {
        ensure!(
            layer.triangles.is_none(),
            "{}: this is a mesh, and intersect takes curves in the plane",
            layer.name
        );
        layer.print_notes();
    }
    let (labels, crs) = (Labels::of(&layers), common_crs(&layers));
    let is_short = arguments.format.is_none();
    let mut report =
        format.map_or_else(write::count, |format| format.report(labels, crs, is_short));
    let mut plot = picture.map(|picture| Plot::new(picture, &layers, arguments.window));

    let mut tally = Tally::default();
    let written = tally.search(arguments, &layers, &mut *report, plot.as_mut(), &mut destination);
    written.with_context(|| destination.name())?;
    let drawn = plot.map(|plot| plot.draw(|| arguments.search(&layers))).transpose()?;
    destination.commit()?;
    drawn.map_or(Ok(()), Destination::commit)?;
    if arguments.stats {
        tally.print(layers.iter().map(|layer| layer.curves.len()).sum());
    }
    Ok(())
}

/// The system of the first layer that has one. Nothing is reprojected, so a second gets a warning.
fn common_crs(layers: &[Dataset]) -> Option<&Crs> {
    let systems: Vec<_> =
        layers.iter().filter_map(|layer| Some((&layer.name, layer.crs.as_ref()?))).collect();
    if let [(first, ours), (second, theirs)] = systems[..]
        && ours.differs_from(theirs)
    {
        write::remark(format_args!(
            "warning: {first} is in {ours}, but {second} is in {theirs}; nothing is \
             reprojected, so the rows hold only if these are one system"
        ));
    }
    systems.first().map(|&(_, crs)| crs)
}

impl Arguments {
    fn search(&self, layers: &[Dataset]) -> Search<'static> {
        let search = match layers {
            [first, second] => Search::between(&first.curves, &second.curves),
            _ => Search::within(&layers[0].curves),
        };
        let search = search.threads(self.threads.unwrap_or(0)).strategy(match self.strategy {
            Strategy::Auto => toleft::Strategy::Auto,
            Strategy::Sweep => toleft::Strategy::Sweep,
            Strategy::Index => toleft::Strategy::Index,
            Strategy::Brute => toleft::Strategy::Brute,
        });
        self.window.into_iter().fold(search, Search::window)
    }

    fn points<'a>(&self, batch: &'a Intersections) -> impl Iterator<Item = IntersectionPoint<'a>> {
        batch.points().filter(|point| self.wants_point(point.kind()))
    }

    fn overlaps<'a>(&self, batch: &'a Intersections) -> impl Iterator<Item = Overlap<'a>> {
        batch.overlaps().filter(|_| self.wants(RowKind::Overlap))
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
        layers: &[Dataset],
        report: &mut dyn Report,
        mut plot: Option<&mut Plot<'_>>,
        destination: &mut Destination,
    ) -> std::io::Result<()> {
        report.begin(destination)?;
        let (started, mut printing, mut written) = (Instant::now(), Duration::ZERO, Ok(()));
        // Rows that scroll past show progress themselves, and a bar would be torn by them.
        let is_scrolling =
            destination.is_terminal() && arguments.format.is_some() && !arguments.count;
        let search = arguments.search(layers).on_progress(progress::bar(!is_scrolling));
        let finished = search.stream(|batch| {
            let received = Instant::now();
            if let Some(plot) = &mut plot {
                arguments.points(&batch).for_each(|point| plot.add_point(point));
                arguments.overlaps(&batch).for_each(|overlap| plot.add_overlap(overlap));
            }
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
        for point in arguments.points(batch) {
            self.points += 1;
            report.point(destination, point)?;
        }
        for overlap in arguments.overlaps(batch) {
            self.overlaps += 1;
            report.overlap(destination, overlap)?;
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
