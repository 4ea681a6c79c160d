//! A still life, oscillator or spaceship in its place.

use std::sync::Arc;

use super::parting::gliding_box;
use crate::analysis::objects::census::Ash;
use crate::analysis::objects::motion::Motion;
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::objects::stepper::{self, Cell};
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::pattern::Pattern;

/// The periods of objects that are tried for. The short one is much quicker.
pub(super) const WINDOWS: [u64; 2] = [12, 120];

/// Its time is counted from the generation of the pattern that it was found in.
pub(super) struct Object {
    pub(super) orbit: Arc<Orbit>,
    origin: Point,
    /// When it is in the first phase of its orbit.
    first_phase: i64,
    pub(super) gliding_box: Rect,
}

impl Object {
    /// `None` unless `pattern` holds nothing but objects that repeat.
    pub(super) fn all_of(pattern: &Pattern, interrupt: &Interrupt) -> Option<Vec<Self>> {
        WINDOWS.into_iter().find_map(|window| Self::all_within(pattern, window, interrupt))
    }

    /// `None` unless `pattern` holds nothing but objects that repeat within `window`, which is even.
    pub(super) fn all_within(
        pattern: &Pattern,
        window: u64,
        interrupt: &Interrupt,
    ) -> Option<Vec<Self>> {
        let is_all = |ash: &Ash| ash.cells_at(pattern.generation) == pattern.cells;
        let ash = Ash::of(pattern, window, interrupt).filter(is_all)?;
        let first_phase = (ash.generation - pattern.generation) as i64;
        let placed = |(orbit, origin): (&Arc<Orbit>, Point)| {
            let bounds = (0..orbit.period()).filter_map(|time| {
                Rect::around(orbit.cells_at(time - first_phase).map(|(place, _)| place))
            });
            let gliding_box = gliding_box(bounds, orbit.motion())?.offset(origin.x, origin.y);
            Some(Self { orbit: orbit.clone(), origin, first_phase, gliding_box })
        };
        ash.objects().map(placed).collect()
    }

    pub(super) fn motion(&self) -> Motion {
        self.orbit.motion()
    }

    /// In reading order.
    pub(super) fn cells_at(&self, time: i64) -> impl Iterator<Item = Cell> {
        let cells = self.orbit.cells_at(time - self.first_phase);
        cells.map(|cell| stepper::moved(cell, self.origin.x, self.origin.y))
    }
}
