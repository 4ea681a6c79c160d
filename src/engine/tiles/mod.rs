//! The unbounded plane as small tiles, of which only the restless are stepped.
//!
//! A tile is stepped if it, or the rim of a neighbour, changed in the last pass. Otherwise it
//! would get the same input as last time and so give the same output. That holds only between
//! passes of the same length, so a change of length, like an edit, wakes every tile.
//!
//! [`kernel`] does the stepping, and [`atlas`] knows where the tiles are.

mod atlas;
mod kernel;

use atlas::{Atlas, locate};
use kernel::{MARGIN, Pass, SIDE, Survey, Wakes};

use super::logic::Circuit;
use super::threads::{self, Crew};
use super::{Engine, Resources};
use crate::cells::{Builder, Cells, block_bounds, ones};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::raster::Raster;
use crate::rule::Transition;

/// With fewer tiles awake, threads wait longer than they work.
const TILES_FOR_THREADS: usize = 384;
/// The clock is read after about this many tiles have been stepped.
const TILES_PER_CHECK: usize = 1024;
/// Empty tiles are looked for once the average tile has been stepped this often.
const STEPS_PER_SWEEP: usize = 64;

pub(crate) struct Tiles {
    field: Field,
    crew: Crew,
    resources: Resources,
}

struct Field {
    atlas: Atlas,
    circuit: Circuit,
    /// A bit for each tile that the next pass steps, and their number.
    awake: Vec<u64>,
    awake_count: usize,
    /// The length and phase of the passes for which `awake` holds.
    rhythm: Option<(usize, u8)>,
    /// One for each thread.
    wakes: Vec<Wakes>,
    steps_until_sweep: usize,
}

impl Tiles {
    pub(crate) fn new(transition: Transition, resources: Resources) -> Self {
        let field = Field {
            atlas: Atlas::new(resources.memory),
            circuit: Circuit::new(transition, resources.isa),
            awake: Vec::new(),
            awake_count: 0,
            rhythm: None,
            wakes: Vec::new(),
            steps_until_sweep: 0,
        };
        Self { field, crew: Crew::new(resources.threads), resources }
    }

    #[cfg(test)]
    pub(super) fn census(&self) -> (usize, usize) {
        (self.field.atlas.len(), self.field.awake_count)
    }

    /// The tiles that exist, which is what it costs to hand the cells to another engine.
    pub(super) fn size(&self) -> usize {
        self.field.atlas.len()
    }
}

