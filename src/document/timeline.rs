//! How the present came about: a start, and the edits since.
//!
//! Life is deterministic, so the past needs only *keyframes*: the start, and each generation that
//! was edited. Any other generation is recomputed from the keyframe before it.

use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::origin::Origin;
use super::shared_list::{self, SharedList};
use crate::pattern::Pattern;

/// The memory of a keyframe, leaving out its cells.
pub(super) const KEYFRAME_BYTES: usize = shared_list::item_bytes::<Pattern>();

/// Opening, clearing and a new soup each begin a timeline with a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimelineId(pub(super) u64);

impl TimelineId {
    pub(super) const FIRST: Self = Self(1);
}

#[derive(Clone)]
pub(super) struct Timeline {
    id: TimelineId,
    is_soup: bool,
    /// Never empty.
    keyframes: SharedList<Pattern>,
    graph: Graph,
}

impl Timeline {
    pub(super) fn new(id: TimelineId, origin: &Origin, start: Pattern) -> Self {
        Self {
            id,
            is_soup: *origin == Origin::Soup,
            keyframes: SharedList::from_iter([start]),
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
        self.keyframes.iter()
    }

    pub(super) fn latest_keyframe(&self) -> &Pattern {
        self.keyframes.first().expect("a timeline has a keyframe")
    }

    fn earliest_keyframe(&self) -> &Pattern {
        self.keyframes.last().expect("a timeline has a keyframe")
    }

    pub(super) fn first_generation(&self) -> u64 {
        self.earliest_keyframe().generation
    }

    /// The last keyframe that is not later than `generation`, or else the first of all.
    pub(super) fn keyframe_before(&self, generation: u64) -> &Pattern {
        let found = self.keyframes().find(|keyframe| keyframe.generation <= generation);
        found.unwrap_or(self.earliest_keyframe())
    }

    pub(super) fn forget_after(&mut self, generation: u64) {
        while self.keyframes.len() > 1 && self.latest_keyframe().generation > generation {
            self.keyframes.drop_first_mut();
        }
    }

    /// `pattern` takes the place of its generation, and of all that followed.
    pub(super) fn add_keyframe(&mut self, pattern: Pattern) {
        while self.keyframes.first().is_some_and(|latest| latest.generation >= pattern.generation) {
            self.keyframes.drop_first_mut();
        }
        self.keyframes.push_front_mut(pattern);
    }

    /// Tells whether there were any to spare. The latest always stays.
    pub(super) fn forget_oldest_keyframes(&mut self) -> bool {
        let count = self.keyframes.len();
        if count > 1 {
            let kept = self.keyframes.iter().take(count - count.div_ceil(4));
            self.keyframes = kept.cloned().collect();
        }
        count > 1
    }

    /// The memory of all that is not yet in `seen`, to which it is added.
    pub(super) fn bytes(&self, seen: &mut FxHashSet<usize>) -> usize {
        let mut bytes = self.graph.bytes(seen);
        for keyframe in shared_list::unseen(&self.keyframes, seen) {
            bytes += KEYFRAME_BYTES + keyframe.cells.bytes(seen);
        }
        bytes
    }
}
