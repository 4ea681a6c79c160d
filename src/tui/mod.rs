//! The screen. [`event_loop`] is the heart of the program.
//!
//! - [`app`] holds the screen's state, in [`parts`] that each keep their own fields.
//! - [`update`] changes it in answer to events, through [`commands`] for each action in [`input`].
//! - [`view`] draws it, and changes nothing.
//! - A [`host`] is all the rest: the [`terminal`], the clock, and the thread that holds the document.

mod app;
pub(crate) mod bench;
mod commands;
pub(crate) mod exchange;
mod host;
pub(crate) mod input;
mod input_order;
pub(crate) mod launch;
pub(crate) mod lesson;
mod overlay;
pub(crate) mod own_files;
mod parts;
mod styles;
mod terminal;
mod update;
mod view;
mod viewport;

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use app::App;
use exchange::capabilities::Capabilities;
use exchange::event::{Effect, PANIC_STATUS};
use exchange::frame::{Request, Scene, StepRequest, Stepped};
use exchange::reply::{Reply, TaskKind};
use host::Host;
use launch::Launch;
use terminal::Screen;

use crate::document::Document;
use crate::limits::Interrupt;

/// Takes input, steps the grid in place and draws, until the user quits.
///
/// Stepping and painting happen on the host's worker thread, so a slow generation never delays a
/// key. Their replies come back as events.
fn event_loop(app: &mut App, host: &mut impl Host) -> io::Result<()> {
    while !app.has_quit() {
        // Take input.
        let Some(events) = host.wait(app.deadline()) else { break };
        update::update(app, events, host.now());
        for effect in app.take_effects() {
            host.perform(effect)?;
        }

        // Step the grid in place, then paint the cells that are in view.
        match app.next_request() {
            Some(Request::Step(request)) => {
                host.perform(Effect::job(move |document, interrupt| {
                    Reply::Stepped(step(document, request, interrupt))
                }))?
            }
            Some(Request::Paint(request, past)) => {
                host.perform(Effect::job(move |document, _| {
                    Reply::Painted(Box::new(Scene::paint(document, request).after(&past)))
                }))?
            }
            None => {}
        }

        // Draw.
        if app.take_redraw() {
            host.draw(app)?;
        }
    }
    Ok(())
}

/// One tick. The document's engine overwrites each generation with the next.
fn step(document: &mut Document, request: StepRequest, interrupt: &Interrupt) -> Stepped {
    let outcome = document.step(request.generations, &interrupt.or_after(request.time_limit));

    let start = Instant::now();
    document.observe();
    let bounds = if request.wants_bounds { document.universe().bounds() } else { None };
    Stepped {
        limit: outcome.err(),
        is_between_steps: document.is_between_steps(),
        bounds,
        observing_took: start.elapsed(),
    }
}

/// How the screen ended, to be told once the terminal is back.
pub(crate) struct Exit {
    pub(crate) status: io::Result<u8>,
    pub(crate) note: Option<String>,
}

/// Takes over the terminal until the user quits. However that goes, unsaved edits are kept.
pub(crate) fn run(launch: Launch) -> Exit {
    let recovery = launch.recovery.clone();
    let (mut app, document) =
        App::new(launch, terminal::size(), Capabilities::of_terminal(), Instant::now());
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        event_loop(&mut app, &mut Screen::open(document, &recovery)?)
    }));
    let status = match outcome {
        Ok(result) => result.map(|()| app.quitting.status()),
        Err(_) => Ok(PANIC_STATUS),
    };
    let mut kept = recovery.finish();
    if app.work.has_task(TaskKind::Saving) {
        let rest = kept.unwrap_or_else(Some).map(|note| format!("; {note}")).unwrap_or_default();
        kept = Err(format!("a save was given up before it ended{rest}"));
    }
    match kept {
        Ok(note) => Exit { status, note },
        Err(loss) => Exit { status: status.map(|status| status.max(1)), note: Some(loss) },
    }
}

/// The size in cells of a soup that fills the terminal.
pub(crate) fn soup_size(mode: launch::Mode) -> (u64, u64) {
    viewport::layout::soup_size(terminal::size(), mode)
}

#[cfg(test)]
mod tests;
