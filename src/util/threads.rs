//! The one thread policy, for searches, checks and batches of queries.
//!
//! - Work that is limited to one thread, or is too small to divide, stays on the calling thread.
//! - A caller that is itself in a rayon pool gets that pool, unless it exceeds the caller's limit.
//! - Any other caller gets a pool that the process keeps from call to call.
//!
//! Rayon's global pool is never started, because it does not survive `fork`.

#[cfg(feature = "parallel")]
use super::pool::Pool;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// A thread answers at least this many queries of a batch at a time.
#[cfg(feature = "parallel")]
const LEAST_QUERIES: usize = 16;

/// The threads of one call. They are chosen when first needed, so small work pays nothing.
pub(crate) struct Threads {
    /// Zero for no limit.
    #[cfg(feature = "parallel")]
    limit: usize,
    #[cfg(feature = "parallel")]
    pool: std::sync::OnceLock<Option<Pool>>,
}

/// The answer for each query, in order. It keeps to the limit of a surrounding [`Threads::install`].
pub(crate) fn answer_all<Q: Sync, A: Send>(
    queries: &[Q],
    answer: impl Fn(&Q) -> A + Sync + Send,
) -> Vec<A> {
    #[cfg(feature = "parallel")]
    if queries.len() >= 2 * LEAST_QUERIES
        && let Some(pool) = Pool::choose(0)
    {
        return pool
            .install(|| queries.par_iter().with_min_len(LEAST_QUERIES).map(answer).collect());
    }
    queries.iter().map(answer).collect()
}

/// Runs `work` so that the batches of queries inside it use at most `limit` threads. Zero is no limit.
pub fn with_thread_limit<R: Send>(limit: usize, work: impl FnOnce() -> R + Send) -> R {
    Threads::new(limit).install(work)
}

/// The result of `work` for each of `0..count`, from at most `limit` threads. Zero is no limit.
pub fn map_on_threads<R: Send>(
    limit: usize,
    count: usize,
    work: impl Fn(usize) -> R + Sync + Send,
) -> Vec<R> {
    Threads::new(limit).map(count, work)
}

#[cfg(not(feature = "parallel"))]
impl Threads {
    pub fn new(_: usize) -> Self {
        Self {}
    }

    pub fn are_several(&self) -> bool {
        false
    }

    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        work()
    }

    pub fn map<R: Send>(&self, count: usize, work: impl Fn(usize) -> R + Sync + Send) -> Vec<R> {
        (0..count).map(work).collect()
    }

    pub fn map_each<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync + Send,
    ) -> Vec<R> {
        items.into_iter().map(work).collect()
    }

    pub fn sort(&self, keys: &mut [u64]) {
        keys.sort_unstable();
    }

    pub fn append<T: Send>(&self, items: &mut Vec<T>, more: Vec<T>) {
        items.extend(more);
    }

    pub fn discard<T: Send>(&self, _: Vec<T>) {}
}

#[cfg(feature = "parallel")]
impl Threads {
    pub fn new(limit: usize) -> Self {
        Self { limit, pool: std::sync::OnceLock::new() }
    }

    /// `None` if the work is to stay on the calling thread.
    pub fn pool(&self) -> Option<&Pool> {
        self.pool.get_or_init(|| Pool::choose(self.limit)).as_ref()
    }

    pub fn are_several(&self) -> bool {
        self.pool().is_some()
    }

    /// Runs `work` so that the batches of queries inside it keep to the limit.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        if self.limit == 0 {
            return work();
        }
        match self.pool() {
            Some(pool) => pool.install(work),
            None => super::pool::on_this_thread_alone(work),
        }
    }

    /// The result of `work` for each of `0..count`.
    pub fn map<R: Send>(&self, count: usize, work: impl Fn(usize) -> R + Sync + Send) -> Vec<R> {
        match (count > 1).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| (0..count).into_par_iter().map(work).collect()),
            None => (0..count).map(work).collect(),
        }
    }

    /// The result of `work` for each item.
    pub fn map_each<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync + Send,
    ) -> Vec<R> {
        match (items.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| items.into_par_iter().map(work).collect()),
            None => items.into_iter().map(work).collect(),
        }
    }

    /// Sorts the keys, on one thread unless they are many.
    pub fn sort(&self, keys: &mut [u64]) {
        match (keys.len() > 1 << 14).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| keys.par_sort_unstable()),
            None => keys.sort_unstable(),
        }
    }

    /// Appends in parallel if the call has a pool already, since fresh memory is slow to touch.
    pub fn append<T: Send>(&self, items: &mut Vec<T>, more: Vec<T>) {
        match self.pool.get() {
            Some(Some(pool)) => pool.install(|| items.par_extend(more)),
            _ => items.extend(more),
        }
    }

    /// Drops the items, in parallel if the call has a pool already.
    pub fn discard<T: Send>(&self, items: Vec<T>) {
        if let Some(Some(pool)) = self.pool.get() {
            pool.install(|| items.into_par_iter().for_each(drop));
        }
    }
}
