//! Running in steps of several generations, counted from where the run began.

use super::destination::{Destination, Purpose};
use crate::document::Document;

#[derive(Clone, Copy)]
pub(crate) struct Steps {
    /// At least 1.
    size: u64,
    /// Where the run began. After a change of size it is the end of the step under way.
    pub(crate) counted_from: u64,
}

impl Steps {
    pub(crate) const SINGLE: Self = Self { size: 1, counted_from: 0 };

    /// How far `generation` is into its step.
    fn progress(self, generation: u64) -> u64 {
        generation.saturating_sub(self.counted_from) % self.size
    }

    fn round_up(self, generation: u64) -> u64 {
        let remaining = (self.size - self.progress(generation)) % self.size;
        generation.saturating_add(remaining).max(self.counted_from)
    }

    fn round_down(self, generation: u64) -> u64 {
        (generation - self.progress(generation)).max(self.counted_from)
    }

    /// The last whole step within `generations` of `from`, or else the first beyond.
    pub(super) fn end_of_run(self, from: u64, generations: u64) -> u64 {
        self.round_down(from.saturating_add(generations)).max(self.round_up(from.saturating_add(1)))
    }
}

impl Document {
    /// A step that is under way is finished at its old size.
    pub(crate) fn set_step_size(&mut self, step: u64) {
        let size = step.max(1);
        if size == self.steps.size {
            return;
        }
        self.drop_due_generations();
        let counted_from = self.destination.map_or(self.generation(), |end| end.generation);
        self.steps = Steps { size, counted_from };
    }

    /// A run was interrupted within a step. The next [`Document::step`] goes only to its end.
    pub(crate) fn is_between_steps(&self) -> bool {
        self.end_of_step().is_some()
    }

    /// `None` unless a run is within a step.
    pub(crate) fn end_of_step(&self) -> Option<Destination> {
        let run = self.destination.filter(|destination| destination.purpose == Purpose::Running)?;
        let generation = self.steps.round_up(self.generation()).min(run.generation);
        (generation > self.generation()).then_some(Destination { generation, ..run })
    }

    /// The generation that a run has last come to rest on.
    pub(super) fn last_whole_step(&self) -> u64 {
        let generation = self.generation();
        if self.is_between_steps() { self.steps.round_down(generation) } else { generation }
    }
}
