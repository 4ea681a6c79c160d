//! New soups, when asked for and in the screensaver.

use std::time::{Duration, Instant};

use super::App;
use super::viewing::Framing;
use crate::soup::Soup;
use crate::tui::camera::{self, Tracking};
use crate::tui::view::Areas;
use crate::tui::world::{Scene, World};

/// The screensaver shows a settled soup for this long, and gives up on one after this many generations.
const LINGER: Duration = Duration::from_secs(2);
const LONGEST_PLANE_SOUP: u64 = 5000;

pub(super) struct Soups {
    last: Soup,
    fill_screen: bool,
    settled_since: Option<Instant>,
}

impl Soups {
    pub(super) fn new(first: Soup, fill_screen: bool) -> Self {
        Self { last: first, fill_screen, settled_since: None }
    }

    pub(super) fn next(&mut self) -> Soup {
        self.last = self.last.next();
        self.last
    }
}

impl App {
    pub(super) fn tend_screensaver(&mut self, now: Instant) {
        let Scene { period, population, generation, rule, .. } = self.scene;
        let is_over = period.is_some()
            || population == 0
            || (rule.grid().is_none_or(|grid| !grid.is_finite())
                && generation > LONGEST_PLANE_SOUP);
        if !(self.is_screensaver && self.is_running && is_over) {
            self.soups.settled_since = None;
        } else if now > *self.soups.settled_since.get_or_insert(now) + LINGER {
            self.soups.settled_since = None;
            self.randomize();
            self.change(World::forget);
        }
    }

    /// The size of a soup that fills the screen.
    pub(super) fn soup_size(&self) -> (u64, u64) {
        camera::soup_size(Areas::bare(self.size, self.is_screensaver).board.as_size())
    }

    pub(super) fn randomize(&mut self) {
        let (soup, size, resize) = (self.soups.next(), self.soup_size(), self.soups.fill_screen);
        self.editor.selection = None;
        self.with_world(
            move |world| {
                let before = world.universe().rule();
                world.randomize(soup, size, resize)?;
                let is_same_grid =
                    before.grid().is_some() && before.grid() == world.universe().rule().grid();
                Ok((!is_same_grid).then(|| Framing::of(world)))
            },
            |app, framing| {
                if let Some(framing) = framing {
                    framing.present(&mut app.look);
                }
                app.look.tracking = Tracking::Off;
            },
        );
    }
}
