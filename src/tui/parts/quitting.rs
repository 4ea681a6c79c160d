//! Ending the program, once the work that is under way has been seen through.

use std::time::{Duration, Instant};

use super::work::Work;

/// How long quitting waits for an edit. For a save it waits for as long as the user does.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(in crate::tui) struct Quitting(Option<Wish>);

struct Wish {
    deadline: Instant,
    status: u8,
    /// A signal, or a second press of the key, does not wait for a save.
    is_urgent: bool,
}

impl Quitting {
    pub(in crate::tui) fn begin(&mut self, status: u8, now: Instant) {
        match &mut self.0 {
            Some(wish) => wish.is_urgent = true,
            None => {
                self.0 = Some(Wish { deadline: now + LONGEST_WAIT, status, is_urgent: status != 0 })
            }
        }
    }

    /// A user who asked to quit should stay to hear that their file was not saved.
    pub(in crate::tui) fn stay(&mut self) {
        self.0.take_if(|wish| !wish.is_urgent);
    }

    pub(in crate::tui) fn has_begun(&self) -> bool {
        self.0.is_some()
    }

    /// When to stop waiting for work.
    pub(in crate::tui) fn deadline(&self, work: &Work) -> Option<Instant> {
        let wish = self.0.as_ref()?;
        (wish.is_urgent || !work.is_saving()).then_some(wish.deadline)
    }

    pub(in crate::tui) fn is_over(&self, work: &Work, now: Instant) -> bool {
        let is_late = self.deadline(work).is_some_and(|deadline| deadline <= now);
        self.has_begun() && (work.is_done() || is_late)
    }

    pub(in crate::tui) fn status(&self) -> u8 {
        self.0.as_ref().map_or(0, |wish| wish.status)
    }
}
