//! Gives the cells to `tiles` or to `hashlife`, whichever is expected to finish first.
//!
//! The two are opposites. `tiles` is predictable. `hashlife` starts slower and may end up a billion
//! times faster, and only trying tells. [`costs`] makes the forecast, and [`turn`] keeps the
//! measurements that correct it. The part of `tiles` is played by [`tiles_or_patches`], or with
//! more than two states by `state_tiles`.

mod costs;
mod stopwatch;
#[cfg(test)]
mod tests;
mod tiled;
mod tiles_or_patches;
mod turn;

use costs::Costs;
use stopwatch::{Stopwatch, round_after};
use tiled::{GENERATIONS_TO_TIME, Tiled};
use turn::{HashLifeTurn, TilesTurn, Timing};

use crate::cells::Cells;
use crate::engine::plane::hashlife;
use crate::engine::{Engine, Resources, read_from_active_engine};
use crate::geometry::Point;
use crate::limits::{Interrupt, Limit};
use crate::rule::Transition;

/// Timing `tiles` may take this share of the time that is at stake.
const TIMING_SHARE: f64 = 1.0 / 16.0;
/// Cells that are loaded are taken for another pattern if their size differs by this factor.
const SIZE_OF_OTHER_PATTERN: u64 = 4;

pub(crate) struct Auto {
    transition: Transition,
    resources: Resources,
    active: Active,
    costs: Costs,
    /// The other engine met a limit with these cells, so there is no switching to it.
    other_has_failed: bool,
    blocks_last_loaded: u64,
    seconds_run: f64,
    request: Request,
}

/// A run that was asked for, and may take several calls.
#[derive(Default)]
struct Request {
    target: u64,
    seconds_before: f64,
}

enum Active {
    /// Cells that have not run yet wait in `hashlife`, which takes them without copying.
    Undecided(Box<dyn Engine>),
    HashLife(Box<dyn Engine>, HashLifeTurn),
    Tiles(Box<dyn Tiled>, TilesTurn),
}

impl Auto {
    pub(crate) fn new(transition: Transition, resources: Resources) -> Self {
        Self {
            transition,
            resources,
            active: Active::Undecided(hashlife::new(transition, resources)),
            costs: Costs::new(transition),
            other_has_failed: false,
            blocks_last_loaded: 0,
            seconds_run: 0.0,
            request: Request::default(),
        }
    }

    #[cfg(test)]
    pub(crate) fn is_on_tiles(&self) -> bool {
        matches!(self.active, Active::Tiles(..))
    }

