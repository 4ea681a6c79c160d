//! How far the user has come in a lesson, and what they had on the screen before it.

use crate::document::saving::files::TimelineId;
use crate::tui::lesson::{Lesson, Stop};
use crate::tui::viewport::layout::Panels;

/// What leaving the tour returns to.
#[derive(Clone, Copy)]
pub(in crate::tui) struct Before {
    pub(in crate::tui) timeline: TimelineId,
    pub(in crate::tui) panels: Panels,
    pub(in crate::tui) was_running: bool,
}

pub(in crate::tui) struct Tour {
    /// `None` until one is wanted.
    lesson: Option<Lesson>,
    /// The lesson came with the launch, and has yet to begin.
    is_due: bool,
    /// Kept after leaving, so that the tour goes on from there.
    index: usize,
    /// `None` unless the tour is under way.
    before: Option<Before>,
    /// The timeline that each showing of a stop began, with that stop's index.
    shown: Vec<(TimelineId, usize)>,
}

impl Tour {
    pub(in crate::tui) fn new(lesson: Option<Lesson>) -> Self {
        Self { is_due: lesson.is_some(), lesson, index: 0, before: None, shown: Vec::new() }
    }

    pub(in crate::tui) fn take_due(&mut self) -> bool {
        std::mem::take(&mut self.is_due)
    }

    pub(in crate::tui) fn set_lesson(&mut self, lesson: Lesson) {
        self.lesson = Some(lesson);
    }

    pub(in crate::tui) fn stops(&self) -> &[Stop] {
        self.lesson.as_ref().map_or(&[], |lesson| &lesson.stops)
    }

    pub(in crate::tui) fn index(&self) -> usize {
        self.index
    }

    pub(in crate::tui) fn is_under_way(&self) -> bool {
        self.before.is_some()
    }

    pub(in crate::tui) fn is_at_last_stop(&self) -> bool {
        self.index + 1 == self.stops().len()
    }

    /// `present` counts only if this begins the tour.
    pub(in crate::tui) fn arrive(&mut self, index: usize, timeline: TimelineId, present: Before) {
        self.before.get_or_insert(present);
        self.index = index;
        self.shown.push((timeline, index));
    }

    /// The index of the stop that began this timeline, if one did.
    pub(in crate::tui) fn stop_of(&self, timeline: TimelineId) -> Option<usize> {
        self.shown.iter().find(|&&(id, _)| id == timeline).map(|&(_, index)| index)
    }

    /// When undo brings back the cells of another stop, its caption comes with them.
    pub(in crate::tui) fn follow(&mut self, timeline: TimelineId) {
        self.index = self.stop_of(timeline).unwrap_or(self.index);
    }

    pub(in crate::tui) fn leave(&mut self) -> Option<Before> {
        if self.is_at_last_stop() {
            self.index = 0;
        }
        self.shown.clear();
        self.before.take()
    }
}