impl Field {
    /// Runs until the target, an interrupt, or the work no longer suits the number of threads.
    fn run(
        &mut self,
        generation: &mut u64,
        target: u64,
        threads: usize,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        let (started_busy, mut steps) = (self.awake_count >= TILES_FOR_THREADS, 0);
        while *generation < target {
            let generations = (target - *generation).min(MARGIN as u64) as usize;
            let rhythm = Some((generations, self.circuit.phase(*generation)));
            if self.rhythm != rhythm {
                self.wake_all()?;
            } else if self.awake_count == 0 && generations == MARGIN {
                *generation = target - (target - *generation) % MARGIN as u64;
                continue;
            }
            steps += self.awake_count + 1;
            self.pass(*generation, generations, threads);
            *generation += generations as u64;
            // If this fails the generation is whole, and waking all will ask for the tiles again.
            self.rhythm = self.take_wakes().ok().and(rhythm);
            if steps >= TILES_PER_CHECK {
                steps = 0;
                let busy = self.awake_count
                    >= if started_busy { TILES_FOR_THREADS / 2 } else { TILES_FOR_THREADS };
                if busy != started_busy || interrupt.is_due() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn pass(&mut self, generation: u64, generations: usize, threads: usize) {
        let Atlas { tiles, rims: [rims, next_rims], links, .. } = &mut self.atlas;
        self.wakes.resize_with(threads, Wakes::default);
        let (mut awake, mut tiles, mut rest_of_rims) =
            (&self.awake[..], &mut tiles[..], &mut next_rims[..]);
        let mut first = 0;
        let mut passes = self.wakes.iter_mut().enumerate().map(|(thread, wakes)| {
            wakes.tiles.resize(self.awake.len(), 0);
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
                wakes,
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
    fn take_wakes(&mut self) -> Result<(), Limit> {
        self.steps_until_sweep = self.steps_until_sweep.saturating_sub(self.awake_count);
        self.awake.fill(0);
        let mut missing = Vec::new();
        for wakes in &mut self.wakes {
            self.awake
                .iter_mut()
                .zip(&mut wakes.tiles)
                .for_each(|(awake, woken)| *awake |= std::mem::take(woken));
            missing.append(&mut wakes.missing);
        }
        self.wake_neighbours(missing)?;
        if self.steps_until_sweep == 0 {
            self.atlas.free_empty(|id| self.awake[id as usize / 64] >> (id % 64) & 1 == 1);
            self.steps_until_sweep = STEPS_PER_SWEEP * (self.atlas.len() + 16);
        }
        Ok(())
    }

    fn wake_all(&mut self) -> Result<(), Limit> {
        self.rhythm = None;
        self.awake = vec![0; self.atlas.tiles.len().div_ceil(64)];
        let mut missing = Vec::new();
        for id in self.atlas.ids().collect::<Vec<_>>() {
            let (rim, directions) = self.circuit.run(0, Survey(&self.atlas.tiles[id as usize]));
            self.atlas.rims.iter_mut().for_each(|rims| rims[id as usize] = rim);
            self.awake[id as usize / 64] |= 1 << (id % 64);
            missing.push((id, directions & !self.atlas.links[id as usize].present));
        }
        self.wake_neighbours(missing)
    }

    /// Makes and wakes the tiles that lie in the given directions from the given tiles.
    fn wake_neighbours(&mut self, missing: Vec<(u32, u8)>) -> Result<(), Limit> {
        for (id, directions) in missing {
            for direction in ones(directions.into()) {
                let id = self.atlas.obtain_neighbour(id, direction)? as usize;
                self.awake.resize(self.atlas.tiles.len().div_ceil(64), 0);
                self.awake[id / 64] |= 1 << (id % 64);
            }
        }
        // Changes towards a missing neighbour were marked on tile 0.
        self.awake[0] &= !1;
        self.awake_count = self
            .awake
            .iter()
            .filter(|&&bits| bits != 0)
            .map(|bits| bits.count_ones() as usize)
            .sum();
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
        let field = &mut self.field;
        loop {
            if field.awake_count >= TILES_FOR_THREADS {
                self.crew.enter(|threads| field.run(generation, target, threads, interrupt))?;
            } else {
                field.run(generation, target, 1, interrupt)?;
            }
            if *generation >= target || interrupt.is_due() {
                return Ok(());
            }
        }
    }

    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        if cells.block_count() > (self.resources.memory / atlas::TILE_BYTES) as u64 {
            return Err(Limit::Memory);
        }
        let (mut atlas, mut outcome) = (Atlas::new(self.resources.memory), Ok(()));
        cells.for_each_block(Rect::WORLD, &mut |corner, block| {
            outcome = outcome.and_then(|()| {
                let (key, x, _) = locate(corner);
                for across in 0..3 {
                    // The last tile that was written to, to spare look-ups.
                    let mut last = None;
                    for (y, &bits) in (corner.y..).zip(block) {
                        let part = (u128::from(bits) << (x - MARGIN) >> (across * SIDE)) as u64
                            & (u64::MAX >> (64 - SIDE));
                        if part != 0 {
                            let ((_, down), _, row) = locate(Point::new(0, y));
                            let id = match last {
                                Some((last_down, id)) if last_down == down => id,
                                _ => atlas.obtain((key.0 + across as i64, down))?,
                            };
                            last = Some((down, id));
                            *atlas.row(id, row) |= part << MARGIN;
                        }
                    }
                }
                Ok(())
            });
        });
        outcome?;
        (self.field.atlas, self.field.rhythm, self.field.awake_count) = (atlas, None, 0);
        Ok(())
    }

    fn cells(&self) -> Cells {
        let mut builder = Builder::default();
        for (corner, block) in self.field.atlas.ids().map(|id| self.field.atlas.block(id)) {
            builder.add_block(corner, &block);
        }
        builder.finish()
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<(), Limit> {
        let (key, x, y) = locate(point);
        let id = self.field.atlas.obtain(key)?;
        let row = self.field.atlas.row(id, y);
        *row = *row & !(1 << x) | u64::from(alive) << x;
        self.field.rhythm = None;
        Ok(())
    }

    fn get(&self, point: Point) -> bool {
        let (key, x, y) = locate(point);
        self.field.atlas.find(key).is_some_and(|id| self.field.atlas.block(id).1[y] >> x & 1 == 1)
    }

    fn population(&self) -> u128 {
        let rows: &[u64] = bytemuck::cast_slice(&self.field.atlas.tiles);
        rows.iter().map(|row| u64::from(row.count_ones())).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let blocks = self.field.atlas.ids().map(|id| self.field.atlas.block(id));
        blocks
            .filter_map(|(corner, block)| Some(block_bounds(&block)?.offset(corner.x, corner.y)))
            .reduce(Rect::union)
    }

    fn paint(&self, raster: &mut Raster) {
        for id in self.field.atlas.crossing(raster.viewport.area()) {
            let (corner, block) = self.field.atlas.block(id);
            raster.add_block(corner, &block);
        }
    }
}
