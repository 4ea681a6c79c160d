//! Reads the terminal's bytes. crossterm's reader takes a sequence that is cut after its ESC for
//! keys, knows few answers, and stalls on long input.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::sync::mpsc::Sender;
use std::time::Instant;

use rustix::event::{FdSetElement, Timespec, fd_set_insert, fd_set_num_elements, select};

use super::decoder::Decoder;
use crate::tui::exchange::event::Event;

/// Sends events until the terminal has gone.
pub(in crate::tui::terminal) fn read_input(events: &Sender<Event>) -> io::Result<()> {
    read_from(open_terminal()?, events)
}

pub(super) fn read_from(mut terminal: File, events: &Sender<Event>) -> io::Result<()> {
    let mut decoder = Decoder::default();
    let mut buffer = [0; 4096];
    loop {
        let decoded = match read_before(&mut terminal, &mut buffer, decoder.deadline()) {
            Ok(Some(0)) => return Ok(()),
            Ok(Some(length)) => decoder.feed(&buffer[..length], Instant::now()),
            Ok(None) => decoder.expire(Instant::now()),
            Err(error) => match error.kind() {
                ErrorKind::Interrupted | ErrorKind::WouldBlock => continue,
                _ => return Err(error),
            },
        };
        for event in decoded {
            let _ = events.send(event);
        }
    }
}

/// Standard input may be a pipe that brought the pattern.
fn open_terminal() -> io::Result<File> {
    let stdin = io::stdin();
    if stdin.is_terminal() {
        Ok(stdin.as_fd().try_clone_to_owned()?.into())
    } else {
        File::open("/dev/tty")
    }
}

/// `None` if the deadline came first. This uses `select`, because macOS cannot poll `/dev/tty`.
fn read_before(
    terminal: &mut File,
    buffer: &mut [u8],
    deadline: Option<Instant>,
) -> io::Result<Option<usize>> {
    let wait = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let timeout = wait.map(Timespec::try_from).transpose().map_err(io::Error::other)?;
    let bound = terminal.as_raw_fd() + 1;
    let mut readable = vec![FdSetElement::default(); fd_set_num_elements(1, bound)];
    fd_set_insert(&mut readable, terminal.as_raw_fd());
    #[allow(unsafe_code)]
    // SAFETY: the only descriptor in the set stays open while `terminal` is borrowed.
    let ready = unsafe { select(bound, Some(&mut readable), None, None, timeout.as_ref()) }?;
    if ready == 0 {
        return Ok(None);
    }
    terminal.read(buffer).map(Some)
}
