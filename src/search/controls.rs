//! The options of a longer job that is built on searches, and its search for vertices.

use super::options::{Progress, Strategy};
use super::slab::job::Job;
use super::slab::{Tuning, schedule};
use super::survey::Survey;
use crate::pieces::point::LazyPoint;
use crate::pieces::{PieceId, Pieces};
use crate::planar::Aabb;
use crate::util::cancel::{Cancel, Cancelled};
use crate::util::runner::Runner;
use crate::util::threads::Threads;
use std::fmt;

#[derive(Default)]
pub(crate) struct Controls<'a> {
    pub runner: Runner,
    pub strategy: Strategy,
    pub watcher: Option<Box<dyn FnMut(Progress) + 'a>>,
    progress: Progress,
    /// The fraction of the job that is left once the next search is done.
    reserve: f64,
}

impl<'a> Controls<'a> {
    pub fn watched(runner: Runner, watcher: impl FnMut(Progress) + 'a) -> Self {
        Self { runner, watcher: Some(Box::new(watcher)), ..Self::default() }
    }

    /// The fraction of the job that is done once this share of what is left is.
    pub fn ahead(&self, share: f64) -> f64 {
        self.progress.fraction + share * (1.0 - self.progress.fraction)
    }

    /// As [`Runner::survey_pieces`]. It takes the progress up to `fraction`.
    pub fn survey(
        &mut self,
        fraction: f64,
        build_pieces: impl Fn(&Threads) -> Pieces,
    ) -> Result<Survey, Cancelled> {
        let (start, runner) = (self.progress, self.runner.clone());
        runner.survey_pieces(build_pieces, |step| {
            self.progress.points = start.points + step.points;
            self.report(start.fraction + step.fraction * (fraction - start.fraction));
        })
    }

    /// Lets the next search take the progress up to `fraction`.
    pub fn until(&mut self, fraction: f64) -> &mut Self {
        self.reserve = 1.0 - fraction;
        self
    }

    /// Tells the watcher that the job has come this far.
    pub fn report(&mut self, fraction: f64) {
        self.progress.fraction = self.progress.fraction.max(fraction.min(1.0));
        self.watcher.iter_mut().for_each(|watcher| watcher(self.progress));
    }

    /// Visits the vertices of pieces that were [rechained](Pieces::rechain), in the order of a
    /// search's rows, each with the ascending pieces that hold it.
    pub fn visit_vertices(
        &mut self,
        pieces: &Pieces,
        mut visit: impl FnMut(LazyPoint, &[PieceId]),
    ) -> Result<(), Cancelled> {
        let (cancel, tuning) = (&self.runner.cancel.clone(), Tuning::default());
        let job = Job { pieces, strategy: self.strategy, tuning, cancel, abandon: Cancel::new() };
        let scale = (1.0 - self.reserve - self.progress.fraction).max(0.0);
        schedule::search(
            &job,
            Aabb::EVERYTHING,
            &Threads::new(self.runner.threads),
            &mut |outcome| {
                for row in &outcome.rows.points {
                    let members =
                        &outcome.rows.curves[row.curves[0] as usize..row.curves[1] as usize];
                    visit(
                        LazyPoint::new(row.point, row.provenance.pieces, row.provenance.recipe),
                        members,
                    );
                }
                self.progress.points += outcome.rows.points.len() as u64;
                self.report(self.progress.fraction + scale * outcome.fraction);
                self.runner.check()
            },
        )
    }
}

impl fmt::Debug for Controls<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Controls");
        fields
            .field("strategy", &self.strategy)
            .field("runner", &self.runner)
            .finish_non_exhaustive()
    }
}

/// Gives a builder, whose field `controls` is a [`Controls`], the options of a search.
macro_rules! search_controls {
    ($lifetime:lifetime) => {
        /// As [`Search::threads`](crate::Search::threads).
        pub fn threads(mut self, threads: usize) -> Self {
            self.controls.runner.threads = threads;
            self
        }

        /// As [`Search::strategy`](crate::Search::strategy).
        pub fn strategy(mut self, strategy: $crate::search::options::Strategy) -> Self {
            self.controls.strategy = strategy;
            self
        }

        /// Lets `cancel` stop the work.
        pub fn cancel_with(mut self, cancel: &$crate::util::cancel::Cancel) -> Self {
            self.controls.runner.cancel = cancel.clone();
            self
        }

        /// Calls `watcher`, on the calling thread, as the work goes on.
        pub fn on_progress(
            mut self,
            watcher: impl FnMut($crate::search::options::Progress) + $lifetime,
        ) -> Self {
            self.controls.watcher = Some(Box::new(watcher));
            self
        }
    };
}
pub(crate) use search_controls;
