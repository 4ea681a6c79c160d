//! The threads that do the slow things, so that the event loop never has to wait.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::document::Document;
use crate::limits::Interrupt;
use crate::tui::exchange::event::{Event, PANIC_STATUS, TaskId};
use crate::tui::exchange::reply::{Job, Task};

/// Holds the document on a thread of its own. No other thread touches it, so it needs no lock.
pub(super) struct Worker {
    jobs: Sender<(Job, Interrupt)>,
    /// Set to interrupt the latest job, once another is waiting behind it.
    is_overtaken: Arc<AtomicBool>,
    events: Sender<Event>,
}

impl Worker {
    pub(super) fn start(mut document: Document, events: Sender<Event>) -> Self {
        let (jobs, queue) = mpsc::channel::<(Job, Interrupt)>();
        let replies = events.clone();
        thread::spawn(move || {
            for (job, interrupt) in queue {
                answer(&replies, || Event::JobDone(job(&mut document, &interrupt)));
            }
        });
        Self { jobs, is_overtaken: Arc::default(), events }
    }

    pub(super) fn run(&mut self, job: Job) {
        std::mem::take(&mut self.is_overtaken).store(true, Ordering::Relaxed);
        let _ = self.jobs.send((job, Interrupt::on_flag(self.is_overtaken.clone())));
    }

    pub(super) fn start_task(&self, id: TaskId, task: Task, interrupt: Interrupt) {
        let events = self.events.clone();
        thread::spawn(move || answer(&events, || Event::TaskDone(id, (task.work)(&interrupt))));
    }
}

/// A panic ends the program through the loop, which then keeps the user's edits.
fn answer(events: &Sender<Event>, work: impl FnOnce() -> Event) {
    let event = panic::catch_unwind(AssertUnwindSafe(work));
    let _ = events.send(event.unwrap_or(Event::Terminate(PANIC_STATUS)));
}
