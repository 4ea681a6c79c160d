//! Keeps the cells on `tiles` while they are busy, and on `patches` while little moves.
//!
//! Either engine can tell what the other would have to do. The time that the other would have
//! saved is added up, and the cells are handed over once that exceeds what handing over takes.

use super::stopwatch::{Stopwatch, round_after};
use crate::cells::Cells;
use crate::engine::activity::Activity;
use crate::engine::plane::patches::Patches;
use crate::engine::plane::tiles::kernel::MARGIN;
use crate::engine::plane::tiles::{TILES_FOR_THREADS, Tiles};
use crate::engine::{Engine, Resources, read_from_active_engine};
use crate::geometry::Point;
use crate::limits::{Interrupt, Limit};
use crate::rule::Transition;

const HANDOVER_SECONDS_PER_TILE: f64 = 2e-6;
/// A pattern of fewer blocks starts on `patches`.
const FEWEST_BLOCKS_FOR_TILES: u64 = 8;
/// So many patches fit the cache. More cost half as much again.
const CACHED_PATCHES: f64 = 4000.0;
/// `n` threads are about as fast as `n` to this power times one.
const GAIN_OF_THREADS: f64 = 0.75;
/// The other engine must be faster by this share to count as faster.
const LEAST_SAVING: f64 = 0.1;

pub(super) struct TilesOrPatches {
    transition: Transition,
    resources: Resources,
    active: Active,
    /// What the other engine would have saved of late.
    seconds_lost: f64,
    seconds_run: f64,
}

enum Active {
    Tiles(Box<Tiles>),
    Patches(Box<Patches>),
}

impl TilesOrPatches {
    pub(super) fn new(transition: Transition, resources: Resources) -> Self {
        let active = Active::Patches(Box::new(Patches::new(transition, resources)));
        Self { transition, resources, active, seconds_lost: 0.0, seconds_run: 0.0 }
    }

    /// The tiles or pages that exist, which is what it costs to hand the cells over.
    pub(super) fn tile_count(&self) -> usize {
        match &self.active {
            Active::Tiles(tiles) => tiles.tile_count(),
            Active::Patches(patches) => patches.page_count(),
        }
    }

    pub(super) fn is_on_patches(&self) -> bool {
        matches!(self.active, Active::Patches(_))
    }

    fn engine(&self) -> &dyn Engine {
        match &self.active {
            Active::Tiles(tiles) => &**tiles,
            Active::Patches(patches) => &**patches,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.active {
            Active::Tiles(tiles) => &mut **tiles,
            Active::Patches(patches) => &mut **patches,
        }
    }

    /// The other engine's time over this one's, for advances of so many generations.
    fn relative_cost_of_other(&self, generations: u64) -> f64 {
        let Activity { tiles, patches } = match &self.active {
            Active::Tiles(tiles) => tiles.activity(),
            Active::Patches(patches) => patches.activity(),
        };
        // In visits to a patch.
        let mut tile_cost =
            match (self.transition.counts(), self.resources.isa.has_wide_registers()) {
                (None, _) => 4.5,
                (Some(_), false) => 3.0,
                (Some(_), true) => 1.6,
            };
        if generations < MARGIN as u64 {
            tile_cost *= 2.0;
        }
        if tiles >= TILES_FOR_THREADS as f64 {
            tile_cost /= (self.resources.threads as f64).powf(GAIN_OF_THREADS);
        }
        let on_tiles = 1.0 + tiles * tile_cost;
        let on_patches = 1.0 + patches + (patches - CACHED_PATCHES).max(0.0) / 2.0;
        if self.is_on_patches() { on_tiles / on_patches } else { on_patches / on_tiles }
    }

    /// An error changes nothing.
    fn load_into_other(&mut self, cells: &Cells) -> Result<(), Limit> {
        let (transition, resources) = (self.transition, self.resources);
        let other = match self.active {
            Active::Tiles(_) => Active::Patches(Box::new(Patches::new(transition, resources))),
            Active::Patches(_) => Active::Tiles(Box::new(Tiles::new(transition, resources))),
        };
        let former = std::mem::replace(&mut self.active, other);
        self.engine_mut().load(cells).inspect_err(|_| self.active = former)
    }

    /// Both engines and a copy of the cells exist while they are handed over.
    fn has_room_to_switch(&self) -> bool {
        const BYTES_PER_TILE: usize = 4096;
        self.tile_count() < self.resources.memory / BYTES_PER_TILE / 2
    }
}

impl Engine for TilesOrPatches {
    read_from_active_engine!();

    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        self.seconds_lost = 0.0;
        let suits_tiles = cells.block_count() >= FEWEST_BLOCKS_FOR_TILES;
        if self.is_on_patches() && self.tile_count() == 0 && suits_tiles {
            return self.load_into_other(cells);
        }
        self.engine_mut().load(cells)
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        let generations = target - *generation;
        while *generation < target {
            let start = Stopwatch::start();
            let round = interrupt.or_after(round_after(self.seconds_run));
            let outcome = self.engine_mut().advance(generation, target, &round);
            let seconds = start.seconds();
            self.seconds_run += seconds;
            // Tiles take half the memory, so patches are given up well before that runs out.
            if self.is_on_patches() && (outcome == Err(Limit::Memory) || !self.has_room_to_switch())
            {
                self.load_into_other(&self.cells())?;
                continue;
            }
            outcome?;
            let saving = 1.0 - LEAST_SAVING - self.relative_cost_of_other(generations);
            self.seconds_lost = (self.seconds_lost + saving * seconds).max(0.0);
            if self.seconds_lost > HANDOVER_SECONDS_PER_TILE * (self.tile_count() + 16) as f64 {
                self.seconds_lost = 0.0;
                // If the other engine cannot take the cells, this one carries on.
                if self.has_room_to_switch() {
                    let _ = self.load_into_other(&self.cells());
                }
            }
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn into_cells(self: Box<Self>) -> Cells {
        match self.active {
            Active::Tiles(tiles) => tiles.into_cells(),
            Active::Patches(patches) => patches.into_cells(),
        }
    }

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        self.engine_mut().set_state(point, state)
    }
}
