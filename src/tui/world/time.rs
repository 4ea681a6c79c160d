//! Moving through the generations, a slice of time at once.

use std::time::{Duration, Instant};

use super::{Refusal, World};
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::text::grouped;

/// The stepper hands back control at least this often, unless looking at the cells is so slow
/// that it would then get less than this many parts of the time.
const SLICE: Duration = Duration::from_millis(25);
const WORK_PER_LOOK: u32 = 16;
const LONGEST_SLICE: Duration = Duration::from_secs(1);

/// A way to a generation that has not been reached yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) struct Journey {
    pub(in crate::tui) from: u64,
    pub(in crate::tui) target: u64,
    /// The user named the target, rather than let the pattern run.
    pub(in crate::tui) is_errand: bool,
    is_going_back: bool,
}

impl World {
    /// Sets out to run on by `generations`, unless there is still some way to go.
    pub(in crate::tui) fn run(&mut self, generations: u64) -> Result<(), Limit> {
        let from = self.universe.generation();
        if generations == 0 || self.journey.is_some() {
            return Ok(());
        } else if from == u64::MAX {
            return Err(Limit::Generations);
        } else if !std::mem::replace(&mut self.run_is_recorded, true) {
            self.begin_step();
        }
        self.journey = Some(Journey {
            from,
            target: from.saturating_add(generations),
            is_errand: false,
            is_going_back: false,
        });
        Ok(())
    }

    /// Stays at the present generation. Running again will be a new undo step.
    pub(in crate::tui) fn stop(&mut self) {
        (self.journey, self.run_is_recorded) = (None, false);
    }

    /// Gives up the rest of a running step, which may have been a very long one.
    pub(in crate::tui) fn drop_step(&mut self) {
        self.journey = self.journey.filter(|journey| journey.is_errand);
    }

    /// The generation that relative moves count from: presses of a key add up, however slow the way.
    pub(in crate::tui) fn destination(&self) -> u64 {
        self.journey
            .filter(|journey| journey.is_errand)
            .map_or(self.universe.generation(), |journey| journey.target)
    }

    pub(in crate::tui) fn first_generation(&self) -> u64 {
        self.story.first_generation()
    }

    /// Sets out for `target`. Going back past an edit leaves that edit behind, where undo finds it.
    pub(in crate::tui) fn go_to(&mut self, target: i128) -> Result<(), Refusal> {
        if target < self.first_generation().into() {
            return Err(format!(
                "the history starts at generation {}",
                grouped(self.first_generation())
            )
            .into());
        }
        let target = u64::try_from(target).map_err(|_| Limit::Generations)?;
        let is_going_back = target < self.universe.generation();
        if target == self.universe.generation() {
            self.stop();
            return Ok(());
        }
        let left = self.journey.is_none_or(|journey| !journey.is_errand).then(|| self.moment());
        if is_going_back {
            self.rewind(target)?;
        }
        if let Some(moment) = left {
            self.history.record(moment);
        }
        self.run_is_recorded = false;
        self.journey = Some(Journey {
            from: self.universe.generation(),
            target,
            is_errand: true,
            is_going_back,
        });
        Ok(())
    }

    /// Returns to the last generation up to `target` whose cells are known.
    fn rewind(&mut self, target: u64) -> Result<(), Limit> {
        let kept = self.story.anchors.partition_point(|anchor| anchor.generation <= target).max(1);
        self.history.forget_snapshots_from(target + 1);
        let anchor = &*self.story.anchors[kept - 1];
        let nearest = self
            .history
            .latest_snapshot()
            .filter(|snapshot| snapshot.generation > anchor.generation);
        self.replace_with(nearest.unwrap_or(anchor).clone())?;
        self.story.anchors.truncate(kept);
        Ok(())
    }

    /// One slice of the journey. This is where the stepper is called.
    pub(in crate::tui) fn travel(&mut self, interrupt: &Interrupt) -> Result<(), Limit> {
        let interrupt =
            interrupt.or_after((self.look_cost * WORK_PER_LOOK).clamp(SLICE, LONGEST_SLICE));
        self.skip_periods()?;
        while let Some(journey) = self.journey.take() {
            let left = journey.target - self.universe.generation();
            // Stopping short leaves snapshots ever closer to the target, for the next step back.
            let leg = if journey.is_going_back && left > 8 { left - left / 8 } else { left };
            let start = Instant::now();
            self.snapshot = None;
            let advanced = self.universe.advance_until(leg, &interrupt)?;
            let work = if advanced > 0 { start.elapsed() } else { Duration::ZERO };
            self.history
                .note_work(work, journey.is_going_back && advanced > 0, || self.universe.pattern());
            self.journey = (advanced < left).then_some(journey);
            if interrupt.is_due() {
                break;
            }
        }
        self.history.keep_within_memory(&mut self.story);
        Ok(())
    }

    /// Cells that are known to repeat need not be run through whole periods to reach a named generation.
    fn skip_periods(&mut self) -> Result<(), Limit> {
        const FEWEST_WORTH_SKIPPING: u64 = 1000;
        let (Some(journey), Some(period)) = (self.journey, self.period) else { return Ok(()) };
        let left = journey.target - self.universe.generation();
        if journey.is_errand && left - left % period >= FEWEST_WORTH_SKIPPING {
            let later = Pattern { generation: journey.target - left % period, ..self.pattern() };
            self.universe.restore(&later)?;
            self.snapshot = Some(later);
        }
        Ok(())
    }

    pub(super) fn begin_step(&mut self) {
        let moment = self.moment();
        self.history.record(moment);
    }
}
