//! Undo and redo, which cover every change: edits, runs, opening and clearing.

use super::history::{Direction, State};
use crate::document::Document;
use crate::document::refusal::Refusal;
use crate::document::saving::draft::Draft;

impl Document {
    pub(crate) fn undo(&mut self) -> Result<(), Refusal> {
        self.retrace(Direction::Undo)
    }

    pub(crate) fn redo(&mut self) -> Result<(), Refusal> {
        self.retrace(Direction::Redo)
    }

    /// Returns to how things were before [`Document::go_to`], undo and redo included. The last
    /// step of a run that was paused just stays where it is.
    pub(crate) fn cancel_going(&mut self) -> Result<(), Refusal> {
        if let Some(start) = self.history.provisional().cloned() {
            self.current.replace(start.pattern)?;
            self.timeline = start.timeline;
            self.history.withdraw();
            self.history.forget_checkpoints_from(self.generation().saturating_add(1));
            self.return_to_draft(start.draft);
        }
        self.abandon_destination();
        Ok(())
    }

    /// Gives up undo, for running unattended.
    pub(crate) fn forget_undo(&mut self) {
        self.history.forget_undo();
    }

    pub(crate) fn state(&mut self) -> State {
        State {
            pattern: self.pattern(),
            timeline: self.timeline.clone(),
            draft: self.draft.clone(),
        }
    }

    pub(crate) fn begin_undo_step(&mut self) {
        let state = self.state();
        self.history.record(state);
        self.history.keep_within_memory(&mut self.timeline);
    }

    fn retrace(&mut self, direction: Direction) -> Result<(), Refusal> {
        let Some(target) = self.history.next(direction).cloned() else {
            return Err(match direction {
                Direction::Undo => "there is nothing to undo".into(),
                Direction::Redo => "there is nothing to redo".into(),
            });
        };
        let left = self.state();
        self.current.replace(target.pattern)?;
        self.timeline = target.timeline;
        self.history.note_step(direction, left);
        self.history.keep_within_memory(&mut self.timeline);
        self.abandon_destination();
        match direction {
            Direction::Undo => self.return_to_draft(target.draft),
            Direction::Redo => self.set_draft(target.draft),
        }
        Ok(())
    }

    fn return_to_draft(&mut self, draft: Draft) {
        if draft.id() != self.draft.id() {
            // The step that began the draft is undone too, so nothing in it is the user's work.
            self.set_draft(self.draft.unedited());
        }
        self.set_draft(draft);
    }
}
