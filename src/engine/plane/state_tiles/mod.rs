//! Rules with more than two states, as bit planes on the tiles of [`crate::engine::plane::tiles`].
//!
//! The live plane steps by the base rule, and [`families`] works out the other planes from it.
//! Tiles sleep, wake and are freed as two-state tiles are, but for all their planes together.
//!
//! A finite grid needs no other engine around it. Whatever lies outside is cleared after each
//! generation, and joined edges see each other through a [`ring`].

mod encoding;
mod families;
mod kernel;
mod planes;
mod ring;

use encoding::{Encoding, TreeBlock};
use families::StateLogic;
use kernel::Pass;
use planes::{Planes, row_index};
use ring::Ring;

use super::schedule::{self, Schedule, Scheduled, TileSet};
use super::tiles::kernel::{DIRECTIONS, MARGIN, RimOf, SIDE, WakeUps};
use super::tiles::tile_map::{corner, locate};
use crate::cells::{BLOCK_LEVEL, Builder, Cells, block_bounds, ones};
use crate::engine::kernel::logic::Circuit;
use crate::engine::{Engine, Resources};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::raster::Raster;
use crate::rule::{Edges, Grid, Transition};

pub(crate) struct StateTiles {
    planes: Planes,
    encoding: Encoding,
    circuit: Circuit,
    state_logic: StateLogic,
    grid: Option<Grid>,
    ring: Option<Ring>,
    resources: Resources,
    schedule: Schedule,
    wake_ups: WakeUps,
}

impl StateTiles {
    /// On the unbounded plane.
    pub(crate) fn new(transition: Transition, resources: Resources) -> Self {
        let encoding = Encoding::of(transition);
        Self {
            planes: Planes::new(encoding, resources.memory),
            encoding,
            circuit: Circuit::new(transition.base(), resources.isa),
            state_logic: StateLogic::new(transition),
            grid: None,
            ring: None,
            resources,
            schedule: Schedule::default(),
            wake_ups: WakeUps::default(),
        }
    }

    /// `grid` must be finite.
    pub(crate) fn on_grid(
        transition: Transition,
        grid: Grid,
        resources: Resources,
    ) -> Result<Self, Limit> {
        if !Self::fits(transition, grid, resources) {
            return Err(Limit::Memory);
        }
        let mut tiles = Self { grid: Some(grid), ..Self::new(transition, resources) };
        tiles.load(&Cells::default())?;
        Ok(tiles)
    }

    /// Whether there is memory for all of a finite grid.
    pub(crate) fn fits(transition: Transition, grid: Grid, resources: Resources) -> bool {
        // With the ring, the tiles that stick out on both sides, and tile 0.
        let tiles_along = |side: u32| u128::from(side) / SIDE as u128 + 3;
        let tiles = tiles_along(grid.width) * tiles_along(grid.height);
        let bytes = tiles * Planes::bytes_per_tile(Encoding::of(transition)) as u128;
        bytes + Ring::bytes(grid) <= resources.memory as u128
    }

    #[cfg(test)]
    fn awake_count(&self) -> usize {
        self.schedule.awake.count()
    }

    fn area(&self) -> Rect {
        self.grid.map_or(Rect::WORLD, Grid::rect)
    }

    /// Wakes a tile whose cells in `plane` were written from outside a pass, and tells in which
    /// directions they can be seen.
    fn wake_edited(&mut self, id: u32, plane: usize) -> u8 {
        let (tiles, rims) = self.planes.tiles_and_rims(plane);
        let (rim, directions) = self.resources.isa.run(RimOf(&tiles[id as usize]));
        rims.iter_mut().for_each(|rims| rims[id as usize] = rim);
        self.schedule.awake.insert(id);
        directions
    }

    fn tree_block(&self, id: u32) -> (Point, TreeBlock) {
        (self.planes.square(id).corner(), self.encoding.decode(self.planes.blocks(id)))
    }
}

impl Scheduled for StateTiles {
    fn schedule(&mut self) -> &mut Schedule {
        &mut self.schedule
    }

    /// A ring is one cell deep, so it lasts for one generation.
    fn longest_pass(&self, _generation: u64) -> (usize, u8) {
        (if self.ring.is_some() { 1 } else { MARGIN }, 0)
    }

    fn pass(&mut self, _generation: u64, generations: usize, _count: usize) {
        self.wake_ups.tiles.clear();
        self.wake_ups.tiles.resize(self.schedule.awake.words.len(), 0);
        let pass = Pass {
            generations,
            state_logic: self.state_logic,
            area: self.area(),
            awake: &self.schedule.awake.words,
            planes: &mut self.planes,
            wake_ups: &mut self.wake_ups,
        };
        // No rule with more states alternates, so every generation is like the first.
        self.circuit.run(0, pass);
        std::mem::swap(&mut self.schedule.awake.words, &mut self.wake_ups.tiles);
        self.schedule.awake.remove_tile_zero();
    }

