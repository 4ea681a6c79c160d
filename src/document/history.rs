//! What undo and going back remember, and how that is kept within its memory.
//!
//! *Checkpoints* are generations that are kept only to shorten the way back. They are the first to
//! go when memory is short; then the oldest undo steps; then the timeline's oldest keyframes.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::destination::Purpose;
use super::line::Line;
use super::timeline::{Timeline, TimelineId};
use crate::pattern::Pattern;

const MOST_CHECKPOINTS: usize = 96;
/// A checkpoint is taken after at least this much stepping.
const WORK_PER_CHECKPOINT: Duration = Duration::from_millis(40);
/// Stepping gets this many times as long as taking checkpoints does.
const WORK_PER_COST: u32 = 50;

/// All that undo or redo returns to.
#[derive(Clone)]
pub(super) struct State {
    pub(super) pattern: Pattern,
    pub(super) timeline: Timeline,
    pub(super) line: Line,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Undo,
    Redo,
}

pub(super) struct History {
    undo: Vec<State>,
    redo: Vec<State>,
    /// Of the present timeline, oldest first.
    checkpoints: Vec<Pattern>,
    work_since_checkpoint: Duration,
    checkpoint_cost: Duration,
    timelines_begun: u64,
    memory: usize,
    /// No less than the memory in use. Shared cells count twice until it is measured.
    estimated_bytes: usize,
}

impl History {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            undo: Vec::new(),
            redo: Vec::new(),
            checkpoints: Vec::new(),
            work_since_checkpoint: Duration::ZERO,
            checkpoint_cost: Duration::ZERO,
            timelines_begun: 0,
            memory,
            estimated_bytes: 0,
        }
    }

    pub(super) fn new_timeline_id(&mut self) -> TimelineId {
        self.timelines_begun += 1;
        TimelineId(self.timelines_begun)
    }

    /// Begins an undo step that returns to `state`.
    pub(super) fn record(&mut self, state: State) {
        self.estimated_bytes += state.timeline.own_bytes();
        self.count(&state.pattern);
        self.undo.push(state);
        self.redo.clear();
    }

    /// Where a step in this direction would lead.
    pub(super) fn next(&self, direction: Direction) -> Option<&State> {
        match direction {
            Direction::Undo => self.undo.last(),
            Direction::Redo => self.redo.last(),
        }
    }

    /// The step that [`History::next`] told of has been taken, away from `left`.
    pub(super) fn note_step(&mut self, direction: Direction, left: State) {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undo, &mut self.redo),
            Direction::Redo => (&mut self.redo, &mut self.undo),
        };
        from.pop();
        to.push(left);
        self.checkpoints.clear();
    }

    pub(super) fn forget_undo(&mut self) {
        self.undo.clear();
    }

    /// Adds a pattern that is now remembered to the estimate of the memory in use.
    pub(super) fn count(&mut self, pattern: &Pattern) {
        self.estimated_bytes += pattern.cells.bytes(&mut FxHashSet::default());
    }

    /// Takes a checkpoint once there has been enough stepping since the last. On the way back they
    /// are taken far more often, because another step back is likely to follow.
    pub(super) fn note_work(
        &mut self,
        work: Duration,
        purpose: Purpose,
        present: impl FnOnce() -> Pattern,
    ) {
        self.work_since_checkpoint += work;
        let mut needed = WORK_PER_CHECKPOINT.max(self.checkpoint_cost * WORK_PER_COST);
        if purpose == Purpose::GoingBack {
            needed /= WORK_PER_COST;
        }
        if self.work_since_checkpoint < needed {
            return;
        }
        let start = Instant::now();
        let pattern = present();
        self.count(&pattern);
        self.checkpoints.push(pattern);
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.drop_one_checkpoint();
        }
        self.work_since_checkpoint = Duration::ZERO;
        self.checkpoint_cost = start.elapsed();
    }

    pub(super) fn forget_checkpoints_from(&mut self, generation: u64) {
        self.checkpoints.retain(|checkpoint| checkpoint.generation < generation);
    }

    pub(super) fn latest_checkpoint(&self) -> Option<&Pattern> {
        self.checkpoints.last()
    }

    /// Drops the one whose loss leaves the smallest gap for its age, so recent ones lie closer.
    fn drop_one_checkpoint(&mut self) {
        let generation = |index: usize| self.checkpoints[index].generation as f64;
        let last = self.checkpoints.len() - 1;
        let gap_for_age = |&index: &usize| {
            let before = if index == 0 { 0.0 } else { generation(index - 1) };
            (generation(index + 1) - before) / (1.0 + generation(last) - generation(index))
        };
        let least = (0..last).min_by(|a, b| gap_for_age(a).total_cmp(&gap_for_age(b)));
        self.checkpoints.remove(least.unwrap_or(0));
    }

    /// Forgets until there is room again. The last undo step and the last keyframe always stay.
    pub(super) fn keep_within_memory(&mut self, timeline: &mut Timeline) {
        if self.estimated_bytes <= self.memory {
            return;
        }
        self.estimated_bytes = self.measure(timeline);
        while self.estimated_bytes > self.memory / 4 * 3 {
            if !self.checkpoints.is_empty() {
                for _ in 0..self.checkpoints.len().div_ceil(2) {
                    self.drop_one_checkpoint();
                }
            } else if self.undo.len() > 1 {
                self.undo.drain(..self.undo.len().div_ceil(4));
            } else if !timeline.forget_oldest_keyframes() {
                break;
            }
            self.estimated_bytes = self.measure(timeline);
        }
    }

    fn measure(&self, present: &Timeline) -> usize {
        let states = || self.undo.iter().chain(&self.redo);
        let timelines = || states().map(|state| &state.timeline).chain([present]);
        let patterns = states()
            .map(|state| &state.pattern)
            .chain(states().flat_map(|state| state.line.patterns()))
            .chain(&self.checkpoints)
            .chain(timelines().flat_map(Timeline::patterns));
        let mut seen = FxHashSet::default();
        let cells: usize = patterns.map(|pattern| pattern.cells.bytes(&mut seen)).sum();
        cells + timelines().map(Timeline::own_bytes).sum::<usize>()
    }
}
