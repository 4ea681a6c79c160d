//! The engines that work on tiles, as one.

use std::ops::RangeInclusive;

use super::stopwatch::Stopwatch;
use super::tiles_or_patches::TilesOrPatches;
use crate::cells::Cells;
use crate::engine::plane::state_tiles::StateTiles;
use crate::engine::plane::tiles::kernel::MARGIN;
use crate::engine::{Engine, Resources};
use crate::limits::{Interrupt, Limit};
use crate::rule::Transition;

/// The more generations are timed, the less it counts that the engine has only just started.
pub(super) const GENERATIONS_TO_TIME: RangeInclusive<u64> = 24..=384;

pub(super) trait Tiled: Engine {
    fn tile_count(&self) -> usize;
}

/// Makes the one that runs this rule.
pub(super) fn with_cells(
    cells: &Cells,
    transition: Transition,
    resources: Resources,
) -> Result<Box<dyn Tiled>, Limit> {
    let mut tiles: Box<dyn Tiled> = if transition.states() == 2 {
        Box::new(TilesOrPatches::new(transition, resources))
    } else {
        Box::new(StateTiles::new(transition, resources))
    };
    tiles.load(cells)?;
    Ok(tiles)
}

/// The seconds for one generation, timed on a copy that may take a small share of the memory.
/// The first third of the `generations` only finds out which tiles can sleep.
pub(super) fn measure_pace(
    cells: &Cells,
    generation: u64,
    generations: u64,
    transition: Transition,
    resources: Resources,
) -> Result<f64, Limit> {
    let resources = Resources { memory: resources.memory / 8, ..resources };
    let mut tiles = with_cells(cells, transition, resources)?;
    // A rule depends only on whether the generation is odd.
    let first = generation % 2;
    let mut generation = first;
    let third = (generations / 3).next_multiple_of(MARGIN as u64);
    tiles.advance(&mut generation, first + third, &Interrupt::default())?;
    let start = Stopwatch::start();
    tiles.advance(&mut generation, first + 3 * third, &Interrupt::default())?;
    Ok(start.seconds() / (2 * third) as f64)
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
