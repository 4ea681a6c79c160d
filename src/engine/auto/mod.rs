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

use std::time::Duration;

use costs::Costs;
use stopwatch::{Stopwatch, round_after};
use tiled::{GENERATIONS_TO_TIME, Tiled};
use turn::{HashLifeTurn, Span, TilesTurn};

use super::{Engine, Resources, hashlife, read_from_active_engine};
use crate::cells::Cells;
use crate::geometry::Point;
use crate::limits::{Interrupt, Limit};
use crate::rule::Transition;

/// Timing `tiles` may take this share of the time that is at stake.
const TIMING_SHARE: f64 = 1.0 / 16.0;

pub(crate) struct Auto {
    transition: Transition,
    resources: Resources,
    active: Active,
    costs: Costs,
    /// The other engine met a limit with these cells, so there is no switching to it.
    other_has_failed: bool,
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
            seconds_run: 0.0,
            request: Request::default(),
        }
    }

    pub(super) fn is_on_tiles(&self) -> bool {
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

    /// Starts afresh on `hashlife`, which can hold any cells.
    fn start_hashlife(&mut self, cells: &Cells) -> Result<(), Limit> {
        let hashlife = hashlife::new(self.transition, self.resources);
        self.active = Active::HashLife(hashlife, HashLifeTurn::default());
        self.engine_mut().load(cells)
    }

    fn switch(&mut self, generation: u64) -> Result<(), Limit> {
        let seconds_ahead = self.costs.on_tiles(self.horizon(generation));
        // The old engine goes first, so that the two never take memory together.
        let empty = Active::Undecided(hashlife::new(self.transition, self.resources));
        let (cells, lost_turn) = match std::mem::replace(&mut self.active, empty) {
            Active::Undecided(hashlife) => (hashlife.into_cells(), HashLifeTurn::default()),
            Active::HashLife(hashlife, turn) => (hashlife.into_cells(), turn),
            Active::Tiles(tiles, _) => {
                let cells = tiles.into_cells();
                // The empty tiles were counted too, so the same pace is shared among fewer.
                let pace = self.costs.pace();
                self.costs.record_size(cells.block_count());
                self.costs.record_pace(pace);
                return self.start_hashlife(&cells);
            }
        };
        match tiled::with_cells(&cells, self.transition, self.resources) {
            Ok(tiles) => {
                self.active = Active::Tiles(tiles, TilesTurn::after(&lost_turn, seconds_ahead));
                Ok(())
            }
            Err(_) => {
                self.other_has_failed = true;
                self.start_hashlife(&cells)
            }
        }
    }

    fn should_leave_tiles(&self, turn: &TilesTurn, horizon: f64) -> bool {
        let on_tiles = self.costs.on_tiles(horizon);
        turn.may_end(on_tiles)
            && self.costs.handover() + self.costs.on_new_hashlife(horizon, 1.0) < on_tiles
    }

    /// Judges `hashlife` by the stage that it has just finished.
    fn should_leave_hashlife(&mut self, stage: Span, generation: u64) -> bool {
        let horizon = self.horizon(generation);
        let on_hashlife = |costs: &Costs| {
            costs.on_hashlife(horizon, stage.pace() / costs.pace(), 2.0 * stage.generations as f64)
        };
        let at_stake = on_hashlife(&self.costs);
        if at_stake < self.costs.handover() + self.costs.on_tiles(horizon) / self.costs.doubt() {
            return false;
        }
        let cells = self.cells();
        self.costs.record_size(cells.block_count());
        if self.costs.handover() + self.costs.on_tiles(GENERATIONS_TO_TIME as f64)
            < at_stake * TIMING_SHARE
            && let Ok(pace) =
                tiled::measure_pace(&cells, generation, self.transition, self.resources)
        {
            self.costs.record_pace(pace);
        }
        let on_tiles = self.costs.handover() + self.costs.on_tiles(horizon);
        let Active::HashLife(_, turn) = &mut self.active else { return false };
        turn.thinning.record_population(cells.population());
        if turn.thinning.is_going_on {
            return stage.pace() * horizon > on_tiles;
        }
        at_stake > on_tiles
    }

    /// Runs the active engine for a while.
    fn run_round(&mut self, generation: &mut u64, interrupt: &Interrupt) -> Result<Span, Limit> {
        let length = match &self.active {
            Active::Tiles(_, turn) => round_after(turn.whole.seconds),
            // It comes back after each jump, so that no round lies in two stages.
            _ => Duration::ZERO,
        };
        let target = self.request.target;
        let from = *generation;
        let start = Stopwatch::start();
        self.engine_mut().advance(generation, target, &interrupt.or_after(length))?;
        let seconds = start.seconds();
        self.seconds_run += seconds;
        Ok(Span { generations: *generation - from, seconds })
    }

    /// Takes account of a round that ended at `generation`, and tells whether `hashlife` has lost.
    fn record_round(&mut self, round: Span, generation: u64) -> bool {
        match &mut self.active {
            Active::Tiles(tiles, turn) => {
                self.costs.record_size(tiles.tile_count() as u64);
                self.costs.record_pace(turn.record_round(round));
                if turn.is_count_due() {
                    turn.record_population(tiles.population());
                }
                false
            }
            Active::HashLife(_, turn) => match turn.record_round(round) {
                Some(stage) if !self.other_has_failed => {
                    self.should_leave_hashlife(stage, generation)
                }
                _ => false,
            },
            Active::Undecided(_) => false,
        }
    }

    /// Makes the first choice, or ends the turn of `tiles` if that is due.
    fn choose(&mut self, generation: u64) -> Result<(), Limit> {
        let horizon = self.horizon(generation);
        match &self.active {
            Active::Undecided(hashlife) => {
                let cells = hashlife.cells();
                if self.costs.favour_tiles(&cells, horizon) {
                    drop(cells);
                    self.switch(generation)
                } else {
                    self.start_hashlife(&cells)
                }
            }
            Active::Tiles(_, turn)
                if !self.other_has_failed && self.should_leave_tiles(turn, horizon) =>
            {
                self.switch(generation)
            }
            _ => Ok(()),
        }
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
            self.choose(*generation)?;
            match self.run_round(generation, interrupt) {
                Ok(round) => {
                    if self.record_round(round, *generation) {
                        self.switch(*generation)?;
                    }
                }
                Err(limit) if self.other_has_failed => return Err(limit),
                Err(_) => {
                    self.switch(*generation)?;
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
        self.costs.record_size(cells.block_count());
        self.other_has_failed = false;
        // Staying with `hashlife` keeps all that it has learnt, which makes going back cheap.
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
