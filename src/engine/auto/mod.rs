//! Chooses between `tiles` and `hashlife` by timing them.
//!
//! The two are opposites. `tiles` is predictable: the next generation costs what the last one did.
//! `hashlife` starts slower and may end up a billion times faster, and nothing tells in advance.
//! [`budget`] decides when each gets its turn. The part of `tiles` is played by
//! [`tiles_or_patches`], or with more than two states by `state_tiles`.

mod budget;
mod stopwatch;
mod tiled;
mod tiles_or_patches;

use budget::TrialBudget;
use stopwatch::{Stopwatch, round_after};
use tiled::Tiled;

use super::{Engine, Resources, hashlife};
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::raster::Raster;
use crate::rule::Transition;

/// Before `tiles` is timed, it runs this long to find out which tiles can sleep.
const WARM_UP_GENERATIONS: u64 = 8;
const TIMED_GENERATIONS: u64 = 32;

pub(crate) struct Auto {
    transition: Transition,
    resources: Resources,
    active: ActiveEngine,
    budget: TrialBudget,
    /// The other engine met a limit with these cells, so there is no switching to it.
    other_has_failed: bool,
}

enum ActiveEngine {
    Tiles(Box<dyn Tiled>),
    /// Newly loaded cells start here, since `hashlife` takes them without copying.
    HashLife(Box<dyn Engine>),
}

impl ActiveEngine {
    fn into_cells(self) -> Cells {
        match self {
            Self::Tiles(tiles) => tiles.into_cells(),
            Self::HashLife(hashlife) => hashlife.into_cells(),
        }
    }
}

impl Auto {
    pub(crate) fn new(transition: Transition, resources: Resources) -> Self {
        Self {
            transition,
            resources,
            active: ActiveEngine::HashLife(hashlife::new(transition, resources)),
            budget: TrialBudget::new(transition),
            other_has_failed: false,
        }
    }

    pub(super) fn is_on_tiles(&self) -> bool {
        matches!(self.active, ActiveEngine::Tiles(_))
    }

    fn engine(&self) -> &dyn Engine {
        match &self.active {
            ActiveEngine::Tiles(tiles) => &**tiles,
            ActiveEngine::HashLife(hashlife) => &**hashlife,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.active {
            ActiveEngine::Tiles(tiles) => &mut **tiles,
            ActiveEngine::HashLife(hashlife) => &mut **hashlife,
        }
    }

    /// Starts afresh on `hashlife`, which can hold any cells.
    fn restart_on_hashlife(&mut self, cells: &Cells) -> Result<(), Limit> {
        self.active = ActiveEngine::HashLife(hashlife::new(self.transition, self.resources));
        self.budget.end_trial();
        self.engine_mut().load(cells)
    }

    fn should_switch(&self, generations_left: u64) -> bool {
        if self.other_has_failed {
            return false;
        }
        match self.active {
            ActiveEngine::Tiles(_) => self.budget.allows_trial(generations_left),
            ActiveEngine::HashLife(_) => self.budget.should_leave_hashlife(generations_left),
        }
    }

    fn switch(&mut self) -> Result<(), Limit> {
        let was_on_tiles = self.is_on_tiles();
        // The old engine goes first, so that the two never take memory together.
        let empty = ActiveEngine::HashLife(hashlife::new(self.transition, self.resources));
        let cells = std::mem::replace(&mut self.active, empty).into_cells();
        self.restart_on_hashlife(&cells)?;
        if was_on_tiles {
            self.budget.start_trial(cells.block_count());
        } else {
            match self.new_tiles(&cells) {
                Ok(tiles) => self.active = ActiveEngine::Tiles(tiles),
                Err(_) => self.other_has_failed = true,
            }
        }
        Ok(())
    }

    fn new_tiles(&self, cells: &Cells) -> Result<Box<dyn Tiled>, Limit> {
        let mut tiles = tiled::new(self.transition, self.resources);
        tiles.load(cells)?;
        Ok(tiles)
    }

    /// During a trial the pattern changes, and so would the pace of `tiles`. This measures the
    /// pattern again, and times `tiles` on a copy if that is cheap enough.
    fn review(&mut self, generation: u64) {
        let cells = self.cells();
        self.budget.record_review(cells.block_count());
        if self.budget.allows_timing_tiles()
            && let Ok(seconds) = self.time_tiles(&cells, generation)
        {
            self.budget.record_pace(TIMED_GENERATIONS, seconds);
        }
    }

    /// The seconds that `tiles` takes for [`TIMED_GENERATIONS`].
    fn time_tiles(&self, cells: &Cells, generation: u64) -> Result<f64, Limit> {
        let mut tiles = self.new_tiles(cells)?;
        // A rule depends only on whether the generation is odd.
        let mut generation = generation % 2;
        let warm = generation + WARM_UP_GENERATIONS;
        tiles.advance(&mut generation, warm, &Interrupt::default())?;
        let start = Stopwatch::start();
        tiles.advance(&mut generation, warm + TIMED_GENERATIONS, &Interrupt::default())?;
        Ok(start.seconds())
    }

    /// A round of `generations` has ended at `generation`.
    fn record_round(&mut self, generation: u64, generations: u64, seconds: f64) {
        match &self.active {
            ActiveEngine::Tiles(tiles) => {
                self.budget.record_size(tiles.tile_count().max(1) as u64);
                self.budget.record_tiles_round(generations, seconds);
                if self.budget.is_count_due() {
                    self.budget.record_population(tiles.population());
                }
            }
            ActiveEngine::HashLife(_) => {
                self.budget.record_hashlife_round(generations, seconds);
                if generations > 0 && self.budget.is_review_due() {
                    self.review(generation);
                }
            }
        }
    }
}

impl Engine for Auto {
    fn into_cells(self: Box<Self>) -> Cells {
        self.active.into_cells()
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            if self.should_switch(target - *generation) {
                self.switch()?;
            }
            let start = Stopwatch::start();
            let from = *generation;
            let round = interrupt.or_after(round_after(self.budget.time_on_engine()));
            let outcome = self.engine_mut().advance(generation, target, &round);
            match outcome {
                Ok(()) => self.record_round(*generation, *generation - from, start.seconds()),
                Err(limit) if self.other_has_failed => return Err(limit),
                Err(_) => {
                    self.switch()?;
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
        self.budget.record_size(cells.block_count());
        self.other_has_failed = false;
        // Staying with `hashlife` keeps all that it has learnt, which makes going back cheap.
        if self.engine_mut().load(cells).is_err() {
            self.restart_on_hashlife(cells)?;
        }
        Ok(())
    }

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        if self.engine_mut().set_state(point, state).is_err() {
            self.restart_on_hashlife(&self.cells().with_state(point, state))?;
        }
        Ok(())
    }

    fn cells(&self) -> Cells {
        self.engine().cells()
    }

    fn state(&self, point: Point) -> u8 {
        self.engine().state(point)
    }

    fn population(&self) -> u128 {
        self.engine().population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.engine().bounds()
    }

    fn paint(&self, raster: &mut Raster) {
        self.engine().paint(raster);
    }
}
