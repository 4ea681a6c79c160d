//! Taking the terminal over, and always giving it back.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, queue};
use ratatui::layout::Size;

use super::output::Output;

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

pub(super) fn take_over(output: &Output) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    let mut bytes = Vec::new();
    queue!(bytes, EnterAlternateScreen, cursor::Hide, EnableMouseCapture)?;
    // Old Windows consoles lack this, and manage without.
    let _ = queue!(bytes, EnableBracketedPaste);
    output.send(&bytes);
    Ok(())
}

/// Never fails: each step is tried whatever became of the last. Raw mode is undone even if the
/// terminal has read nothing within `timeout`.
pub(super) fn give_back(output: &Output, timeout: Duration) {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let mut bytes = Vec::new();
        let _ = queue!(bytes, EndSynchronizedUpdate, DisableBracketedPaste);
        let _ = queue!(
            bytes,
            DisableMouseCapture,
            SetAttribute(Attribute::Reset),
            LeaveAlternateScreen,
            cursor::Show
        );
        output.send(&bytes);
        output.drain(timeout);
        let _ = terminal::disable_raw_mode();
    }
}
