//! Turns a frame into the bytes that change the last frame into it.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;
use ratatui::{Frame, Terminal};

pub(super) struct Encoder {
    terminal: Terminal<CrosstermBackend<SharedBytes>>,
    bytes: SharedBytes,
}

impl Encoder {
    pub(super) fn new() -> io::Result<Self> {
        let bytes = SharedBytes::default();
        Ok(Self { terminal: Terminal::new(CrosstermBackend::new(bytes.clone()))?, bytes })
    }

    /// Every result must reach the terminal, because the next one builds on it.
    pub(super) fn encode(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<Vec<u8>> {
        queue!(self.bytes, BeginSynchronizedUpdate)?;
        self.terminal.draw(draw)?;
        queue!(self.bytes, EndSynchronizedUpdate)?;
        Ok(self.bytes.0.take())
    }

    /// Makes the next frame clear the screen and paint all of it.
    pub(super) fn start_afresh(&mut self, size: Size) -> io::Result<()> {
        // Unlike `clear`, this does not ask the terminal where its cursor is.
        self.terminal.resize(size.into())
    }
}

/// A backend owns its writer, and does not lend it out.
#[derive(Clone, Default)]
struct SharedBytes(Rc<RefCell<Vec<u8>>>);

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
