//! `toleft node`: lines split wherever they meet, so that they meet only at their ends.

mod collapses;
pub mod graph;

use super::{layers, work};
use crate::output::{self, Rows};
use crate::read;
use crate::records::{Inheritance, Shared};
use crate::terminal::remark;
use crate::text::Number;
use crate::write::{Cell, Column, Feature, Format, Holds, Kind, Labels, Layout, Row, Shape};
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use std::time::Instant;
use toleft::topology::{Grid, Network, NetworkEdge, Noding, NodingError, Tolerance};
use toleft_io::internal::number;
use toleft_io::{Dataset, Reader};

/// The places of the kinds in the layout. A plot marks those that are not rows.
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

const EDGE_LAYER: &str = "edges";

/// The columns that `--graph` adds.
const GRAPH_COLUMNS: [(&str, Holds); 3] =
    [("from", Holds::Integer), ("to", Holds::Integer), ("reversed", Holds::Text)];

/// Split lines wherever they meet, so that edges meet only at their ends
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft node roads.geojson --id osm_id --output network.gpkg
  toleft node streets.shp --graph --level layer --output edges.csv --nodes nodes.csv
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
    /// Add the columns from, to and reversed, and to a GeoPackage a layer of nodes
    #[arg(long)]
    graph: bool,
    /// Write the nodes with their degrees to this file; implies --graph
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// Lines that differ in this field are joined only at vertices that both have; may be repeated
    #[arg(long, value_name = "FIELD")]
    level: Vec<String>,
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
    let nodes = arguments.nodes.as_ref().map(|path| output.open_beside(path, &[&arguments.file]));
    let nodes = nodes.transpose()?;
    let files = [arguments.reading.read_one(&arguments.file, Reader::new().attributes(true))?];
    let ([data], labels) = (&files, Labels::of(&files));
    layers::admit(&files, "node")?;
    let levels = graph::levels(data, &arguments.level)?;

    let started = Instant::now();
    let noding = Noding::of(data.curves()).levels(&levels).threads(arguments.work.threads);
    let noding = arguments.grid.into_iter().fold(noding, Noding::grid);
    let noding = arguments.flatten.into_iter().fold(noding, Noding::flatten);
    let network = noding.run().map_err(|error| blame(&error, data, labels))?;
    let time = started.elapsed();
    // The process ends with the command, so there is no need to free a million edges one by one.
    let network = std::mem::ManuallyDrop::new(network);

    let (format, has_plot) = (output.format, output.has_plot());
    let is_graph = arguments.graph || nodes.is_some();
    let has_node_layer = is_graph && format == Some(Format::Gpkg);
    let graph_names = GRAPH_COLUMNS.iter().filter(|_| is_graph).map(|&(name, _)| name);
    let taken: Vec<_> = graph_names.chain(["sources"]).collect();
    let all_sources = network.edges().iter().map(|edge| features(edge.sources()));
    let inheritance = Inheritance::new(&files, &taken, arguments.shared, all_sources);
    let layout = layout(format, is_graph, has_node_layer, inheritance.columns());
    let mut rows = output.begin(&layout, &files)?;
    network
        .edges()
        .iter()
        .try_for_each(|edge| write(edge, layout.columns.len(), &inheritance, &mut rows))?;
    if has_node_layer {
        write_node_layer(&network, &layout, &mut rows)?;
    }
    if has_plot {
        mark(&network, &mut rows);
    }
    rows.finish()?;
    nodes.map_or(Ok(()), |nodes| graph::write_nodes(&network, nodes, &files))?;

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
    let mut statistics = vec![
        ("features", data.curves().len().to_string()),
        ("edges", network.edges().len().to_string()),
        ("collapsed", network.collapsed().len().to_string()),
        ("drift", drift.to_string()),
    ];
    statistics.extend(is_graph.then(|| ("nodes", network.nodes().len().to_string())));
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

fn layout(
    format: Option<Format>,
    is_graph: bool,
    has_node_layer: bool,
    attributes: impl Iterator<Item = Column>,
) -> Layout {
    let is_table = format == Some(Format::Table);
    let ends = END_COLUMNS.map(|(name, holds)| Column::new(name, holds).shown_if(is_table));
    let graph = GRAPH_COLUMNS.map(|(name, holds)| Column::new(name, holds).shown_if(is_graph));
    let (sources, wkt) = (Column::new("sources", Holds::Curves), Column::new("wkt", Holds::Wkt));
    let of_edges = ends.into_iter().chain([sources]).chain(graph).chain([wkt.shown_if(!is_table)]);
    let of_edges = of_edges.chain(attributes).map(|column| column.only_in(EDGE_LAYER));
    let of_nodes = graph::node_columns()
        .map(|column| column.only_in(graph::NODE_LAYER).shown_if(has_node_layer));
    Layout {
        title: "Network",
        nouns: if has_node_layer { &["edge", "node"] } else { &["edge"] },
        columns: of_edges.chain(of_nodes).collect(),
        kinds: vec![
            Kind::point("collapsed", ""),
            Kind::point("node", if has_node_layer { "node" } else { "" }),
            Kind::line("edge", "edge"),
        ],
        point_layer: has_node_layer.then_some(graph::NODE_LAYER),
        line_layer: Some(EDGE_LAYER),
    }
}

fn features(curves: &[usize]) -> Vec<Feature> {
    curves.iter().copied().map(Feature::from).collect()
}

/// `width` is the number of columns.
fn write(
    edge: &NetworkEdge,
    width: usize,
    inheritance: &Inheritance<'_>,
    rows: &mut Rows<'_>,
) -> Result<()> {
    let points = edge.points();
    let (start, end) = (points[0], points[points.len() - 1]);
    let [sources, reversed] = [edge.sources(), edge.reversed()].map(features);
    let [from, to] = edge.nodes().map(|node| Cell::Integer(node as i64));
    let mut cells = Vec::with_capacity(width);
    cells.extend(["edge".into(), start.x.into(), start.y.into(), end.x.into(), end.y.into()]);
    cells.extend([Cell::Curves(&sources), from, to, Cell::Curves(&reversed), Cell::Wkt]);
    cells.extend(inheritance.cells(&sources).into_iter().chain([Cell::Absent, Cell::Absent]));
    rows.write(&Row { kind: EDGE, cells: &cells, shape: Shape::Line(points) })
}

fn write_node_layer(network: &Network, layout: &Layout, rows: &mut Rows<'_>) -> Result<()> {
    network.nodes().iter().enumerate().try_for_each(|(number, node)| {
        let own = graph::node_cells(number, node);
        let mut cells = vec![Cell::Absent; layout.columns.len() - own.len()];
        cells.extend(own);
        rows.print(&Row { kind: NODE, cells: &cells, shape: Shape::Point(node.point()) })
    })
}

fn mark(network: &Network, rows: &mut Rows<'_>) {
    for node in network.nodes() {
        rows.mark(&Row { kind: NODE, cells: &[], shape: Shape::Point(node.point()) });
    }
    for collapse in network.collapsed() {
        let source = [collapse.curve().into()];
        let cells = [vec![Cell::Absent; END_COLUMNS.len()], vec![Cell::Curves(&source)]].concat();
        rows.mark(&Row { kind: COLLAPSED, cells: &cells, shape: Shape::Point(collapse.point()) });
    }
}
