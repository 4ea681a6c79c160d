//! Running or paused, and how fast.

use std::time::Instant;

use super::pace::Pace;
use crate::speed::Speed;

pub(in crate::tui) struct Playback {
    speed: Speed,
    /// `None` while paused.
    pace: Option<Pace>,
}

impl Playback {
    pub(in crate::tui) fn paused(speed: Speed) -> Self {
        Self { speed, pace: None }
    }

    pub(in crate::tui) fn is_running(&self) -> bool {
        self.pace.is_some()
    }

    pub(in crate::tui) fn speed(&self) -> Speed {
        self.speed
    }

    pub(in crate::tui) fn run(&mut self, now: Instant) {
        self.pace = Some(Pace::new(self.speed, now));
    }

    pub(in crate::tui) fn pause(&mut self) {
        self.pace = None;
    }

    pub(in crate::tui) fn set_speed(&mut self, speed: Speed, now: Instant) {
        self.speed = speed;
        if self.is_running() {
            self.run(now);
        }
    }

    pub(in crate::tui) fn next_step(&self) -> Option<Instant> {
        self.pace.as_ref().map(Pace::next_step)
    }

    /// The generations that have fallen due since this was last asked.
    pub(in crate::tui) fn take_due(&mut self, now: Instant, generation: u64) -> u64 {
        self.pace.as_mut().map_or(0, |pace| pace.take_due(now, generation))
    }
}
