//! Threads for the engines that can share out a generation.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Starts no thread until there is work for it.
pub(super) struct LazyPool {
    size: usize,
    pool: Option<ThreadPool>,
}

impl LazyPool {
    pub(super) fn new(size: usize) -> Self {
        Self { size: size.max(1), pool: None }
    }

    /// Runs `work` with the number of threads that it may give to [`for_each`]. Entering costs
    /// tens of microseconds, so `work` should cover many generations.
    pub(super) fn enter<T: Send>(&mut self, work: impl FnOnce(usize) -> T + Send) -> T {
        if self.size > 1 && self.pool.is_none() {
            self.pool = ThreadPoolBuilder::new().num_threads(self.size).build().ok();
        }
        match &self.pool {
            Some(pool) => pool.install(|| work(self.size)),
            None => work(1),
        }
    }
}

/// With more than one thread, this must be called within [`LazyPool::enter`].
pub(super) fn for_each<T: Send>(
    threads: usize,
    shares: &mut [T],
    work: impl Fn(&mut T) + Sync + Send,
) {
    if threads > 1 {
        shares.par_iter_mut().for_each(work)
    } else {
        shares.iter_mut().for_each(work)
    }
}
