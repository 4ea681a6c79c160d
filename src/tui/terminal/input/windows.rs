//! Reads the console's events through crossterm.

use std::io;
use std::sync::mpsc::Sender;
use std::time::Instant;

use crossterm::event::{poll, read};

use super::burst::Burst;
use crate::tui::exchange::event::Event;

/// Sends events until the console has gone.
pub(in crate::tui::terminal) fn read_input(events: &Sender<Event>) -> io::Result<()> {
    let mut burst = Burst::default();
    loop {
        match burst.deadline() {
            Some(deadline) if !poll(deadline.saturating_duration_since(Instant::now()))? => {
                burst.expire(Instant::now());
            }
            _ => burst.push(read()?, Instant::now()),
        }
        for event in burst.take_ready() {
            let _ = events.send(event);
        }
    }
}
