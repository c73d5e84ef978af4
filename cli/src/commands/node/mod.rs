//! `toleft node`: lines split wherever they meet, so that they meet only at their ends.

mod collapses;

use super::{layers, work};
use crate::output::{self, Rows};
use crate::read;
use crate::records::{Inheritance, Shared};
use crate::terminal::remark;
use crate::text::Number;
use crate::write::{
    Cell, Column, Feature, Format, Holds, Kind, Labels, Layout, Row, Shape, point_key,
};
use anyhow::{Result, anyhow};
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Instant;
use toleft::Point;
use toleft::topology::{Grid, Network, NetworkEdge, Noding, NodingError, Tolerance};
use toleft_io::internal::number;
use toleft_io::{Dataset, Reader};

/// The places of the kinds in the layout. Only edges are rows; a plot marks the others.
const COLLAPSED: usize = 0;
const NODE: usize = 1;
const EDGE: usize = 2;

/// A table shows these in place of an edge's points, which would not fit.
const END_COLUMNS: [(&str, Holds); 5] = [
    ("kind", Holds::Kind),
    ("x", Holds::Coordinate),
    ("y", Holds::Coordinate),
    ("x2", Holds::FarCoordinate),
    ("y2", Holds::FarCoordinate),
];

/// Split lines wherever they meet, so that edges meet only at their ends
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft node roads.geojson --id osm_id --output network.gpkg
  toleft node parcels.shp --grid 0.001 --output edges.geojson
  toleft node part.dxf --flatten 0.01 --grid 0.0001 --output edges.dxf

The largest drift, and every edge that collapses to a point, are reported on standard error.")]
pub struct Arguments {
    /// Any file that intersect reads; - is standard input
    file: PathBuf,
    /// Snap every vertex to a multiple of this, such as 0.001 [default: the nearest floats]
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true)]
    grid: Option<Grid>,
    /// Replace arcs and ellipses by segments that stray at most this far [default: refuse them]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = distance)]
    flatten: Option<Tolerance>,
    /// What an edge gets where the attributes of its sources differ
    #[arg(long, default_value = "list", ignore_case = true)]
    shared: Shared,
    #[command(flatten)]
    work: work::Options,
    #[command(flatten)]
    writing: output::Options,
    #[command(flatten)]
    reading: read::Options,
}

pub(super) fn distance(text: &str) -> Result<Tolerance> {
    Tolerance::new(number(text)?).map_err(|_| anyhow!("it must be above zero"))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.writing.open(&[&arguments.file])?;
    let files = [arguments.reading.read_one(&arguments.file, Reader::new().attributes(true))?];
    let ([data], labels) = (&files, Labels::of(&files));
    layers::admit(&files, "node")?;

    let started = Instant::now();
    let noding = Noding::of(data.curves()).threads(arguments.work.threads);
    let noding = arguments.grid.into_iter().fold(noding, Noding::grid);
    let noding = arguments.flatten.into_iter().fold(noding, Noding::flatten);
    let network = noding.run().map_err(|error| blame(&error, data, labels))?;
    let time = started.elapsed();

    let all_sources = network.edges().iter().map(sources);
    let inheritance = Inheritance::new(&files, &["sources"], arguments.shared, all_sources);
    let (format, has_plot) = (output.format, output.has_plot());
    let layout = layout(format, inheritance.columns());
    let mut rows = output.begin(&layout, &files)?;
    network.edges().iter().try_for_each(|edge| write(edge, &inheritance, &mut rows))?;
    if has_plot {
        mark(&network, &mut rows);
    }
    rows.finish()?;

    if format == Some(Format::Wkt) {
        remark(format_args!(
            "note: WKT has no room for sources and attributes; CSV holds WKT and both"
        ));
    } else {
        inheritance.print_notes("shared edges");
    }
    collapses::print_notes(&network, data, labels);
    let (name, drift) = (data.name(), Number(network.drift()));
    if let Some(grid) = network.grid().filter(|_| arguments.grid.is_none()) {
        remark(format_args!(
            "{name}: note: the nearest floats did not settle, so this is --grid {grid}"
        ));
    }
    remark(format_args!("{name}: note: the largest drift is {drift}"));
    let statistics = [
        ("features", data.curves().len().to_string()),
        ("edges", network.edges().len().to_string()),
        ("collapsed", network.collapsed().len().to_string()),
        ("drift", drift.to_string()),
    ];
    arguments.work.report(&statistics, time);
    Ok(())
}

fn blame(error: &NodingError, data: &Dataset, labels: Labels<'_>) -> anyhow::Error {
    let (curve, cause) = match *error {
        NodingError::Curved(curve) => {
            (curve, "has an arc, and only segments can be noded: give --flatten and a distance")
        }
        NodingError::Unbounded(curve) => (curve, "is unbounded, and only segments can be noded"),
        NodingError::TooManyChords(curve) => {
            (curve, "needs too many segments: give --flatten a larger distance")
        }
        _ => return anyhow!("{}: {error}", data.name()),
    };
    anyhow!("{}: feature {} {cause}", data.name(), labels.list(&[curve.into()]))
}

fn layout(format: Option<Format>, attributes: impl Iterator<Item = Column>) -> Layout {
    let is_table = format == Some(Format::Table);
    let ends = END_COLUMNS.map(|(name, holds)| Column::new(name, holds).shown_if(is_table));
    let ours =
        [Column::new("sources", Holds::Curves), Column::new("wkt", Holds::Wkt).shown_if(!is_table)];
    Layout {
        title: "Network",
        nouns: &["edge"],
        columns: ends.into_iter().chain(ours).chain(attributes).collect(),
        kinds: vec![
            Kind::point("collapsed", ""),
            Kind::point("node", ""),
            Kind::line("edge", "edge"),
        ],
        point_layer: None,
        line_layer: Some("edges"),
    }
}

fn ends(edge: &NetworkEdge) -> [Point; 2] {
    let points = edge.points();
    [points[0], points[points.len() - 1]]
}

fn sources(edge: &NetworkEdge) -> Vec<Feature> {
    edge.sources().iter().copied().map(Feature::from).collect()
}

fn write(edge: &NetworkEdge, inheritance: &Inheritance<'_>, rows: &mut Rows<'_>) -> Result<()> {
    let ([start, end], points) = (ends(edge), edge.points());
    let sources = sources(edge);
    let mut cells = vec!["edge".into(), start.x.into(), start.y.into(), end.x.into(), end.y.into()];
    cells.extend([Cell::Curves(&sources), Cell::Wkt]);
    cells.extend(inheritance.cells(&sources));
    rows.write(&Row { kind: EDGE, cells: &cells, shape: Shape::Line(points) })
}

fn mark(network: &Network, rows: &mut Rows<'_>) {
    let mut seen = HashSet::new();
    for node in network.edges().iter().flat_map(ends) {
        if seen.insert(point_key(node)) {
            rows.mark(&Row { kind: NODE, cells: &[], shape: Shape::Point(node) });
        }
    }
    for collapse in network.collapsed() {
        let source = [collapse.curve().into()];
        let cells = [vec![Cell::Absent; END_COLUMNS.len()], vec![Cell::Curves(&source)]].concat();
        rows.mark(&Row { kind: COLLAPSED, cells: &cells, shape: Shape::Point(collapse.point()) });
    }
}
