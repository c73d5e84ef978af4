//! Splits lines wherever they meet, such that this still holds once the nodes are floats.

mod chords;
mod draft;
mod levels;
mod network;

pub use crate::snap::{Collapse, Grid};
pub use network::{Network, NetworkEdge, NetworkNode};

use super::{Tolerance, runner_controls};
use crate::planar::Shape;
use crate::search::{Cancelled, Controls, Progress, Runner};
use crate::snap::{Heat, snap};
use draft::Draft;
use levels::Level;
use std::fmt;

/// How often crossings are rounded to floats before a grid is tried.
const FREE_ROUNDS: usize = 4;

/// The share of the remaining progress that a round is given, as it is not known how many will follow.
const SHARE_OF_ROUND: f64 = 0.5;

/// A level whose lines are noded, and their edges.
type Noded = (Level, Vec<NetworkEdge>);

/// Makes a [`Network`] of lines: edges that meet only at their ends.
///
/// It always ends, and its last step is an exact search of the very floats that it gives.
///
/// ```
/// use toleft::topology::{Grid, Noding};
/// use toleft::{Point, Polyline};
///
/// let roads = [Polyline::new([[0.0, 0.0], [1.0, 1.0], [2.0, 1.0]])?, Polyline::new([[0.0, 1.0], [0.5, 0.0]])?];
/// let network = Noding::of(&roads).grid(Grid::decimal(2)?).run()?;
/// let edge = &network.edges()[1];
/// assert_eq!(edge.points(), [[0.33, 0.33], [1.0, 1.0], [2.0, 1.0]].map(Point::from));
/// assert_eq!((edge.sources(), network.edges().len()), (&[0][..], 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "noding does nothing until it is run"]
pub struct Noding<'a, S> {
    curves: &'a [S],
    levels: &'a [usize],
    grid: Option<Grid>,
    flatten: Option<Tolerance>,
    runner: Runner,
}

impl<'a, S: Shape> Noding<'a, S> {
    /// Of these curves, which edges name by their places.
    pub fn of(curves: &'a [S]) -> Self {
        Self { curves, levels: &[], grid: None, flatten: None, runner: Runner::default() }
    }

    /// Puts every vertex on `grid`, by iterated snap rounding. Then no edge passes through the cell
    /// of a vertex that is not its own, and noding the result again changes nothing.
    pub fn grid(self, grid: Grid) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// Replaces arcs, circles and ellipses by chords that stray at most this far from them.
    pub fn flatten(self, tolerance: Tolerance) -> Self {
        Self { flatten: Some(tolerance), ..self }
    }

    /// Gives each curve a level, as a bridge has another than the road below it. A curve beyond the
    /// end of the list is on level 0.
    ///
    /// Each level is noded alone. Lines of different levels have a node in common only at a point
    /// that both were given as a vertex, and never because rounding brought them together.
    ///
    /// ```
    /// use toleft::Segment;
    /// use toleft::topology::Noding;
    ///
    /// let road = Segment::new([0.0, 0.0], [4.0, 0.0])?;
    /// let ramp = Segment::new([4.0, 0.0], [2.0, 1.0])?;
    /// let bridge = Segment::new([2.0, 1.0], [2.0, -1.0])?;
    /// let network = Noding::of(&[road, ramp, bridge]).levels(&[0, 0, 1]).run()?;
    /// let nodes: Vec<_> = network.edges().iter().map(|edge| edge.nodes()).collect();
    /// assert_eq!(nodes, [[0, 1], [1, 2], [2, 3]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn levels(self, levels: &'a [usize]) -> Self {
        Self { levels, ..self }
    }

    runner_controls!();

    /// Nodes the curves.
    ///
    /// # Errors
    /// See [`NodingError`].
    pub fn run(self) -> Result<Network, NodingError> {
        self.run_with_progress(|_| {})
    }

    /// As [`Self::run`], but it calls `watcher`, on the calling thread, as the work goes on.
    pub fn run_with_progress(self, watcher: impl FnMut(Progress)) -> Result<Network, NodingError> {
        let controls = &mut Controls::watched(self.runner.clone(), watcher);
        let network = self.node(controls)?;
        controls.report(1.0);
        Ok(network)
    }

    fn node(&self, controls: &mut Controls<'_>) -> Result<Network, NodingError> {
        let levels = levels::joined(chords::lines_of(self.curves, self.levels, self.flatten)?);
        let largest = levels.iter().map(|level| level.lines.largest_coordinate());
        let finest = Grid::finest_for(largest.fold(0.0, f64::max));
        if self.grid.is_some_and(|grid| grid.is_finer_than(finest)) {
            return Err(NodingError::GridTooFine { finest: finest.spacing() });
        }
        let share = SHARE_OF_ROUND / levels.len() as f64;
        if self.grid.is_none() {
            let rounded =
                levels.iter().map(|level| round_to_floats(level.clone(), share, controls));
            if let Some(noded) = rounded.collect::<Result<_, _>>()? {
                return Ok(Network::of(noded, None));
            }
        }
        // If one level needs a grid then all take it, since their junctions must move alike.
        let grid = self.grid.unwrap_or(finest);
        let snapped = levels.into_iter().map(|level| snap_round(level, grid, share, controls));
        Ok(Network::of(snapped.collect::<Result<_, _>>()?, Some(grid)))
    }
}

