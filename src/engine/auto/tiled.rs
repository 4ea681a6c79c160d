//! The two engines that work on tiles, as one.

use crate::engine::state_tiles::StateTiles;
use crate::engine::tiles::Tiles;
use crate::engine::{Engine, Resources};
use crate::rule::Transition;

pub(super) trait Tiled: Engine {
    fn tile_count(&self) -> usize;
}

/// Makes the one that runs this rule.
pub(super) fn new(transition: Transition, resources: Resources) -> Box<dyn Tiled> {
    if transition.states() == 2 {
        Box::new(Tiles::new(transition, resources))
    } else {
        Box::new(StateTiles::new(transition, resources))
    }
}

impl Tiled for Tiles {
    fn tile_count(&self) -> usize {
        Tiles::tile_count(self)
    }
}

impl Tiled for StateTiles {
    fn tile_count(&self) -> usize {
        StateTiles::tile_count(self)
    }
}
