//! The screen. [`event_loop`] is the heart of the program.
//!
//! - [`app`] holds all state, and changes it in answer to [`action`]s and the clock.
//! - [`world`] is the universe with its history. The app lends it to the [`worker`] to be stepped.
//! - [`view`] draws the app, and changes nothing.
//! - [`terminal`] and [`events`] are the outside world.

mod action;
mod app;
mod bench;
mod camera;
mod events;
mod keymap;
mod overlay;
mod pace;
mod recovery;
mod terminal;
mod view;
mod worker;
mod world;

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use app::{App, Effect};
pub(crate) use app::{Launch, Opening};
pub use bench::frame_builder;
use events::Event;
pub(crate) use keymap::Keymap;
pub(crate) use recovery::Recovery;

/// Steps, draws, and waits for whatever comes next, until the user quits.
fn event_loop(app: &mut App, host: &mut impl Host) -> io::Result<()> {
    loop {
        app.tick(Instant::now());
        for effect in app.take_effects() {
            host.perform(effect)?;
        }
        if app.has_quit() {
            return Ok(());
        }
        if app.take_redraw() {
            host.draw(app)?;
        }
        let Some(events) = host.wait(app.patience(), app.is_busy()) else { return Ok(()) };
        for event in events {
            app.handle(event);
        }
    }
}

/// What the loop runs in: a terminal, or a test.
trait Host {
    fn draw(&mut self, app: &App) -> io::Result<()>;

    fn perform(&mut self, effect: Effect) -> io::Result<()>;

    /// All the events that have come, after waiting at most `patience` for the first, or `None` if
    /// no more ever will. `is_busy` tells that work is under way which will end in an event.
    fn wait(&mut self, patience: Option<Duration>, is_busy: bool) -> Option<Vec<Event>>;
}

/// How the screen ended, to be told once the terminal is back.
pub(crate) struct Farewell {
    pub(crate) status: io::Result<u8>,
    pub(crate) notes: Vec<String>,
}

/// Takes over the terminal until the user quits. However that goes, unsaved edits are kept.
pub(crate) fn run(launch: Launch) -> Farewell {
    let (sender, receiver) = mpsc::channel();
    let mut app = App::new(launch, terminal::size(), view::Depth::of_terminal(), sender.clone());
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut screen = terminal::Screen::open(sender, receiver)?;
        event_loop(&mut app, &mut screen)
    }));
    let status =
        outcome.map_or(Ok(events::PANIC_STATUS), |result| result.map(|()| app.exit_status()));
    Farewell { status, notes: app.finish() }
}

/// The size in cells of a soup that fills the terminal.
pub(crate) fn soup_size(screensaver: bool) -> (u64, u64) {
    camera::soup_size(view::Areas::bare(terminal::size(), screensaver).board.as_size())
}

#[cfg(test)]
mod tests;
