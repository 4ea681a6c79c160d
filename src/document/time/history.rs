//! What undo and going back remember, and how that is kept within its memory.
//!
//! *Checkpoints* are generations that are kept only to shorten the way back. They are the first to
//! go when memory is short; then the furthest undo and redo steps; then the
//! timeline's oldest keyframes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::destination::Purpose;
use super::graph::Graph;
use super::timeline::{KEYFRAME_BYTES, Timeline};
use crate::document::saving::draft::Draft;
use crate::document::saving::files::TimelineId;
use crate::document::size::{SizeLimit, bytes_of};
use crate::limits::Limit;
use crate::pattern::{About, Pattern};

const MOST_CHECKPOINTS: usize = 96;
/// A checkpoint is taken after at least this much stepping.
const WORK_PER_CHECKPOINT: Duration = Duration::from_millis(40);
/// Stepping gets this many times as long as taking checkpoints does.
const WORK_PER_COST: u32 = 50;
/// A vector may have room for twice its items, and a draft may hold a pattern of its own.
const STATE_BYTES: usize = 2 * size_of::<State>() + size_of::<Pattern>();

/// All that undo or redo returns to.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) pattern: Pattern,
    pub(crate) timeline: Timeline,
    pub(crate) draft: Draft,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

pub(crate) struct History {
    undo: Vec<State>,
    redo: Vec<State>,
    /// The last undo step can be withdrawn. `redo` is kept only for that case.
    is_provisional: bool,
    /// Of the present timeline, oldest first.
    checkpoints: Vec<Pattern>,
    work_since_checkpoint: Duration,
    checkpoint_cost: Duration,
    timelines_begun: u64,
    memory: usize,
    /// What was last measured, and all that has been added since.
    estimated_bytes: usize,
    /// Measuring visits everything, so it waits until a fair amount has been added.
    measured_bytes: usize,
}

impl History {
    pub(crate) fn new(memory: usize) -> Self {
        Self {
            undo: Vec::new(),
            redo: Vec::new(),
            is_provisional: false,
            checkpoints: Vec::new(),
            work_since_checkpoint: Duration::ZERO,
            checkpoint_cost: Duration::ZERO,
            timelines_begun: 0,
            memory,
            estimated_bytes: 0,
            measured_bytes: 0,
        }
    }

    pub(crate) fn size_limit(&self) -> SizeLimit {
        SizeLimit::for_history(self.memory)
    }

    pub(crate) fn new_timeline_id(&mut self) -> TimelineId {
        self.timelines_begun += 1;
        TimelineId(self.timelines_begun)
    }

    /// Begins an undo step that returns to `state`.
    pub(crate) fn record(&mut self, state: State) {
        self.record_provisionally(state);
        self.confirm();
    }

    /// Begins an undo step for something that may yet be cancelled.
    pub(super) fn record_provisionally(&mut self, state: State) {
        self.confirm();
        self.count_state(&state);
        self.undo.push(state);
        self.is_provisional = true;
    }

    fn confirm(&mut self) {
        if std::mem::take(&mut self.is_provisional) {
            self.redo.clear();
        }
    }

    /// Where the last undo step returns to, if it can be withdrawn.
    pub(super) fn provisional(&self) -> Option<&State> {
        self.undo.last().filter(|_| self.is_provisional)
    }

    /// The provisional step has been taken back, as if it had never been recorded.
    pub(super) fn withdraw(&mut self) {
        self.undo.pop();
        self.is_provisional = false;
    }

    /// Where a step in this direction would lead.
    pub(crate) fn next(&self, direction: Direction) -> Option<&State> {
        match direction {
            Direction::Undo => self.undo.last(),
            Direction::Redo => self.redo.last().filter(|_| !self.is_provisional),
        }
    }

