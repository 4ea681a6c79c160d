//! Keeps one promise: each line of work is in a file of the user's, or else in recovery.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draft::{Line, LineId};
use super::files::{Files, KnownFile};
use super::recovery::{Recovery, Slot};
use crate::pattern::Pattern;

pub(crate) struct Unsaved {
    /// Each line as it was last seen. Those whose place is settled are left out.
    lines: BTreeMap<LineId, Line>,
    lines_begun: u64,
    files: Files,
    recovery: Recovery,
}

impl Unsaved {
    pub(crate) fn new(recovery: Recovery) -> Self {
        Self { lines: BTreeMap::new(), lines_begun: 0, files: Files::default(), recovery }
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }

    pub(crate) fn recovery(&self) -> &Recovery {
        &self.recovery
    }

    pub(crate) fn new_line_id(&mut self) -> LineId {
        self.lines_begun += 1;
        LineId(self.lines_begun)
    }

    pub(super) fn is_unsaved(&self, line: &Line) -> bool {
        self.if_unsaved(line.latest()).is_some()
    }

    /// Call this whenever a line has changed.
    pub(crate) fn note_line(&mut self, line: &Line) {
        let latest = self.if_unsaved(line.latest_with_cells());
        let earliest = self.if_unsaved(line.earliest_with_cells());
        self.recovery.keep(Slot::Earliest(line.id()), earliest);
        self.recovery.keep(Slot::Latest(line.id()), latest);
        // A saved line is remembered too, in case its file is replaced later.
        if line.is_edited() || latest.is_some() {
            self.lines.insert(line.id(), line.clone());
        } else {
            self.lines.remove(&line.id());
        }
    }

    /// The user has moved on from `line`. If recovery has it, that is where it stays, and its cells
    /// need take no more memory than it takes to write them.
    pub(crate) fn leave_line(&mut self, line: &Line) {
        if self.if_unsaved(line.latest_with_cells()).is_some() {
            self.lines.remove(&line.id());
            self.recovery.hurry_if_large();
        }
    }

    /// Call this whenever a file has been read or written.
    pub(crate) fn note_file(&mut self, known: KnownFile, present: &Line) {
        self.files.note(known);
        self.check_files(present);
    }

    /// Sends to recovery whatever the files no longer hold, and takes out what they now do.
    pub(super) fn check_files(&mut self, present: &Line) {
        self.files.check_on_disk();
        let lines: Vec<Line> = self.lines.values().cloned().collect();
        for line in lines.iter().chain([present]) {
            self.note_line(line);
        }
    }

    fn if_unsaved<'a>(&self, pattern: Option<&'a Arc<Pattern>>) -> Option<&'a Arc<Pattern>> {
        pattern.filter(|pattern| !self.files.hold(pattern))
    }
}
