//! Noding.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::cancel;
use crate::curves::toleft_curves;
use crate::options;
use crate::pointers::{free, give, item, one, output};
use crate::status::{guard, toleft_status};
use toleft::topology::{Grid, Network, Noding};

/// How to node. Zeros are the defaults.
#[repr(C)]
pub struct toleft_node_options {
    /// The size of this struct.
    pub size: usize,
    /// The most to use, or 0 for one a core. It never changes the answer.
    pub threads: usize,
    /// A numerator and a denominator, such as 1 and 1000: every vertex is snapped to that exact
    /// spacing. With two zeros, vertices are the nearest floats.
    pub grid: [f64; 2],
    /// How far the chords that replace an arc may stray. With 0, arcs are refused.
    pub flatten: f64,
}

/// A line from one node to the next.
#[repr(C)]
pub struct toleft_edge {
    /// x1 y1 x2 y2 ...
    pub points: *const f64,
    /// Two or more.
    pub point_count: usize,
    /// The places of the curves that run along it, ascending.
    pub sources: *const usize,
    /// One or more.
    pub source_count: usize,
}

/// A segment that became a point, or a curve that was one.
#[repr(C)]
pub struct toleft_collapse {
    /// The place of its curve.
    pub curve: usize,
    /// Where it is.
    pub point: [f64; 2],
}

/// Edges that, taken exactly, meet only at their ends.
pub struct toleft_network {
    edges: Vec<toleft_edge>,
    collapses: Vec<toleft_collapse>,
    /// The edges point into these two. Moving a vector does not move its items, and none is changed.
    noded: Network,
    _points: Vec<[f64; 2]>,
}

impl From<Network> for toleft_network {
    fn from(network: Network) -> Self {
        let points = network.edges().iter().flat_map(|edge| edge.points());
        let points: Vec<[f64; 2]> = points.map(|&point| point.into()).collect();
        let (mut edges, mut first) = (Vec::with_capacity(network.edges().len()), 0);
        for edge in network.edges() {
            let (point_count, sources) = (edge.points().len(), edge.sources());
            edges.push(toleft_edge {
                points: points[first..].as_ptr().cast(),
                point_count,
                sources: sources.as_ptr(),
                source_count: sources.len(),
            });
            first += point_count;
        }
        let collapses = network.collapsed().iter();
        let collapses = collapses
            .map(|it| toleft_collapse { curve: it.curve(), point: it.point().into() })
            .collect();
        Self { edges, collapses, noded: network, _points: points }
    }
}

/// Splits curves wherever they meet. It always ends, and checks its own result exactly.
/// `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_node(
    curves: *const toleft_curves,
    options: *const toleft_node_options,
    network: *mut *mut toleft_network,
) -> toleft_status {
    guard(|| {
        let curves = unsafe { one(curves, "curves")? };
        let toleft_node_options { threads, grid, flatten, .. } = unsafe { options::read(options)? };
        let network = unsafe { output(network, "network")? };
        let noding = Noding::of(&curves.0).threads(threads).cancel_with(&cancel::current());
        let noding = options::grid(grid)?.into_iter().fold(noding, Noding::grid);
        let noding =
            options::distance("flatten", flatten)?.into_iter().fold(noding, Noding::flatten);
        network.write(give(noding.run()?.into()));
        Ok(())
    })
}

/// The number of edges; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_network_edge_count(network: *const toleft_network) -> usize {
    unsafe { one(network, "network") }.map_or(0, |network| network.edges.len())
}

/// One edge, which lasts as long as the network; NULL if there is no such edge. They are in the
/// order in which the curves first run along them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_network_edge(
    network: *const toleft_network,
    edge: usize,
) -> *const toleft_edge {
    item(unsafe { one(network, "network") }.ok().map(|network| &network.edges[..]), edge)
}

/// The number of collapses; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_network_collapse_count(network: *const toleft_network) -> usize {
    unsafe { one(network, "network") }.map_or(0, |network| network.collapses.len())
}

/// One collapse, which lasts as long as the network; NULL if there is no such collapse. They are
/// sorted by curve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_network_collapse(
    network: *const toleft_network,
    collapse: usize,
) -> *const toleft_collapse {
    item(unsafe { one(network, "network") }.ok().map(|network| &network.collapses[..]), collapse)
}

/// The farthest that a vertex moved; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_network_drift(network: *const toleft_network) -> f64 {
    unsafe { one(network, "network") }.map_or(0.0, |network| network.noded.drift())
}

/// The spacing that was asked for, or that floats alone needed; else 0, as for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_network_grid(network: *const toleft_network) -> f64 {
    unsafe { one(network, "network") }
        .ok()
        .and_then(|network| network.noded.grid())
        .map_or(0.0, Grid::spacing)
}

/// Frees a network, or does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_network_free(network: *mut toleft_network) {
    unsafe { free(network) }
}
