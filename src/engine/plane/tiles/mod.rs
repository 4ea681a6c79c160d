//! The unbounded plane as small tiles, of which only those that change are stepped.
//!
//! A tile is stepped if it, or the rim of a neighbour, changed in the last pass. Otherwise it
//! would get the same input as last time and so give the same output. That holds only between
//! passes of the same length, so a change of length, like an edit, wakes every tile.
//!
//! [`kernel`] does the stepping, and [`tile_map`] knows where the tiles are.

pub(crate) mod kernel;
pub(super) mod tile_map;
pub(super) mod tile_set;

use kernel::{BusyPatches, MARGIN, Pass, RimOf, WakeUps};
use tile_map::{TileMap, locate};
use tile_set::TileSet;

use crate::cells::{Builder, Cells, block_bounds, ones};
use crate::engine::activity::Activity;
use crate::engine::kernel::logic::Circuit;
use crate::engine::threads::{self, LazyPool};
use crate::engine::{Engine, Resources};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::raster::Raster;
use crate::rule::Transition;

/// With fewer tiles awake, threads wait longer than they work.
pub(crate) const TILES_FOR_THREADS: usize = 160;
/// The clock is read after about this many tiles have been stepped.
pub(super) const TILES_PER_CHECK: usize = 1024;
/// Empty tiles are looked for once the average tile has been stepped this often.
pub(super) const STEPS_PER_CLEANUP: usize = 64;

pub(crate) struct Tiles {
    plane: Plane,
    pool: LazyPool,
    resources: Resources,
}

/// Apart from the pool, so that the pool's threads can borrow it.
struct Plane {
    map: TileMap,
    circuit: Circuit,
    /// The tiles that the next pass steps, and their number.
    awake: TileSet,
    awake_count: usize,
    /// The length and phase of the last pass. `awake` holds only for another pass like it.
    last_pass: Option<(usize, u8)>,
    /// One for each thread.
    wake_ups: Vec<WakeUps>,
    steps_until_cleanup: usize,
}

impl Tiles {
    pub(crate) fn new(transition: Transition, resources: Resources) -> Self {
        let plane = Plane {
            map: TileMap::new(resources.memory),
            circuit: Circuit::new(transition, resources.isa),
            awake: TileSet::default(),
            awake_count: 0,
            last_pass: None,
            wake_ups: Vec::new(),
            steps_until_cleanup: 0,
        };
        Self { plane, pool: LazyPool::new(resources.threads), resources }
    }

    #[cfg(test)]
    pub(crate) fn awake_count(&self) -> usize {
        self.plane.awake_count
    }

    /// The patches are estimated from a sample of the tiles.
    pub(crate) fn activity(&self) -> Activity {
        const SAMPLE: usize = 24;
        let Plane { map, awake, awake_count, circuit, .. } = &self.plane;
        let stride = awake_count / SAMPLE + 1;
        let mut patches = 0.0;
        for id in awake.ids().step_by(stride) {
            let neighbours = &map.links[id].neighbours;
            let sample = BusyPatches { tile: &map.tiles[id], rims: &map.rims[0], neighbours };
            patches += stride as f64 * circuit.run(0, sample);
        }
        Activity { tiles: *awake_count as f64, patches }
    }

    /// The tiles that exist, which is what it costs to hand the cells to another engine.
    pub(crate) fn tile_count(&self) -> usize {
        self.plane.map.len()
    }
}

