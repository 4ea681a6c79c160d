//! The small, living picture of a pattern in the browser.

use std::time::{Duration, Instant};

use ratatui::layout::Size;

use crate::library::Entry;
use crate::limits::MIB;
use crate::render::Glow;
use crate::tui::camera::{Camera, Tracking, Zoom};
use crate::{Interrupt, Pattern, Rect, Settings, Universe};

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
    pub(in crate::tui) glow: Glow,
    tracking: Tracking,
    universe: Universe,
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
        let universe =
            Universe::with_settings(&pattern, Settings::default().memory(MEMORY).threads(1))
                .map_err(|limit| limit.to_string())?;
        Ok(Self {
            pattern,
            universe,
            camera: Camera::new(Size::ZERO),
            glow: Glow::default(),
            tracking: Tracking::Off,
            next_frame: Some(Instant::now()),
        })
    }

    /// Tells whether the picture changed.
    pub(super) fn animate(&mut self, now: Instant, size: Size) -> bool {
        if self.camera.size == size && self.next_frame.is_none_or(|due| now < due) {
            return false;
        }
        let is_small = self.pattern.cells.block_count() <= MOST_BLOCKS_TO_ANIMATE
            && self
                .pattern
                .rule
                .grid
                .is_none_or(|grid| !grid.is_finite() || grid.rect().area() <= 1 << 22);
        let is_over = self.universe.generation() - self.pattern.generation >= LENGTH;
        if self.camera.size != size
            || is_over
            || self
                .universe
                .advance_until(1, &Interrupt::default().or_after(INTERVAL / 20))
                .is_err()
        {
            self.restart(size);
        }
        if let Some(bounds) = self.universe.bounds() {
            self.tracking.apply(&mut self.camera, bounds);
        }
        self.glow.update(&self.universe.paint(self.camera.viewport()), self.universe.generation());
        self.next_frame = is_small.then_some(now + INTERVAL);
        true
    }

    fn restart(&mut self, size: Size) {
        // These cells have fitted before.
        let _ = self.universe.restore(&self.pattern);
        (self.camera, self.tracking) = (Camera::new(size), Tracking::Lenient);
        self.camera
            .fit(self.pattern.bounds().unwrap_or(Rect::centred(1, 1)).grown(1), Zoom::BLOCKS);
    }
}
