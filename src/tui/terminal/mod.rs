//! The real host: a terminal, the system's clock, and threads.

pub(super) mod listen;
mod modes;
mod worker;

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use crossterm::clipboard::CopyToClipboard;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{execute, queue};
pub(super) use modes::size;
use modes::{give_back, take_over};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use worker::Worker;

use super::app::App;
use super::event::{Effect, Event};
use super::host::Host;
use super::view;
use crate::document::Document;
use crate::document::recovery::{AUTOSAVE_DELAY, Recovery};

pub(super) struct Screen {
    /// Dropping a `Terminal` prints if it fails, and printing panics once the terminal is gone.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    events: Receiver<Event>,
    worker: Worker,
}

impl Screen {
    pub(super) fn open(document: Document, recovery: &Recovery) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let worker = Worker::start(document, sender.clone());
        let failures = sender.clone();
        recovery.start_autosave(AUTOSAVE_DELAY, move |reason| {
            let _ = failures.send(Event::AutosaveFailed(reason));
        });

        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        // One write for each frame is what keeps it from flickering.
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 20, io::stdout()));
        let screen = Self { terminal: ManuallyDrop::new(Terminal::new(backend)?), events, worker };
        // Before anything is changed, so that no signal can leave it changed.
        listen::listen(&sender)?;
        take_over()?;
        Ok(screen)
    }

    fn retake(&mut self) -> io::Result<()> {
        give_back();
        take_over()?;
        // Unlike `clear`, this repaints without asking the terminal where its cursor is.
        self.terminal.resize(size().into())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

impl Host for Screen {
    fn draw(&mut self, app: &App) -> io::Result<()> {
        if !modes::is_taken() {
            return Ok(());
        }
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.terminal.draw(|frame| view::draw(frame, app))?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }

    fn perform(&mut self, effect: Effect) -> io::Result<()> {
        match effect {
            Effect::RunJob(job) => self.worker.run(job),
            Effect::StartTask(id, task, interrupt) => self.worker.start_task(id, task, interrupt),
            Effect::CopyToClipboard(text) => {
                execute!(self.terminal.backend_mut(), CopyToClipboard::to_clipboard_from(text))?;
            }
            Effect::RetakeTerminal => self.retake()?,
            Effect::Suspend => {
                give_back();
                #[cfg(unix)]
                signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
                self.retake()?;
            }
        }
        Ok(())
    }

    fn now(&self) -> Instant {
        Instant::now()
    }

    fn wait(&mut self, deadline: Option<Instant>) -> Option<Vec<Event>> {
        let first = match deadline {
            Some(deadline) => self.events.recv_timeout(deadline - Instant::now()).ok(),
            None => Some(self.events.recv().ok()?),
        };
        Some(first.into_iter().chain(self.events.try_iter()).collect())
    }
}
