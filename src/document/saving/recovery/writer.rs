//! Writing on a thread that can be left behind, so that a stalled folder holds up nothing else.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use crate::folders::stalled;

/// Runs one write at a time, so that an older one cannot overtake a newer.
pub(super) struct Writer<T> {
    left_behind: Mutex<Option<Receiver<T>>>,
}

impl<T: Send + 'static> Writer<T> {
    pub(super) fn new() -> Self {
        Self { left_behind: Mutex::new(None) }
    }

    /// Waits for `write` for as long as `progress` changes within each `patience`. Once that has
    /// failed, later calls fail at once until the write has ended.
    pub(super) fn run<P: PartialEq>(
        &self,
        patience: Duration,
        progress: impl Fn() -> P,
        write: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<T> {
        let mut left_behind = self.left_behind.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(Err(TryRecvError::Empty)) = left_behind.as_ref().map(Receiver::try_recv) {
            return Err(stalled());
        }
        let (sender, outcome) = mpsc::channel();
        let mut before = progress();
        thread::Builder::new().spawn(move || drop(sender.send(write())))?;
        loop {
            match outcome.recv_timeout(patience) {
                Ok(value) => return Ok(value),
                Err(RecvTimeoutError::Timeout) if progress() != before => before = progress(),
                Err(_) => break,
            }
        }
        *left_behind = Some(outcome);
        Err(stalled())
    }
}
