//! The real host: a terminal, the system's clock, and threads.

mod clipboard;
mod encoder;
mod escapes;
mod input;
mod listen;
mod modes;
mod output;
mod pacing;
mod suspend;
mod worker;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::queue;
use encoder::Encoder;
pub(super) use modes::size;
use modes::{give_back, take_over};
use output::Output;
use pacing::Pacer;
use worker::Worker;

use super::answer::Answer;
use super::app::App;
use super::event::{Effect, Event, Suspension};
use super::host::Host;
use super::view;
use crate::document::Document;
use crate::document::recovery::{AUTOSAVE_DELAY, Recovery};

/// How long a terminal gets to read what restores it. A stalled link never does.
const RESTORE_TIMEOUT: Duration = Duration::from_secs(2);
const LONGEST_WAIT_FOR_ANSWERS: Duration = Duration::from_millis(50);
/// How long it gets before that to answer for the last frames.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct Screen {
    encoder: Encoder,
    output: Output,
    pacer: Pacer,
    events: Receiver<Event>,
    /// Those that came while the terminal was being asked about itself.
    early_events: Vec<Event>,
    sender: Sender<Event>,
    worker: Worker,
    recovery: Recovery,
}

impl Screen {
    pub(super) fn open(document: Document, recovery: &Recovery) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let worker = Worker::start(document, sender.clone());
        let failures = sender.clone();
        recovery.start_autosave(AUTOSAVE_DELAY, move |reason| {
            let _ = failures.send(Event::AutosaveFailed(reason));
        });

        let readiness = sender.clone();
        let output = Output::start(io::stdout(), move || {
            let _ = readiness.send(Event::ReadyToDraw);
        })?;
        give_back_on_panic(output.clone());

        let encoder = Encoder::new()?;
        let mut screen = Self {
            encoder,
            output,
            pacer: Pacer::new(Instant::now()),
            events,
            early_events: Vec::new(),
            sender,
            worker,
            recovery: recovery.clone(),
        };
        // Before anything is changed, so that no signal can leave it changed.
        listen::listen(&screen.sender)?;
        take_over(&screen.output)?;
        // The Windows console would deliver the answers as keys.
        if cfg!(unix) {
            screen.ask_background();
        }
        Ok(screen)
    }

    /// Waits a moment for the answer, so that the first frame already has the right theme.
    fn ask_background(&mut self) {
        self.output.send(b"\x1b]11;?\x1b\\\x1b[c");
        self.pacer.note_first_query(Instant::now());
        let deadline = Instant::now() + LONGEST_WAIT_FOR_ANSWERS;
        while let Ok(event) = self.events.recv_timeout(deadline - Instant::now()) {
            if matches!(event, Event::Answer(Answer::DeviceAttributes)) {
                self.pacer.note_answer(Instant::now());
                break;
            }
            self.early_events.push(event);
        }
    }

    /// To the terminal, which is the way over SSH, and to the system's clipboard.
    fn copy(&self, text: String) -> io::Result<()> {
        let mut bytes = Vec::new();
        queue!(bytes, CopyToClipboard::to_clipboard_from(&text))?;
        self.output.send(&bytes);
        let sender = self.sender.clone();
        thread::spawn(move || {
            let _ = sender.send(Event::CopyEnded { is_on_clipboard: clipboard::copy(&text) });
        });
        Ok(())
    }

    /// An answer that came after the terminal was given back would appear at the shell's prompt.
    fn await_answers(&mut self) {
        let latest = Instant::now() + ANSWER_TIMEOUT;
        let mut others = Vec::new();
        while modes::is_taken()
            && let Some(deadline) = self.pacer.gives_up_at()
            && let Ok(event) = self.events.recv_timeout(deadline.min(latest) - Instant::now())
        {
            match event {
                Event::Answer(Answer::DeviceAttributes) => self.pacer.note_answer(Instant::now()),
                other => others.push(other),
            }
        }
        others.extend(self.events.try_iter());
        for event in others {
            let _ = self.sender.send(event);
        }
    }

    /// A failed write means that the terminal has gone, which ends the program like a hang-up.
    fn is_output_ready(&self) -> bool {
        self.output.poll_ready().unwrap_or_else(|_| {
            let _ = self.sender.send(Event::Terminate(1));
            false
        })
    }

    fn retake(&mut self) -> io::Result<()> {
        give_back(&self.output, Duration::ZERO);
        take_over(&self.output)?;
        self.encoder.start_afresh(size())
    }

    fn suspend(&mut self, suspension: Suspension) -> io::Result<()> {
        // A stopped process may be killed without ever running again.
        let kept = self.recovery.write();
        self.await_answers();
        give_back(&self.output, RESTORE_TIMEOUT);
        if !suspend::stop(suspension) {
            let _ = self.sender.send(Event::NotSuspended);
        }
        if let Err(reason) = kept {
            let _ = self.sender.send(Event::AutosaveFailed(reason));
        }
        self.retake()
    }
}

fn give_back_on_panic(output: Output) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back(&output, RESTORE_TIMEOUT);
        // Reporting to a stalled terminal would keep the edits from being written.
        if !(output.is_busy() && io::stderr().is_terminal()) {
            report(panic);
        }
    }));
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.await_answers();
        give_back(&self.output, RESTORE_TIMEOUT);
    }
}

impl Host for Screen {
    /// Skips the frame while the terminal is behind. [`Event::ReadyToDraw`] then asks for another.
    fn draw(&mut self, app: &App) -> io::Result<()> {
        let is_admitted = self.pacer.admit(Instant::now());
        if self.pacer.detail() != app.display.detail() {
            let _ = self.sender.send(Event::LinkCarries(self.pacer.detail()));
        }
        if !self.is_output_ready() || !is_admitted {
            return Ok(());
        }
        let bytes = self.encoder.encode(size(), |frame| drop(view::draw(frame, app)))?;
        // A panic on another thread may have given the terminal back.
        if modes::is_taken() {
            self.output.send(&self.pacer.dispatch(bytes, Instant::now()));
        }
        Ok(())
    }

    fn perform(&mut self, effect: Effect) -> io::Result<()> {
        match effect {
            Effect::RunJob(job) => self.worker.run(job),
            Effect::StartTask(id, task, interrupt) => self.worker.start_task(id, task, interrupt),
            Effect::CopyToClipboard(text) => self.copy(text)?,
            Effect::RetakeTerminal => self.retake()?,
            Effect::Suspend(suspension) => self.suspend(suspension)?,
        }
        Ok(())
    }

    fn now(&self) -> Instant {
        Instant::now()
    }

    fn wait(&mut self, deadline: Option<Instant>) -> Option<Vec<Event>> {
        if !self.early_events.is_empty() {
            return Some(std::mem::take(&mut self.early_events));
        }
        let retry = self.pacer.retry_at(Instant::now());
        let first = match deadline.into_iter().chain(retry).min() {
            Some(deadline) => self.events.recv_timeout(deadline - Instant::now()).ok(),
            None => Some(self.events.recv().ok()?),
        };
        let mut events: Vec<_> = first.into_iter().chain(self.events.try_iter()).collect();
        let now = Instant::now();
        for event in &events {
            if let Event::Answer(Answer::DeviceAttributes) = event {
                self.pacer.note_answer(now);
            }
        }
        if self.pacer.take_retry(now) {
            events.push(Event::ReadyToDraw);
        }
        Some(events)
    }
}
