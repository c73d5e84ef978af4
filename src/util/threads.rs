//! The threads of a search. They start when first of use, so a small search pays nothing.

#[cfg(feature = "parallel")]
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// More threads than this for each core only cost memory.
#[cfg(feature = "parallel")]
const MOST_THREADS_PER_CORE: usize = 8;

#[derive(Default)]
pub(crate) struct Threads {
    /// Zero for one a core.
    #[cfg(feature = "parallel")]
    wanted: usize,
    #[cfg(feature = "parallel")]
    pool: std::sync::OnceLock<Option<ThreadPool>>,
}

#[cfg(not(feature = "parallel"))]
impl Threads {
    pub fn new(_: usize) -> Self {
        Self {}
    }

    pub fn are_several(&self) -> bool {
        false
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
    pub fn new(wanted: usize) -> Self {
        Self { wanted, ..Self::default() }
    }

    /// `None` if one thread is wanted, or the system will not give more.
    pub fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get_or_init(|| start(self.wanted, 2)).as_ref()
    }

    pub fn are_several(&self) -> bool {
        self.pool().is_some()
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

    /// Fresh memory is slow to touch, so threads that are there anyway share that.
    pub fn append<T: Send>(&self, items: &mut Vec<T>, more: Vec<T>) {
        match self.pool.get() {
            Some(Some(pool)) => pool.install(|| items.par_extend(more)),
            _ => items.extend(more),
        }
    }

    /// Drops the items, likewise.
    pub fn discard<T: Send>(&self, items: Vec<T>) {
        if let Some(Some(pool)) = self.pool.get() {
            pool.install(|| items.into_par_iter().for_each(drop));
        }
    }
}

/// `None` if that would be fewer than `least`, or the system will not give them.
#[cfg(feature = "parallel")]
pub(crate) fn start(wanted: usize, least: usize) -> Option<ThreadPool> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = match wanted {
        0 => cores(),
        1 => 1,
        _ => wanted.min(MOST_THREADS_PER_CORE * cores()),
    };
    (threads >= least).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}
