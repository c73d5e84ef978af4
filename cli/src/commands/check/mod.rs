//! `toleft check`: every fault of a map, a drawing or a mesh, with its place.

mod antimeridian;
mod coverage;
mod rows;

use super::tolerance::{self, Distance};
use super::{Outcome, window, work};
use crate::output;
use crate::progress;
use crate::read;
use crate::terminal::remark;
use crate::write::Format;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;
use toleft::topology::{Check, Finding, Problem, Rule, Tolerance};
use toleft::{Aabb, Curve, Polyline};
use toleft_io::{Dataset, Family, Note, Reader};

/// The rules that judge all curves together. Only they take a tolerance.
const NETWORK_RULES: [Rule; 4] = [Rule::Noded, Rule::Dangles, Rule::Duplicates, Rule::Contours];

const DRAWING_RULES: [Rule; 3] = [Rule::Noded, Rule::Dangles, Rule::Duplicates];

/// Find every fault of a map, a drawing or a mesh; the exit status is 1 if there is one
#[derive(clap::Args)]
#[command(after_help = "\
Rules:
  valid       what OGC Simple Features calls invalid      [default for GIS files]
  simple      what it calls not simple
  noded       curves that meet away from a vertex of each [default for drawings and scenes]
  dangles     ends that meet nothing                      [default for drawings and scenes]
  duplicates  stretches that are drawn twice              [default for drawings and scenes]
  contours    all that stops a drawing from being cut
  overlaps    areas that two features share
  gaps        enclosed areas that no feature covers
  mesh        triangles that cut each other, open edges   [default for meshes]

Examples:
  toleft check parcels.shp --id parcel_no --output faults.gpkg
  toleft check parcels.shp --rules overlaps,gaps --max-gap 10 --output faults.gpkg
  toleft check roads.geojson --rules noded,dangles --explain
  toleft check part.dxf --rules contours --tolerance 0.001 --id handle --plot faults.png
  toleft check part.stl --problems intersection")]
pub struct Arguments {
    /// Any file that intersect reads, or an STL or OBJ mesh; - is standard input
    file: PathBuf,
    /// What to look for [default: by the kind of file]
    #[arg(long, value_delimiter = ',', value_name = "LIST", ignore_case = true, value_parser = rule())]
    rules: Vec<Rule>,
    /// Report only these problems [default: all that the rules find]
    #[arg(long, value_delimiter = ',', value_name = "LIST", ignore_case = true, value_parser = problem())]
    problems: Vec<Problem>,
    /// For noded, dangles, duplicates and contours, take curves this close as meeting [default: 0, exact]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true)]
    tolerance: Option<Distance>,
    /// For gaps, find only those whose area is below this, so that lakes pass [default: all]
    #[arg(long, value_name = "AREA", allow_hyphen_values = true, value_parser = tolerance::not_negative)]
    max_gap: Option<f64>,
    /// Report only findings that reach into this closed box; the whole file is still checked
    #[arg(long, value_name = "XMIN,YMIN,XMAX,YMAX", allow_hyphen_values = true, value_parser = window::parse)]
    window: Option<Aabb>,
    /// Add the columns gap and reason to CSV; other formats always have them
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    work: work::Options,
    #[command(flatten)]
    writing: output::Options,
    #[command(flatten)]
    reading: read::Options,
}

fn rule() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name()))
        .try_map(|name| name.parse::<Rule>())
}

fn problem() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(Problem::ALL.iter().map(|problem| problem.name())).try_map(|name| {
        let is_named = |problem: &Problem| problem.name().eq_ignore_ascii_case(&name);
        Problem::ALL.iter().copied().find(is_named).ok_or("there is no such problem")
    })
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut output = arguments.writing.open(&[&arguments.file])?;
    output.window = arguments.window;
    let mut data = arguments
        .reading
        .for_tolerance(arguments.tolerance())
        .read_one(&arguments.file, Reader::new().geometries(true).allow_not_finite(true))?;
    let rules = arguments.rules_for(&data)?;
    read::print_notes(&data);
    if let Some(tolerance) = arguments.tolerance() {
        tolerance::admit(tolerance, std::slice::from_ref(&data))?;
    }

    let started = Instant::now();
    let threads = arguments.work.threads;
    let (of_areas, others): (Vec<_>, Vec<_>) =
        rules.iter().partition(|rule| coverage::RULES.contains(rule));
    let check = data.triangles().map_or_else(|| Check::features(data.geometries()), Check::mesh);
    let check = check.rules(&others).threads(threads);
    let hides_gaps = output.format == Some(Format::Csv)
        && !output.has_plot()
        && !arguments.explain
        && arguments.tolerance().is_none();
    let check = check.measure_dangle_gaps(!hides_gaps);
    let mut findings = arguments
        .tolerance()
        .into_iter()
        .fold(check, Check::tolerance)
        .run_with_progress(progress::watcher())?;
    let areas = (!of_areas.is_empty())
        .then(|| coverage::Areas::of(&data, arguments.tolerance(), threads, &others))
        .transpose()?;
    if let Some(areas) = &areas {
        let check = Check::features(areas.features(&data)).rules(&of_areas).threads(threads);
        let found = arguments
            .max_gap
            .into_iter()
            .fold(check, Check::max_gap)
            .run_with_progress(progress::watcher())?;
        // A point that is not finite is reported once, under the first rule.
        findings
            .extend(found.into_iter().filter(|each| others.is_empty() || each.region().is_some()));
    }
    let time = started.elapsed();
    let findings = arguments.asked_for(findings, &data);

    if let Some(triangles) = data.triangles().filter(|_| output.has_plot()) {
        let outlines: Vec<_> = triangles.iter().map(seen_from_above).collect();
        outlines.into_iter().for_each(|outline| data.add_curve(outline));
    }
    let (is_for_people, files) = (output.format == Some(Format::Table), [data]);
    let (is_explained, has_tolerance) = (arguments.explain, arguments.tolerance().is_some());
    rows::Report {
        findings: &findings,
        files: &files,
        areas: areas.as_ref(),
        is_explained,
        has_tolerance,
    }
    .write(output)?;

    antimeridian::hint(&findings, &files);
    if arguments.tolerance.is_none() && has_network_rule(&rules) {
        tolerance::suggest(&files);
    }
    let [data] = &files;
    let features = data.triangles().map_or(data.geometries().len(), <[_]>::len);
    let statistics = [
        ("rules", listed(&rules)),
        ("features", features.to_string()),
        ("findings", findings.len().to_string()),
    ];
    arguments.work.report(&statistics, time);
    let are_rules_unsaid = arguments.rules.is_empty() && !arguments.work.stats;
    if is_for_people && are_rules_unsaid && data.triangles().is_none() {
        remark(format_args!("{}: note: checked with --rules {}", data.name(), listed(&rules)));
    }
    // An entity that could not be read has no place to give a row, but its file must not pass for sound.
    let unread = data.notes().iter().filter(|(note, _)| matches!(note, Note::Faulty { .. }));
    Ok(Outcome::of_faults(findings.len() + unread.count()))
}

