//! How the present came about: a start, and the edits since.
//!
//! Life is deterministic, so the past needs only *keyframes*: the start, and each generation that
//! was edited. Any other generation is recomputed from the keyframe before it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::shared_list::{self, SharedList};
use crate::document::saving::files::Origin;
use crate::document::saving::files::TimelineId;
use crate::pattern::{About, Pattern};

/// The memory of a keyframe, leaving out its cells.
pub(super) const KEYFRAME_BYTES: usize = shared_list::item_bytes::<Keyframe>();

#[derive(Clone)]
pub(crate) struct Timeline {
    id: TimelineId,
    is_soup: bool,
    is_from_file: bool,
    /// The grid is there only to hold a soup: neither the user nor a file asked for it.
    pub(in crate::document) has_default_edges: bool,
    /// Never empty.
    keyframes: SharedList<Keyframe>,
    /// The user has written its description.
    is_described: bool,
    graph: Graph,
}

impl Timeline {
    pub(crate) fn new(id: TimelineId, origin: &Origin, start: Pattern) -> Self {
        Self {
            id,
            is_soup: *origin == Origin::Soup,
            is_from_file: matches!(origin, Origin::File(_)),
            has_default_edges: false,
            keyframes: SharedList::from_iter([Keyframe { pattern: start, has_envelope: false }]),
            is_described: false,
            graph: Graph::default(),
        }
    }

    pub(crate) fn id(&self) -> TimelineId {
        self.id
    }

    pub(crate) fn is_soup(&self) -> bool {
        self.is_soup
    }

    pub(crate) fn is_from_file(&self) -> bool {
        self.is_from_file
    }

    pub(super) fn is_described(&self) -> bool {
        self.is_described
    }

    /// Gives every keyframe the user's description.
    pub(crate) fn describe(&mut self, about: &Arc<About>) {
        self.is_described = true;
        self.convert_keyframes(|keyframe| {
            let mut described = keyframe.clone();
            described.pattern.about = about.clone();
            described
        });
    }

    pub(crate) fn convert_keyframes(&mut self, convert: impl Fn(&Keyframe) -> Keyframe) {
        self.keyframes = self.keyframes.iter().map(convert).collect();
    }

    /// The History rule and its marks are part of the pattern from the latest keyframe on.
    pub(crate) fn adopt_envelope(&mut self) {
        self.add_keyframe(Keyframe { has_envelope: false, ..self.latest().clone() });
    }

    pub(crate) fn has_envelope(&self) -> bool {
        self.latest().has_envelope
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn record_population(&mut self, generation: u64, population: u128) {
        self.graph.record(generation, population);
    }

    /// Newest first.
    pub(crate) fn keyframes(&self) -> impl Iterator<Item = &Pattern> {
        self.keyframes.iter().map(|keyframe| &keyframe.pattern)
    }

    pub(crate) fn latest_keyframe(&self) -> &Pattern {
        &self.latest().pattern
    }

    pub(super) fn latest_without_envelope(&self) -> Pattern {
        self.latest().without_envelope().pattern
    }

    fn latest(&self) -> &Keyframe {
        self.keyframes.first().expect("a timeline has a keyframe")
    }

    fn earliest_keyframe(&self) -> &Pattern {
        &self.keyframes.last().expect("a timeline has a keyframe").pattern
    }

    pub(crate) fn first_generation(&self) -> u64 {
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

    /// `keyframe` takes the place of its generation, and of all that followed.
    pub(crate) fn add_keyframe(&mut self, keyframe: Keyframe) {
        let generation = keyframe.pattern.generation;
        while self.keyframes.first().is_some_and(|latest| latest.pattern.generation >= generation) {
            self.keyframes.drop_first_mut();
        }
        self.keyframes.push_front_mut(keyframe);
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
    pub(crate) fn bytes(&self, seen: &mut FxHashSet<usize>) -> usize {
        let mut bytes = self.graph.bytes(seen);
        for keyframe in shared_list::unseen(&self.keyframes, seen) {
            bytes += KEYFRAME_BYTES + keyframe.pattern.cells.bytes(seen);
        }
        bytes
    }
}

#[derive(Clone)]
pub(crate) struct Keyframe {
    pub(crate) pattern: Pattern,
    /// True if the pattern has a History rule only to show its envelope.
    pub(crate) has_envelope: bool,
}

impl Keyframe {
    pub(crate) fn with_envelope(&self) -> Self {
        match with_history(&self.pattern) {
            Some(pattern) => Self { pattern, has_envelope: true },
            None => self.clone(),
        }
    }

    pub(crate) fn without_envelope(&self) -> Self {
        if !self.has_envelope {
            return self.clone();
        }
        Self { pattern: without_marks(&self.pattern), has_envelope: false }
    }
}

pub(crate) fn with_history(pattern: &Pattern) -> Option<Pattern> {
    let rule = pattern.rule.with_transition(pattern.rule.transition().with_history()?);
    Some(Pattern { rule, ..pattern.clone() })
}

pub(crate) fn without_marks(pattern: &Pattern) -> Pattern {
    let rule = pattern.rule.with_transition(pattern.rule.transition().base());
    Pattern { cells: pattern.live_cells(), rule, ..pattern.clone() }
}
