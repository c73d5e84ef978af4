//! `toleft heal`: gaps closed, duplicates dropped, and legs joined into contours.

mod changes;

use super::{layers, tolerance, work};
use crate::output::CountableOptions;
use crate::progress;
use crate::read;
use crate::records::{Field, Record, Records, Shared};
use crate::terminal::remark;
use crate::write::{Cell, Feature};
use anyhow::Result;
use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Instant;
use toleft::topology::{Heal, HealedCurve, Tolerance};
use toleft::{Curve, Error, Shape};
use toleft_io::{Dataset, Family, Reader};

/// Close gaps, drop duplicates, and join loose lines and arcs into contours
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft heal part.dxf --tolerance 0.001 --output clean.dxf
  toleft heal roads.gpkg --tolerance 0.5 --output mended.gpkg --changes changes.geojson

The changes, and any gaps that had to be left open, are reported on standard error.")]
pub struct Arguments {
    /// Any file that intersect reads; - is standard input
    file: PathBuf,
    /// The widest gap to close, and the farthest that any point may move
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = tolerance::positive)]
    tolerance: Tolerance,
    /// Write arcs as segments that stray at most this far [default: only where the format has no arcs]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = tolerance::positive)]
    flatten: Option<Tolerance>,
    /// Write every change, with its place and size, to this file
    #[arg(long, value_name = "FILE")]
    changes: Option<PathBuf>,
    #[command(flatten)]
    work: work::Options,
    #[command(flatten)]
    writing: CountableOptions,
    #[command(flatten)]
    reading: read::Options,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut output = arguments.writing.open(&[&arguments.file])?;
    let log = arguments.changes.as_deref().map(|path| output.open_beside(path, &[&arguments.file]));
    let log = log.transpose()?;
    let reading = arguments.reading.for_tolerance(Some(arguments.tolerance));
    let files = [reading.read_one(&arguments.file, Reader::new().attributes(true))?];
    let [data] = &files;
    layers::admit(&files, "heal")?;
    tolerance::admit(arguments.tolerance, &files)?;

    let started = Instant::now();
    let layers = data.layer_numbers();
    let heal = Heal::of(data.curves(), arguments.tolerance).threads(arguments.work.threads);
    let healed =
        if data.family() == Family::Gis { heal.keep_apart() } else { heal.layers(&layers) }
            .run_with_progress(progress::watcher())?;
    let time = started.elapsed();

    let (curves, unbounded): (Vec<_>, Vec<_>) =
        healed.curves().iter().partition(|healed| healed.curve().bounding_box().is_some());
    let flatten = output.flattening(arguments.flatten, curves.iter().map(|healed| healed.curve()));
    let records = curves.iter().map(|healed| record(healed, flatten, data));
    let records = records.collect::<Result<Vec<_>>>()?;
    if let Some(log) = log {
        changes::write(&healed, log, &mut output, &files)?;
    }
    let fields = [Field::Sources, Field::Boolean("closed")];
    Records { name: "healed", fields: &fields, shared: Shared::First, files: &files }
        .write(output, &records)?;
    if !unbounded.is_empty() {
        remark(format_args!(
            "{}: note: unbounded curves, left out: {}",
            data.name(),
            unbounded.len()
        ));
    }
    changes::print_notes(&healed, &files, arguments.changes.is_some());

    let statistics = [
        ("features", data.curves().len()),
        ("rows", curves.len()),
        ("closed", curves.iter().filter(|healed| healed.is_closed()).count()),
        ("changes", healed.changes().len()),
        ("unjoined", healed.unjoined().len()),
    ];
    arguments.work.report(&statistics.map(|(name, count)| (name, count.to_string())), time);
    Ok(())
}

/// Arcs are flattened here and not as they are written, so that a refusal comes before any row.
fn record(
    healed: &HealedCurve,
    flatten: Option<Tolerance>,
    data: &Dataset,
) -> Result<Record<'static>> {
    let (curve, main) = (healed.curve(), healed.main_source());
    let curve = match flatten.filter(|_| curve.legs().any(|leg| leg.is_curved())) {
        None => curve.clone(),
        Some(tolerance) => match curve.flatten(tolerance.distance()) {
            Ok(lines) => Curve::group(lines),
            Err(Error::TooManyLegs) => {
                return Err(layers::fault(data, main, layers::TOO_MANY_CHORDS));
            }
            Err(cause) => {
                return Err(layers::fault(data, main, &format!("has no chords: {cause}")));
            }
        },
    };
    // The main source comes first, since a record takes the layer and the attributes of its first.
    let others = healed.sources().iter().copied().filter(|&source| source != main);
    Ok(Record {
        sources: [main].into_iter().chain(others).map(Feature::from).collect(),
        values: vec![Cell::Boolean(healed.is_closed())],
        geometry: Cow::Owned(curve.into()),
    })
}
