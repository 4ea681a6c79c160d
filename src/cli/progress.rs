//! A progress bar for long work, and Ctrl-C to end it cleanly.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::console::Failure;
use super::signals::{HangUp, interrupt_on_signal};
use crate::limits::Interrupt;
use crate::text::grouped;
use crate::universe::Universe;

/// Work that ends sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);
/// How long the universe advances between two updates of the bar.
const UPDATE_INTERVAL: Duration = Duration::from_millis(300);
const BAR_LENGTH: u64 = 1000;

pub(super) struct Progress {
    /// Draws to standard error, and only if that is a terminal.
    bar: ProgressBar,
    started: Instant,
    pub(super) interrupt: Interrupt,
}

impl Progress {
    /// From here on, the first signal interrupts the work, and a second ends the process.
    pub(super) fn start() -> anyhow::Result<Self> {
        Self::start_with(HangUp::Ends)
    }

    pub(super) fn start_with(hang_up: HangUp) -> anyhow::Result<Self> {
        let flag = Arc::new(AtomicBool::new(false));
        interrupt_on_signal(flag.clone(), hang_up)?;
        let style = ProgressStyle::with_template("{bar:24} {percent:>3}%  {elapsed}  {wide_msg}")?;
        Ok(Self {
            bar: ProgressBar::new(BAR_LENGTH).with_style(style),
            started: Instant::now(),
            interrupt: Interrupt::on_flag(flag),
        })
    }

    pub(super) fn show(&self, part: f64, message: impl FnOnce() -> String) {
        if self.started.elapsed() >= BAR_DELAY {
            self.bar.set_position((part * BAR_LENGTH as f64) as u64);
            self.bar.set_message(message());
        }
    }

    pub(super) fn check_interrupt(&self) -> Result<(), Failure> {
        if self.interrupt.is_due() { Err(Failure::Interrupted) } else { Ok(()) }
    }

    /// An interrupt makes the work fail in other ways. Report the cause rather than the effect.
    pub(super) fn interrupt_or(&self, error: anyhow::Error) -> anyhow::Error {
        if self.interrupt.is_due() { Failure::Interrupted.into() } else { error }
    }

    pub(super) fn advance(&self, universe: &mut Universe, generations: u64) -> anyhow::Result<()> {
        let mut done = 0;
        while done < generations {
            let outcome = universe
                .advance_until(generations - done, &self.interrupt.or_after(UPDATE_INTERVAL));
            let at = || format!("generation {}", grouped(universe.generation()));
            done += outcome.map_err(|limit| {
                anyhow::Error::from(limit).context(format!("stopped at {}", at()))
            })?;
            self.check_interrupt()?;
            self.show(done as f64 / generations as f64, at);
        }
        Ok(())
    }

    pub(super) fn hide(&self) {
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }

    /// Keeps the bar off the terminal while `write` writes there.
    pub(super) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.started.elapsed() >= BAR_DELAY { self.bar.suspend(write) } else { write() }
    }

    /// Takes the bar off the terminal, before anything else is written there.
    pub(super) fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// A writer that fails once the work is interrupted.
    pub(super) fn guard<'a>(&'a self, out: &'a mut dyn Write) -> impl Write + 'a {
        struct Guarded<'a> {
            progress: &'a Progress,
            out: &'a mut dyn Write,
        }
        impl Write for Guarded<'_> {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.progress.check_interrupt().map_err(io::Error::other)?;
                self.out.write(bytes)
            }
            fn flush(&mut self) -> io::Result<()> {
                self.out.flush()
            }
        }
        Guarded { progress: self, out }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
