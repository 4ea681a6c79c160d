//! Decides whether the link to the terminal is fast enough for pictures.

use std::env;
use std::time::{Duration, Instant};

/// A picture that takes longer to be shown is slow.
const SLOW_PICTURE: Duration = Duration::from_millis(250);
/// One with fewer bytes is not to blame for a delay.
const SMALL_PICTURE: usize = 8 << 10;
/// In bytes a second. A terminal that takes in more is slow to draw, and only misses frames.
const SLOWEST_LOCAL_RATE: f64 = 100e3;
/// Pictures end when slow ones in a row have taken this long.
const MOST_SLOW_TIME: Duration = Duration::from_secs(2);
const FIRST_PAUSE: Duration = Duration::from_secs(15);
const LONGEST_PAUSE: Duration = Duration::from_secs(240);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui::terminal) enum Route {
    Ssh,
    /// Usually the terminal is on this machine.
    Unknown,
}

impl Route {
    pub(in crate::tui::terminal) fn of_environment() -> Self {
        let is_ssh = ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| env::var_os(name).is_some());
        if is_ssh { Self::Ssh } else { Self::Unknown }
    }
}

pub(super) struct PixelLoad {
    route: Route,
    slow_for: Duration,
    /// When pictures are worth another try. `None` while they are allowed.
    paused_until: Option<Instant>,
    /// It doubles each time, so that the screen does not keep changing.
    next_pause: Duration,
}

impl PixelLoad {
    pub(super) fn new(route: Route) -> Self {
        Self { route, slow_for: Duration::ZERO, paused_until: None, next_pause: FIRST_PAUSE }
    }

    pub(super) fn carries_pixels(&self) -> bool {
        self.paused_until.is_none()
    }

    /// Whether the time that a picture took was the link's, rather than the terminal's.
    pub(super) fn blames_link(&self, bytes: usize, took: Duration) -> bool {
        self.route == Route::Ssh
            || (took > SLOW_PICTURE && (bytes as f64) < SLOWEST_LOCAL_RATE * took.as_secs_f64())
    }

    pub(super) fn note_picture(&mut self, bytes: usize, took: Duration, now: Instant) {
        if bytes < SMALL_PICTURE || !self.carries_pixels() {
            return;
        }
        if took <= SLOW_PICTURE || !self.blames_link(bytes, took) {
            self.slow_for = Duration::ZERO;
            return;
        }
        // A terminal on a busy machine may stall once.
        self.slow_for += if self.route == Route::Ssh { took } else { took.min(MOST_SLOW_TIME / 2) };
        if self.slow_for >= MOST_SLOW_TIME {
            self.slow_for = Duration::ZERO;
            self.paused_until = Some(now + self.next_pause);
            self.next_pause = (2 * self.next_pause).min(LONGEST_PAUSE);
        }
    }

    /// For a time at which the link carries text with ease.
    pub(super) fn note_spare_room(&mut self, now: Instant) {
        self.paused_until.take_if(|moment| *moment <= now);
    }
}
