//! Chooses a rayon pool by the policy of [`threads`](super::threads), and keeps the process's own.

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};
use std::cell::Cell;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// More threads than this for each core only cost memory.
const MOST_THREADS_PER_CORE: usize = 8;

/// Beyond this many pools, the one that was used least recently is stopped.
const MOST_POOLS: usize = 16;

thread_local!(static IS_ALONE: Cell<bool> = const { Cell::new(false) });

/// A pool of at least two threads.
pub(crate) enum Pool {
    /// The one that the calling thread belongs to.
    Callers,
    Kept(Arc<ThreadPool>),
}

impl Pool {
    /// A `limit` of zero is none. Gives `None` if the work is to stay on the calling thread, which
    /// it also does if the system will start no threads.
    pub fn choose(limit: usize) -> Option<Self> {
        if limit == 1 || IS_ALONE.get() {
            return None;
        }
        let is_in_pool = rayon::current_thread_index().is_some();
        let pool = if is_in_pool && (limit == 0 || rayon::current_num_threads() <= limit) {
            Self::Callers
        } else {
            static FIRST: OnceLock<Box<Process>> = OnceLock::new();
            Self::Kept(Process::find(&FIRST, std::process::id()).pool(limit)?)
        };
        (pool.threads() > 1).then_some(pool)
    }

    pub fn threads(&self) -> usize {
        match self {
            Self::Callers => rayon::current_num_threads(),
            Self::Kept(pool) => pool.current_num_threads(),
        }
    }

    /// Runs `work` where rayon's parallel iterators use this pool.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match self {
            Self::Callers => work(),
            Self::Kept(pool) => pool.install(work),
        }
    }

    /// Runs `work` on the calling thread, and waits for the tasks that it spawns in this pool.
    pub fn in_place_scope<'scope, R>(&self, work: impl FnOnce(&Scope<'scope>) -> R) -> R {
        match self {
            Self::Callers => rayon::in_place_scope(work),
            Self::Kept(pool) => pool.in_place_scope(work),
        }
    }
}

/// Runs `work` so that nothing inside it is given a pool.
pub(super) fn on_this_thread_alone<R>(work: impl FnOnce() -> R) -> R {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_ALONE.set(self.0);
        }
    }
    let _restore = Restore(IS_ALONE.replace(true));
    work()
}

/// The pools of one process.
///
/// A forked child inherits its parent's pools without their threads, and perhaps with the lock
/// held. So it appends a record of its own, and never locks or drops those of its ancestors.
struct Process {
    id: u32,
    /// Each pool with the limit that it was started for. The last is the one used most recently.
    pools: Mutex<Vec<(usize, Arc<ThreadPool>)>>,
    child: OnceLock<Box<Process>>,
}

impl Process {
    /// Only the last record can be ours: an earlier one with our id is that of a dead ancestor.
    fn find(mut record: &OnceLock<Box<Self>>, id: u32) -> &Self {
        loop {
            let process = record.get_or_init(|| {
                Box::new(Self { id, pools: Mutex::default(), child: OnceLock::new() })
            });
            if process.id == id && process.child.get().is_none() {
                return process;
            }
            record = &process.child;
        }
    }

    /// All calls with no limit share one pool. A limit holds for one call, so calls with limits
    /// that run at the same time get a pool each.
    fn pool(&self, limit: usize) -> Option<Arc<ThreadPool>> {
        let mut pools = self.pools.lock().unwrap_or_else(PoisonError::into_inner);
        let is_free = |pool| limit == 0 || Arc::strong_count(pool) == 1;
        let pool = match pools.iter().position(|(own, pool)| *own == limit && is_free(pool)) {
            Some(index) => pools.remove(index).1,
            None => Arc::new(start(limit)?),
        };
        if pools.len() == MOST_POOLS {
            pools.remove(0);
        }
        pools.push((limit, Arc::clone(&pool)));
        Some(pool)
    }
}

/// With no limit, rayon starts a thread for each core, or as many as `RAYON_NUM_THREADS` says.
fn start(limit: usize) -> Option<ThreadPool> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let builder = ThreadPoolBuilder::new().thread_name(|index| format!("toleft-{index}"));
    builder.num_threads(limit.min(MOST_THREADS_PER_CORE * cores)).build().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::threads::{Threads, answer_all};
    use std::collections::HashSet;
    use std::thread::{self, ThreadId};

    fn workers(pool: &ThreadPool) -> Vec<ThreadId> {
        pool.broadcast(|_| thread::current().id())
    }

    fn threads_of_a_batch() -> HashSet<ThreadId> {
        answer_all(&[(); 1000], |()| thread::current().id()).into_iter().collect()
    }

    #[test]
    fn one_call_after_another_gets_the_same_threads() {
        let first = OnceLock::new();
        let pool = |limit| Process::find(&first, 7).pool(limit).unwrap();
        for limit in [0, 2, 3] {
            let earlier = workers(&pool(limit));
            assert_eq!(workers(&pool(limit)), earlier);
        }
        assert!(Arc::ptr_eq(&pool(0), &pool(0)) && !Arc::ptr_eq(&pool(2), &pool(2)));
    }

    #[test]
    fn a_forked_child_needs_neither_the_threads_nor_the_lock_of_an_ancestor() {
        let first = OnceLock::new();
        let parent = Process::find(&first, 7);
        let inherited = parent.pool(0).unwrap();
        let _held = parent.pools.lock();
        // The second descendant has been given the id of the first process.
        for id in [8, 7] {
            assert!(!Arc::ptr_eq(&Process::find(&first, id).pool(0).unwrap(), &inherited));
        }
    }

    #[test]
    fn work_stays_in_the_pool_of_the_caller() {
        for size in [1, 3] {
            let pool = ThreadPoolBuilder::new().num_threads(size).build().unwrap();
            let mut used = pool.install(threads_of_a_batch);
            for limit in [0, 3, 5] {
                used.extend(
                    pool.install(|| Threads::new(limit).map(100, |_| thread::current().id())),
                );
            }
            assert!(used.is_subset(&workers(&pool).into_iter().collect()));
        }
    }

    #[test]
    fn a_batch_keeps_to_the_limit_around_it() {
        assert_eq!(Threads::new(1).install(threads_of_a_batch), [thread::current().id()].into());
        let pool = ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        assert_eq!(pool.install(|| Threads::new(2).install(rayon::current_num_threads)), 2);
        assert!(Pool::choose(2).is_some());
    }
}
