//! Ending the program: first the work under way is seen through, then unsaved edits are kept.

use std::time::{Duration, Instant};

use super::work::Work;
use crate::tui::exchange::event::PANIC_STATUS;

/// How long a second press of the key, and a signal, wait for an edit or a save.
const WAIT_AFTER_SECOND_PRESS: Duration = Duration::from_secs(2);
const WAIT_AFTER_SIGNAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(in crate::tui) struct Quitting {
    stage: Stage,
    /// When to stop waiting for work. A single press of the key waits for as long as it takes.
    deadline: Option<Instant>,
    /// The exit status that a signal or a panic calls for. Nobody can be asked anything then.
    forced_status: Option<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Staying,
    FinishingWork,
    KeepingEdits,
    Over,
}

impl Quitting {
    pub(in crate::tui) fn ask(&mut self, now: Instant) {
        if self.stage == Stage::Staying {
            self.stage = Stage::FinishingWork;
        } else {
            self.deadline.get_or_insert(now + WAIT_AFTER_SECOND_PRESS);
        }
    }

    pub(in crate::tui) fn force(&mut self, status: u8, now: Instant) {
        self.forced_status.get_or_insert(status);
        // The work that panicked will never answer.
        let wait = if status == PANIC_STATUS { Duration::ZERO } else { WAIT_AFTER_SIGNAL };
        self.deadline.get_or_insert(now + wait);
        self.stage = Stage::FinishingWork;
    }

    /// A user who asked to quit should stay to hear that something was not written.
    pub(in crate::tui) fn stay(&mut self) {
        if self.forced_status.is_none() {
            *self = Self::default();
        }
    }

    /// Moves on if the work is done. Tells whether the edits are now to be kept, on the screen.
    pub(in crate::tui) fn begin_keeping_edits(&mut self, work: &Work, now: Instant) -> bool {
        let is_late = self.deadline.is_some_and(|deadline| deadline <= now);
        if self.stage != Stage::FinishingWork || !(work.is_done() || is_late) {
            return false;
        }
        self.deadline = None;
        self.stage = if self.forced_status.is_some() { Stage::Over } else { Stage::KeepingEdits };
        self.stage == Stage::KeepingEdits
    }

    pub(in crate::tui) fn finish(&mut self) {
        self.stage = Stage::Over;
    }

    pub(in crate::tui) fn has_begun(&self) -> bool {
        self.stage != Stage::Staying
    }

    pub(in crate::tui) fn deadline(&self) -> Option<Instant> {
        self.deadline.filter(|_| self.stage == Stage::FinishingWork)
    }

    pub(in crate::tui) fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub(in crate::tui) fn status(&self) -> u8 {
        self.forced_status.unwrap_or(0)
    }
}