impl Plane {
    /// Runs until the target, an interrupt, or the work no longer suits the number of threads.
    fn run(
        &mut self,
        generation: &mut u64,
        target: u64,
        threads: usize,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        let started_busy = self.awake_count >= TILES_FOR_THREADS;
        // Lower on the way down, so that a count near the threshold does not keep switching.
        let busy_threshold = if started_busy { TILES_FOR_THREADS / 2 } else { TILES_FOR_THREADS };
        let mut steps = 0;
        while *generation < target {
            let generations = (target - *generation).min(MARGIN as u64) as usize;
            let this_pass = Some((generations, self.circuit.phase(*generation)));
            if self.last_pass != this_pass {
                self.wake_all()?;
            } else if self.awake_count == 0 && generations == MARGIN {
                // Everything sleeps, so whole passes change nothing.
                *generation = target - (target - *generation) % MARGIN as u64;
                continue;
            }
            steps += self.awake_count + 1;
            self.pass(*generation, generations, threads);
            *generation += generations as u64;
            self.last_pass = match self.prepare_next_pass() {
                Ok(()) => this_pass,
                // The generation is whole. If another is wanted, `wake_all` reports the error.
                Err(_) => None,
            };
            if steps >= TILES_PER_CHECK {
                steps = 0;
                let busy = self.awake_count >= busy_threshold;
                if busy != started_busy || interrupt.is_due() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn pass(&mut self, generation: u64, generations: usize, threads: usize) {
        let TileMap { tiles, rims: [rims, next_rims], links, .. } = &mut self.map;
        self.wake_ups.resize_with(threads, WakeUps::default);
        // Each thread takes its share off the front of these.
        let mut awake = &self.awake.words[..];
        let mut tiles = &mut tiles[..];
        let mut rest_of_rims = &mut next_rims[..];
        let mut first = 0;
        let mut passes = self.wake_ups.iter_mut().enumerate().map(|(thread, wake_ups)| {
            wake_ups.tiles.resize(self.awake.words.len(), 0);
            let words = if thread + 1 == threads {
                awake.len()
            } else {
                words_holding(awake, self.awake_count / threads)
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
    }

    /// Sets up the next pass from what the last one found.
    fn prepare_next_pass(&mut self) -> Result<(), Limit> {
        self.steps_until_cleanup = self.steps_until_cleanup.saturating_sub(self.awake_count);
        self.awake.words.fill(0);
        let mut missing = Vec::new();
        for wake_ups in &mut self.wake_ups {
            for (awake, woken) in self.awake.words.iter_mut().zip(&mut wake_ups.tiles) {
                *awake |= std::mem::take(woken);
            }
            missing.append(&mut wake_ups.missing);
        }
        self.wake_neighbours(missing)?;
        if self.steps_until_cleanup == 0 {
            self.map.free_empty(|id| self.awake.contains(id));
            self.steps_until_cleanup = STEPS_PER_CLEANUP * (self.map.len() + 16);
        }
        Ok(())
    }

    fn wake_all(&mut self) -> Result<(), Limit> {
        self.last_pass = None;
        self.awake = TileSet::with_room(self.map.tiles.len());
        let mut missing = Vec::new();
        for id in self.map.ids().collect::<Vec<_>>() {
            let (rim, directions) = self.circuit.isa.run(RimOf(&self.map.tiles[id as usize]));
            self.map.rims.iter_mut().for_each(|rims| rims[id as usize] = rim);
            self.awake.insert(id);
            missing.push((id, directions & !self.map.links[id as usize].present));
        }
        self.wake_neighbours(missing)
    }

    /// Makes and wakes the tiles that lie in the given directions from the given tiles.
    fn wake_neighbours(&mut self, missing: Vec<(u32, u8)>) -> Result<(), Limit> {
        for (id, directions) in missing {
            for direction in ones(directions.into()) {
                self.awake.insert(self.map.find_or_add_neighbour(id, direction)?);
            }
        }
        self.awake.remove_tile_zero();
        self.awake_count = self.awake.count();
        Ok(())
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
        let plane = &mut self.plane;
        loop {
            if plane.awake_count >= TILES_FOR_THREADS {
                self.pool.enter(|threads| plane.run(generation, target, threads, interrupt))?;
            } else {
                plane.run(generation, target, 1, interrupt)?;
            }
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
        self.plane.map = map;
        self.plane.last_pass = None;
        self.plane.awake_count = 0;
        Ok(())
    }

    fn cells(&self) -> Cells {
        let mut builder = Builder::default();
        for (corner, block) in self.plane.map.ids().map(|id| self.plane.map.block(id)) {
            builder.add_block(corner, &block);
        }
        builder.finish()
    }

    fn into_cells(self: Box<Self>) -> Cells {
        let mut builder = Builder::default();
        self.plane.map.drain_blocks(|corner, block| builder.add_block(corner, block));
        builder.finish()
    }

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        let alive = state != 0;
        let (key, x, y) = locate(point);
        let id = self.plane.map.find_or_add(key)?;
        let row = self.plane.map.row(id, y);
        *row = *row & !(1 << x) | u64::from(alive) << x;
        self.plane.last_pass = None;
        Ok(())
    }

    fn state(&self, point: Point) -> u8 {
        let (key, x, y) = locate(point);
        u8::from(
            self.plane.map.find(key).is_some_and(|id| self.plane.map.block(id).1[y] >> x & 1 == 1),
        )
    }

    fn population(&self) -> u128 {
        self.resources.isa.count_ones(bytemuck::cast_slice(&self.plane.map.tiles)).into()
    }

    fn bounds(&self) -> Option<Rect> {
        let blocks = self.plane.map.ids().map(|id| self.plane.map.block(id));
        blocks
            .filter_map(|(corner, block)| Some(block_bounds(&block)?.offset(corner.x, corner.y)))
            .reduce(Rect::union)
    }

    fn paint(&self, raster: &mut Raster) {
        for id in self.plane.map.crossing(raster.viewport.area()) {
            let (corner, block) = self.plane.map.block(id);
            raster.add_block(corner, &block);
        }
    }
}
