//! The threads that listen for input and for signals.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{
    self as terminal, Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers,
};

use crate::tui::event::Event;

/// The threads are never joined: reading from a terminal that has gone may never return.
pub(super) fn listen(events: &Sender<Event>) -> io::Result<()> {
    #[cfg(unix)]
    unix::listen(events)?;
    let events = events.clone();
    thread::Builder::new().name("input".into()).spawn(move || {
        while let Ok(burst) = read_burst() {
            for input in as_paste_or_keys(burst) {
                let _ = events.send(Event::Input(input));
            }
        }
        drop(events.send(Event::Terminate(1)));
    })?;
    Ok(())
}

/// One event, and any text that follows it faster than fingers can type.
fn read_burst() -> io::Result<Vec<Input>> {
    let mut burst = vec![terminal::read()?];
    // A long paste comes in pieces, with pauses between them.
    let pause = |length: usize| Duration::from_millis(if length < 32 { 2 } else { 20 });
    while burst.last().and_then(typed_character).is_some() && terminal::poll(pause(burst.len()))? {
        burst.push(terminal::read()?);
    }
    Ok(burst)
}

/// Not every terminal marks a paste, and a pattern must never run as keystrokes.
pub(in crate::tui) fn as_paste_or_keys(mut burst: Vec<Input>) -> Vec<Input> {
    burst
        .retain(|input| !matches!(input, Input::Key(KeyEvent { kind: KeyEventKind::Release, .. })));
    let text: String = burst.iter().map_while(typed_character).collect();
    let has_runs = text.contains('o') && (text.contains('$') || text.trim_end().ends_with('!'));
    let has_rows = text
        .lines()
        .filter(|line| line.len() > 2 && line.chars().all(|c| ".O*01".contains(c)))
        .count()
        > 1;
    if text.len() > 2
        && (has_runs || has_rows || text.starts_with("#Life") || text.contains("x = "))
    {
        burst.splice(..text.chars().count(), [Input::Paste(text)]);
    }
    burst
}

fn typed_character(input: &Input) -> Option<char> {
    let Input::Key(key) = input else { return None };
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Char(c), KeyModifiers::NONE) => Some(c),
        (KeyCode::Enter, KeyModifiers::NONE) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => {
            Some('\n')
        }
        (KeyCode::Tab, KeyModifiers::NONE) => Some('\t'),
        _ => None,
    }
}

#[cfg(unix)]
mod unix {
    use std::sync::mpsc::Sender;
    use std::{io, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::retry_on_intr;
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use crate::tui::event::Event;
    use crate::tui::terminal::modes::size;

    pub(super) fn listen(events: &Sender<Event>) -> io::Result<()> {
        let terminate = |signal: i32| Event::Terminate(128 + signal as u8);
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
        let sender = events.clone();
        thread::Builder::new().name("signals".into()).spawn(move || {
            for signal in &mut signals {
                drop(sender.send(match signal {
                    SIGTSTP => Event::Suspend,
                    SIGCONT => Event::Continue(size()),
                    _ => terminate(signal),
                }));
            }
        })?;
        // An orphaned process gets no SIGHUP when its terminal closes.
        let sender = events.clone();
        thread::Builder::new().name("hang-up".into()).spawn(move || {
            if wait_for_hang_up() {
                drop(sender.send(terminate(SIGHUP)));
            }
        })?;
        Ok(())
    }

    /// `false` where the system cannot poll a terminal.
    fn wait_for_hang_up() -> bool {
        let stdout = io::stdout();
        let mut polled = [PollFd::new(&stdout, PollFlags::empty())];
        retry_on_intr(|| poll(&mut polled, None)).is_ok()
            && polled[0].revents().contains(PollFlags::HUP)
    }
}
