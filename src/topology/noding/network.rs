//! The result of noding: a graph of edges and nodes.

use super::levels::Level;
use crate::planar::Polyline;
use crate::point::Point;
use crate::snap::{Collapse, Grid};
use crate::util::hash::WordMap;
use crate::util::union_find::UnionFind;

/// Edges that, taken exactly, meet only at their ends, unless they are on different
/// [levels](super::Noding::levels).
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    edges: Vec<NetworkEdge>,
    nodes: Vec<NetworkNode>,
    collapsed: Vec<Collapse>,
    drift: f64,
    grid: Option<Grid>,
}

impl Network {
    /// Joins the edges of all levels into one graph.
    pub(super) fn of(levels: Vec<(Level, Vec<NetworkEdge>)>, grid: Option<Grid>) -> Self {
        let junctions = levels.iter().flat_map(|(level, _)| &level.junctions);
        let junction_count = junctions.map(|junction| junction.number + 1).max().unwrap_or(0);
        // A grid may move several junctions to one point of a level, which makes them one node.
        let mut merged = UnionFind::new(junction_count as usize);
        let (mut edges, mut collapsed, mut drift) = (Vec::new(), Vec::new(), 0.0f64);
        // Until they are numbered, nodes go by the number of their junction, or by a higher one.
        let mut count = junction_count as usize;
        for (Level { lines, junctions }, mut own) in levels {
            let mut node_at = WordMap::default();
            for junction in junctions {
                let first =
                    *node_at.entry(junction.point.bits()).or_insert(junction.number as usize);
                merged.unite(first as u32, junction.number);
            }
            for edge in &mut own {
                for (end, node) in edge.ends().into_iter().zip(&mut edge.nodes) {
                    *node = node_at.get(&end.bits()).copied().unwrap_or(count + *node);
                }
            }
            count += lines.vertices.len();
            if edges.is_empty() {
                edges = own;
            } else {
                edges.append(&mut own);
            }
            collapsed.extend(lines.collapsed);
            drift = drift.max(lines.drift);
        }
        edges.sort_by_key(|edge: &NetworkEdge| edge.sources[0]);
        collapsed.sort_by_key(Collapse::curve);
        let nodes = number_nodes(&mut edges, count, |node| {
            if node < junction_count as usize { merged.root(node as u32) as usize } else { node }
        });
        Self { edges, nodes, collapsed, drift, grid }
    }

    /// In the order in which the curves first run along them, and in that direction.
    pub fn edges(&self) -> &[NetworkEdge] {
        &self.edges
    }

    /// The ends of the edges, each once, in the order in which the edges first reach them. Nodes of
    /// different levels may be at one point.
    pub fn nodes(&self) -> &[NetworkNode] {
        &self.nodes
    }

    /// The curves that are points, and the segments whose ends became one node, sorted by curve.
    pub fn collapsed(&self) -> &[Collapse] {
        &self.collapsed
    }

    /// The farthest that a vertex was moved, or that a new one is from the segment that it bends.
    /// Flattening, and the rounding of vertices that were not floats, come before it.
    pub fn drift(&self) -> f64 {
        self.drift
    }

    /// The grid that the vertices are on: the one asked for; or, where floats alone would not
    /// settle, one of four ulps of the largest coordinate.
    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }
}

/// Numbers the nodes in the order of the edges. Those have numbers below `count` so far, and
/// `root` gives one of them for all that stand for the same node.
fn number_nodes(
    edges: &mut [NetworkEdge],
    count: usize,
    mut root: impl FnMut(usize) -> usize,
) -> Vec<NetworkNode> {
    let (mut nodes, mut numbers) = (Vec::new(), vec![None; count]);
    for edge in edges {
        for (point, node) in edge.ends().into_iter().zip(&mut edge.nodes) {
            *node = *numbers[root(*node)].get_or_insert_with(|| {
                nodes.push(NetworkNode { point, degree: 0 });
                nodes.len() - 1
            });
            nodes[*node].degree += 1;
        }
    }
    nodes
}

/// A point at which edges end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NetworkNode {
    point: Point,
    degree: usize,
}

impl NetworkNode {
    /// Where it is.
    pub fn point(&self) -> Point {
        self.point
    }

    /// How many edges end here. A loop counts twice.
    pub fn degree(&self) -> usize {
        self.degree
    }
}

/// A line from one node to the next. A node is where a curve ends or turns back, or curves part.
#[derive(Clone, Debug, PartialEq)]
pub struct NetworkEdge {
    line: Polyline,
    sources: Vec<usize>,
    reversed: Vec<usize>,
    nodes: [usize; 2],
}

impl NetworkEdge {
    pub(super) fn along(line: Polyline, nodes: [usize; 2]) -> Self {
        Self { line, sources: Vec::new(), reversed: Vec::new(), nodes }
    }

    /// Curves must come in ascending order.
    pub(super) fn add_source(&mut self, curve: usize, is_reversed: bool) {
        if self.sources.last() != Some(&curve) {
            self.sources.push(curve);
        }
        if is_reversed && self.reversed.last() != Some(&curve) {
            self.reversed.push(curve);
        }
    }

    fn ends(&self) -> [Point; 2] {
        let points = self.points();
        [points[0], points[points.len() - 1]]
    }

    /// Two or more.
    pub fn points(&self) -> &[Point] {
        self.line.points()
    }

    /// The places of the curves that run along it, ascending, each once.
    pub fn sources(&self) -> &[usize] {
        &self.sources
    }

    /// Those of the sources that run against it, ascending. One that runs both ways is among them.
    pub fn reversed(&self) -> &[usize] {
        &self.reversed
    }

    /// The places in [`Network::nodes`] of the node that it runs from, and of the one that it runs to.
    pub fn nodes(&self) -> [usize; 2] {
        self.nodes
    }
}
