//! The small, living picture in the browser, the rule picker and the window of a search.

use std::time::{Duration, Instant};

use ratatui::layout::Size;

use crate::geometry::Rect;
use crate::library::Entry;
use crate::limits::{Interrupt, MIB};
use crate::pattern::Pattern;
use crate::raster::Raster;
use crate::render::ages::Ages;
use crate::rule::{Edges, Grid, Rule};
use crate::soup::Soup;
use crate::tui::viewport::camera::{Camera, Tracking};
use crate::tui::viewport::zoom::Zoom;
use crate::universe::{Settings, Universe};

const INTERVAL: Duration = Duration::from_millis(90);
/// It starts again after this many generations.
const LENGTH: u64 = 240;
/// A preview is stepped on the event loop's thread, so it has to be small. Larger ones stand still.
const MOST_BLOCKS_TO_ANIMATE: u64 = 256;
const LARGEST_FILE: u64 = 4 * MIB as u64;
const MEMORY: usize = 64 * MIB;

pub(in crate::tui) struct Preview {
    pub(in crate::tui) pattern: Pattern,
    pub(in crate::tui) camera: Camera,
    pub(in crate::tui) ages: Ages,
    tracking: Tracking,
    /// How the camera moves each time that it starts.
    first_tracking: Tracking,
    /// `None` if it stands still.
    universe: Option<Universe>,
    pub(super) next_frame: Option<Instant>,
}

impl Preview {
    pub(in crate::tui) fn load(entry: &Entry) -> Result<Self, String> {
        if entry
            .path()
            .and_then(|path| path.metadata().ok())
            .is_some_and(|file| file.len() > LARGEST_FILE)
        {
            return Err("Too large to preview.".to_owned());
        }
        let pattern = entry.read_within(MEMORY).map_err(|error| error.to_string())?.pattern;
        Ok(Self::new(pattern))
    }

    /// A soup in the middle of a torus that about fills a picture of this size. The seed is always
    /// the same, so that rules can be compared.
    pub(super) fn of_soup(rule: Rule, size: Size) -> Option<Self> {
        let width = u64::from(size.width);
        let height = 2 * u64::from(size.height);
        let rule = rule.on(Some(Grid::new(width, height, Edges::WRAP)?));
        let soup = Soup::new(1, Soup::DEFAULT_DENSITY);
        let cells =
            soup.cells(Rect::centred(width.div_ceil(2), height.div_ceil(2)), MEMORY).ok()?;
        Some(Self::new(Pattern { cells, rule, ..Pattern::default() }))
    }

    /// It stays whole in the smallest picture, even if it is a ship.
    pub(super) fn of_object(object: Pattern) -> Self {
        Self { first_tracking: Tracking::Follow, ..Self::new(object) }
    }

    pub(super) fn new(pattern: Pattern) -> Self {
        let is_small = pattern.cells.block_count() <= MOST_BLOCKS_TO_ANIMATE
            && pattern
                .rule
                .grid()
                .is_none_or(|grid| !grid.is_finite() || grid.rect().area() <= 1 << 22);
        let settings = Settings::default().memory(MEMORY).threads(1);
        let universe = is_small.then(|| Universe::with_settings(&pattern, settings).ok()).flatten();
        Self {
            pattern,
            universe,
            camera: Camera::new(Size::ZERO),
            ages: Ages::default(),
            tracking: Tracking::Off,
            first_tracking: Tracking::Automatic,
            next_frame: None,
        }
    }

    /// Advances one generation. Tells whether it is time to start again instead.
    fn step(&mut self) -> bool {
        let Some(universe) = &mut self.universe else { return false };
        if universe.generation() - self.pattern.generation >= LENGTH {
            return true;
        }
        universe.advance_until(1, &Interrupt::default().or_after(INTERVAL / 20)).is_err()
    }

    /// Tells whether the picture changed.
    pub(super) fn animate(&mut self, now: Instant, size: Size) -> bool {
        if self.camera.size == size && self.next_frame.is_none_or(|due| now < due) {
            return false;
        }
        let is_over = self.step();
        if self.camera.size != size || is_over {
            self.restart(size);
        }
        let now_showing =
            self.universe.as_ref().map_or_else(|| self.pattern.clone(), Universe::pattern);
        if let Some(bounds) = now_showing.bounds() {
            self.tracking.apply(&mut self.camera, bounds);
        }
        self.ages.update(
            &Raster::of(&now_showing.cells, self.camera.viewport()),
            now_showing.generation,
            now_showing.rule,
        );
        self.next_frame = self.universe.as_ref().map(|_| now + INTERVAL);
        true
    }

    fn restart(&mut self, size: Size) {
        self.universe.take_if(|universe| universe.restore(&self.pattern).is_err());
        self.camera = Camera::new(size);
        self.camera.adapt_to(self.pattern.rule);
        self.tracking = self.first_tracking;
        self.camera
            .fit(self.pattern.bounds().unwrap_or(Rect::centred(1, 1)).grown(1), Zoom::ONE_ROW);
    }
}
