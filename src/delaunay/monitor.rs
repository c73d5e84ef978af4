//! Progress and cancelling, across the steps of a triangulation.

use crate::search::{Cancelled, Progress, Runner};

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Points,
    Constraints,
    Refinement,
}

pub(super) struct Monitor<'a> {
    pub runner: &'a Runner,
    watcher: &'a mut dyn FnMut(Progress),
    /// The fraction of all the work that comes before refinement.
    before_refinement: f64,
    reported: f64,
}

impl<'a> Monitor<'a> {
    pub fn new(runner: &'a Runner, watcher: &'a mut dyn FnMut(Progress), refines: bool) -> Self {
        Self { runner, watcher, before_refinement: if refines { 0.2 } else { 1.0 }, reported: 0.0 }
    }

    /// Tells the watcher that this fraction of a stage is done, and fails if the work is cancelled.
    pub fn report(&mut self, stage: Stage, done: f64, vertices: usize) -> Result<(), Cancelled> {
        let early = self.before_refinement;
        let (start, end) = match stage {
            Stage::Points => (0.0, 0.7 * early),
            Stage::Constraints => (0.7 * early, 0.9 * early),
            Stage::Refinement => (early, 0.99),
        };
        // Stages run again after noding, and the fraction must not fall.
        self.reported = self.reported.max(start + done * (end - start));
        (self.watcher)(Progress { fraction: self.reported, points: vertices as u64 });
        self.runner.check()
    }

    pub fn finish(self, vertices: usize) {
        (self.watcher)(Progress { fraction: 1.0, points: vertices as u64 });
    }
}
