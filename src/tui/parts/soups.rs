//! The series of soups, and when the screensaver moves on to the next.

use std::time::{Duration, Instant};

use crate::config::SymmetryChoice;
use crate::rule::Transition;
use crate::soup::{Soup, Symmetry};
use crate::tui::exchange::frame::Scene;

/// The screensaver shows a settled soup for this long.
const TIME_SETTLED: Duration = Duration::from_secs(2);
/// On the plane it cannot tell when a soup has settled, and moves on after this many generations.
const LONGEST_PLANE_SOUP: u64 = 5000;
/// Symmetry is mentioned after this many soups, unless one has been chosen by then.
const SYMMETRY_HINTS: u8 = 3;

pub(in crate::tui) struct Soups {
    last: Soup,
    symmetry: SymmetryChoice,
    symmetry_hints_left: u8,
    follow_screen: bool,
    settled_since: Option<Instant>,
}

impl Soups {
    pub(in crate::tui) fn new(first: Soup, follow_screen: bool, symmetry: SymmetryChoice) -> Self {
        let is_plain = symmetry == SymmetryChoice::Always(Symmetry::default());
        Self {
            last: first,
            symmetry,
            symmetry_hints_left: if is_plain { SYMMETRY_HINTS } else { 0 },
            follow_screen,
            settled_since: None,
        }
    }

    pub(in crate::tui) fn symmetry(&self) -> SymmetryChoice {
        self.symmetry
    }

    pub(in crate::tui) fn choose_symmetry(&mut self, symmetry: SymmetryChoice) {
        self.symmetry = symmetry;
        self.symmetry_hints_left = 0;
    }

    pub(in crate::tui) fn density(&self) -> f64 {
        self.last.density
    }

    pub(in crate::tui) fn set_density(&mut self, density: f64) {
        self.last.density = density;
    }

    /// Tells whether symmetry is still worth a mention.
    pub(in crate::tui) fn take_symmetry_hint(&mut self) -> bool {
        let is_due = self.symmetry_hints_left > 0;
        self.symmetry_hints_left -= u8::from(is_due);
        is_due
    }

    /// Whether a new soup takes the size of the screen, rather than that of the last.
    pub(in crate::tui) fn follow_screen(&self) -> bool {
        self.follow_screen
    }

    pub(in crate::tui) fn next(&mut self, transition: Transition) -> Soup {
        self.settled_since = None;
        self.last = self.symmetry.applied_to(self.last.next(), transition);
        self.last
    }

    pub(in crate::tui) fn next_plain(&mut self) -> Soup {
        Soup { symmetry: Symmetry::default(), ..self.next(Transition::LIFE) }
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
