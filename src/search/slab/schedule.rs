//! Runs slabs, on one thread or several, and hands over their results from left to right.

use super::Slab;
use super::job::{Job, Outcome, Workspace};
use crate::planar::Aabb;
use crate::search::options::Strategy;
use crate::search::strategy::{brute, few};
use crate::util::cancel::Cancelled;
use crate::util::threads::Threads;

pub(crate) type Deliver<'a> = dyn FnMut(Outcome) -> Result<(), Cancelled> + 'a;

/// Finds the points in `area`. `deliver` runs on the calling thread.
pub(crate) fn search(
    job: &Job<'_>,
    area: Aabb,
    threads: &Threads,
    deliver: &mut Deliver<'_>,
) -> Result<(), Cancelled> {
    let Job { pieces, strategy, ref tuning, cancel, .. } = *job;
    let (rows, coincident) = match strategy {
        Strategy::Brute => brute::search(pieces, area, cancel)?,
        Strategy::Auto if tuning.auto.tests_every_pair(pieces) => few::search(pieces, area),
        _ => return run(job, Slab::cover(pieces, area, tuning, threads), threads, deliver),
    };
    deliver(Outcome { rows, coincident, fraction: 1.0, ..Outcome::default() })
}

#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
fn run(
    job: &Job<'_>,
    mut slabs: Vec<Slab>,
    threads: &Threads,
    deliver: &mut Deliver<'_>,
) -> Result<(), Cancelled> {
    let mut workspace = Workspace::default();
    slabs.reverse();
    loop {
        #[cfg(feature = "parallel")]
        if slabs.len() > 1
            && let Some(pool) = threads.pool()
        {
            return parallel::run(job, slabs.into_iter().rev(), pool, deliver);
        }
        let Some(slab) = slabs.pop() else { return Ok(()) };
        let mut outcome = job.search(&slab, &mut workspace)?;
        slabs.extend(outcome.rest.drain(..).rev());
        deliver(outcome)?;
    }
}

/// The calling thread delivers outcomes, and searches slabs while none is ready. Helper tasks in the
/// pool only search, and end when they find no slab to take. So the caller waits only for a slab that
/// is being searched, and never for a free worker: it may itself be the pool's last one.
#[cfg(feature = "parallel")]
mod parallel {
    use super::{Cancelled, Deliver, Job, Outcome, Slab, Workspace};
    use crate::util::pool::Pool;
    use rayon::Scope;
    use std::collections::VecDeque;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

    /// How many slabs for each thread the search may run ahead of delivery. This bounds the memory
    /// of a stream.
    const LOOKAHEAD: usize = 4;

    enum Stage {
        Waiting(Slab),
        Running { ticket: usize },
        Done(std::thread::Result<Result<Outcome, Cancelled>>),
    }

    struct State {
        /// The slabs that are not yet delivered, from left to right.
        queue: VecDeque<Stage>,
        next_ticket: usize,
        /// One for each helper that may still be started.
        idle: Vec<Workspace>,
    }

    struct Schedule<'a> {
        job: &'a Job<'a>,
        lookahead: usize,
        state: Mutex<State>,
        slab_is_done: Condvar,
    }

    type Locked<'a> = MutexGuard<'a, State>;

    pub fn run(
        job: &Job<'_>,
        slabs: impl Iterator<Item = Slab>,
        pool: &Pool,
        deliver: &mut Deliver<'_>,
    ) -> Result<(), Cancelled> {
        let idle = (1..pool.threads()).map(|_| Workspace::default()).collect();
        let state =
            Mutex::new(State { queue: slabs.map(Stage::Waiting).collect(), next_ticket: 0, idle });
        let schedule = Schedule {
            job,
            lookahead: LOOKAHEAD * pool.threads(),
            state,
            slab_is_done: Condvar::new(),
        };
        pool.in_place_scope(|scope| {
            let result = schedule.lead(scope, deliver);
            job.abandon.cancel();
            result
        })
    }

    impl<'scope> Schedule<'scope> {
        fn lock(&self) -> Locked<'_> {
            self.state.lock().unwrap_or_else(PoisonError::into_inner)
        }

        fn lead(
            &'scope self,
            scope: &Scope<'scope>,
            deliver: &mut Deliver<'_>,
        ) -> Result<(), Cancelled> {
            let (mut workspace, mut state) = (Workspace::default(), self.lock());
            while let Some(first) = state.queue.pop_front() {
                if let Stage::Done(result) = first {
                    self.start_helper(scope, &mut state);
                    drop(state);
                    deliver(result.unwrap_or_else(|panic| resume_unwind(panic))?)?;
                    state = self.lock();
                    continue;
                }
                state.queue.push_front(first);
                state = match self.first_waiting(&state) {
                    Some(index) => self.search(scope, state, index, &mut workspace),
                    None => self.slab_is_done.wait(state).unwrap_or_else(PoisonError::into_inner),
                };
            }
            Ok(())
        }

        /// Starts a helper, if a slab is waiting and the limit allows. That helper starts the next.
        fn start_helper(&'scope self, scope: &Scope<'scope>, state: &mut State) {
            if self.first_waiting(state).is_some()
                && let Some(mut workspace) = state.idle.pop()
            {
                scope.spawn(move |scope| {
                    let mut state = self.lock();
                    while !self.job.is_cancelled()
                        && let Some(index) = self.first_waiting(&state)
                    {
                        state = self.search(scope, state, index, &mut workspace);
                    }
                    state.idle.push(workspace);
                });
            }
        }

        fn first_waiting(&self, state: &State) -> Option<usize> {
            state
                .queue
                .iter()
                .take(self.lookahead)
                .position(|stage| matches!(stage, Stage::Waiting(_)))
        }

        /// Searches a waiting slab with the lock released. Its outcome takes its place in the queue,
        /// followed by whatever remains of the slab.
        fn search(
            &'scope self,
            scope: &Scope<'scope>,
            mut state: Locked<'scope>,
            index: usize,
            workspace: &mut Workspace,
        ) -> Locked<'scope> {
            state.next_ticket += 1;
            let ours = state.next_ticket;
            let Stage::Waiting(slab) =
                std::mem::replace(&mut state.queue[index], Stage::Running { ticket: ours })
            else {
                unreachable!("the slab is waiting")
            };
            self.start_helper(scope, &mut state);
            drop(state);

            let mut result = catch_unwind(AssertUnwindSafe(|| self.job.search(&slab, workspace)));

            let mut state = self.lock();
            let is_ours =
                |stage: &Stage| matches!(stage, Stage::Running { ticket } if *ticket == ours);
            let index = state.queue.iter().position(is_ours).expect("a running slab stays queued");
            if let Ok(Ok(outcome)) = &mut result {
                for slab in outcome.rest.drain(..).rev() {
                    state.queue.insert(index + 1, Stage::Waiting(slab));
                }
            }
            state.queue[index] = Stage::Done(result);
            self.slab_is_done.notify_one();
            state
        }
    }
}