    /// Fills the ring and wakes the tiles that see its cells. A stretch that has just become empty
    /// needs nothing: the pass that cleared it woke them.
    fn wake_across_edges(&mut self) {
        let Some(ring) = &mut self.ring else { return };
        let plane_count = self.encoding.visible_plane_count();
        for id in ring.fill(&mut self.planes, plane_count, |id| self.schedule.awake.contains(id)) {
            for plane in 0..plane_count {
                let directions = self.wake_edited(id, plane);
                let links = self.planes.map.links[id as usize];
                for direction in ones((directions & links.present).into()) {
                    self.schedule.awake.insert(links.neighbours[direction]);
                }
            }
        }
    }

    fn wake_all(&mut self) {
        self.schedule.awake = TileSet::with_room(self.planes.map.tiles.len());
        self.wake_ups.missing.clear();
        for id in self.planes.map.ids().collect::<Vec<_>>() {
            let mut directions = 0;
            for plane in 0..self.planes.count() {
                directions |= self.wake_edited(id, plane);
            }
            let present = self.planes.map.links[id as usize].present;
            self.wake_ups.missing.push((id, directions & !present));
        }
    }

    fn add_missing(&mut self) -> Result<(), Limit> {
        let grid_area = self.grid.map(Grid::rect);
        for (id, directions) in self.wake_ups.missing.drain(..) {
            let (column, row) = self.planes.map.keys[id as usize];
            for (dx, dy) in ones(directions.into()).map(|direction| DIRECTIONS[direction]) {
                let key = (column + dx, row + dy);
                let own_cells = Rect::at(corner(key), 64, 64).grown(-(MARGIN as i64));
                if grid_area.is_some_and(|area| area.intersection(own_cells).is_none()) {
                    continue;
                }
                self.schedule.awake.insert(self.planes.find_or_add(key)?);
            }
        }
        Ok(())
    }

    fn free_empty(&mut self) -> usize {
        let last_of_ring = self.ring.as_ref().map_or(0, |ring| ring.last_tile);
        self.planes.free_empty(|id| id <= last_of_ring || self.schedule.awake.contains(id));
        self.tile_count()
    }
}

impl Engine for StateTiles {
    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        schedule::run(self, generation, target, |_| interrupt.is_due())
    }

    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        let tile_bytes = Planes::bytes_per_tile(self.encoding);
        if cells.block_count() > (self.resources.memory / tile_bytes) as u64
            || !self.resources.can_copy(cells, cells.block_count() as usize * tile_bytes)
        {
            return Err(Limit::Memory);
        }
        let mut planes = Planes::new(self.encoding, self.resources.memory);
        let ring = match self.grid {
            Some(grid) if grid.edges != Edges::Dead => Some(Ring::new(grid, &mut planes)?),
            _ => None,
        };
        let mut outcome = Ok(());
        cells.for_each_node(Rect::WORLD, BLOCK_LEVEL, &mut |corner, leaf| {
            if outcome.is_ok() {
                let blocks = self.encoding.encode(leaf.block(), leaf.planes());
                outcome = planes.add_blocks(corner, leaf.block(), &blocks);
            }
        });
        outcome?;
        self.planes = planes;
        self.ring = ring;
        self.schedule = Schedule::default();
        Ok(())
    }

    fn cells(&self) -> Cells {
        let mut builder = Builder::default();
        for (corner, block) in self.planes.map.ids().map(|id| self.tree_block(id)) {
            builder.add_planes(corner, &block.occupied, &block.planes);
        }
        builder.finish()
    }

    fn into_cells(self: Box<Self>) -> Cells {
        let mut builder = Builder::default();
        self.planes.drain_blocks(|corner, blocks| {
            let block = self.encoding.decode(blocks);
            builder.add_planes(corner, &block.occupied, &block.planes);
        });
        builder.finish()
    }

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        let (key, x, y) = locate(point);
        let id = self.planes.find_or_add(key)?;
        let bits = self.encoding.bits_of(state);
        for plane in 0..self.planes.count() {
            let row = &mut self.planes.rows_mut(plane)[row_index(id, y)];
            *row = *row & !(1 << x) | u64::from(bits >> plane & 1) << x;
        }
        self.schedule.forget_last_pass();
        Ok(())
    }

    fn state(&self, point: Point) -> u8 {
        let (key, x, y) = locate(point);
        let Some(id) = self.planes.map.find(key) else { return 0 };
        let bit = |plane| (self.planes.rows(plane)[row_index(id, y)] >> x & 1) as u16;
        self.encoding.state_of((0..self.planes.count()).map(|plane| bit(plane) << plane).sum())
    }

    fn population(&self) -> u128 {
        let rows = self.planes.map.ids().flat_map(|id| self.planes.occupied(id));
        rows.map(|row| u64::from(row.count_ones())).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let of_tile = |id| {
            let corner = self.planes.square(id).corner();
            Some(block_bounds(&self.planes.occupied(id))?.offset(corner.x, corner.y))
        };
        self.planes.map.ids().filter_map(of_tile).reduce(Rect::union)
    }

    fn paint(&self, raster: &mut Raster) {
        for id in self.planes.map.crossing(raster.viewport.area()) {
            let (corner, block) = self.tree_block(id);
            raster.add_planes(corner, &block.occupied, &block.planes);
        }
    }

    fn tile_count(&self) -> usize {
        self.planes.map.len()
    }
}

#[cfg(test)]
mod tests;
