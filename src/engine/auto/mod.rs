//! Chooses between `tiles` and `hashlife` by timing them.
//!
//! The two are opposites. `tiles` is predictable: the next generation costs what the last one did.
//! `hashlife` starts slower and may end up a billion times faster, and nothing tells in advance.
//! [`ledger`] decides when each gets its turn.

mod ledger;

use std::time::{Duration, Instant};

use ledger::Ledger;

use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Engine, Resources};
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::raster::Raster;
use crate::rule::Transition;

/// The choice is looked at again this often.
const ROUND: Duration = Duration::from_millis(2);

pub(crate) struct Auto {
    transition: Transition,
    resources: Resources,
    runner: Runner,
    ledger: Ledger,
}

enum Runner {
    Tiles(Box<Tiles>),
    /// Also holds the cells before the first generation, which costs nothing.
    HashLife(Box<HashLife>),
}

impl Auto {
    pub(crate) fn new(transition: Transition, resources: Resources) -> Self {
        Self {
            transition,
            resources,
            runner: Runner::HashLife(Box::new(HashLife::new(transition, resources))),
            ledger: Ledger::default(),
        }
    }

    #[cfg(test)]
    pub(super) fn is_on_tiles(&self) -> bool {
        matches!(self.runner, Runner::Tiles(_))
    }

    fn engine(&self) -> &dyn Engine {
        match &self.runner {
            Runner::Tiles(tiles) => &**tiles,
            Runner::HashLife(hashlife) => &**hashlife,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.runner {
            Runner::Tiles(tiles) => &mut **tiles,
            Runner::HashLife(hashlife) => &mut **hashlife,
        }
    }

    /// Starts afresh on `hashlife`, which can hold any cells.
    fn rest(&mut self, cells: &Cells) -> Result<(), Limit> {
        self.runner = Runner::HashLife(Box::new(HashLife::new(self.transition, self.resources)));
        self.ledger.end_bet();
        self.engine_mut().load(cells)
    }

    fn switch(&mut self) -> Result<(), Limit> {
        let (cells, was_on_tiles) = (self.cells(), matches!(self.runner, Runner::Tiles(_)));
        // First, so that the two engines never take memory together.
        self.rest(&cells)?;
        if was_on_tiles {
            self.ledger.place_bet();
        } else {
            match self.tiles_of(&cells) {
                Ok(tiles) => self.runner = Runner::Tiles(tiles),
                Err(_) => self.ledger.cornered = true,
            }
        }
        Ok(())
    }

    fn tiles_of(&self, cells: &Cells) -> Result<Box<Tiles>, Limit> {
        let mut tiles = Box::new(Tiles::new(self.transition, self.resources));
        tiles.load(cells).map(|()| tiles)
    }

    /// During a bet the pattern changes, and so would the pace of `tiles`. This looks again each
    /// time the bet has doubled, and times `tiles` on a copy if that is cheap enough.
    fn review(&mut self, generation: u64) {
        let cells = self.cells();
        if self.ledger.review(cells.block_count())
            && let Ok(mut tiles) = self.tiles_of(&cells)
        {
            // The first passes find out which tiles can sleep.
            let mut clock = generation % 2;
            let mut run = |generations| {
                let (start, target) = (Instant::now(), clock + generations);
                tiles
                    .advance(&mut clock, target, &Interrupt::default())
                    .map(|()| start.elapsed().as_secs_f64())
            };
            if let Ok(seconds) = run(8).and_then(|_| run(32)) {
                self.ledger.record_pace(32, seconds);
            }
        }
    }

    fn record(&mut self, generation: u64, generations: u64, seconds: f64) {
        if let Runner::Tiles(tiles) = &self.runner {
            return self.ledger.record_tiles(tiles.size().max(1), generations, seconds);
        }
        self.ledger.record_bet(generations, seconds);
        if generations > 0 && self.ledger.is_review_due() {
            self.review(generation);
        }
    }
}

impl Engine for Auto {
    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            let outdone = match self.runner {
                Runner::Tiles(_) => self.ledger.can_bet(target - *generation),
                Runner::HashLife(_) => self.ledger.must_fold(target - *generation),
            };
            if outdone {
                self.switch()?;
            }
            let (start, from) = (Instant::now(), *generation);
            let outcome = self.engine_mut().advance(generation, target, &interrupt.or_after(ROUND));
            match outcome {
                Ok(()) => {
                    self.record(*generation, *generation - from, start.elapsed().as_secs_f64())
                }
                Err(limit) if self.ledger.cornered => return Err(limit),
                Err(_) => {
                    self.switch()?;
                    self.ledger.cornered = true;
                }
            }
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        (self.ledger.blocks, self.ledger.cornered) = (cells.block_count() as f64, false);
        // Staying with `hashlife` keeps all that it has learnt, which makes going back cheap.
        self.engine_mut().load(cells).or_else(|_| self.rest(cells))
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<(), Limit> {
        self.engine_mut().set(point, alive).or_else(|_| self.rest(&self.cells().with(point, alive)))
    }

    fn cells(&self) -> Cells {
        self.engine().cells()
    }

    fn get(&self, point: Point) -> bool {
        self.engine().get(point)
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
