//! What undo and time travel remember, and how it is kept within its memory.
//!
//! Life is deterministic, so the past needs only the start and the edits: the *anchors*. Any other
//! generation is recomputed from the one before it. *Snapshots* just shorten that, and are the first
//! to go when memory is short; then the oldest undo steps; then the oldest anchors.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::Graph;
use crate::pattern::Pattern;

const MOST_SNAPSHOTS: usize = 96;
/// A snapshot is taken once the work since the last one is worth this, and this many snapshots.
const WORK_PER_SNAPSHOT: Duration = Duration::from_millis(40);
const WORK_PER_COST: u32 = 50;

/// How the present came about.
#[derive(Clone)]
pub(super) struct Story {
    /// Oldest first, and never empty.
    pub(super) anchors: Vec<Arc<Pattern>>,
    /// The pattern as the latest edit left it, and as it was in the earliest edited generation.
    pub(super) edit: Option<Arc<Pattern>>,
    pub(super) first_edit: Option<Arc<Pattern>>,
    pub(super) graph: Graph,
    pub(super) lineage: u64,
    pub(super) is_soup: bool,
}

impl Story {
    pub(super) fn new(start: Pattern, lineage: u64, is_soup: bool) -> Self {
        Self {
            anchors: vec![Arc::new(start)],
            edit: None,
            first_edit: None,
            graph: Graph::default(),
            lineage,
            is_soup,
        }
    }

    pub(super) fn note_edit(&mut self, edit: Arc<Pattern>) {
        self.first_edit.take_if(|first| first.generation >= edit.generation);
        self.first_edit.get_or_insert_with(|| edit.clone());
        self.edit = Some(edit);
    }

    pub(super) fn first_generation(&self) -> u64 {
        self.anchors.first().map_or(0, |anchor| anchor.generation)
    }

    fn own_bytes(&self) -> usize {
        self.anchors.len() * size_of::<usize>() + self.graph.bytes() + size_of::<Moment>()
    }
}

#[derive(Clone)]
pub(super) struct Moment {
    pub(super) pattern: Pattern,
    pub(super) story: Story,
}

pub(super) struct History {
    pub(super) undo: Vec<Moment>,
    pub(super) redo: Vec<Moment>,
    /// Of the present story, oldest first.
    snapshots: Vec<Pattern>,
    work_since_snapshot: Duration,
    snapshot_cost: Duration,
    lineages: u64,
    memory: usize,
    /// No less than the memory in use. Shared cells count twice until it is measured.
    estimate: usize,
}

impl History {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            undo: Vec::new(),
            redo: Vec::new(),
            snapshots: Vec::new(),
            work_since_snapshot: Duration::ZERO,
            snapshot_cost: Duration::ZERO,
            lineages: 0,
            memory,
            estimate: 0,
        }
    }

    pub(super) fn new_lineage(&mut self) -> u64 {
        self.lineages += 1;
        self.lineages
    }

    /// Begins an undo step at `moment`.
    pub(super) fn record(&mut self, moment: Moment) {
        self.estimate += moment.story.own_bytes();
        self.count(&moment.pattern);
        self.undo.push(moment);
        self.redo.clear();
    }

    pub(super) fn count(&mut self, pattern: &Pattern) {
        self.estimate += pattern.cells.bytes(&mut FxHashSet::default());
    }

    /// Takes a snapshot if `work` has earned one. On the way back to a generation they are worth
    /// much more, because the next step back is likely to follow.
    pub(super) fn note_work(
        &mut self,
        work: Duration,
        is_going_back: bool,
        snapshot: impl FnOnce() -> Pattern,
    ) {
        self.work_since_snapshot += work;
        let price = WORK_PER_SNAPSHOT.max(self.snapshot_cost * WORK_PER_COST);
        if self.work_since_snapshot >= if is_going_back { price / WORK_PER_COST } else { price } {
            let (start, pattern) = (Instant::now(), snapshot());
            self.count(&pattern);
            self.snapshots.push(pattern);
            if self.snapshots.len() > MOST_SNAPSHOTS {
                self.thin();
            }
            (self.work_since_snapshot, self.snapshot_cost) = (Duration::ZERO, start.elapsed());
        }
    }

    pub(super) fn forget_snapshots_from(&mut self, generation: u64) {
        self.snapshots.retain(|snapshot| snapshot.generation < generation);
    }

    pub(super) fn latest_snapshot(&self) -> Option<&Pattern> {
        self.snapshots.last()
    }

    /// Drops the snapshot whose loss leaves the smallest gap for its age.
    fn thin(&mut self) {
        let generation = |index: usize| {
            self.snapshots.get(index).map_or(0.0, |snapshot| snapshot.generation as f64)
        };
        let last = self.snapshots.len() - 1;
        let loss = |&index: &usize| {
            (generation(index + 1) - generation(index.wrapping_sub(1)))
                / (1.0 + generation(last) - generation(index))
        };
        let least = (0..last).min_by(|a, b| loss(a).total_cmp(&loss(b)));
        self.snapshots.remove(least.unwrap_or(0));
    }

    /// Forgets until there is room again. The last undo step and the last anchor always stay.
    pub(super) fn keep_within_memory(&mut self, story: &mut Story) {
        if self.estimate <= self.memory {
            return;
        }
        self.estimate = self.measure(story);
        while self.estimate > self.memory / 4 * 3 {
            if !self.snapshots.is_empty() {
                (0..self.snapshots.len().div_ceil(2)).for_each(|_| self.thin());
            } else if self.undo.len() > 1 {
                self.undo.drain(..self.undo.len().div_ceil(4));
            } else if story.anchors.len() > 1 {
                story.anchors.drain(..story.anchors.len().div_ceil(4));
            } else {
                break;
            }
            self.estimate = self.measure(story);
        }
    }

    pub(super) fn measure(&self, story: &Story) -> usize {
        let mut seen = FxHashSet::default();
        let moments = || self.undo.iter().chain(&self.redo);
        let stories = || moments().map(|moment| &moment.story).chain([story]);
        let anchors = stories()
            .flat_map(|story| story.anchors.iter().chain(&story.edit).chain(&story.first_edit))
            .map(|anchor| &**anchor);
        let patterns =
            moments().map(|moment| &moment.pattern).chain(&self.snapshots).chain(anchors);
        patterns.map(|pattern| pattern.cells.bytes(&mut seen)).sum::<usize>()
            + stories().map(Story::own_bytes).sum::<usize>()
    }
}
