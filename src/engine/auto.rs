//! Chooses between `tiles` and `hashlife` by timing them.
//!
//! The two are opposites. `tiles` is predictable: the next generation costs what the last one did.
//! `hashlife` starts slower and may end up a billion times faster, and nothing tells in advance.
//!
//! So `hashlife` is a bet, with a stake: an eighth of the time that `tiles` is expected to need
//! for the whole run. Time by which it falls behind the pace of `tiles` is paid from the stake,
//! and time by which it gets ahead is paid back. When the stake is gone, `tiles` takes over, until
//! the run has grown long enough for a bet that is twice as large. A lost bet thus costs an eighth,
//! and a won bet costs almost nothing, because it is placed at the start.

use std::time::{Duration, Instant};

use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Engine, Resources};
use crate::cells::Cells;
use crate::raster::Raster;
use crate::rule::Law;
use crate::{Interrupt, Limit, Point, Rect};

const STAKE: f64 = 1.0 / 8.0;
/// Patterns tend to calm down, so the rest of a run is expected to take only this part of what
/// the present pace suggests.
const TRUST: f64 = 0.4;
/// No bet is worth placing for fewer seconds than this.
const SMALLEST_BET: f64 = 0.002;
/// Seconds to hand one block of cells from one engine to the other.
const HANDOVER_PER_BLOCK: f64 = 1.5e-6;
/// Seconds for one generation of one block on `tiles`, until that has been measured.
const FIRST_GUESS: f64 = 10e-9;
/// The choice is looked at again this often.
const ROUND: Duration = Duration::from_millis(2);

pub(crate) struct Auto {
    law: Law,
    resources: Resources,
    runner: Runner,
    ledger: Ledger,
}

enum Runner {
    Tiles(Box<Tiles>),
    /// Also holds the cells before the first generation, which costs nothing.
    HashLife(Box<HashLife>),
}

/// All times are in seconds.
#[derive(Default)]
struct Ledger {
    /// The size of the pattern, and the time for one generation of each of its blocks on `tiles`.
    blocks: f64,
    pace_per_block: Option<f64>,
    on_tiles: f64,
    /// What `hashlife` has lost against `tiles`, in all.
    lost: f64,
    /// How long the present bet has run, and how long it had when the estimates were last renewed.
    bet: f64,
    bet_at_review: f64,
    /// The other engine met a limit with these cells.
    cornered: bool,
}

impl Ledger {
    fn pace(&self) -> f64 {
        self.blocks * self.pace_per_block.unwrap_or(FIRST_GUESS)
    }

    fn handover(&self) -> f64 {
        self.blocks * HANDOVER_PER_BLOCK
    }

    fn stake_left(&self, generations_left: u64) -> f64 {
        STAKE * (self.on_tiles + TRUST * self.pace() * generations_left as f64) - self.lost
    }

    fn can_bet(&self, generations_left: u64) -> bool {
        !self.cornered
            && self.stake_left(generations_left)
                > SMALLEST_BET.max(4.0 * self.handover()).max(self.lost)
    }

    fn must_fold(&self, generations_left: u64) -> bool {
        let unplaced =
            self.bet == 0.0 && self.handover() < SMALLEST_BET && !self.can_bet(generations_left);
        !self.cornered && (unplaced || self.stake_left(generations_left) + self.handover() < 0.0)
    }
}

impl Auto {
    pub(crate) fn new(law: Law, resources: Resources) -> Self {
        Self {
            law,
            resources,
            runner: Runner::HashLife(Box::new(HashLife::new(law, resources))),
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
        self.runner = Runner::HashLife(Box::new(HashLife::new(self.law, self.resources)));
        (self.ledger.bet, self.ledger.bet_at_review) = (0.0, 0.0);
        self.engine_mut().load(cells)
    }

    fn switch(&mut self) -> Result<(), Limit> {
        let (cells, was_on_tiles) = (self.cells(), matches!(self.runner, Runner::Tiles(_)));
        // First, so that the two engines never take memory together.
        self.rest(&cells)?;
        if was_on_tiles {
            self.ledger.bet = f64::MIN_POSITIVE;
        } else {
            match self.tiles_of(&cells) {
                Ok(tiles) => self.runner = Runner::Tiles(tiles),
                Err(_) => self.ledger.cornered = true,
            }
        }
        Ok(())
    }

    fn tiles_of(&self, cells: &Cells) -> Result<Box<Tiles>, Limit> {
        let mut tiles = Box::new(Tiles::new(self.law, self.resources));
        tiles.load(cells).map(|()| tiles)
    }

    /// During a bet the pattern changes, and so would the pace of `tiles`. This looks again each
    /// time the bet has doubled, and times `tiles` on a copy if that is cheap enough.
    fn review(&mut self, generation: u64) {
        let cells = self.cells();
        (self.ledger.blocks, self.ledger.bet_at_review) =
            (cells.block_count() as f64, self.ledger.bet);
        if self.ledger.bet > 32.0 * self.ledger.handover()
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
                self.ledger.pace_per_block = Some(seconds / 32.0 / self.ledger.blocks.max(1.0));
            }
        }
    }

    fn record(&mut self, generation: u64, generations: u64, seconds: f64) {
        let ledger = &mut self.ledger;
        if let Runner::Tiles(tiles) = &self.runner {
            ledger.on_tiles += seconds;
            ledger.blocks = tiles.size().max(1) as f64;
            ledger.pace_per_block = Some(seconds / generations.max(1) as f64 / ledger.blocks);
            return;
        }
        ledger.bet += seconds;
        // Winnings are capped, or a lucky start would pay for a slow jump for ever.
        ledger.lost =
            (ledger.lost + seconds - ledger.pace() * generations as f64).max(-2.0 * ledger.bet);
        // A pattern that is too large to hand over yet is not worth looking at either.
        let next_review =
            (2.0 * ledger.bet_at_review).max(4.0 * SMALLEST_BET.max(ledger.handover()));
        if generations > 0 && ledger.bet > next_review {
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
