//! Keeps one promise: each draft is in a file of the user's, or else in recovery.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draft::{Draft, DraftId};
use super::files::{Files, KnownFile};
use super::recovery::{Recovery, Slot};
use crate::pattern::Pattern;

pub(crate) struct Unsaved {
    /// Each draft as it was last seen. Those whose place is settled are left out.
    drafts: BTreeMap<DraftId, Draft>,
    drafts_begun: u64,
    files: Files,
    recovery: Recovery,
}

impl Unsaved {
    pub(crate) fn new(recovery: Recovery) -> Self {
        Self { drafts: BTreeMap::new(), drafts_begun: 0, files: Files::default(), recovery }
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }

    pub(crate) fn recovery(&self) -> &Recovery {
        &self.recovery
    }

    pub(crate) fn new_draft_id(&mut self) -> DraftId {
        self.drafts_begun += 1;
        DraftId(self.drafts_begun)
    }

    pub(super) fn is_unsaved(&self, draft: &Draft) -> bool {
        self.if_unsaved(draft.latest()).is_some()
    }

    /// Call this whenever a draft has changed.
    pub(crate) fn note_draft(&mut self, draft: &Draft) {
        let latest = self.if_unsaved(draft.latest_with_cells());
        let earliest = self.if_unsaved(draft.earliest_with_cells());
        self.recovery.keep(Slot::Earliest(draft.id()), earliest);
        self.recovery.keep(Slot::Latest(draft.id()), latest);
        // A saved draft is remembered too, in case its file is replaced later.
        if draft.is_edited() || latest.is_some() {
            self.drafts.insert(draft.id(), draft.clone());
        } else {
            self.drafts.remove(&draft.id());
        }
    }

    /// The user has moved on from `draft`. If recovery has it, that is where it stays, and its cells
    /// need take no more memory than it takes to write them.
    pub(crate) fn leave_draft(&mut self, draft: &Draft) {
        if self.if_unsaved(draft.latest_with_cells()).is_some() {
            self.drafts.remove(&draft.id());
            self.recovery.hurry_if_large();
        }
    }

    /// Call this whenever a file has been read or written.
    pub(crate) fn note_file(&mut self, known: KnownFile, present: &Draft) {
        self.files.note(known);
        self.check_files(present);
    }

    /// Sends to recovery whatever the files no longer hold, and takes out what they now do.
    pub(super) fn check_files(&mut self, present: &Draft) {
        self.files.check_on_disk();
        let drafts: Vec<Draft> = self.drafts.values().cloned().collect();
        for draft in drafts.iter().chain([present]) {
            self.note_draft(draft);
        }
    }

    fn if_unsaved<'a>(&self, pattern: Option<&'a Arc<Pattern>>) -> Option<&'a Arc<Pattern>> {
        pattern.filter(|pattern| !self.files.hold(pattern))
    }
}
