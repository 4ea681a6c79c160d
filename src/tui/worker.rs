//! Does the slow things, so that the event loop never has to wait.
//!
//! The loop owns the [`World`], and lends it out for one job at a time, in the order asked. Each
//! job sends the world back in an event, together with what the app should do about the result.
//! Nothing is shared, so nothing is locked.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::app::Reply;
use super::events::{Event, PANIC_STATUS};
use super::world::World;
use crate::limits::Interrupt;

/// Its interrupt is due as soon as another job is waiting.
pub(super) type Job = Box<dyn FnOnce(&mut World, &Interrupt) -> Reply + Send>;

pub(super) struct Worker {
    /// `None` while it is lent.
    world: Option<Box<World>>,
    waiting: VecDeque<Job>,
    is_wanted: Arc<AtomicBool>,
    loans: Sender<(Box<World>, Job)>,
    events: Sender<Event>,
    /// The threads of [`Worker::spawn`] that have not yet answered.
    errands: usize,
}

impl Worker {
    pub(super) fn new(world: World, events: Sender<Event>) -> Self {
        let (loans, borrowed) = mpsc::channel::<(Box<World>, Job)>();
        let is_wanted = Arc::new(AtomicBool::new(false));
        let (interrupt, replies) = (Interrupt::on_flag(is_wanted.clone()), events.clone());
        thread::spawn(move || {
            for (mut world, job) in borrowed {
                answer(&replies, || {
                    let reply = job(&mut world, &interrupt);
                    Box::new(move |app| {
                        app.worker.world = Some(world);
                        app.worker.lend();
                        reply(app);
                    })
                });
            }
        });
        Self {
            world: Some(Box::new(world)),
            waiting: VecDeque::new(),
            is_wanted,
            loans,
            events,
            errands: 0,
        }
    }

    pub(super) fn has_world(&self) -> bool {
        self.world.is_some()
    }

    #[cfg(test)]
    pub(super) fn world(&mut self) -> &mut World {
        self.world.as_mut().unwrap()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.world.is_none() || self.errands > 0
    }

    pub(super) fn submit(&mut self, job: Job) {
        self.waiting.push_back(job);
        self.is_wanted.store(true, Ordering::Relaxed);
        self.lend();
    }

    fn lend(&mut self) {
        if let Some(world) = self.world.take_if(|_| !self.waiting.is_empty())
            && let Some(job) = self.waiting.pop_front()
        {
            self.is_wanted.store(!self.waiting.is_empty(), Ordering::Relaxed);
            drop(self.loans.send((world, job)));
        }
    }

    /// Does work that has no need of the world, on a thread of its own.
    pub(super) fn spawn(&mut self, work: impl FnOnce() -> Reply + Send + 'static) {
        let events = self.events.clone();
        self.errands += 1;
        thread::spawn(move || {
            answer(&events, || {
                let reply = work();
                Box::new(move |app| {
                    app.worker.errands -= 1;
                    reply(app);
                })
            });
        });
    }
}

/// A panic ends the program through the loop, which then keeps the user's edits.
fn answer(events: &Sender<Event>, work: impl FnOnce() -> Reply) {
    let event = panic::catch_unwind(AssertUnwindSafe(work))
        .map_or(Event::Terminate(PANIC_STATUS), Event::Finished);
    drop(events.send(event));
}
