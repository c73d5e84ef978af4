//! `toleft audit`: where another tool, or plain floats, go wrong on a file.

mod rows;

use super::{Outcome, layers, tolerance, work};
use crate::output;
use crate::progress;
use crate::read;
use crate::terminal::remark;
use crate::text::Number;
use crate::write::Labels;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::time::Instant;
use toleft::audit::{Audit, Problem, Report};
use toleft::{Kind, Point};
use toleft_io::internal::is_dash;
use toleft_io::{Dataset, Reader};

/// A note names at most this many curves.
const MOST_NAMED: usize = 10;

/// Judge another tool's intersection points, or find where plain floats go wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft audit rivers.shp borders.shp --against theirs.csv --ulps 2
  toleft audit roads.geojson --against theirs.wkt --kinds cross --allow-repeats
  toleft audit plan.dxf --ulps 1000 --plot wrong.html

The exit status is 1 if something is found.")]
pub struct Arguments {
    /// The curves, in any format that intersect reads; - is standard input
    file: PathBuf,
    /// A second layer: judge only where it meets the first
    file2: Option<PathBuf>,
    #[command(flatten)]
    layers: read::OwnLayers,
    /// The tool's points: CSV with columns x and y, GeoJSON or WKT [default: run the textbook f64 formulas]
    #[arg(long, value_name = "POINTS")]
    against: Option<PathBuf>,
    /// Let a point be off by this many ulps
    #[arg(long, value_name = "N", default_value_t = 0)]
    ulps: u64,
    /// How far along each axis a point may be from the exact one that it is meant for [default: 2^-26 of the largest coordinate there]
    #[arg(long, value_name = "DISTANCE", requires = "against", allow_hyphen_values = true, value_parser = tolerance::not_negative)]
    reach: Option<f64>,
    /// Let the tool give a point many times, such as once for each pair of curves
    #[arg(long, requires = "against")]
    allow_repeats: bool,
    /// The kinds of point that the tool must give [default: all]
    #[arg(
        long,
        value_delimiter = ',',
        value_name = "LIST",
        ignore_case = true,
        requires = "against"
    )]
    kinds: Vec<PointKind>,
    #[command(flatten)]
    work: work::Options,
    #[command(flatten)]
    writing: output::Options,
    #[command(flatten)]
    reading: read::Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PointKind {
    Cross,
    Tangent,
    Touch,
    End,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let paths = arguments.layers.paths(&arguments.file, arguments.file2.as_ref());
    let inputs: Vec<_> = paths.iter().copied().chain(&arguments.against).collect();
    ensure!(
        inputs.iter().filter(|path| is_dash(path)).count() < 2,
        "standard input can be only one of the files"
    );
    let output = arguments.writing.open(&inputs)?;
    let layers =
        arguments.reading.read_apart(&paths, &arguments.layers.by_file(), Reader::new())?;
    layers::admit(&layers, "audit")?;
    let given = arguments.against.as_deref().map(read::points).transpose()?;
    let started = Instant::now();
    let report = match given {
        Some(points) => arguments.judge(&layers, points)?,
        None => arguments.audit(&layers).textbook(),
    };
    let (time, findings) = (started.elapsed(), report.findings().len());
    rows::write(&report, output, &layers)?;
    arguments.summarise(&report, Labels::of(&layers));
    let curves = layers::curve_count(&layers);
    arguments
        .work
        .report(&[("curves", curves.to_string()), ("findings", findings.to_string())], time);
    Ok(Outcome::of_faults(findings))
}

impl Arguments {
    fn audit<'a>(&self, layers: &'a [Dataset]) -> Audit<'a> {
        let audit = match layers {
            [first, second] => Audit::between(first.curves(), second.curves()),
            _ => Audit::within(layers[0].curves()),
        };
        audit.allow_ulps(self.ulps)
    }

    fn judge(&self, layers: &[Dataset], points: Vec<Point>) -> Result<Report> {
        let mut audit = self.reach.into_iter().fold(self.audit(layers), Audit::reach);
        if self.allow_repeats {
            audit = audit.allow_repeats();
        }
        if !self.kinds.is_empty() {
            audit = audit.require_only(self.kinds.iter().map(|kind| match kind {
                PointKind::Cross => Kind::Cross,
                PointKind::Tangent => Kind::Tangent,
                PointKind::Touch => Kind::Touch,
                PointKind::End => Kind::End,
            }));
        }
        let search = layers::search(layers).threads(self.work.threads);
        Ok(audit.against(&search.on_progress(progress::watcher()).run()?, points))
    }

    fn summarise(&self, report: &Report, labels: Labels<'_>) {
        let tally = report.tally();
        remark(format_args!(
            "points paired: {}, correctly rounded: {}, worst error in ulps: {}",
            tally.paired,
            tally.correctly_rounded,
            Number(tally.worst_ulps)
        ));
        for (what, count) in [
            ("exact points that round like another, and were not given again", tally.merged),
            ("given points that are on an overlap, taken as right", tally.on_overlaps),
        ] {
            if count > 0 {
                remark(format_args!("note: {what}: {count}"));
            }
        }
        let has = |problem| report.findings().iter().any(|finding| finding.problem() == problem);
        if self.against.is_some() && has(Problem::Missed) && has(Problem::Spurious) {
            remark(format_args!(
                "note: if spurious points are meant for missed ones, a larger --reach pairs them"
            ));
        }
        let unjudged = report.unjudged();
        if !unjudged.is_empty() {
            remark(format_args!(
                "note: curves not judged in full, since there is no textbook formula for an ellipse \
                 or for a line with no two given points: {} ({}{})",
                unjudged.len(),
                labels.list(&rows::features(&unjudged[..unjudged.len().min(MOST_NAMED)])),
                if unjudged.len() > MOST_NAMED { " ..." } else { "" }
            ));
        }
    }
}