    fn engine(&self) -> &dyn Engine {
        match &self.active {
            Active::Undecided(hashlife) | Active::HashLife(hashlife, _) => &**hashlife,
            Active::Tiles(tiles, _) => &**tiles,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.active {
            Active::Undecided(hashlife) | Active::HashLife(hashlife, _) => &mut **hashlife,
            Active::Tiles(tiles, _) => &mut **tiles,
        }
    }

    /// The generations to plan for. A caller that has asked for many short advances is expected to
    /// go on for as long again.
    fn horizon(&self, generation: u64) -> f64 {
        let Request { target, seconds_before } = self.request;
        ((target - generation) as f64).max(seconds_before / self.costs.pace())
    }

    /// Leaves an empty engine in its place.
    fn take_active(&mut self) -> Active {
        let empty = hashlife::new(self.transition, self.resources);
        std::mem::replace(&mut self.active, Active::Undecided(empty))
    }

    /// Starts afresh on `hashlife`, which can hold any cells.
    fn start_hashlife(&mut self, cells: &Cells) -> Result<(), Limit> {
        let hashlife = hashlife::new(self.transition, self.resources);
        self.active = Active::HashLife(hashlife, HashLifeTurn::default());
        self.engine_mut().load(cells)
    }

    fn start_tiles(&mut self, cells: &Cells, turn: TilesTurn) -> Result<(), Limit> {
        let Ok(tiles) = tiled::with_cells(cells, self.transition, self.resources) else {
            self.other_has_failed = true;
            return self.start_hashlife(cells);
        };
        self.active = Active::Tiles(tiles, turn);
        Ok(())
    }

    /// The old engine goes first, so that the two never take memory together.
    fn switch(&mut self, horizon: f64) -> Result<(), Limit> {
        match self.take_active() {
            Active::Undecided(hashlife) => {
                self.start_tiles(&hashlife.into_cells(), TilesTurn::default())
            }
            Active::HashLife(hashlife, lost) => {
                let turn = TilesTurn::after(&lost, self.costs.on_tiles(horizon));
                self.start_tiles(&hashlife.into_cells(), turn)
            }
            Active::Tiles(tiles, _) => {
                let cells = tiles.into_cells();
                self.costs.resize_keeping_pace(cells.block_count());
                self.start_hashlife(&cells)
            }
        }
    }

    /// Makes the first choice, or ends the turn of `tiles` if that is due.
    fn choose(&mut self, horizon: f64) -> Result<(), Limit> {
        match &self.active {
            Active::Undecided(hashlife) => {
                self.costs.record_size(hashlife.cells().block_count());
                if self.costs.favour_tiles(&hashlife.cells(), horizon) {
                    return self.switch(horizon);
                }
                if let Active::Undecided(hashlife) = self.take_active() {
                    self.active = Active::HashLife(hashlife, HashLifeTurn::default());
                }
            }
            Active::Tiles(_, turn) if !self.other_has_failed => {
                let on_tiles = self.costs.on_tiles(horizon);
                let on_hashlife = self.costs.handover() + self.costs.on_new_hashlife(horizon, 1.0);
                if turn.may_end(on_tiles) && on_hashlife < on_tiles {
                    return self.switch(horizon);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Runs the active engine for a while.
    fn run_round(&mut self, generation: &mut u64, interrupt: &Interrupt) -> Result<Timing, Limit> {
        let from = *generation;
        let (seconds_in_turn, most_generations) = match &self.active {
            Active::Tiles(_, turn) => (turn.seconds(), u64::MAX),
            Active::HashLife(_, turn) => (turn.seconds(), turn.longest_jump()),
            Active::Undecided(_) => (0.0, u64::MAX),
        };
        let target = self.request.target.min(from.saturating_add(most_generations));
        let interrupt = interrupt.or_after(round_after(seconds_in_turn));
        let start = Stopwatch::start();
        self.engine_mut().advance(generation, target, &interrupt)?;
        let seconds = start.seconds();
        self.seconds_run += seconds;
        Ok(Timing { generations: *generation - from, seconds })
    }

    /// Takes account of a round that ended at `generation`, and ends the turn of `hashlife` if it
    /// has lost.
    fn review(&mut self, round: Timing, generation: u64) -> Result<(), Limit> {
        let horizon = self.horizon(generation);
        match &mut self.active {
            Active::Tiles(tiles, turn) => {
                self.costs.record_size(tiles.tile_count() as u64);
                self.costs.record_pace(turn.record_round(round, || tiles.population()));
                // Cells that were too many for `hashlife` may fit now.
                self.other_has_failed &= !turn.populations.have_halved();
            }
            Active::HashLife(_, turn) => {
                let has_lost = match turn.record_round(round) {
                    _ if self.other_has_failed => false,
                    Some(stage) => self.judge_stage(stage, generation),
                    None => turn.seconds_in_stage() > self.costs.longest_stage(horizon),
                };
                if has_lost {
                    return self.switch(horizon);
                }
            }
            Active::Undecided(_) => {}
        }
        Ok(())
    }

    /// Tells whether `hashlife` has lost, going by the stage that it has just finished. Unless it
    /// is clearly ahead, `tiles` is measured again first.
    fn judge_stage(&mut self, stage: Timing, generation: u64) -> bool {
        let horizon = self.horizon(generation);
        let ratio = stage.pace() / self.costs.pace();
        let mut on_hashlife =
            self.costs.on_hashlife(horizon, ratio, 2.0 * stage.generations as f64);
        if on_hashlife < self.costs.least_on_new_tiles(horizon) {
            return false;
        }
        self.measure_tiles(generation, on_hashlife * TIMING_SHARE);
        let population = self.population();
        if let Active::HashLife(_, turn) = &mut self.active {
            turn.populations.record(population);
            if turn.populations.are_falling() == Some(true) {
                on_hashlife = stage.pace() * horizon;
            }
        }
        on_hashlife > self.costs.on_new_tiles(horizon)
    }

    /// Measures the size of the pattern, and its pace if that takes less than `seconds`.
    fn measure_tiles(&mut self, generation: u64, seconds: f64) {
        if !self.costs.copy_fits(self.resources.memory / 4) {
            return;
        }
        let cells = self.cells();
        self.costs.record_size(cells.block_count());
        let (fewest, most) = GENERATIONS_TO_TIME.into_inner();
        if self.costs.on_new_tiles(fewest as f64) > seconds {
            return;
        }
        let generations = ((seconds / 8.0 / self.costs.pace()) as u64).clamp(fewest, most);
        if let Ok(pace) =
            tiled::measure_pace(&cells, generation, generations, self.transition, self.resources)
        {
            self.costs.record_pace(pace);
        }
    }

    /// Keeps the engine, since all that `hashlife` has learnt makes going back cheap.
    fn forget_measurements(&mut self) {
        self.costs = Costs::new(self.transition);
        self.active = match self.take_active() {
            Active::Undecided(hashlife) | Active::HashLife(hashlife, _) => {
                Active::Undecided(hashlife)
            }
            Active::Tiles(tiles, _) => Active::Tiles(tiles, TilesTurn::default()),
        };
    }
}

impl Engine for Auto {
    read_from_active_engine!();

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        if self.request.target != target {
            self.request = Request { target, seconds_before: self.seconds_run };
        }
        while *generation < target {
            self.choose(self.horizon(*generation))?;
            match self.run_round(generation, interrupt) {
                Ok(round) => self.review(round, *generation)?,
                Err(limit) if self.other_has_failed => return Err(limit),
                Err(_) => {
                    self.switch(self.horizon(*generation))?;
                    self.other_has_failed = true;
                }
            }
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        let blocks = cells.block_count();
        let last = std::mem::replace(&mut self.blocks_last_loaded, blocks);
        // The size of a tiny pattern says little.
        if blocks.max(last) / SIZE_OF_OTHER_PATTERN > blocks.min(last).max(16) {
            self.forget_measurements();
        }
        self.costs.record_size(blocks);
        self.other_has_failed = false;
        if self.engine_mut().load(cells).is_err() {
            self.start_hashlife(cells)?;
        }
        Ok(())
    }

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        if self.engine_mut().set_state(point, state).is_err() {
            self.start_hashlife(&self.cells().with_state(point, state))?;
        }
        Ok(())
    }

    fn into_cells(self: Box<Self>) -> Cells {
        match self.active {
            Active::Undecided(hashlife) | Active::HashLife(hashlife, _) => hashlife.into_cells(),
            Active::Tiles(tiles, _) => tiles.into_cells(),
        }
    }
}
