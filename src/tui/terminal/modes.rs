//! Taking the terminal over, and always giving it back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use ratatui::layout::Size;

/// Whether the terminal is ours. The panic hook can run on any thread, so this has to be global.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(in crate::tui) fn size() -> Size {
    terminal::size()
        .ok()
        .filter(|&(width, height)| width > 0 && height > 0)
        .map_or(Size::new(80, 24), Size::from)
}

pub(super) fn is_taken() -> bool {
    IS_TAKEN.load(Ordering::SeqCst)
}

pub(super) fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, EnableMouseCapture)?;
    // Old Windows consoles lack this, and manage without.
    execute!(io::stdout(), EnableBracketedPaste).or(Ok(()))
}

/// Never fails: each step is tried whatever became of the last.
pub(super) fn give_back() {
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
