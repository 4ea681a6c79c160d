//! Notices when the ghost and the world first affect each other.

use crate::analysis::marks;
use crate::cells::Cells;
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

/// The world and the ghost, each running alone. There has been no contact for as long as they
/// add up to the stamped world.
pub(super) struct Apart {
    world: Universe,
    ghost: Universe,
}

impl Apart {
    pub(super) fn new(world: &Pattern, ghost: &Pattern, settings: Settings) -> Result<Self, Limit> {
        Ok(Self {
            world: Universe::with_settings(world, settings)?,
            ghost: Universe::with_settings(ghost, settings)?,
        })
    }

    pub(super) fn step(&mut self) -> Result<(), Limit> {
        self.world.advance(1)?;
        self.ghost.advance(1)
    }

    pub(super) fn population(&self) -> u128 {
        self.world.population() + self.ghost.population()
    }

    pub(super) fn cells(&self) -> Cells {
        marks::plain_pattern(&self.world).cells.union(&marks::plain_pattern(&self.ghost).cells)
    }

    /// Whether nothing is left of one of the two, not even a boundary.
    pub(super) fn is_one_gone(&self) -> bool {
        self.world.extent().is_none() || self.ghost.extent().is_none()
    }
}
