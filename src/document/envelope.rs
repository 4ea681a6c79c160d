//! The envelope: every cell that has been alive, shown by running the History form of the rule.
//!
//! It is a way of looking, so it is no edit, and is left out of what is saved and recovered. Once
//! the user draws marks, the History rule and all its marks belong to the pattern.

use super::Document;
use super::refusal::Refusal;
use super::time::timeline::{Keyframe, with_history, without_marks};
use crate::pattern::Pattern;
use crate::rule::Family;

/// The state of a cell that was once alive.
const TRAIL: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Envelope {
    On,
    Off,
}

impl Document {
    /// Tells what it is now.
    pub(crate) fn toggle_envelope(&mut self) -> Result<Envelope, Refusal> {
        let present = self.pattern();
        let transition = present.rule.transition();
        if self.timeline.has_envelope() {
            self.look_at(without_marks(&present), Keyframe::without_envelope)?;
            return Ok(Envelope::Off);
        }
        if transition.has_marks() {
            // A new draft, so that unsaved marks stay in recovery.
            self.change_to(without_marks(&present))?;
            self.continue_on_new_draft();
            self.note_edit();
            return Ok(Envelope::Off);
        }
        let Some(shown) = with_history(&present) else {
            let needs =
                "a two-state rule of the nearest neighbours, in which empty space does not blink";
            return Err(format!("the envelope needs {needs}").into());
        };
        self.look_at(shown, Keyframe::with_envelope)?;
        Ok(Envelope::On)
    }

    /// The past is converted too, so that going back leaves the envelope on or off.
    fn look_at(
        &mut self,
        present: Pattern,
        convert: fn(&Keyframe) -> Keyframe,
    ) -> Result<(), Refusal> {
        self.change_to(present.clone())?;
        self.timeline.convert_keyframes(convert);
        self.history.count_timeline(&self.timeline);
        self.history.restart_checkpoints_from(present);
        self.history.keep_within_memory(&mut self.timeline);
        Ok(())
    }

    /// The present generation as it is saved.
    pub(crate) fn pattern_without_envelope(&mut self) -> Pattern {
        let present = self.pattern();
        if self.timeline.has_envelope() { without_marks(&present) } else { present }
    }

    /// The present pattern, which has just been edited. It has marks of its own if any is no trail.
    pub(super) fn edited_keyframe(&mut self) -> Keyframe {
        let pattern = self.pattern();
        let has_envelope = self.timeline.has_envelope()
            && pattern.rule.transition().family() == Family::History
            && pattern.cells.highest_state() <= TRAIL;
        Keyframe { pattern, has_envelope }
    }
}
