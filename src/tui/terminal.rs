//! The real terminal: taking it over, and always giving it back.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;

use super::app::{App, Effect};
use super::events::{self, Event};
use super::{Host, view};

/// Whether the terminal is ours. The panic hook can run on any thread, so this has to be global.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) fn size() -> Size {
    terminal::size()
        .ok()
        .filter(|&(width, height)| width > 0 && height > 0)
        .map_or(Size::new(80, 24), Size::from)
}

pub(super) struct Screen {
    /// Dropping a `Terminal` prints if it fails, and printing panics once the terminal is gone.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    events: Receiver<Event>,
}

impl Screen {
    pub(super) fn open(sender: Sender<Event>, events: Receiver<Event>) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        // One write for each frame is what keeps it from flickering.
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 20, io::stdout()));
        let screen = Self { terminal: ManuallyDrop::new(Terminal::new(backend)?), events };
        // Before anything is changed, so that no signal can leave it changed.
        events::listen(&sender)?;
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
        if !IS_TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.terminal.draw(|frame| view::draw(frame, app))?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }

    fn perform(&mut self, effect: Effect) -> io::Result<()> {
        match effect {
            Effect::Copy(text) => {
                execute!(self.terminal.backend_mut(), CopyToClipboard::to_clipboard_from(text))
            }
            Effect::Retake => self.retake(),
            Effect::Suspend => {
                give_back();
                #[cfg(unix)]
                signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
                self.retake()
            }
        }
    }

    fn wait(&mut self, patience: Option<Duration>, _: bool) -> Option<Vec<Event>> {
        let first = match patience {
            Some(patience) => self.events.recv_timeout(patience).ok(),
            None => Some(self.events.recv().ok()?),
        };
        Some(first.into_iter().chain(self.events.try_iter()).collect())
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, EnableMouseCapture)?;
    // Old Windows consoles lack this, and manage without.
    execute!(io::stdout(), EnableBracketedPaste).or(Ok(()))
}

/// Never fails: each step is tried whatever became of the last.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        let _ = queue!(out, EndSynchronizedUpdate, DisableBracketedPaste);
        let _ = queue!(
            out,
            DisableMouseCapture,
            SetAttribute(Attribute::Reset),
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = out.flush();
        let _ = terminal::disable_raw_mode();
    }
}
