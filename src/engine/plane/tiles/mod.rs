//! The unbounded plane as small tiles, of which only those that change are stepped.
//!
//! [`kernel`] does the stepping, [`tile_map`] knows where the tiles are, and [`schedule`] which of
//! them sleep.

pub(crate) mod kernel;
pub(super) mod tile_map;

use kernel::{BusyPatches, MARGIN, Pass, RimOf, WakeUps};
use tile_map::{TileMap, locate};

use super::schedule::{self, Schedule, Scheduled, TileSet};
use crate::cells::{Builder, Cells, block_bounds, ones};
use crate::engine::kernel::logic::Circuit;
use crate::engine::threads::{self, LazyPool};
use crate::engine::{Activity, Engine, Resources};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::raster::Raster;
use crate::rule::Transition;

/// With fewer tiles awake, threads wait longer than they work.
pub(crate) const TILES_FOR_THREADS: usize = 160;

pub(crate) struct Tiles {
    stepper: TileStepper,
    pool: LazyPool,
    resources: Resources,
}

/// Apart from the pool, so that the pool's threads can borrow it.
struct TileStepper {
    map: TileMap,
    circuit: Circuit,
    schedule: Schedule,
    /// One for each thread that is at work.
    wake_ups: Vec<WakeUps>,
}

impl Tiles {
    pub(crate) fn new(transition: Transition, resources: Resources) -> Self {
        let stepper = TileStepper {
            map: TileMap::new(resources.memory),
            circuit: Circuit::new(transition, resources.isa),
            schedule: Schedule::default(),
            wake_ups: Vec::new(),
        };
        Self { stepper, pool: LazyPool::new(resources.threads), resources }
    }

    pub(crate) fn awake_count(&self) -> usize {
        self.stepper.schedule.awake.count()
    }
}

impl Scheduled for TileStepper {
    fn schedule(&mut self) -> &mut Schedule {
        &mut self.schedule
    }

    fn longest_pass(&self, generation: u64) -> (usize, u8) {
        (MARGIN, self.circuit.phase(generation))
    }

    fn pass(&mut self, generation: u64, generations: usize, count: usize) {
        let TileMap { tiles, rims: [rims, next_rims], links, .. } = &mut self.map;
        let threads = self.wake_ups.len();
        let word_count = self.schedule.awake.words.len();
        // Each thread takes its share off the front of these.
        let mut awake = &self.schedule.awake.words[..];
        let mut tiles = &mut tiles[..];
        let mut rest_of_rims = &mut next_rims[..];
        let mut first = 0;
        let mut passes = self.wake_ups.iter_mut().enumerate().map(|(thread, wake_ups)| {
            wake_ups.tiles.resize(word_count, 0);
            let words = if thread + 1 == threads {
                awake.len()
            } else {
                words_holding(awake, count / threads)
            };
            let length = tiles.len().min(words * 64);
            let (own_awake, own_tiles, own_rims);
            (own_awake, awake) = awake.split_at(words);
            (own_tiles, tiles) = std::mem::take(&mut tiles).split_at_mut(length);
            (own_rims, rest_of_rims) = std::mem::take(&mut rest_of_rims).split_at_mut(length);
            first += length;
            Pass {
                generations,
                first: first - length,
                awake: own_awake,
                tiles: own_tiles,
                next_rims: own_rims,
                rims,
                links,
                wake_ups,
            }
        });
        let circuit = &self.circuit;
        if threads > 1 {
            threads::for_each(threads, &mut passes.collect::<Vec<_>>(), |pass| {
                circuit.run(generation, pass)
            });
        } else if let Some(mut pass) = passes.next() {
            circuit.run(generation, &mut pass);
        }
        std::mem::swap(rims, next_rims);

        let awake = &mut self.schedule.awake;
        awake.words.fill(0);
        for wake_ups in &mut self.wake_ups {
            for (awake, woken) in awake.words.iter_mut().zip(&mut wake_ups.tiles) {
                *awake |= std::mem::take(woken);
            }
        }
        awake.remove_tile_zero();
    }

    fn wake_all(&mut self) {
        self.schedule.awake = TileSet::with_room(self.map.tiles.len());
        self.wake_ups.iter_mut().for_each(|wake_ups| wake_ups.missing.clear());
        for id in self.map.ids().collect::<Vec<_>>() {
            let (rim, directions) = self.circuit.isa.run(RimOf(&self.map.tiles[id as usize]));
            self.map.rims.iter_mut().for_each(|rims| rims[id as usize] = rim);
            self.schedule.awake.insert(id);
            self.wake_ups[0].missing.push((id, directions & !self.map.links[id as usize].present));
        }
    }

