//! The controls of a job that has several steps: a limit on threads, and a switch to cancel it.

use super::cancel::{Cancel, Cancelled};
use super::threads::Threads;

#[derive(Clone, Debug, Default)]
pub(crate) struct Runner {
    /// The most threads to use, or zero for no limit.
    pub threads: usize,
    pub cancel: Cancel,
}

impl Runner {
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancel.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// Runs `work` so that its batches of queries keep to the limit on threads.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        Threads::new(self.threads).install(work)
    }
}

/// Gives a builder, whose field `runner` is a [`Runner`], a search's controls.
macro_rules! runner_controls {
    () => {
        /// As [`Search::threads`](crate::Search::threads).
        pub fn threads(mut self, threads: usize) -> Self {
            self.runner.threads = threads;
            self
        }

        /// Lets `cancel` stop the work.
        pub fn cancel_with(mut self, cancel: &$crate::util::cancel::Cancel) -> Self {
            self.runner.cancel = cancel.clone();
            self
        }
    };
}
pub(crate) use runner_controls;
