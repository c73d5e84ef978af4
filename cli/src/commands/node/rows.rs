//! The edges of a network as rows, and its nodes on a plot and in a GeoPackage.

use super::graph;
use crate::output::{Output, Rows};
use crate::records::{Inheritance, Shared};
use crate::terminal::remark;
use crate::write::{Cell, Column, Feature, Format, Holds, Kind, Layout, Row, Shape};
use anyhow::Result;
use toleft::topology::Network;
use toleft_io::Dataset;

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

pub fn write(
    network: &Network,
    files: &[Dataset; 1],
    is_graph: bool,
    shared: Shared,
    output: Output,
) -> Result<()> {
    let (format, has_plot) = (output.format, output.has_plot());
    let has_node_layer = is_graph && format == Some(Format::Gpkg);
    let graph_names = GRAPH_COLUMNS.iter().filter(|_| is_graph).map(|&(name, _)| name);
    let taken: Vec<_> = graph_names.chain(["sources"]).collect();
    let shared_edges = network.edges().iter().filter(|edge| edge.sources().len() > 1);
    let sources = shared_edges.map(|edge| features(edge.sources()));
    let inheritance = Inheritance::new(files, &taken, shared, sources);
    let layout = layout(format, is_graph, has_node_layer, inheritance.columns());
    let mut rows = output.begin(&layout, files)?;
    write_edges(network, &inheritance, &mut rows)?;
    if has_node_layer {
        write_node_layer(network, &layout, &mut rows)?;
    }
    if has_plot {
        mark(network, &mut rows);
    }
    rows.finish()?;

    if format == Some(Format::Wkt) {
        remark(format_args!(
            "note: WKT has no room for sources and attributes; CSV holds WKT and both"
        ));
    } else {
        inheritance.print_notes("shared edges");
    }
    Ok(())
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
        columns: of_nodes.into_iter().chain(of_edges).collect(),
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

/// An edge with no attributes allocates nothing here, since there may be millions.
fn write_edges(
    network: &Network,
    inheritance: &Inheritance<'_>,
    rows: &mut Rows<'_>,
) -> Result<()> {
    let (mut sources, mut reversed) = (Vec::new(), Vec::new());
    for edge in network.edges() {
        for (list, curves) in [(&mut sources, edge.sources()), (&mut reversed, edge.reversed())] {
            list.clear();
            list.extend(curves.iter().copied().map(Feature::from));
        }
        let (points, [from, to]) = (edge.points(), edge.nodes());
        let (start, end) = (points[0], points[points.len() - 1]);
        let own = [
            Cell::Absent,
            Cell::Absent,
            "edge".into(),
            start.x.into(),
            start.y.into(),
            end.x.into(),
            end.y.into(),
            Cell::Curves(&sources),
            Cell::Integer(from as i64),
            Cell::Integer(to as i64),
            Cell::Curves(&reversed),
            Cell::Wkt,
        ];
        let shape = Shape::Line(points);
        if inheritance.is_empty() {
            rows.write(&Row { kind: EDGE, cells: &own, shape })?;
        } else {
            let cells: Vec<_> = own.into_iter().chain(inheritance.cells(&sources)).collect();
            rows.write(&Row { kind: EDGE, cells: &cells, shape })?;
        }
    }
    Ok(())
}

fn write_node_layer(network: &Network, layout: &Layout, rows: &mut Rows<'_>) -> Result<()> {
    network.nodes().iter().enumerate().try_for_each(|(number, node)| {
        let mut cells = graph::node_cells(number, node).to_vec();
        cells.resize(layout.columns.len(), Cell::Absent);
        rows.print(&Row { kind: NODE, cells: &cells, shape: Shape::Point(node.point()) })
    })
}

fn mark(network: &Network, rows: &mut Rows<'_>) {
    for node in network.nodes() {
        rows.mark(&Row { kind: NODE, cells: &[], shape: Shape::Point(node.point()) });
    }
    let before_sources = graph::node_columns().len() + END_COLUMNS.len();
    for collapse in network.collapsed() {
        let source = [collapse.curve().into()];
        let cells = [vec![Cell::Absent; before_sources], vec![Cell::Curves(&source)]].concat();
        rows.mark(&Row { kind: COLLAPSED, cells: &cells, shape: Shape::Point(collapse.point()) });
    }
}
