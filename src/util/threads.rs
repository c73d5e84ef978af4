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
use std::mem::MaybeUninit;

/// A thread answers at least this many queries of a batch at a time.
#[cfg(feature = "parallel")]
const LEAST_QUERIES: usize = 16;

/// A pass over a flat array stays on one thread unless the array has this many items.
const MANY_ITEMS: usize = 1 << 14;

/// Such a pass is divided into this many shares, so that a slow one keeps no thread waiting for long.
const SHARES: usize = 32;

/// The system hands out fresh memory in pages of at least this many bytes.
const PAGE: usize = 4096;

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

impl Threads {
    /// For passes over `count` items that do little with each.
    #[inline]
    pub fn for_items(limit: usize, count: usize) -> Self {
        Self::new(if count < MANY_ITEMS { 1 } else { limit })
    }

    /// The result of `work` for each of `0..count`.
    pub fn map<R: Send>(&self, count: usize, work: impl Fn(usize) -> R + Sync + Send) -> Vec<R> {
        let mut results = Vec::with_capacity(count);
        self.extend(&mut results, count, work);
        results
    }

    /// Does two things, at once if it can.
    #[inline]
    pub fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let (mut tasks, mut results) = ((Some(first), Some(second)), (None, None));
        self.run_all(&mut [&mut || results.0 = tasks.0.take().map(|task| task()), &mut || {
            results.1 = tasks.1.take().map(|task| task())
        }]);
        results.0.zip(results.1).expect("both tasks have run")
    }

    /// How many of `count` items go into a share. One thread takes them all as one.
    pub fn share_of(&self, count: usize) -> usize {
        count.div_ceil(if self.are_several() { SHARES } else { 1 }).max(1)
    }

    /// The result of `work` for each of a few items. Unlike [`Self::map`], this compiles to little
    /// code for each caller.
    pub fn map_each<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let mut slots: Vec<_> = items.into_iter().map(|item| (Some(item), None)).collect();
        let work = &work;
        let mut tasks: Vec<_> = slots
            .iter_mut()
            .map(|(item, result)| move || *result = item.take().map(work))
            .collect();
        self.run_all(&mut tasks.iter_mut().map(|task| task as Task<'_>).collect::<Vec<_>>());
        slots.into_iter().filter_map(|(_, result)| result).collect()
    }

    /// As [`Vec::with_capacity`], but all threads touch the new pages. The first touch of a page costs more
    /// than a quick pass takes to fill it, so this shares most of the cost of such a pass.
    #[inline]
    pub fn with_capacity<T: Send>(&self, count: usize) -> Vec<T> {
        let mut items = Vec::with_capacity(count);
        if count >= MANY_ITEMS && self.are_several() {
            let shares = items.spare_capacity_mut().chunks_mut(self.share_of(count));
            self.map_each(shares, |share| {
                let pages = share.iter_mut().step_by((PAGE / size_of::<T>()).max(1));
                pages.for_each(|item| *item = MaybeUninit::zeroed());
            });
        }
        items
    }

    /// As `vec![item; count]`, by [`Self::with_capacity`].
    #[inline]
    pub fn filled<T: Send + Clone>(&self, item: T, count: usize) -> Vec<T> {
        let mut items = self.with_capacity(count);
        items.resize(count, item);
        items
    }
}

type Task<'a> = &'a mut (dyn FnMut() + Send);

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

    pub fn extend<R: Send>(
        &self,
        results: &mut Vec<R>,
        count: usize,
        work: impl Fn(usize) -> R + Sync + Send,
    ) {
        results.extend((0..count).map(work));
    }

    fn run_all(&self, tasks: &mut [Task<'_>]) {
        tasks.iter_mut().for_each(|task| task());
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
    #[inline]
    pub fn pool(&self) -> Option<&Pool> {
        if self.limit == 1 {
            return None;
        }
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

    /// Appends the result of `work` for each of `0..count`.
    pub fn extend<R: Send>(
        &self,
        results: &mut Vec<R>,
        count: usize,
        work: impl Fn(usize) -> R + Sync + Send,
    ) {
        match (count > 1).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| results.par_extend((0..count).into_par_iter().map(work))),
            None => results.extend((0..count).map(work)),
        }
    }

    fn run_all(&self, tasks: &mut [Task<'_>]) {
        match (tasks.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => {
                pool.install(|| tasks.par_iter_mut().with_max_len(1).for_each(|task| task()))
            }
            None => tasks.iter_mut().for_each(|task| task()),
        }
    }

    /// Sorts the keys, on one thread unless they are many.
    pub fn sort(&self, keys: &mut [u64]) {
        match (keys.len() >= MANY_ITEMS).then(|| self.pool()).flatten() {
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