    /// The step that [`History::next`] told of has been taken, away from `left`.
    pub(super) fn note_step(&mut self, direction: Direction, left: State) {
        self.confirm();
        self.count_state(&left);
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

    /// Adds to the estimate what `state` does not share with its keyframe or the step before.
    fn count_state(&mut self, state: &State) {
        let no_graph = Graph::default();
        let earlier_graph = self.undo.last().map_or(&no_graph, |last| last.timeline.graph());
        self.estimated_bytes += STATE_BYTES
            + state.timeline.graph().bytes_beyond(earlier_graph)
            + state.pattern.cells.bytes_beyond(&state.timeline.latest_keyframe().cells);
    }

    /// Adds to the estimate what `keyframe` does not share with the pattern that it was made from:
    /// the `previous` keyframe if that is of the same generation, or else the last undo step.
    pub(crate) fn count_keyframe(&mut self, keyframe: &Pattern, previous: Option<&Pattern>) {
        let source = match previous {
            Some(previous) if previous.generation == keyframe.generation => Some(previous),
            _ => self.undo.last().map(|state| &state.pattern),
        };
        let cells = match source {
            Some(source) => keyframe.cells.bytes_beyond(&source.cells),
            None => bytes_of(&keyframe.cells),
        };
        self.estimated_bytes += KEYFRAME_BYTES + cells;
    }

    /// Adds to the estimate a timeline whose keyframes have all been replaced.
    pub(crate) fn count_timeline(&mut self, timeline: &Timeline) {
        self.estimated_bytes += timeline.bytes(&mut FxHashSet::default());
    }

    /// Takes a checkpoint once there has been enough stepping since the last. On the way back they
    /// are taken far more often, because another step back is likely to follow.
    ///
    /// Fails if a run has made the pattern too large to copy.
    pub(super) fn note_work(
        &mut self,
        work: Duration,
        purpose: Purpose,
        present: impl FnOnce() -> Pattern,
    ) -> Result<(), Limit> {
        self.work_since_checkpoint += work;
        let mut needed = WORK_PER_CHECKPOINT.max(self.checkpoint_cost * WORK_PER_COST);
        if purpose == Purpose::GoingBack {
            needed /= WORK_PER_COST;
        }
        if self.work_since_checkpoint < needed {
            return Ok(());
        }
        let start = Instant::now();
        let pattern = present();
        let bytes = bytes_of(&pattern.cells);
        if purpose != Purpose::GoingBack {
            self.size_limit().check(bytes)?;
        }
        self.estimated_bytes += bytes;
        self.checkpoints.push(pattern);
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.drop_one_checkpoint();
        }
        self.work_since_checkpoint = Duration::ZERO;
        self.checkpoint_cost = start.elapsed();
        Ok(())
    }

    pub(crate) fn forget_checkpoints_from(&mut self, generation: u64) {
        self.checkpoints.retain(|checkpoint| checkpoint.generation < generation);
    }

    pub(crate) fn restart_checkpoints_from(&mut self, present: Pattern) {
        self.estimated_bytes += bytes_of(&present.cells);
        self.checkpoints = vec![present];
    }

    pub(crate) fn describe_checkpoints(&mut self, about: &Arc<About>) {
        for checkpoint in &mut self.checkpoints {
            checkpoint.about = about.clone();
        }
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

    pub(crate) fn keep_within_memory(&mut self, timeline: &mut Timeline) {
        self.make_room(0, timeline);
    }

    /// Forgets until `bytes` more would fit. One step each way and the last keyframe always stay.
    pub(crate) fn make_room(&mut self, bytes: usize, timeline: &mut Timeline) {
        let allowed = self.memory.max(self.measured_bytes + self.memory / 32);
        if self.estimated_bytes.saturating_add(bytes) <= allowed {
            return;
        }
        loop {
            self.measured_bytes = self.measure(timeline);
            self.estimated_bytes = self.measured_bytes;
            let fits = self.measured_bytes.saturating_add(bytes) <= self.memory;
            if fits || !self.forget_some(timeline) {
                return;
            }
        }
    }

    /// Tells whether there was anything to spare.
    fn forget_some(&mut self, present: &mut Timeline) -> bool {
        if !self.checkpoints.is_empty() {
            for _ in 0..self.checkpoints.len().div_ceil(2) {
                self.drop_one_checkpoint();
            }
            return true;
        }
        if self.is_provisional && !self.redo.is_empty() {
            self.redo.clear();
            return true;
        }
        for steps in [&mut self.undo, &mut self.redo] {
            if steps.len() > 1 {
                steps.drain(..steps.len().div_ceil(4));
                return true;
            }
        }
        // A keyframe is freed only when every timeline has let go of it.
        let mut forgot = present.forget_oldest_keyframes();
        for state in self.undo.iter_mut().chain(&mut self.redo) {
            forgot |= state.timeline.forget_oldest_keyframes();
        }
        forgot
    }

    pub(crate) fn measure(&self, present: &Timeline) -> usize {
        let mut seen = FxHashSet::default();
        let mut bytes = present.bytes(&mut seen);
        for state in self.undo.iter().chain(&self.redo) {
            bytes += STATE_BYTES + state.timeline.bytes(&mut seen);
            for pattern in state.draft.patterns().chain([&state.pattern]) {
                bytes += pattern.cells.bytes(&mut seen);
            }
        }
        for checkpoint in &self.checkpoints {
            bytes += checkpoint.cells.bytes(&mut seen);
        }
        bytes
    }
}
