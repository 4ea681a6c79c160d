//! How the present came about: a start, and the edits since.
//!
//! Life is deterministic, so the past needs only *keyframes*: the start, and each generation that
//! was edited. Any other generation is recomputed from the keyframe before it.

use std::sync::Arc;

use super::files::PatternFile;
use super::graph::Graph;
use crate::pattern::Pattern;

/// Where the first pattern of a timeline came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Soup,
    File(PatternFile),
    /// The library, a paste, standard input or a cleared universe.
    Other,
}

/// Opening, clearing and a new soup each begin a timeline with a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimelineId(pub(super) u64);

#[derive(Clone)]
pub(super) struct Timeline {
    id: TimelineId,
    is_soup: bool,
    /// Oldest first, and never empty.
    keyframes: Vec<Arc<Pattern>>,
    graph: Graph,
}

impl Timeline {
    pub(super) fn new(id: TimelineId, origin: &Origin, start: Pattern) -> Self {
        Self {
            id,
            is_soup: *origin == Origin::Soup,
            keyframes: vec![Arc::new(start)],

            graph: Graph::default(),
        }
    }

    pub(super) fn id(&self) -> TimelineId {
        self.id
    }

    pub(super) fn is_soup(&self) -> bool {
        self.is_soup
    }

    pub(super) fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(super) fn record_population(&mut self, generation: u64, population: u128) {
        self.graph.record(generation, population);
    }

    /// Newest first.
    pub(super) fn keyframes(&self) -> impl Iterator<Item = &Pattern> {
        self.keyframes.iter().rev().map(|keyframe| &**keyframe)
    }

    pub(super) fn first_generation(&self) -> u64 {
        self.keyframes[0].generation
    }

    /// The last keyframe that is not later than `generation`, or else the first of all.
    pub(super) fn keyframe_before(&self, generation: u64) -> &Pattern {
        &self.keyframes[self.count_up_to(generation) - 1]
    }

    fn count_up_to(&self, generation: u64) -> usize {
        self.keyframes.partition_point(|keyframe| keyframe.generation <= generation).max(1)
    }

    pub(super) fn forget_after(&mut self, generation: u64) {
        self.keyframes.truncate(self.count_up_to(generation));
    }

    /// `pattern` takes the place of its generation, and of all that followed.
    pub(super) fn add_keyframe(&mut self, pattern: Pattern) {
        self.keyframes.retain(|keyframe| keyframe.generation < pattern.generation);
        self.keyframes.push(Arc::new(pattern));
    }

    /// Tells whether there were any to spare. The latest always stays.
    pub(super) fn forget_oldest_keyframes(&mut self) -> bool {
        let count = self.keyframes.len();
        if count > 1 {
            self.keyframes.drain(..count.div_ceil(4));
        }
        count > 1
    }

    /// Every pattern that this keeps in memory.
    pub(super) fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.keyframes()
    }

    /// Leaves out the patterns, which may be shared.
    pub(super) fn own_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.keyframes[..]) + self.graph.bytes()
    }
}
