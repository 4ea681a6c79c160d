//! Notices during a long run that the cells repeat, and then skips whole periods.
//!
//! The run goes in rounds, each twice as long as the last. In the first half of a round the engine
//! runs freely. Then a copy of the cells is kept, and in the second half they are compared with it
//! at even strides, which widen until comparing costs little beside stepping. So every period is
//! found in the end, as a multiple of the stride. The clock decides only when to look: what is
//! skipped rests on cells that were equal.

use std::time::{Duration, Instant};

use super::recurrence::Recurrence;
use crate::cells::Cells;
use crate::engine::Engine;
use crate::limits::{Interrupt, Limit, MIB};
use crate::rule::Rule;

/// Fewer generations than this are simply stepped.
const FEWEST_WORTH_SKIPPING: u64 = 1024;
/// Even, and a multiple of the common periods.
const FIRST_STRIDE: u64 = 120;
const FIRST_HALF_ROUND: Duration = Duration::from_millis(1);
/// Stepping gets this many times as long as copying and comparing.
const STEPPING_PER_LOOK: u32 = 100;
/// Roughly what it takes to copy a block of cells out of an engine.
const TIME_PER_BLOCK: Duration = Duration::from_micros(1);
/// There are several copies of the cells at once, and each may take this fraction of the memory.
const MEMORY_PER_COPY: usize = 32;

/// What is known about cells that have only evolved. An edit needs a new one.
pub(super) struct Skipping {
    rule: Rule,
    memory: usize,
    stage: Stage,
    half_round: Duration,
    /// Of the present half of the round. Only time in the engine counts.
    time_left: Duration,
}

enum Stage {
    Running,
    Comparing(Checkpoint),
    Found(Recurrence),
}

struct Checkpoint {
    cells: Cells,
    generation: u64,
    stride: u64,
    stepping_since_look: Duration,
}

impl Checkpoint {
    fn next_look(&self, generation: u64) -> u64 {
        generation.saturating_add(self.stride - (generation - self.generation) % self.stride)
    }

    fn compare(&mut self, engine: &dyn Engine, generation: u64, rule: Rule) -> Option<Recurrence> {
        let start = Instant::now();
        let period = generation - self.generation;
        let mut recurrence = None;
        if engine.population() == self.cells.population() {
            recurrence = Recurrence::between(&self.cells, &engine.cells(), period, rule);
        }
        if start.elapsed() * STEPPING_PER_LOOK > std::mem::take(&mut self.stepping_since_look) {
            self.stride = self.stride.checked_mul(2).unwrap_or(self.stride);
        }
        recurrence
    }
}

impl Skipping {
    pub(super) fn new(rule: Rule, memory: usize) -> Self {
        let half_round = FIRST_HALF_ROUND;
        Self { rule, memory, stage: Stage::Running, half_round, time_left: half_round }
    }

    /// Does what [`Engine::advance`] does.
    pub(super) fn advance(
        &mut self,
        engine: &mut dyn Engine,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while target - *generation >= FEWEST_WORTH_SKIPPING {
            if let Stage::Found(recurrence) = self.stage {
                *generation += self.skip(engine, recurrence, target - *generation)?;
                break;
            }
            self.search(engine, generation, target, interrupt)?;
            if interrupt.is_due() {
                return Ok(());
            }
        }
        if *generation < target { engine.advance(generation, target, interrupt) } else { Ok(()) }
    }

    /// Steps to the next look, or to the end of this half of the round.
    fn search(
        &mut self,
        engine: &mut dyn Engine,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        let stop = match &self.stage {
            Stage::Comparing(checkpoint) => checkpoint.next_look(*generation).min(target),
            _ => target,
        };
        let start = Instant::now();
        engine.advance(generation, stop, &interrupt.or_after(self.time_left))?;
        let time = start.elapsed();
        self.time_left = self.time_left.saturating_sub(time);
        if let Stage::Comparing(checkpoint) = &mut self.stage {
            checkpoint.stepping_since_look += time;
            // Short of the target, the stop is a whole number of strides from the checkpoint.
            if *generation == stop
                && stop < target
                && let Some(recurrence) = checkpoint.compare(engine, stop, self.rule)
            {
                self.stage = Stage::Found(recurrence);
                return Ok(());
            }
        }
        if self.time_left.is_zero() {
            self.begin_half_round(engine, *generation);
        }
        Ok(())
    }

    fn begin_half_round(&mut self, engine: &dyn Engine, generation: u64) {
        if let Stage::Running = self.stage
            && let Some(cells) = self.affordable_copy(engine)
        {
            self.stage = Stage::Comparing(Checkpoint {
                cells,
                generation,
                stride: FIRST_STRIDE,
                stepping_since_look: Duration::ZERO,
            });
        } else {
            self.stage = Stage::Running;
            self.half_round = self.half_round.saturating_mul(2);
        }
        self.time_left = self.half_round;
    }

    /// The cells, if there is memory for them and the round is long enough to pay for the copy.
    fn affordable_copy(&mut self, engine: &dyn Engine) -> Option<Cells> {
        let start = Instant::now();
        let area = self.rule.area();
        let blocks_in_area = u128::from(area.width() / 64 + 2) * u128::from(area.height() / 64 + 2);
        let blocks = u32::try_from(engine.population().min(blocks_in_area)).unwrap_or(u32::MAX);
        let worthwhile_round = (start.elapsed() + TIME_PER_BLOCK * blocks) * STEPPING_PER_LOOK;
        if self.half_round < worthwhile_round {
            // The round is about to be doubled.
            self.half_round = self.half_round.max(start.elapsed() * STEPPING_PER_LOOK / 2);
            return None;
        }
        let planes = 1 + (self.rule.states() - 1).ilog2() as usize * 2;
        let room = (self.memory / MEMORY_PER_COPY).max(MIB);
        (blocks as usize <= room / (planes * Cells::PEAK_BYTES_PER_BLOCK)).then(|| engine.cells())
    }

    /// Skips the whole periods in `generations`, and tells how many generations that was.
    fn skip(
        &self,
        engine: &mut dyn Engine,
        recurrence: Recurrence,
        generations: u64,
    ) -> Result<u64, Limit> {
        let periods = (generations / recurrence.period())
            .min(recurrence.periods_within_world(engine.bounds(), self.rule));
        if periods > 0 {
            let later = recurrence.apply(&engine.cells(), periods, self.rule)?;
            engine.load(&later)?;
        }
        Ok(periods * recurrence.period())
    }
}
