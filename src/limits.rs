//! What ends long work early: a [`Limit`] that it meets, or an [`Interrupt`] from its caller.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub(crate) const MIB: usize = 1 << 20;
pub(crate) const DEFAULT_MEMORY: usize = 2048 * MIB;
/// The most that is read from a file, after decompression, and so the most that is written to one.
pub(crate) const MAX_FILE_BYTES: usize = 512 * MIB;
pub(crate) const MAX_RULE_FILE_BYTES: usize = 16 * MIB;

/// The most that all data may take together while cells pass from one form to another, under a
/// limit of `memory`. The process may take 20 MiB more, for its code, buffers and tables.
pub(crate) fn peak_memory(memory: usize) -> usize {
    memory.saturating_add(memory / 4).saturating_add(12 * MIB)
}

/// Why a universe can go no further. It still holds its last whole generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The cells need more memory than the universe may take.
    #[error("the pattern needs more memory than is allowed")]
    Memory,
    /// A live cell would lie more than 2^62 cells from the origin.
    #[error("the pattern has reached the limit of the coordinates, 2^62 cells from the origin")]
    Coordinates,
    /// The generation count would pass 2^64 - 1.
    #[error("the generation count cannot pass 2^64 - 1")]
    Generations,
    /// A live cell would lie outside the bounded grid.
    #[error("live cells would lie outside the grid")]
    Grid,
    /// A cell would be in a state that the rule does not have.
    #[error("the rule has no such state")]
    States,
    /// The rule cannot run on this kind or size of grid.
    #[error(
        "Larger than Life needs the unbounded plane, dead edges, or a plain torus whose sides are \
         at least twice as long as the rule reaches"
    )]
    Edges,
}

/// Tells long work when to hand control back. The default never does.
#[derive(Clone, Debug, Default)]
pub struct Interrupt {
    deadline: Option<Instant>,
    flag: Option<Arc<AtomicBool>>,
    /// Shared by all copies.
    work_left: Option<Arc<AtomicU64>>,
}

impl Interrupt {
    /// Also stops once `time` has passed, counted from now.
    #[must_use]
    pub fn or_after(&self, time: Duration) -> Self {
        let deadline =
            [self.deadline, Instant::now().checked_add(time)].into_iter().flatten().min();
        Self { deadline, ..self.clone() }
    }

    /// Stops once `flag` is set, by another thread or a signal handler.
    pub fn on_flag(flag: Arc<AtomicBool>) -> Self {
        Self { flag: Some(flag), ..Self::default() }
    }

    pub(crate) fn without_deadline(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    /// Also stops once `work` has been [spent](Self::spend). Unlike a time, that comes at the same
    /// point on every machine.
    pub(crate) fn or_after_work(&self, work: u64) -> Self {
        Self { work_left: Some(Arc::new(work.into())), ..self.clone() }
    }

    /// Counts `work`, whose unit is what an engine takes for one live cell in one generation.
    pub(crate) fn spend(&self, work: u128) {
        if let Some(left) = &self.work_left {
            let rest = u128::from(left.load(Ordering::Relaxed)).saturating_sub(work);
            left.store(rest as u64, Ordering::Relaxed);
        }
    }

    pub(crate) fn is_out_of_work(&self) -> bool {
        self.work_left.as_ref().is_some_and(|left| left.load(Ordering::Relaxed) == 0)
    }

    pub(crate) fn is_due(&self) -> bool {
        self.flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.is_out_of_work()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
