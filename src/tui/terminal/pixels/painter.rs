//! The thread that paints and encodes pictures, so that no key waits for them.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use super::{Images, sixel};
use crate::tui::exchange::event::{Event, PANIC_STATUS};
use crate::tui::terminal::encoder::Draft;

/// Works on one frame at a time.
pub(in crate::tui::terminal) struct Painter {
    drafts: Sender<(Draft, sixel::Limits)>,
    frames: Receiver<Vec<u8>>,
    is_busy: bool,
}

impl Painter {
    /// [`Event::ReadyToDraw`] wakes the loop for each finished frame.
    pub(in crate::tui::terminal) fn start(events: Sender<Event>) -> io::Result<Self> {
        let (drafts, queue) = mpsc::channel();
        let (finished, frames) = mpsc::channel();
        thread::Builder::new().name("pictures".into()).spawn(move || {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
                let mut images = Images::default();
                for (draft, limits) in queue {
                    let _ = finished.send(images.complete(draft, limits));
                    let _ = events.send(Event::ReadyToDraw);
                }
            }));
            if outcome.is_err() {
                let _ = events.send(Event::Terminate(PANIC_STATUS));
            }
        })?;
        Ok(Self { drafts, frames, is_busy: false })
    }

    /// Whether a frame has been begun and not yet taken.
    pub(in crate::tui::terminal) fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub(in crate::tui::terminal) fn begin(&mut self, draft: Draft, limits: sixel::Limits) {
        self.is_busy = true;
        let _ = self.drafts.send((draft, limits));
    }

    pub(in crate::tui::terminal) fn take_frame(&mut self) -> Option<Vec<u8>> {
        let frame = self.frames.try_recv().ok()?;
        self.is_busy = false;
        Some(frame)
    }

    /// Waits for the frame in hand and drops it. The next must then start afresh.
    pub(in crate::tui::terminal) fn discard_frame(&mut self) {
        if std::mem::take(&mut self.is_busy) {
            let _ = self.frames.recv();
        }
    }
}
