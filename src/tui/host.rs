//! What the event loop runs in: a terminal, or a test.

use std::io;
use std::time::Instant;

use super::app::App;
use super::exchange::event::{Effect, Event};

pub(super) trait Host {
    fn now(&self) -> Instant;

    /// All the events that have come, after waiting until `deadline` at most for the first.
    /// `None` if no more ever will.
    fn wait(&mut self, deadline: Option<Instant>) -> Option<Vec<Event>>;

    fn perform(&mut self, effect: Effect) -> io::Result<()>;

    fn draw(&mut self, app: &App) -> io::Result<()>;
}
