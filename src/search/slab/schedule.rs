//! Runs slabs, on one thread or several, and hands over their results from left to right.

use super::Slab;
use super::job::{Job, Outcome, Workspace};
use crate::util::cancel::Cancelled;
use crate::util::threads::Threads;

pub(crate) type Deliver<'a> = dyn FnMut(Outcome) -> Result<(), Cancelled> + 'a;

/// `deliver` runs on the calling thread.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
pub(crate) fn run(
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

#[cfg(feature = "parallel")]
mod parallel {
    use super::{Cancelled, Deliver, Job, Outcome, Slab, Workspace};
    use rayon::ThreadPool;
    use std::collections::VecDeque;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::sync::{Mutex, mpsc};

    /// How many slabs a thread may run ahead of the caller. This bounds the memory of a stream.
    const LOOKAHEAD: usize = 4;

    enum Stage {
        Waiting(Slab),
        Running { ticket: usize },
        Done(Outcome),
    }

    pub fn run(
        job: &Job<'_>,
        slabs: impl Iterator<Item = Slab>,
        pool: &ThreadPool,
        deliver: &mut Deliver<'_>,
    ) -> Result<(), Cancelled> {
        let threads = pool.current_num_threads();
        let workspaces: Vec<Mutex<Workspace>> = (0..threads).map(|_| Mutex::default()).collect();
        let search = |slab: &Slab| {
            let workspace = &workspaces[pool.current_thread_index().unwrap_or(0)];
            workspace
                .lock()
                .map_or(Err(Cancelled), |mut workspace| job.search(slab, &mut workspace))
        };
        let mut queue: VecDeque<Stage> = slabs.map(Stage::Waiting).collect();
        let (sender, receiver) = mpsc::channel();
        let mut tickets = 0..;
        let mut coordinate = |start: &dyn Fn(usize, Slab)| {
            while !queue.is_empty() {
                for stage in queue.iter_mut().take(LOOKAHEAD * threads) {
                    if let Stage::Waiting(slab) = stage {
                        let ticket = tickets.next().unwrap_or(0);
                        start(ticket, slab.clone());
                        *stage = Stage::Running { ticket };
                    }
                }
                if let Some(Stage::Done(outcome)) = queue.front_mut() {
                    deliver(std::mem::take(outcome))?;
                    queue.pop_front();
                } else {
                    let (ticket, result): (usize, std::thread::Result<_>) =
                        receiver.recv().expect("a sender is held here");
                    record(
                        &mut queue,
                        ticket,
                        result.unwrap_or_else(|panic| resume_unwind(panic))?,
                    );
                }
            }
            Ok(())
        };
        pool.in_place_scope_fifo(|scope| {
            let result = coordinate(&|ticket, slab| {
                let (sender, search) = (sender.clone(), &search);
                scope.spawn_fifo(move |_| {
                    // The receiver outlives the scope, so sending cannot fail.
                    let _ = sender.send((ticket, catch_unwind(AssertUnwindSafe(|| search(&slab)))));
                });
            });
            job.abandon.cancel();
            result
        })
    }

    /// Puts a slab's outcome in its index, followed by whatever is left of the slab.
    fn record(queue: &mut VecDeque<Stage>, ticket: usize, mut outcome: Outcome) {
        let is_ours = |stage: &Stage| matches!(stage, Stage::Running { ticket: t } if *t == ticket);
        let index = queue.iter().position(is_ours).expect("a running slab stays in the queue");
        for slab in outcome.rest.drain(..).rev() {
            queue.insert(index + 1, Stage::Waiting(slab));
        }
        queue[index] = Stage::Done(outcome);
    }
}
