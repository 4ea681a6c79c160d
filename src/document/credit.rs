//! The name, author and comments: setting them, and giving up another's name for a changed pattern.

use std::sync::Arc;

use super::Document;
use super::derived::{derived_from, is_other_rule};
use super::refusal::Refusal;
use super::saving::files::Origin;
use crate::geometry::Point;
use crate::library;
use crate::pattern::{About, Pattern};
use crate::text;

impl Document {
    /// Describes every generation, past and future. Empty text is left out.
    pub(crate) fn describe(
        &mut self,
        name: Option<String>,
        author: Option<String>,
        comments: Vec<String>,
    ) -> Result<(), Refusal> {
        let about = Arc::new(typed_about(name, author, &comments));
        let former = self.universe().about().clone();
        if about == former {
            return Ok(());
        }
        if (&about.name, &about.author) != (&former.name, &former.author) {
            self.unsaved.recovery().own_names().add(&about);
        }
        self.begin_undo_step();
        self.current.set_about(about.clone());
        self.timeline.describe(&about);
        self.history.count_timeline(&self.timeline);
        self.history.describe_checkpoints(&about);
        let mut draft = self.draft.clone();
        draft.note_description(self.pattern_without_envelope());
        self.set_draft(draft);
        Ok(())
    }

    /// For a timeline that has just begun. A built-in pattern may have been changed on its way
    /// here, as when it is pasted. A file keeps what it says until it is edited.
    pub(super) fn find_credit(&mut self, origin: &Origin) {
        let start = self.pattern();
        if *origin == Origin::Other
            && library::built_in_described_as(&start.about)
                .is_some_and(|original| differs(&start, &original))
        {
            self.give_up_credit();
            self.add_keyframe();
        }
    }

    pub(super) fn give_up_credit(&mut self) {
        let about = self.universe().about();
        if self.unsaved.recovery().own_names().is_anothers(about) {
            self.current.set_about(Arc::new(derived_from(about, self.timeline.is_from_file())));
        }
    }
}

fn differs(pattern: &Pattern, original: &Pattern) -> bool {
    let shape = |pattern: &Pattern| pattern.live_cells().placed_at(Point::default());
    is_other_rule(pattern.rule, original.rule)
        || pattern.generation == original.generation && shape(pattern) != shape(original)
}

/// As a reader would give it back.
fn typed_about(name: Option<String>, author: Option<String>, comments: &[String]) -> About {
    let one_line =
        |typed: &str| text::printable(typed.replace(char::is_whitespace, " ").trim_end());
    let field =
        |typed: Option<String>| Some(one_line(typed?.trim())).filter(|text| !text.is_empty());
    let mut comments: Vec<String> =
        comments.iter().flat_map(|comment| comment.split('\n')).map(one_line).collect();
    while comments.last().is_some_and(String::is_empty) {
        comments.pop();
    }
    About { name: field(name), author: field(author), comments }
}
