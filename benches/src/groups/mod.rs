//! The measurements, in the groups that the arguments name.

mod ellipses;
mod intersections;
mod memory;
mod placement;
mod predicates;
mod rays;
mod regions;
mod strategies;
mod topology;

use crate::bench::Bench;
use anyhow::Result;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Group {
    /// All intersections, against the Hilbert tree with geo, CGAL's boxes and GEOS's noder
    Segments,
    /// Segments, against CGAL's sweep
    Sweep,
    /// Circles and arcs, against CGAL's sweep
    Circles,
    /// Auto against the better of sweep and index, on each workload
    Auto,
    /// The same, on each mix of two
    Mixes,
    /// Two threads against one
    Threads,
    /// orient2d and incircle, against robust
    Predicates,
    /// A pair of ellipses, against a float quartic
    Ellipses,
    /// Ray casts, against parry
    Rays,
    /// Whether rays at edges and vertices escape a closed mesh
    Leaks,
    /// Peak memory, against the Hilbert tree with geo
    Memory,
    /// Ten times the input: time and memory
    Growth,
    /// 100 million crossings through a pipe
    Stream,
    /// Survey coordinates, and scaling by 2^±200
    Placement,
    /// A few long segments, rays or far outliers among short segments
    Outliers,
    /// Against a sort of the output and one pass over the input
    Floor,
    /// Validity and noding, against GEOS
    Maps,
    /// Self-intersections of a mesh, against CGAL
    Meshes,
    /// Boolean operations, against i_overlay
    Booleans,
    /// Offsets, against cavalier_contours
    Offsets,
    /// Delaunay triangulation, against spade
    Triangles,
}

impl Group {
    /// Fails only if a file cannot be read.
    pub fn run(self, bench: &Bench) -> Result<()> {
        match self {
            Self::Segments => intersections::against_box_indexes(bench),
            Self::Sweep => intersections::against_segment_sweep(bench),
            Self::Circles => intersections::against_circle_sweep(bench),
            Self::Auto => strategies::on_workloads(bench),
            Self::Mixes => strategies::on_mixes(bench),
            Self::Threads => strategies::on_two_threads(bench),
            Self::Predicates => predicates::run(bench),
            Self::Ellipses => ellipses::run(bench),
            Self::Rays => rays::run(bench),
            Self::Leaks => rays::check_for_leaks(bench),
            Self::Memory => memory::against_hilbert(bench),
            Self::Growth => memory::growth(bench),
            Self::Stream => memory::stream(bench),
            Self::Placement => placement::moved_and_scaled(bench),
            Self::Outliers => placement::with_outliers(bench),
            Self::Floor => intersections::against_floor(bench),
            Self::Maps => topology::maps(bench)?,
            Self::Meshes => topology::meshes(bench)?,
            Self::Booleans => regions::booleans(bench),
            Self::Offsets => regions::offsets(bench),
            Self::Triangles => regions::triangles(bench),
        }
        Ok(())
    }
}
