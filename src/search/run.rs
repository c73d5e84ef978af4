//! The entry to a search, and its steps in order.

use super::options::{Progress, Statistics, Strategy};
use super::overlap::Overlaps;
use super::overlap::window;
use super::results::Intersections;
use super::slab::Tuning;
use super::slab::job::Job;
use super::slab::schedule;
use crate::pieces::CoincidentPair;
use crate::pieces::Pieces;
use crate::planar::{Aabb, Shape};
use crate::util::cancel::{Cancel, Cancelled};
use crate::util::threads::Threads;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

/// Every point where `curves` meet, and every stretch that they share. For more control, use a
/// [`Search`].
///
/// # Panics
/// As [`Search::within`].
pub fn intersections(curves: &[impl Shape]) -> Intersections {
    Search::within(curves).finish()
}

/// A search for all intersections, in one layer of curves or between two.
///
/// ```
/// use toleft::{Aabb, Line, Polyline, Search, Strategy};
///
/// let rivers = [Polyline::new([[0.0, -1.0], [1.0, 1.0], [2.0, -1.0]])?];
/// let borders = [Line::implicit(0.0, 1.0, 0.0)?];
/// let found = Search::between(&rivers, &borders)
///     .strategy(Strategy::Sweep)
///     .window(Aabb::new([0.0, -1.0], [1.0, 1.0])?)
///     .run()?;
/// assert_eq!(found.points().map(|row| row.point().x).collect::<Vec<_>>(), [0.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a search does nothing until it is run or streamed"]
pub struct Search<'a> {
    /// Splits the curves into pieces.
    pub(crate) build_pieces: Box<dyn Fn(&Threads) -> Pieces + 'a>,
    strategy: Strategy,
    threads: usize,
    window: Option<Aabb>,
    cancel: Cancel,
    watcher: Box<dyn FnMut(Progress) + 'a>,
    pub(crate) tuning: Tuning,
}

impl<'a> Search<'a> {
    /// Among `curves`, where one meets itself included.
    ///
    /// # Panics
    /// When it is run, if the curves have 2^32 pieces or more, or 2^27 that are not segments.
    /// Either takes tens of gigabytes.
    pub fn within(curves: &'a [impl Shape]) -> Self {
        Self::new(move |threads| Pieces::within(curves, threads))
    }

    /// Only where a curve of `first` meets one of `second`. `Cross` and `Tangent` are judged on
    /// such pairs alone, but a point still lists every curve that holds it.
    ///
    /// # Panics
    /// As [`Self::within`].
    pub fn between(first: &'a [impl Shape], second: &'a [impl Shape]) -> Self {
        Self::new(move |threads| Pieces::between(first, second, threads))
    }

    pub(crate) fn new(build_pieces: impl Fn(&Threads) -> Pieces + 'a) -> Self {
        Self {
            build_pieces: Box::new(build_pieces),
            strategy: Strategy::default(),
            threads: 0,
            window: None,
            cancel: Cancel::new(),
            watcher: Box::new(|_| {}),
            tuning: Tuning::default(),
        }
    }

    /// How to search. The default is [`Strategy::Auto`].
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// The most threads to use; 0, the default, is one for each core, or `RAYON_NUM_THREADS` if that
    /// is set. Without the `parallel` feature, there is one.
    ///
    /// A search that is called from a rayon pool runs in that pool, unless the pool exceeds this
    /// limit. Other searches use threads that the library keeps, and starts anew after a `fork`.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Reports only what reaches into `window`: points by their rounded coordinates, and overlaps
    /// by their exact stretch, which is not clipped.
    pub fn window(self, window: Aabb) -> Self {
        Self { window: Some(window), ..self }
    }

    /// Lets `cancel` stop the search.
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Calls `watcher`, on the calling thread, each time that a part of the plane is finished.
    pub fn on_progress(self, watcher: impl FnMut(Progress) + 'a) -> Self {
        Self { watcher: Box::new(watcher), ..self }
    }

