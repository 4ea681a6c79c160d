//! Views to return to: marked ones, the one before the last jump, and each earlier pattern's.

use std::collections::{BTreeMap, VecDeque};

use super::playback::ScriptedPace;
use super::viewing::View;
use crate::document::saving::files::TimelineId;

/// The screensaver begins timelines for days on end.
const MOST_TIMELINES: usize = 1000;

/// How a timeline was being shown when another took its place.
#[derive(Clone, Copy)]
pub(in crate::tui) struct AsLeft {
    pub(in crate::tui) view: View,
    pub(in crate::tui) scripted_pace: ScriptedPace,
}

pub(in crate::tui) struct Places {
    marks: BTreeMap<char, View>,
    before_jump: Option<View>,
    timeline: TimelineId,
    /// Each other timeline, the latest last.
    left: VecDeque<(TimelineId, AsLeft)>,
}

impl Places {
    pub(in crate::tui) fn new(timeline: TimelineId) -> Self {
        Self { marks: BTreeMap::new(), before_jump: None, timeline, left: VecDeque::new() }
    }

    pub(in crate::tui) fn timeline(&self) -> TimelineId {
        self.timeline
    }

    pub(in crate::tui) fn mark(&mut self, letter: char, view: View) {
        self.marks.insert(letter, view);
    }

    pub(in crate::tui) fn marked(&self, letter: char) -> Option<View> {
        self.marks.get(&letter).copied()
    }

    pub(in crate::tui) fn letters(&self) -> Vec<char> {
        self.marks.keys().copied().collect()
    }

    pub(in crate::tui) fn note_jump_from(&mut self, view: View) {
        self.before_jump = Some(view);
    }

    pub(in crate::tui) fn before_jump(&self) -> Option<View> {
        self.before_jump
    }

    /// Keeps `present` for the timeline that is left, and gives what was kept for this one.
    pub(in crate::tui) fn enter(
        &mut self,
        timeline: TimelineId,
        present: AsLeft,
    ) -> Option<AsLeft> {
        if timeline == self.timeline {
            return None;
        }
        if self.left.len() == MOST_TIMELINES {
            self.left.pop_front();
        }
        self.left.push_back((self.timeline, present));
        self.timeline = timeline;
        let index = self.left.iter().position(|&(id, _)| id == timeline)?;
        self.left.remove(index).map(|(_, kept)| kept)
    }
}
