//! What is unsaved, and saving it.
//!
//! Writing can be slow, so it happens apart from the document, in three steps:
//! [`Document::plan_save`], [`Save::write`] and [`Document::note_saved`].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Document;
use super::file::OwnFile;
use super::recovery::Slot;
use super::refusal::Refusal;
use super::timeline::{Origin, TimelineId};
use crate::format::{self, Format, WriteError};
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::text::{self, grouped};

/// A pattern, and the file that it is to be written to.
#[derive(Clone)]
pub(crate) struct Save {
    pattern: Pattern,
    format: Format,
    path: PathBuf,
    /// What the user must agree to first.
    question: Option<String>,
    /// For a save of the whole pattern: its timeline, and the edit that was unsaved.
    whole: Option<(TimelineId, Option<Arc<Pattern>>)>,
}

impl Save {
    /// To a file that is not the document's own, in the format that its name asks for.
    fn to_other_file(pattern: Pattern, mut path: PathBuf) -> Result<Self, Refusal> {
        if path.extension().is_none() {
            path.set_extension("rle");
        }
        let format = Format::from_path(&path).ok_or(
            "the name must end in .rle, .cells, .mc, .lif, .txt or .csv, with or without .gz",
        )?;
        let question = question_before_replacing(&path);
        Ok(Self { pattern, format, path, question, whole: None })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn question(&self) -> Option<&str> {
        self.question.as_deref()
    }

    /// Gives a warning for each thing that the format drops.
    pub(crate) fn write(&self) -> Result<Vec<String>, WriteError> {
        format::write_file(&self.pattern, self.format, &self.path)
    }
}

/// `None` if there is no such file.
pub(crate) fn question_before_replacing(path: &Path) -> Option<String> {
    path.exists().then(|| format!("{} exists. Replace it?", file_name(path)))
}

fn file_name(path: &Path) -> String {
    text::path(Path::new(path.file_name().unwrap_or_default()))
}

impl Document {
    /// The file that the pattern came from, or was last saved to.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.own_file().map(|file| file.path.as_path())
    }

    /// The pattern's name, or else its file's.
    pub(crate) fn title(&self) -> Option<String> {
        self.universe().about().name.clone().or_else(|| self.path().map(file_name))
    }

    pub(crate) fn has_unsaved_edits(&self) -> bool {
        self.unsaved_edit().is_some()
    }

    /// Its own file keeps its format, and is replaced unasked only by the same generation.
    pub(crate) fn plan_save(&mut self, path: PathBuf) -> Result<Save, Refusal> {
        let pattern = self.pattern();
        let whole = Some((self.timeline.id(), self.unsaved_edit().cloned()));
        let own = self.own_file().filter(|own| own.path == path && own.format.is_writable());
        let Some(own) = own else {
            return Ok(Save { whole, ..Save::to_other_file(pattern, path)? });
        };
        let question = (path.exists() && own.generation != pattern.generation).then(|| {
            format!(
                "{} holds generation {}. Replace it?",
                file_name(&path),
                grouped(own.generation)
            )
        });
        Ok(Save { pattern, format: own.format, path, question, whole })
    }

    pub(crate) fn plan_save_of(&mut self, area: Rect, path: PathBuf) -> Result<Save, Refusal> {
        Save::to_other_file(self.pattern().excerpt(area), path)
    }

    /// For a save that was written, and lost nothing.
    pub(crate) fn note_saved(&mut self, save: Save) {
        let Some((timeline, edit)) = save.whole else { return };
        let generation = save.pattern.generation;
        self.adopt(OwnFile { timeline, path: save.path, format: save.format, generation });
        if edit.is_some() {
            self.saved_edit = edit;
        }
        self.update_recovery();
    }

    /// For a timeline that has just begun.
    pub(super) fn note_origin(&mut self, origin: Origin) {
        match origin {
            Origin::File(path, format) => {
                let timeline = self.timeline.id();
                self.adopt(OwnFile { timeline, path, format, generation: self.generation() });
            }
            Origin::Recovered => {
                self.timeline.mark_as_edited();
                self.update_recovery();
            }
            Origin::Soup | Origin::Other => {}
        }
    }

    /// A recovery file is no place to save to, because it will be pruned.
    fn adopt(&mut self, file: OwnFile) {
        self.file = if self.recovery.holds(&file.path) { None } else { Some(file) };
    }

    fn own_file(&self) -> Option<&OwnFile> {
        self.file.as_ref().filter(|file| file.timeline == self.timeline.id())
    }

    fn unsaved_edit(&self) -> Option<&Arc<Pattern>> {
        let edit = self.timeline.latest_edit()?;
        let is_saved = self.saved_edit.as_ref().is_some_and(|saved| Arc::ptr_eq(saved, edit));
        if is_saved { None } else { Some(edit) }
    }

    /// The earliest edit is kept too, so that a stray click during a run does not push what was
    /// built out of recovery.
    pub(super) fn update_recovery(&self) {
        let latest = self.unsaved_edit();
        let earliest = self.timeline.earliest_edit().filter(|earliest| {
            latest.is_some_and(|latest| earliest.generation < latest.generation)
        });
        self.recovery.keep(Slot::EarliestEdit(self.timeline.id()), earliest);
        self.recovery.keep(Slot::LatestEdit(self.timeline.id()), latest);
    }
}
