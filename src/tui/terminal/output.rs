//! The thread that writes to the terminal, so that one that stops reading holds nothing else up.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

/// Clones share one queue, and bytes are written in the order in which they were sent.
#[derive(Clone, Default)]
pub(super) struct Output(Arc<Shared>);

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    queue_changed: Condvar,
}

#[derive(Default)]
struct Queue {
    bytes: Vec<u8>,
    /// Some bytes are waiting here, or are being written.
    is_busy: bool,
    /// Someone found the output busy, and is to be told when it no longer is.
    is_awaited: bool,
    failure: Option<io::Error>,
}

impl Output {
    /// The thread is never joined: a write may never return. It calls `on_ready` as promised by
    /// [`Self::poll_ready`], and after a failure.
    pub(super) fn start(
        mut terminal: impl Write + Send + 'static,
        on_ready: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let output = Self::default();
        let shared = output.0.clone();
        thread::Builder::new().name("output".into()).spawn(move || {
            loop {
                let bytes = shared.wait_for_bytes();
                let outcome = terminal.write_all(&bytes).and_then(|()| terminal.flush());
                shared.finish_write(outcome, &on_ready);
            }
        })?;
        Ok(output)
    }

    /// Returns at once.
    pub(super) fn send(&self, bytes: &[u8]) {
        let mut queue = self.0.queue();
        queue.bytes.extend_from_slice(bytes);
        queue.is_busy = true;
        self.0.queue_changed.notify_all();
    }

    /// Whether all that was sent has been written. If not, `on_ready` is called once it has.
    ///
    /// # Errors
    /// If an earlier write failed.
    pub(super) fn poll_ready(&self) -> io::Result<bool> {
        let mut queue = self.0.queue();
        if let Some(failure) = queue.failure.take() {
            return Err(failure);
        }
        queue.is_awaited |= queue.is_busy;
        Ok(!queue.is_busy)
    }

    /// Waits until all that was sent has been written, but no longer than `timeout`.
    pub(super) fn drain(&self, timeout: Duration) {
        let queue = self.0.queue();
        drop(self.0.queue_changed.wait_timeout_while(queue, timeout, |queue| queue.is_busy));
    }

    pub(super) fn has_failed(&self) -> bool {
        self.0.queue().failure.is_some()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.0.queue().is_busy
    }
}

impl Shared {
    /// The terminal has to be restored after a panic too.
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_for_bytes(&self) -> Vec<u8> {
        let queue = self.queue_changed.wait_while(self.queue(), |queue| !queue.is_busy);
        mem::take(&mut queue.unwrap_or_else(PoisonError::into_inner).bytes)
    }

    fn finish_write(&self, outcome: io::Result<()>, on_ready: &impl Fn()) {
        let mut queue = self.queue();
        if let Err(failure) = outcome {
            queue.failure = Some(failure);
            queue.is_awaited = true;
        }
        queue.is_busy = !queue.bytes.is_empty();
        self.queue_changed.notify_all();
        if !queue.is_busy && mem::take(&mut queue.is_awaited) {
            drop(queue);
            on_ready();
        }
    }
}
