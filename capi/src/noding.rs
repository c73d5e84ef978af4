//! Noding.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::curves::toleft_curves;
use crate::pointers::{free, give, one, optional, output};
use crate::status::{Failure, TOLEFT_CANNOT_NODE, guard, toleft_status};
use toleft::topology::{Grid, Network, Noding, Tolerance};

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

/// All of a network. Its pointers last as long as the network.
#[repr(C)]
pub struct toleft_network_view {
    /// In the order in which the curves first run along them.
    pub edges: *const toleft_edge,
    /// How many those are.
    pub edge_count: usize,
    /// Sorted by curve.
    pub collapsed: *const toleft_collapse,
    /// How many those are.
    pub collapsed_count: usize,
    /// The farthest that a vertex moved.
    pub drift: f64,
    /// The spacing that was asked for, or that floats alone needed; else 0.
    pub grid: f64,
}

/// Edges that, taken exactly, meet only at their ends.
pub struct toleft_network {
    view: toleft_network_view,
    /// What the view points into. Moving a vector does not move its items, and none is changed.
    _owners: (Vec<toleft_edge>, Vec<toleft_collapse>, Vec<[f64; 2]>, Network),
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
        let collapsed = network.collapsed().iter();
        let collapsed: Vec<_> = collapsed
            .map(|it| toleft_collapse { curve: it.curve(), point: it.point().into() })
            .collect();
        let view = toleft_network_view {
            edges: edges.as_ptr(),
            edge_count: edges.len(),
            collapsed: collapsed.as_ptr(),
            collapsed_count: collapsed.len(),
            drift: network.drift(),
            grid: network.grid().map_or(0.0, Grid::spacing),
        };
        Self { view, _owners: (edges, collapsed, points, network) }
    }
}

/// Splits curves wherever they meet. It always ends, and checks its own result exactly.
///
/// If `grid` is not NULL, it is a numerator and a denominator, such as 1 and 1000, and every vertex
/// is snapped to that exact spacing. If `flatten` is 0 arcs are refused; else it is how far their
/// chords may stray. `threads` is the most to use, or 0 for one a core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_node(
    curves: *const toleft_curves,
    grid: *const f64,
    flatten: f64,
    threads: usize,
    network: *mut *mut toleft_network,
) -> toleft_status {
    guard(|| {
        let (curves, grid) =
            unsafe { (one(curves, "curves")?, optional(grid.cast::<[f64; 2]>(), "grid")?) };
        let network = unsafe { output(network, "network")? };
        let mut noding = Noding::of(&curves.0).threads(threads);
        if let Some(&[numerator, denominator]) = grid {
            let grid = Grid::ratio(numerator, denominator);
            noding = noding.grid(grid.map_err(|cause| Failure::from(cause).of("grid"))?);
        }
        if flatten != 0.0 {
            let flatten = Tolerance::new(flatten);
            noding = noding.flatten(flatten.map_err(|cause| Failure::from(cause).of("flatten"))?);
        }
        let noded = noding.run().map_err(|cause| Failure(TOLEFT_CANNOT_NODE, cause.to_string()))?;
        network.write(give(noded.into()));
        Ok(())
    })
}

/// What the network holds, for as long as it lasts; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_network_get(
    network: *const toleft_network,
) -> *const toleft_network_view {
    unsafe { one(network, "network") }.map_or(std::ptr::null(), |network| &network.view)
}

/// Frees a network, or does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_network_free(network: *mut toleft_network) {
    unsafe { free(network) }
}
