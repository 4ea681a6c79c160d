//! Decides whether the link to the terminal is fast enough for text in full detail.

use std::time::{Duration, Instant};

use crate::render::image::Detail;

/// The detail is chosen anew this often.
const PERIOD: Duration = Duration::from_secs(1);
/// Full detail takes up to about this many times the bytes.
const COST_OF_DETAIL: u32 = 6;
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// How hard the link has worked in this period, and the detail that follows from it.
pub(super) struct Load {
    period_start: Instant,
    /// For how long a frame was waiting.
    held: Duration,
    /// For how long the link was carrying frames.
    busy: Duration,
    detail: Detail,
    /// For how long the link has had room for full detail.
    spare: Duration,
    /// How long that must last. It doubles each time, so that the picture does not keep changing.
    wait_for_detail: Duration,
}

impl Load {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            period_start: now,
            held: Duration::ZERO,
            busy: Duration::ZERO,
            detail: Detail::Full,
            spare: Duration::ZERO,
            wait_for_detail: FIRST_WAIT,
        }
    }

    pub(super) fn detail(&self) -> Detail {
        self.detail
    }

    pub(super) fn has_spare_room(&self) -> bool {
        !self.spare.is_zero()
    }

    pub(super) fn note_held(&mut self, time: Duration) {
        self.held += time;
    }

    pub(super) fn note_busy(&mut self, time: Duration) {
        self.busy += time;
    }

    pub(super) fn review(&mut self, now: Instant) {
        let period = now - self.period_start;
        if period < PERIOD {
            return;
        }
        let has_spare = self.busy * COST_OF_DETAIL < period;
        self.spare = if has_spare { self.spare + period } else { Duration::ZERO };
        if self.held > period / 2 && self.busy > period / 2 {
            self.detail = Detail::Reduced;
        } else if self.detail == Detail::Reduced && self.spare >= self.wait_for_detail {
            self.detail = Detail::Full;
            self.wait_for_detail = (2 * self.wait_for_detail).min(LONGEST_WAIT);
        }
        self.period_start = now;
        self.held = Duration::ZERO;
        self.busy = Duration::ZERO;
    }
}
