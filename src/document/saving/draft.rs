//! A draft: edits that each build on the one before.
//!
//! Opening, clearing and a new soup each begin a draft. So does going back past an edit, because
//! what is edited then no longer builds on it.

use std::sync::Arc;

use crate::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DraftId(pub(crate) u64);

#[derive(Clone)]
pub(crate) struct Draft {
    id: DraftId,
    /// What the file held when it was opened. Saving over the file can leave this the only copy.
    original: Option<Arc<Pattern>>,
    /// The pattern with a description of the user's, for as long as no edit with cells carries it.
    described: Option<Arc<Pattern>>,
    /// As it was left in the earliest generation that was edited.
    earliest_edit: Option<Arc<Pattern>>,
    latest_edit: Option<Arc<Pattern>>,
    /// The latest edit that left any cell alive.
    latest_with_cells: Option<Arc<Pattern>>,
}

impl Draft {
    pub(crate) fn new(id: DraftId, original: Option<Arc<Pattern>>) -> Self {
        Self {
            id,
            original,
            described: None,
            earliest_edit: None,
            latest_edit: None,
            latest_with_cells: None,
        }
    }

    pub(crate) fn id(&self) -> DraftId {
        self.id
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.latest_edit.is_some() || self.described.is_some()
    }

    pub(crate) fn latest_edited_generation(&self) -> Option<u64> {
        self.latest_edit.as_ref().map(|edit| edit.generation)
    }

    /// The description of `pattern` is the user's work, and goes for every edit too.
    pub(crate) fn note_description(&mut self, pattern: Pattern) {
        let edits = [&mut self.earliest_edit, &mut self.latest_edit, &mut self.latest_with_cells];
        for edit in edits.into_iter().flatten() {
            if edit.about != pattern.about {
                *edit = Arc::new(Pattern { about: pattern.about.clone(), ..Pattern::clone(edit) });
            }
        }
        if self.latest_with_cells.is_none() {
            let erased = self.latest_edit.as_ref().and(self.latest_with_cells());
            let carrier = erased.map_or(&pattern, |erased| erased).clone();
            self.described = Some(Arc::new(Pattern { about: pattern.about, ..carrier }));
        }
    }

    pub(crate) fn note_edit(&mut self, pattern: Pattern) {
        let edit = Arc::new(pattern);
        let gives_way =
            |first: &Arc<Pattern>| first.generation >= edit.generation || first.cells.is_empty();
        if self.earliest_edit.as_ref().is_none_or(gives_way) {
            self.earliest_edit = Some(edit.clone());
        }
        if !edit.cells.is_empty() {
            self.latest_with_cells = Some(edit.clone());
            self.described = None;
        }
        self.latest_edit = Some(edit);
    }

    pub(crate) fn has_edit_after(&self, generation: u64) -> bool {
        self.latest_edit.as_ref().is_some_and(|edit| edit.generation > generation)
    }

    /// Another draft from the same file, with no edits yet.
    pub(crate) fn successor(&self, id: DraftId) -> Self {
        Self::new(id, self.original.clone())
    }

    /// The draft that goes on from `keyframe`, without the edits that came after it.
    pub(crate) fn branch(&self, id: DraftId, keyframe: &Pattern) -> Self {
        let mut branch = self.successor(id);
        if let Some(first) = &self.earliest_edit
            && first.generation <= keyframe.generation
        {
            branch.note_edit(Pattern::clone(first));
            branch.note_edit(keyframe.clone());
        }
        branch
    }

    /// What is left of the draft once all its edits are undone.
    pub(crate) fn unedited(&self) -> Self {
        Self::new(self.id, self.original.clone())
    }

    /// The draft as it stands.
    pub(crate) fn latest(&self) -> Option<&Arc<Pattern>> {
        self.latest_edit.as_ref().or(self.described.as_ref()).or(self.original.as_ref())
    }

    /// Like [`Draft::latest`], but passes over having erased everything, which may be the very
    /// accident to recover from.
    pub(super) fn latest_with_cells(&self) -> Option<&Arc<Pattern>> {
        let original = self.original.as_ref().filter(|original| !original.cells.is_empty());
        self.latest_with_cells.as_ref().or(self.described.as_ref()).or(original)
    }

    /// What was built before a run, if there was another edit during it. That may be a stray click.
    pub(super) fn earliest_with_cells(&self) -> Option<&Arc<Pattern>> {
        let earliest = self.earliest_edit.as_ref().filter(|edit| !edit.cells.is_empty())?;
        (earliest.generation < self.latest_with_cells.as_ref()?.generation).then_some(earliest)
    }

    pub(crate) fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        let all = [
            &self.original,
            &self.described,
            &self.earliest_edit,
            &self.latest_edit,
            &self.latest_with_cells,
        ];
        all.into_iter().flatten().map(|pattern| &**pattern)
    }
}
