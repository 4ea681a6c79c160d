//! How the app asks for work, and keeps keys in order while it waits.
//!
//! A key may depend on what the one before it did: paste after copy, say. So input is held while
//! work that a key asked for is under way. Nearly all of it takes microseconds. If it is still not
//! done after a moment, keys are let through all the same, and any work that they ask for queues up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{App, Reply};
use crate::limits::Interrupt;
use crate::tui::world::{Refusal, World};

const LONGEST_HOLD: Duration = Duration::from_millis(30);

#[derive(Default)]
pub(super) struct Jobs {
    /// Work on the world, and work beside it. A long task must not stop keys from waiting for an edit.
    on_world: Wait,
    beside: Wait,
    /// The most recent last.
    tasks: Vec<Task>,
    saves: usize,
}

/// Work that keys have asked for, and since when there has been some.
#[derive(Default)]
struct Wait {
    count: usize,
    since: Option<Instant>,
}

/// Long work that the user can cancel.
struct Task {
    label: &'static str,
    is_cancelled: Arc<AtomicBool>,
}

impl Wait {
    fn begin(&mut self) {
        self.count += 1;
        self.since.get_or_insert_with(Instant::now);
    }

    fn end(&mut self) {
        self.count -= 1;
        self.since = self.since.filter(|_| self.count > 0);
    }

    fn hold(&self) -> Option<Instant> {
        self.since.map(|since| since + LONGEST_HOLD).filter(|&end| end > Instant::now())
    }

    fn is_overdue(&self) -> bool {
        self.count > 0 && self.hold().is_none()
    }
}

impl Task {
    fn cancel(self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Jobs {
    /// Until when input is held.
    pub(super) fn hold(&self) -> Option<Instant> {
        self.on_world.hold().max(self.beside.hold())
    }

    pub(super) fn are_done(&self) -> bool {
        self.on_world.count + self.beside.count == 0
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.on_world.is_overdue() || self.beside.is_overdue()
    }

    pub(super) fn is_saving(&self) -> bool {
        self.saves > 0
    }

    /// The most recent one. Tells whether there was any.
    pub(super) fn cancel_task(&mut self) -> bool {
        self.tasks.pop().map(Task::cancel).is_some()
    }
}

impl App {
    /// What is keeping the user waiting, and whether it can be cancelled.
    pub(in crate::tui) fn waiting_for(&self) -> Option<(&'static str, bool)> {
        let task = self.jobs.tasks.last().map(|task| (task.label, true));
        let other = if self.jobs.is_saving() { "saving" } else { "working" };
        self.jobs.is_overdue().then(|| task.unwrap_or((other, false)))
    }

    pub(in crate::tui) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Lends the world to `work`, and later calls `then` with the result.
    pub(super) fn lend<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut World, &Interrupt) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.worker.submit(Box::new(|world, interrupt| {
            let result = work(world, interrupt);
            let (lineage, first, unsaved) =
                (world.lineage(), world.unsaved_start(), world.unsaved());
            Box::new(move |app| {
                app.recovery.note(2 * lineage, first.as_ref());
                app.recovery.note(2 * lineage + 1, unsaved.as_ref());
                app.has_unsaved_edits = unsaved.is_some();
                then(app, result);
            })
        }));
    }

    /// Like [`App::lend`], for what a key asks for. A refusal is shown instead of calling `then`.
    pub(super) fn with_world<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut World) -> Result<T, Refusal> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.jobs.on_world.begin();
        self.lend(
            |world, _| work(world),
            |app, result| {
                app.scene_is_stale = true;
                match result {
                    Ok(value) => then(app, value),
                    Err(refusal) => app.warn(refusal),
                }
                app.jobs.on_world.end();
            },
        );
    }

    /// For a change that needs no answer, and cannot be refused.
    pub(super) fn change(&mut self, work: impl FnOnce(&mut World) + Send + 'static) {
        self.try_change(|world| {
            work(world);
            Ok(())
        });
    }

    pub(super) fn try_change(
        &mut self,
        work: impl FnOnce(&mut World) -> Result<(), Refusal> + Send + 'static,
    ) {
        self.with_world(work, |_, ()| {});
    }

    /// Does `work` beside the running world. It replaces any task of the same label, and Esc cancels it.
    pub(super) fn start_task<T: Send + 'static>(
        &mut self,
        label: &'static str,
        work: impl FnOnce(&Interrupt) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        self.jobs.tasks.extract_if(.., |task| task.label == label).for_each(Task::cancel);
        self.jobs.tasks.push(Task { label, is_cancelled: is_cancelled.clone() });
        let interrupt = Interrupt::on_flag(is_cancelled.clone());
        self.start_errand(
            move || work(&interrupt),
            move |app, result| {
                if !is_cancelled.load(Ordering::Relaxed) {
                    app.jobs.tasks.retain(|task| task.label != label);
                    then(app, result);
                }
            },
        );
    }

    /// Does `work` beside the running world. Nothing cancels it, and quitting waits for it.
    pub(super) fn start_saving<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.jobs.saves += 1;
        self.start_errand(work, |app, result| {
            app.jobs.saves -= 1;
            then(app, result);
        });
    }

    fn start_errand<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.jobs.beside.begin();
        self.jobs.beside.since = Some(Instant::now());
        self.worker.spawn(move || -> Reply {
            let result = work();
            Box::new(move |app| {
                then(app, result);
                app.jobs.beside.end();
            })
        });
    }
}
