//! `toleft intersect`: every intersection in a file, or between two.

mod containment;
pub mod pairing;
mod pairs;
pub mod rows;
mod self_meetings;

use super::tolerance::{self, Distance};
use super::{layers, window, work};
use crate::output;
use crate::progress;
use crate::read;
use anyhow::Result;
use clap::ValueEnum;
use pairs::Pairs;
use rows::{RowKind, Writer};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use toleft::topology::{Contact, Proximity, Tolerance};
use toleft::{Aabb, Search, Statistics};
use toleft_io::{Dataset, Reader};

/// Find every point where curves meet, and every stretch that they share
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft intersect roads.geojson --kinds cross
  toleft intersect rivers.shp borders.gpkg --id name --output crossings.gpkg
  toleft intersect city.gpkg --layer-a roads --layer-b rivers --pairs --kinds cross
  toleft intersect plan.dxf --layer WALLS --id handle --output marks.dxf --plot plan.html
  toleft intersect part.dxf --tolerance 1e-6 --kinds cross,touch,overlap
  toleft intersect drawing.scene --count --stats

Coordinates are planar: longitude and latitude are taken as x and y, and nothing is reprojected.")]
pub struct Arguments {
    /// GeoJSON, Shapefile, GeoPackage, FlatGeobuf, GeoParquet, WKT, WKB, CSV, DXF, SVG or .scene; - is standard input
    file: PathBuf,
    /// A second layer: report only where it meets the first
    file2: Option<PathBuf>,
    #[command(flatten)]
    layers: read::OwnLayers,
    /// Give a row for each pair of features that meet, with the attributes of both
    #[arg(long)]
    pairs: bool,
    /// Print only the number of point rows
    #[arg(long)]
    count: bool,
    /// Report only rows of these kinds
    #[arg(long, value_delimiter = ',', value_name = "LIST", ignore_case = true)]
    kinds: Vec<RowKind>,
    /// Report only rows that reach into this closed box
    #[arg(long, value_name = "XMIN,YMIN,XMAX,YMAX", allow_hyphen_values = true, value_parser = window::parse)]
    window: Option<Aabb>,
    /// Report where curves come this close, with the gap; no geometry moves [default: 0, exact]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true)]
    tolerance: Option<Distance>,
    /// How to search; the output is the same
    #[arg(long, default_value = "auto", ignore_case = true)]
    strategy: Strategy,
    #[command(flatten)]
    work: work::Options,
    #[command(flatten)]
    writing: output::Options,
    #[command(flatten)]
    reading: read::Options,
}

#[derive(Clone, Copy, ValueEnum)]
enum Strategy {
    Auto,
    Sweep,
    Index,
    Brute,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let paths = arguments.layers.paths(&arguments.file, arguments.file2.as_ref());
    let mut output = arguments.writing.open_stream(&paths, arguments.count)?;
    output.window = arguments.window;
    let tolerance = arguments.tolerance.and_then(|distance| distance.0);
    let (reading, reader) =
        (arguments.reading.for_tolerance(tolerance), Reader::new().attributes(arguments.pairs));
    // The process ends with the command, so there is no need to free a million curves one by one.
    let layers = std::mem::ManuallyDrop::new(reading.read_apart(
        &paths,
        &arguments.layers.by_file(),
        reader,
    )?);
    layers::admit(&layers, "intersect")?;
    tolerance.map_or(Ok(()), |tolerance| tolerance::admit(tolerance, &layers))?;
    let is_scrolling = output.is_scrolling();
    let pairs = arguments.pairs.then(|| Pairs::of(&layers, arguments.window));
    let layout = rows::layout(tolerance.is_some(), pairs.as_ref());
    let mut writer = Writer::new(output.begin(&layout, &layers)?, &arguments.kinds, pairs.as_ref());
    progress::stage("searching");
    // Rows that scroll past show progress themselves, and a line of progress would tear them.
    let before_rows = || {
        if is_scrolling {
            progress::end();
        }
    };
    let (statistics, searching) = if let Some(tolerance) = tolerance {
        let started = Instant::now();
        let contacts = arguments.contacts(&layers, tolerance)?;
        let searching = started.elapsed();
        before_rows();
        contacts.iter().try_for_each(|contact| writer.contact(contact))?;
        (None, searching)
    } else {
        before_rows();
        let search = arguments.search(&layers).on_progress(progress::watcher());
        let (statistics, searching) = stream(search, &mut writer)?;
        (Some(statistics), searching)
    };
    let Writer { rows, points, overlaps, .. } = writer;
    rows.finish_with_sweep(|| tolerance.is_none().then(|| arguments.search(&layers)))?;
    if let Some(pairs) = &pairs {
        pairs.inheritance.print_notes("rows");
    }
    if arguments.tolerance.is_none() {
        tolerance::suggest(&layers);
    }
    if points + overlaps == 0 && arguments.kinds.is_empty() && arguments.window.is_none() {
        containment::hint(&layers);
    }
    let mut values = vec![("curves", layers::curve_count(&layers).to_string())];
    values.extend(statistics.as_ref().map(|work| ("pieces", work.pieces.to_string())));
    values.extend([("points", points.to_string()), ("overlaps", overlaps.to_string())]);
    if let Some(Statistics { slabs, swept_slabs, candidate_pairs, .. }) = statistics {
        values.extend([
            ("slabs", slabs.to_string()),
            ("swept_slabs", swept_slabs.to_string()),
            ("candidate_pairs", candidate_pairs.to_string()),
        ]);
    }
    arguments.work.report(&values, searching);
    Ok(())
}

/// Writes rows as they are found. The time that it gives leaves the writing out.
fn stream(search: Search<'_>, writer: &mut Writer<'_>) -> Result<(Statistics, Duration)> {
    let (started, mut printing, mut written) = (Instant::now(), Duration::ZERO, Ok(()));
    let finished = search.stream(|batch| {
        let received = Instant::now();
        written = writer.batch(&batch);
        printing += received.elapsed();
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let searching = started.elapsed().saturating_sub(printing);
    written?;
    Ok((finished?, searching))
}

impl Arguments {
    fn contacts(&self, layers: &[Dataset], tolerance: Tolerance) -> Result<Vec<Contact>> {
        let proximity = match layers {
            [first, second] => Proximity::between(first.curves(), second.curves(), tolerance),
            _ => Proximity::within(layers[0].curves(), tolerance),
        };
        let proximity = self.window.into_iter().fold(proximity, Proximity::window);
        Ok(proximity.threads(self.work.threads).run()?)
    }

    fn search<'s>(&self, layers: &'s [Dataset]) -> Search<'s> {
        let search =
            layers::search(layers).threads(self.work.threads).strategy(match self.strategy {
                Strategy::Auto => toleft::Strategy::Auto,
                Strategy::Sweep => toleft::Strategy::Sweep,
                Strategy::Index => toleft::Strategy::Index,
                Strategy::Brute => toleft::Strategy::Brute,
            });
        self.window.into_iter().fold(search, Search::window)
    }
}
