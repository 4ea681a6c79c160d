//! Ending the program, once the work that is under way has been seen through.

use std::time::{Duration, Instant};

use super::App;

/// How long quitting waits for an edit. For a save it waits for as long as the user does.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub(super) struct Quitting {
    deadline: Instant,
    status: u8,
    /// A signal, or a second press of the key, does not wait for a save.
    insists: bool,
}

impl App {
    pub(super) fn quit(&mut self, status: u8) {
        while self.jobs.cancel_task() {}
        let first = Quitting { deadline: Instant::now() + GRACE, status, insists: status != 0 };
        self.quitting =
            Some(self.quitting.map_or(first, |first| Quitting { insists: true, ..first }));
    }

    /// When to stop waiting for work.
    pub(super) fn quit_deadline(&self) -> Option<Instant> {
        let quitting = self.quitting.filter(|quitting| quitting.insists || !self.jobs.is_saving());
        quitting.map(|quitting| quitting.deadline)
    }

    pub(in crate::tui) fn has_quit(&self) -> bool {
        let is_late = self.quit_deadline().is_some_and(|deadline| deadline <= Instant::now());
        self.quitting.is_some() && (self.jobs.are_done() || is_late)
    }

    /// A user who asked to quit should stay to hear that their file was not saved.
    pub(super) fn stay(&mut self) {
        self.quitting.take_if(|quitting| !quitting.insists);
    }

    pub(in crate::tui) fn exit_status(&self) -> u8 {
        self.quitting.map_or(0, |quitting| quitting.status)
    }

    /// Keeps any unsaved edits, and gives what there is to say about that.
    pub(in crate::tui) fn finish(self) -> Vec<String> {
        self.recovery.finish().into_iter().collect()
    }
}
