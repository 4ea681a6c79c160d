//! The engines that work on tiles, as one.

use super::tiles_or_patches::TilesOrPatches;
use crate::engine::state_tiles::StateTiles;
use crate::engine::{Engine, Resources};
use crate::rule::Transition;

pub(super) trait Tiled: Engine {
    fn tile_count(&self) -> usize;
}

/// Makes the one that runs this rule.
pub(super) fn new(transition: Transition, resources: Resources) -> Box<dyn Tiled> {
    if transition.states() == 2 {
        Box::new(TilesOrPatches::new(transition, resources))
    } else {
        Box::new(StateTiles::new(transition, resources))
    }
}

impl Tiled for TilesOrPatches {
    fn tile_count(&self) -> usize {
        TilesOrPatches::tile_count(self)
    }
}

impl Tiled for StateTiles {
    fn tile_count(&self) -> usize {
        StateTiles::tile_count(self)
    }
}