fn has_network_rule(rules: &[Rule]) -> bool {
    rules.iter().any(|rule| NETWORK_RULES.contains(rule))
}

fn listed(rules: &[Rule]) -> String {
    rules.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(",")
}

fn seen_from_above(corners: &[[f64; 3]; 3]) -> Curve {
    Curve::group(Polyline::new([0, 1, 2, 0].map(|i| [corners[i][0], corners[i][1]])).ok())
}

impl Arguments {
    fn tolerance(&self) -> Option<Tolerance> {
        self.tolerance?.0
    }

    /// The findings that `--window` and `--problems` let through.
    fn asked_for(&self, mut findings: Vec<Finding>, data: &Dataset) -> Vec<Finding> {
        findings.retain(|finding| self.window.is_none_or(|own| window::has_finding(&own, finding)));
        let is_asked = |finding: &Finding| {
            self.problems.is_empty() || self.problems.contains(&finding.problem())
        };
        let (asked, others): (Vec<_>, Vec<_>) = findings.into_iter().partition(is_asked);
        let skipped = others.iter().filter(|finding| finding.problem() == Problem::NotFinite);
        let skipped: BTreeSet<_> = skipped.map(Finding::features).collect();
        if !skipped.is_empty() {
            let (name, count) = (data.name(), skipped.len());
            remark(format_args!(
                "{name}: note: features that are not finite, passed over: {count}"
            ));
        }
        asked
    }

    /// A rule, a problem or a tolerance that could find nothing is refused, lest the file pass for sound.
    fn rules_for(&self, data: &Dataset) -> Result<Vec<Rule>> {
        let rules = match data.family() {
            _ if !self.rules.is_empty() => self.rules.clone(),
            Family::Gis => vec![Rule::Valid],
            Family::Mesh => vec![Rule::Mesh],
            _ => DRAWING_RULES.into(),
        };
        let (name, is_mesh) = (data.name(), data.family() == Family::Mesh);
        for &rule in &rules {
            ensure!(
                rule == Rule::Mesh || !is_mesh,
                "{name}: this is a mesh, and the rule {rule} takes curves in the plane"
            );
            ensure!(
                rule != Rule::Mesh || is_mesh,
                "{name}: the rule mesh takes STL or OBJ, and this is {}",
                data.format().map_or("", toleft_io::Format::name)
            );
        }
        if data.family() != Family::Gis && rules.contains(&Rule::Valid) {
            let cause =
                "the rule valid judges polygons, and a drawing has none; use the rule contours";
            ensure!(rules.iter().any(|&rule| rule != Rule::Valid), "{name}: {cause}");
            remark(format_args!("{name}: note: {cause}"));
        }
        for &problem in &self.problems {
            let finders: Vec<_> =
                Rule::ALL.iter().copied().filter(|rule| rule.finds(problem)).collect();
            ensure!(
                finders.iter().any(|rule| rules.contains(rule)),
                "{name}: the problem {problem} is for the rules {}, and the check is of {}",
                listed(&finders),
                listed(&rules)
            );
        }
        ensure!(
            self.max_gap.is_none() || rules.contains(&Rule::Gaps),
            "{name}: --max-gap is for the rule gaps, and the check is of {}",
            listed(&rules)
        );
        let joins_contours =
            data.family() != Family::Gis && coverage::RULES.iter().any(|rule| rules.contains(rule));
        ensure!(
            self.tolerance().is_none() || has_network_rule(&rules) || joins_contours,
            "{name}: --tolerance is for the rules {}, and the check is of {}",
            listed(&NETWORK_RULES),
            listed(&rules)
        );
        Ok(rules)
    }
}
