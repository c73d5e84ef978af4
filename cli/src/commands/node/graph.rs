//! The levels that lines are on, and the nodes of a network as rows.

use crate::output::Output;
use crate::read;
use crate::write::{Cell, Column, Holds, Kind, Layout, Row, Shape};
use anyhow::Result;
use std::collections::HashMap;
use toleft::topology::{Network, NetworkNode};
use toleft_io::{Attribute, Dataset};

pub const NODE_LAYER: &str = "nodes";

/// A number for each feature, which is the same for those that agree in all of `fields`.
pub fn levels(data: &Dataset, fields: &[String]) -> Result<Vec<usize>> {
    let fields = fields.iter().map(|name| read::field(data, name)).collect::<Result<Vec<_>>>()?;
    let mut numbers = HashMap::new();
    let levels = data.features().filter(|_| !fields.is_empty()).map(|feature| {
        let texts = fields.iter().map(|field| feature.attribute(field).and_then(Attribute::text));
        let values: Vec<_> = texts.map(|text| level(&text.unwrap_or_default())).collect();
        let count = numbers.len();
        *numbers.entry(values).or_insert(count)
    });
    Ok(levels.collect())
}

/// One text for all ways to write a level. Maps tag bridges, and seldom the roads on the ground, so
/// the ground is the level of no value, and of whatever says zero or no.
pub fn level(text: &str) -> String {
    let text = text.trim().to_lowercase();
    match text.parse::<f64>() {
        Ok(0.0) => String::new(),
        // Longer numbers are ids, which a float might take for one.
        Ok(number) if number.abs() < 1e15 => number.to_string(),
        _ if ["no", "n", "false", "f"].contains(&text.as_str()) => String::new(),
        _ => text,
    }
}

pub fn node_columns() -> [Column; 2] {
    [Column::new("node", Holds::Integer), Column::new("degree", Holds::Integer)]
}

pub fn node_cells(number: usize, node: &NetworkNode) -> [Cell<'static>; 2] {
    [number, node.degree()].map(|value| Cell::Integer(value as i64))
}

/// Writes the nodes to a file of their own, beside the `main` one.
pub fn write_nodes(
    network: &Network,
    output: Output,
    main: &mut Output,
    files: &[Dataset],
) -> Result<()> {
    let place = [Column::new("x", Holds::Coordinate), Column::new("y", Holds::Coordinate)];
    let layout = Layout {
        title: "Nodes",
        nouns: &["node"],
        columns: node_columns().into_iter().chain(place).collect(),
        kinds: vec![Kind::point("node", "node")],
        point_layer: Some(NODE_LAYER),
        line_layer: None,
    };
    let mut rows = output.begin(&layout, files)?;
    for (number, node) in network.nodes().iter().enumerate() {
        let point = node.point();
        let cells = [node_cells(number, node), [point.x.into(), point.y.into()]].concat();
        rows.write(&Row { kind: 0, cells: &cells, shape: Shape::Point(point) })?;
    }
    rows.finish_beside(main)
}
