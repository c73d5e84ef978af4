//! `toleft node`: lines split wherever they meet, so that they meet only at their ends.

mod collapses;
pub mod graph;
mod rows;

use super::{layers, tolerance, work};
use crate::output;
use crate::progress;
use crate::read;
use crate::records::Shared;
use crate::terminal::remark;
use crate::text::Number;
use crate::write::Labels;
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use std::time::Instant;
use toleft::topology::{Grid, Noding, NodingError, Tolerance};
use toleft_io::{Dataset, Reader};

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
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = tolerance::positive)]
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

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut output = arguments.writing.open(&[&arguments.file])?;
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
    let network =
        noding.run_with_progress(progress::watcher()).map_err(|error| blame(&error, data))?;
    let time = started.elapsed();
    // The process ends with the command, so there is no need to free a million edges one by one.
    let network = std::mem::ManuallyDrop::new(network);

    let is_graph = arguments.graph || nodes.is_some();
    if let Some(nodes) = nodes {
        graph::write_nodes(&network, nodes, &mut output, &files)?;
    }
    rows::write(&network, &files, is_graph, arguments.shared, output)?;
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

fn blame(error: &NodingError, data: &Dataset) -> anyhow::Error {
    let (curve, cause) = match *error {
        NodingError::Curved(curve) => {
            (curve, "has an arc, and only segments can be noded: give --flatten and a distance")
        }
        NodingError::Unbounded(curve) => (curve, "is unbounded, and only segments can be noded"),
        NodingError::TooManyChords(curve) => (curve, layers::TOO_MANY_CHORDS),
        _ => return anyhow!("{}: {error}", data.name()),
    };
    layers::fault(data, curve, cause)
}