/// A rounded crossing bends its lines, which may make new crossings. Most often that soon stops.
fn round_to_floats(
    mut level: Level,
    share: f64,
    controls: &mut Controls<'_>,
) -> Result<Option<Noded>, Cancelled> {
    let mut last_count = usize::MAX;
    for round in 0..=FREE_ROUNDS {
        let draft = Draft::of(&level, share, controls)?;
        if draft.is_noded() {
            let edges = draft.into_edges(&level.lines);
            return Ok(Some((level, edges)));
        }
        let cuts = draft.cuts();
        if round == FREE_ROUNDS
            || cuts.len()
                > std::mem::replace(&mut last_count, cuts.len()).saturating_add(FREE_ROUNDS)
        {
            break;
        }
        level.lines.insert(cuts);
    }
    Ok(None)
}

/// One round is enough in theory, which has nodes at the centres of their cells and not at the
/// nearest floats. Any fault that is left is in a cell that had no node, so rounds cannot go on
/// for ever.
fn snap_round(
    mut level: Level,
    grid: Grid,
    share: f64,
    controls: &mut Controls<'_>,
) -> Result<Noded, Cancelled> {
    let mut draft = Draft::of(&level, share, controls)?;
    level.snap_junctions(grid);
    loop {
        snap(&mut level.lines, grid, Heat::VerticesAnd(&draft.crossings()), &controls.runner)?;
        draft = Draft::of(&level, share, controls)?;
        if draft.is_noded() {
            let edges = draft.into_edges(&level.lines);
            return Ok((level, edges));
        }
    }
}

/// Why curves could not be noded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum NodingError {
    /// The curve at this place has an arc, and [flattening](Noding::flatten) was not asked for.
    Curved(usize),
    /// The curve at this place is a ray or a line, or reaches beyond the range of `f64`.
    Unbounded(usize),
    /// An arc of the curve at this place would need over 65,536 chords.
    TooManyChords(usize),
    /// The grid is finer than four ulps of the largest coordinate.
    GridTooFine {
        /// The finest spacing that would do.
        finest: f64,
    },
    /// It was [cancelled](Noding::cancel_with).
    Cancelled,
}

impl NodingError {
    /// The place of the curve that is the cause, if one is.
    pub fn curve(&self) -> Option<usize> {
        match *self {
            Self::Curved(curve) | Self::Unbounded(curve) | Self::TooManyChords(curve) => {
                Some(curve)
            }
            Self::GridTooFine { .. } | Self::Cancelled => None,
        }
    }
}

impl From<Cancelled> for NodingError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for NodingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Curved(curve) => {
                write!(f, "curve {curve} is not straight, and must be flattened first")
            }
            Self::Unbounded(curve) => {
                write!(f, "curve {curve} is unbounded, and only segments can be noded")
            }
            Self::TooManyChords(curve) => {
                write!(
                    f,
                    "an arc of curve {curve} needs over {} chords: flatten it less finely",
                    chords::MOST_CHORDS
                )
            }
            Self::GridTooFine { finest } => {
                write!(
                    f,
                    "the grid is too fine for floats of this size: it must be at least {finest:e}"
                )
            }
            Self::Cancelled => Cancelled.fmt(f),
        }
    }
}

impl std::error::Error for NodingError {}
