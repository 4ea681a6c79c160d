//! The series of soups, and when the screensaver moves on to the next.

use std::time::{Duration, Instant};

use crate::soup::Soup;
use crate::tui::frame::Scene;

/// The screensaver shows a settled soup for this long.
const TIME_SETTLED: Duration = Duration::from_secs(2);
/// On the plane it cannot tell when a soup has settled, and moves on after this many generations.
const LONGEST_PLANE_SOUP: u64 = 5000;

pub(in crate::tui) struct Soups {
    last: Soup,
    follow_screen: bool,
    settled_since: Option<Instant>,
}

impl Soups {
    pub(in crate::tui) fn new(first: Soup, follow_screen: bool) -> Self {
        Self { last: first, follow_screen, settled_since: None }
    }

    /// Whether a new soup takes the size of the screen, rather than that of the last.
    pub(in crate::tui) fn follow_screen(&self) -> bool {
        self.follow_screen
    }

    pub(in crate::tui) fn next(&mut self) -> Soup {
        self.settled_since = None;
        self.last = self.last.next();
        self.last
    }

    /// Whether the screensaver has shown `scene`, and the like of it, for long enough.
    pub(in crate::tui) fn is_next_due(&mut self, scene: &Scene, now: Instant) -> bool {
        let is_old = scene.rule.finite_grid().is_none() && scene.generation > LONGEST_PLANE_SOUP;
        if scene.period.is_none() && scene.population > 0 && !is_old {
            self.settled_since = None;
            return false;
        }
        now > *self.settled_since.get_or_insert(now) + TIME_SETTLED
    }
}