    fn add_missing(&mut self) -> Result<(), Limit> {
        for wake_ups in &mut self.wake_ups {
            for (id, directions) in wake_ups.missing.drain(..) {
                for direction in ones(directions.into()) {
                    self.schedule.awake.insert(self.map.find_or_add_neighbour(id, direction)?);
                }
            }
        }
        Ok(())
    }

    fn free_empty(&mut self) -> usize {
        self.map.free_empty(|id| self.schedule.awake.contains(id));
        self.map.len()
    }
}

/// How many of the first words it takes to hold about `bits` set bits.
fn words_holding(words: &[u64], bits: usize) -> usize {
    let mut seen = 0;
    let enough = words.iter().position(|word| {
        let own = word.count_ones() as usize;
        seen += own;
        seen - own / 2 > bits
    });
    enough.unwrap_or(words.len())
}

impl Engine for Tiles {
    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        loop {
            let is_busy = self.awake_count() >= TILES_FOR_THREADS;
            // Lower on the way down, so that a count near the threshold does not keep switching.
            let threshold = if is_busy { TILES_FOR_THREADS / 2 } else { TILES_FOR_THREADS };
            let mut run = |threads| {
                self.stepper.wake_ups.resize_with(threads, WakeUps::default);
                schedule::run(&mut self.stepper, generation, target, |awake| {
                    (awake.count() >= threshold) != is_busy || interrupt.is_due()
                })
            };
            if is_busy { self.pool.enter(run) } else { run(1) }?;
            if *generation >= target || interrupt.is_due() {
                return Ok(());
            }
        }
    }

    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        if cells.block_count() > (self.resources.memory / tile_map::TILE_BYTES) as u64
            || !self.resources.can_copy(cells, cells.block_count() as usize * tile_map::TILE_BYTES)
        {
            return Err(Limit::Memory);
        }
        let mut map = TileMap::new(self.resources.memory);
        let mut outcome = Ok(());
        cells.for_each_block(Rect::WORLD, &mut |corner, block| {
            if outcome.is_ok() {
                outcome = map.add_block(corner, block);
            }
        });
        outcome?;
        self.stepper.map = map;
        self.stepper.schedule = Schedule::default();
        Ok(())
    }

    fn cells(&self) -> Cells {
        let mut builder = Builder::default();
        for (corner, block) in self.stepper.map.ids().map(|id| self.stepper.map.block(id)) {
            builder.add_block(corner, &block);
        }
        builder.finish()
    }

    fn into_cells(self: Box<Self>) -> Cells {
        let mut builder = Builder::default();
        self.stepper.map.drain_blocks(|corner, block| builder.add_block(corner, block));
        builder.finish()
    }

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        let alive = state != 0;
        let (key, x, y) = locate(point);
        let id = self.stepper.map.find_or_add(key)?;
        let row = self.stepper.map.row(id, y);
        *row = *row & !(1 << x) | u64::from(alive) << x;
        self.stepper.schedule.forget_last_pass();
        Ok(())
    }

    fn state(&self, point: Point) -> u8 {
        let (key, x, y) = locate(point);
        u8::from(
            self.stepper
                .map
                .find(key)
                .is_some_and(|id| self.stepper.map.block(id).1[y] >> x & 1 == 1),
        )
    }

    fn population(&self) -> u128 {
        self.resources.isa.count_ones(bytemuck::cast_slice(&self.stepper.map.tiles)).into()
    }

    fn bounds(&self) -> Option<Rect> {
        let blocks = self.stepper.map.ids().map(|id| self.stepper.map.block(id));
        blocks
            .filter_map(|(corner, block)| Some(block_bounds(&block)?.offset(corner.x, corner.y)))
            .reduce(Rect::union)
    }

    fn paint(&self, raster: &mut Raster) {
        for id in self.stepper.map.crossing(raster.viewport.area()) {
            let (corner, block) = self.stepper.map.block(id);
            raster.add_block(corner, &block);
        }
    }

    fn tile_count(&self) -> usize {
        self.stepper.map.len()
    }

    /// The patches are estimated from a sample of the tiles.
    fn activity(&self) -> Option<Activity> {
        const SAMPLE: usize = 24;
        let TileStepper { map, schedule, circuit, .. } = &self.stepper;
        let tiles = self.awake_count();
        let stride = tiles / SAMPLE + 1;
        let mut patches = 0.0;
        for id in schedule.awake.ids().step_by(stride) {
            let neighbours = &map.links[id].neighbours;
            let sample = BusyPatches { tile: &map.tiles[id], rims: &map.rims[0], neighbours };
            patches += stride as f64 * circuit.run(0, sample);
        }
        Some(Activity { tiles: tiles as f64, patches })
    }
}
