//! A pattern on its way through the frames of a recording.

use std::io;
use std::time::Duration;

use crate::format::WriteError;
use crate::format::picture::LONGEST_SIDE;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error(
        "the picture would be more than {LONGEST_SIDE} pixels on a side; lower --scale or leave it out"
    )]
    TooLarge,
    #[error("a video would go on into {0}; remove the older frames, or choose another name")]
    OlderFrame(String),
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Times are in generations since the pattern's own.
#[derive(Clone, Copy)]
pub(super) struct Shoot<'a> {
    pub(super) pattern: &'a Pattern,
    pub(super) settings: Settings,
    pub(super) interrupt: &'a Interrupt,
    pub(super) step: u64,
    /// The times of the first and last frames.
    pub(super) first: u64,
    pub(super) last: u64,
}

impl<'a> Shoot<'a> {
    /// Tells `progress` what part of the run is done.
    pub(super) fn frames(self, progress: &'a dyn Fn(f64)) -> Result<Frames<'a>, RecordError> {
        let universe = Universe::with_settings(self.pattern, self.settings)?;
        Ok(Frames { run: self, progress, universe, time: 0, next_time: Some(self.first) })
    }
}

pub(super) struct Frames<'a> {
    run: Shoot<'a>,
    progress: &'a dyn Fn(f64),
    universe: Universe,
    time: u64,
    next_time: Option<u64>,
}

impl Frames<'_> {
    /// The time of the next frame, and the universe then.
    pub(super) fn advance(&mut self) -> Result<Option<(u64, &Universe)>, RecordError> {
        let Shoot { interrupt, step, last, .. } = self.run;
        let Some(target) = self.next_time else { return Ok(None) };
        while self.time < target {
            let pause = interrupt.or_after(PROGRESS_INTERVAL);
            self.time += self.universe.advance_until(target - self.time, &pause)?;
            if interrupt.is_due() {
                return Err(RecordError::Interrupted);
            }
            (self.progress)(self.time as f64 / last as f64);
        }
        self.next_time = (target < last).then(|| target.saturating_add(step).min(last));
        Ok(Some((target, &self.universe)))
    }
}