    /// Collects everything.
    ///
    /// # Errors
    /// Only if it is [cancelled](Self::cancel_with).
    pub fn run(mut self) -> Result<Intersections, Cancelled> {
        let threads = Threads::new(self.threads);
        let pieces = Arc::new((self.build_pieces)(&threads));
        let mut all = Intersections::empty(&pieces);
        all.statistics = self.stream_to(&pieces, &threads, &mut |batch| {
            all.append(batch);
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    /// [`Self::run`], for a search that nothing can cancel.
    pub(crate) fn finish(self) -> Intersections {
        self.run().expect("no one else holds the switch")
    }

    /// Hands the results to `sink` in batches, on the calling thread, in the order that
    /// [`Self::run`] gives: all points, then all overlaps. The memory needed does not grow with the
    /// number of points, except under [`Strategy::Brute`] and for points that share one rounded x.
    /// Where one batch ends and the next begins is not fixed.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use toleft::{Line, Search};
    ///
    /// let lines = (0..100).map(|i| Line::implicit(1.0, f64::from(i), f64::from(i * i)));
    /// let mut count = 0;
    /// Search::within(&lines.collect::<Result<Vec<_>, _>>()?).stream(|batch| {
    ///     count += batch.points().len();
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(count, 100 * 99 / 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is [cancelled](Self::cancel_with), or `sink` breaks.
    pub fn stream(
        mut self,
        mut sink: impl FnMut(Intersections) -> ControlFlow<()>,
    ) -> Result<Statistics, Cancelled> {
        let threads = Threads::new(self.threads);
        let pieces = Arc::new((self.build_pieces)(&threads));
        let finished = self.stream_to(&pieces, &threads, &mut sink);
        threads.discard(Arc::into_inner(pieces).map_or(Vec::new(), |pieces| pieces.details));
        finished
    }

    fn stream_to(
        &mut self,
        pieces: &Arc<Pieces>,
        threads: &Threads,
        sink: &mut dyn FnMut(Intersections) -> ControlFlow<()>,
    ) -> Result<Statistics, Cancelled> {
        let mut watcher = std::mem::replace(&mut self.watcher, Box::new(|_| {}));
        let mut send = |batch: Intersections| {
            let stop = self.cancel.is_cancelled() || (!batch.is_empty() && sink(batch).is_break());
            if stop { Err(Cancelled) } else { Ok(()) }
        };
        let mut statistics = Statistics { pieces: pieces.len().into(), ..Statistics::default() };
        let (mut progress, mut coincident) = (Progress::default(), Vec::new());
        let Self { strategy, tuning, ref cancel, window, .. } = *self;
        let job = Job { pieces, strategy, tuning, cancel, abandon: Cancel::new() };
        schedule::search(&job, window.unwrap_or(Aabb::EVERYTHING), threads, &mut |outcome| {
            statistics.slabs += outcome.statistics.slabs;
            statistics.swept_slabs += outcome.statistics.swept_slabs;
            statistics.candidate_pairs += outcome.statistics.candidate_pairs;
            progress.fraction = (progress.fraction + outcome.fraction).min(1.0);
            progress.points += outcome.rows.points.len() as u64;
            coincident.extend(outcome.coincident);
            send(Intersections::of_points(pieces, outcome.rows))?;
            watcher(progress);
            Ok(())
        })?;
        send(Intersections::of_overlaps(pieces, self.overlaps(pieces, coincident)))?;
        watcher(Progress { fraction: 1.0, ..progress });
        Ok(statistics)
    }

    fn overlaps(&self, pieces: &Pieces, mut coincident: Vec<CoincidentPair>) -> Overlaps {
        // Brute force has found every coincident pair already, also outside the window.
        if self.window.is_some() && self.strategy != Strategy::Brute {
            window::add_pairs_beyond(pieces, &mut coincident);
        }
        let mut overlaps = Overlaps::from_coincident_pairs(pieces, coincident);
        if let Some(window) = self.window {
            overlaps.rows.retain(|row| row.stretch(pieces).reaches(&window));
        }
        overlaps
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("strategy", &self.strategy)
            .field("threads", &self.threads)
            .field("window", &self.window)
            .finish_non_exhaustive()
    }
}
