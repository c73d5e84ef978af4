//! Delaunay triangulations of points, lines and polygons, and meshes of well-shaped triangles.
//!
//! Put points, lines and polygons in an [`Input`], and run [`Delaunay`] on it. The [`Triangulation`]
//! has every point as a vertex and every segment as a *constraint*: an edge, or a row of edges, that
//! must be there. All other edges are Delaunay, taken exactly, for any finite coordinates.
//!
//! ```
//! use toleft::delaunay::{Delaunay, Input};
//!
//! let plate = [[0.0, 0.0], [6.0, 0.0], [6.0, 4.0], [0.0, 4.0]];
//! let hole = [[2.0, 1.0], [4.0, 1.0], [4.0, 3.0], [2.0, 3.0]];
//! let mut input = Input::new();
//! input.add_polygon(0, [plate, hole]);
//!
//! let coarse = Delaunay::of(&input).run()?;
//! assert_eq!((coarse.vertices().len(), coarse.triangles().len()), (8, 8));
//! assert_eq!(coarse.locate([3.0, 2.0]), None);
//!
//! let fine = Delaunay::of(&input).min_angle(25.0).max_area(0.1).run()?;
//! assert!(fine.triangles().len() >= 200 && fine.unrefined().is_empty());
//! # Ok::<(), toleft::delaunay::DelaunayError>(())
//! ```

// The steps are the folders and files here, in this order:
// 1. `points` sorts the points along a Z-order curve, and triangulates them by divide and conquer.
// 2. `constraints` forces each segment in. If two cross, all are noded and step 1 runs again.
// 3. `cover` finds the features that cover each face, which is a part that constraints enclose.
// 4. `refine` adds vertices until the triangles are small and well shaped.
// 5. `triangulation` drops the triangles that lie outside.

mod constraints;
mod cover;
mod error;
mod geometry;
mod heights;
mod input;
mod mesh;
mod monitor;
mod points;
mod predicates;
mod refine;
#[cfg(test)]
mod tests;
mod triangulation;

pub use error::DelaunayError;
pub use input::{Input, Site};
pub use triangulation::{Source, Triangulation};

use crate::search::{Cancel, Progress, Runner};
use constraints::{Constraints, Interruption, Step};
use cover::Cover;
use mesh::Mesh;
use monitor::Monitor;
use refine::Quality;
use std::fmt;

/// Makes the constrained Delaunay [`Triangulation`] of an [`Input`].
///
/// Of four points on one circle, the last by x and then y counts as outside the circle of the other
/// three. So the answer is unique, and its arrays do not depend on the order of the input.
#[must_use = "a triangulation is not made until it is run"]
pub struct Delaunay<'a> {
    input: &'a Input,
    fills_hull: bool,
    min_angle: Option<f64>,
    max_area: Option<f64>,
    max_triangles: usize,
    runner: Runner,
    watcher: Box<dyn FnMut(Progress) + 'a>,
}

impl<'a> Delaunay<'a> {
    /// The most that [`Self::min_angle`] may ask for, in degrees. A later release may raise it.
    pub const GREATEST_MIN_ANGLE: f64 = 30.0;

    /// The default of [`Self::max_triangles`], and the most that it may be. A later release may raise it.
    pub const MAX_TRIANGLES: usize = 50_000_000;

    /// The triangles will fill the input's polygons; or, if it has none, its convex hull.
    pub fn of(input: &'a Input) -> Self {
        Self {
            input,
            fills_hull: !input.has_polygons(),
            min_angle: None,
            max_area: None,
            max_triangles: Self::MAX_TRIANGLES,
            runner: Runner::default(),
            watcher: Box::new(|_| {}),
        }
    }

    /// Fills the convex hull even if there are polygons. Their rings are still constraints.
    pub fn hull(self) -> Self {
        Self { fills_hull: true, ..self }
    }

    /// Adds vertices until no angle is below this many degrees, from 0 to 30.
    ///
    /// A sharp corner of the input cannot be mended. Where two constraints meet at an angle φ, a
    /// triangle whose shortest edge joins them is left once its angles are φ/2 or more.
    /// [`Triangulation::unrefined`] lists every triangle that falls short.
    pub fn min_angle(self, degrees: f64) -> Self {
        Self { min_angle: Some(degrees), ..self }
    }

    /// Adds vertices until no triangle's exact area is above this.
    pub fn max_area(self, area: f64) -> Self {
        Self { max_area: Some(area), ..self }
    }

    /// Lowers the number of triangles at which refinement gives up with
    /// [`DelaunayError::TooManyTriangles`]. A request that is forecast to pass it is refused before
    /// any vertex is added.
    pub fn max_triangles(self, limit: usize) -> Self {
        Self { max_triangles: limit.min(Self::MAX_TRIANGLES), ..self }
    }

    /// As [`Search::threads`](crate::Search::threads). Constraints and refinement use one thread.
    pub fn threads(mut self, threads: usize) -> Self {
        self.runner.threads = threads;
        self
    }

    /// Lets `cancel` stop the work.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.runner.cancel = cancel.clone();
        self
    }

    /// Calls `watcher` now and then, on the calling thread. Its points are the vertices so far.
    pub fn on_progress(self, watcher: impl FnMut(Progress) + 'a) -> Self {
        Self { watcher: Box::new(watcher), ..self }
    }

    /// Triangulates. Points that are all on one line give no triangles, and no error.
    ///
    /// # Errors
    /// See [`DelaunayError`].
    pub fn run(mut self) -> Result<Triangulation, DelaunayError> {
        let quality = Quality::new(self.min_angle, self.max_area)?;
        self.input.check()?;
        let mut monitor = Monitor::new(&self.runner, &mut self.watcher, quality.is_some());
        let (mut mesh, mut constraints) = constrained_mesh(self.input, &mut monitor)?;
        let mut cover = Cover::of(&mesh, &constraints, self.input.rings(), self.fills_hull)?;
        let mut unrefined = Vec::new();
        if let Some(quality) = quality {
            let (faces, limit) = (&mut cover.faces, self.max_triangles);
            unrefined =
                refine::refine(&mut mesh, faces, &mut constraints, quality, limit, &mut monitor)?;
        }
        let triangulation = Triangulation::new(mesh, &constraints, cover, unrefined);
        monitor.finish(triangulation.vertices().len());
        Ok(triangulation)
    }
}

/// Triangulates the convex hull of the input, with every constraint in place.
fn constrained_mesh(
    input: &Input,
    monitor: &mut Monitor<'_>,
) -> Result<(Mesh, Constraints), DelaunayError> {
    let (mut mesh, vertex_of) = points::triangulate(input.points(), monitor)?;
    mesh.heights = vertex_of.highest(input.heights());
    let mut steps: Vec<Step> = vertex_of.renumber(input.steps());
    let mut drift = 0.0;
    // Noding leaves no crossing, so a second round is the last.
    loop {
        match Constraints::insert(&mut mesh, &steps, monitor) {
            Ok(constraints) => return Ok((mesh, Constraints { drift, ..constraints })),
            Err(Interruption::Cancelled) => return Err(DelaunayError::Cancelled),
            Err(Interruption::Crossing) => {
                (mesh, steps, drift) = constraints::node(mesh, &steps, monitor)?;
            }
        }
    }
}

impl fmt::Debug for Delaunay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Delaunay")
            .field("fills_hull", &self.fills_hull)
            .field("min_angle", &self.min_angle)
            .field("max_area", &self.max_area)
            .finish_non_exhaustive()
    }
}
