//! Saving, and what the user must agree to first.
//!
//! Writing can be slow, so it happens apart from the document, in three steps:
//! [`Document::plan_save`], [`Save::write`] and [`Document::note_saved`].

pub(super) mod draft;
pub(crate) mod files;
pub(crate) mod recovery;
pub(super) mod unsaved;
pub(crate) mod writing;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use super::Document;
use super::derived::derived_title;
use super::refusal::Refusal;
use crate::format::{self, Dropped, Format, Imposed, Notation, WriteError};
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::Edges;
use crate::text::{self, grouped};
use draft::Draft;
use files::TimelineId;
use files::{KnownFile, PatternFile, Version, is_same_file};
use writing::Progress;

/// A pattern, and the file that it is to be written to.
#[derive(Clone)]
pub(crate) struct Save {
    pattern: Arc<Pattern>,
    format: Format,
    notation: Option<Arc<Notation>>,
    path: PathBuf,
    /// What the user must agree to first.
    question: Option<String>,
    /// `None` for a selection.
    timeline: Option<TimelineId>,
}

/// A save that has been written.
pub(crate) struct Saved {
    save: Save,
    version: Option<Version>,
    warnings: Vec<String>,
}

impl Save {
    /// To a file that is not the document's own, in the format that its name asks for.
    fn to_other_file(pattern: Arc<Pattern>, mut path: PathBuf) -> Result<Self, Refusal> {
        if path.extension().is_none() {
            path.set_extension("rle");
        }
        let format = Format::from_path(&path).ok_or(
            "the name must end in .rle, .cells, .mc, .lif, .txt or .csv, with or without .gz",
        )?;
        let question = question_before_replacing(&path);
        Ok(Self { pattern, format, notation: None, path, question, timeline: None })
    }

    /// Only another edit of what the file holds replaces it unasked.
    fn to_own_file(pattern: Arc<Pattern>, own: &KnownFile, draft: &Draft) -> Self {
        let PatternFile { path, format, notation, lost_on_rewriting, .. } = &own.file;
        let mut facts = Vec::new();
        if own.has_changed() {
            facts.push("has been changed by another program".to_owned());
        } else {
            if own.generation != pattern.generation {
                facts.push(format!("holds generation {}", grouped(own.generation)));
            } else if draft.latest().is_some_and(|latest| latest.generation < own.generation) {
                // The file may hold what an earlier edit led to, and only running it again would tell.
                facts.push("was saved from an earlier run".to_owned());
            }
            if !lost_on_rewriting.is_empty() {
                facts.push(format!("would lose {}", lost_on_rewriting.join(" and ")));
            }
        }
        let kept = notation.clone().filter(|notation| format::reads_back(&pattern, notation));
        if notation.is_some() && kept.is_none() {
            facts.push(
                "would be written as 0 and 1, as its notation cannot show this board".to_owned(),
            );
        }
        for part in format::dropped(&pattern, *format, kept.as_deref()) {
            facts.push(format!("cannot hold {part}"));
        }
        let question = (path.exists() && !facts.is_empty())
            .then(|| format!("{} {}. Replace it?", file_name(path), facts.join(", and ")));
        Self {
            pattern,
            format: *format,
            notation: kept,
            path: path.clone(),
            question,
            timeline: None,
        }
    }

    fn dropped(&self) -> Vec<Dropped> {
        format::dropped(&self.pattern, self.format, self.notation.as_deref())
    }

    /// Refuses a file that would open as another pattern.
    fn checked(self, imposed: Imposed) -> Result<Self, Refusal> {
        match self.dropped().into_iter().find(|&part| imposed.forbids(part)) {
            Some(part) => Err(format!("not saved: {}", part.by(self.format)).into()),
            None => Ok(self),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn question(&self) -> Option<&str> {
        self.question.as_deref()
    }

    pub(crate) fn write(self, progress: &Progress) -> Result<Saved, WriteError> {
        let notation = self.notation.as_deref();
        let warnings =
            writing::write_file(&self.pattern, self.format, notation, &self.path, progress)?;
        Ok(Saved { version: Version::of(&self.path), save: self, warnings })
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
        self.own_file().map(|own| own.file.path.as_path())
    }

    /// The pattern's name, or else its file's, or else that of the pattern that it was derived from.
    pub(crate) fn title(&self) -> Option<String> {
        let about = self.universe().about();
        let name = about.name.clone().or_else(|| self.path().map(file_name));
        name.or_else(|| derived_title(about.comments.first()?))
    }

    /// Of the present draft.
    pub(crate) fn has_unsaved_edits(&self) -> bool {
        self.unsaved.is_unsaved(&self.draft)
    }

    pub(crate) fn is_autosave_failing(&self) -> bool {
        self.unsaved.recovery().is_failing()
    }

    /// Work whose file has since been changed or removed by something else is unsaved again.
    pub(crate) fn check_files(&mut self) {
        self.unsaved.check_files(&self.draft);
    }

    /// The document's own file keeps its format, whatever its name.
    pub(crate) fn plan_save(&mut self, path: PathBuf) -> Result<Save, Refusal> {
        let present = self.pattern_without_envelope();
        // The files are known to hold a pattern only for as long as something remembers it.
        let pattern = match self.draft.latest() {
            Some(latest) if **latest == present => latest.clone(),
            _ => Arc::new(present),
        };
        let save = match self.own_file() {
            Some(own) if is_same_file(&own.file.path, &path) && own.file.format.is_writable() => {
                Save::to_own_file(pattern, own, &self.draft)
            }
            _ => Save::to_other_file(pattern, path)?,
        };
        Save { timeline: Some(self.timeline.id()), ..save }.checked(self.imposed())
    }

    pub(crate) fn plan_save_of(&mut self, area: Rect, path: PathBuf) -> Result<Save, Refusal> {
        let excerpt = Arc::new(self.pattern_without_envelope().excerpt(area));
        Save::to_other_file(excerpt, path)?.checked(self.imposed())
    }

    /// Tells which parts of the rule came from the command line, rather than from the pattern.
    pub(crate) fn set_imposed(&mut self, imposed: Imposed) {
        self.imposed = imposed;
    }

    /// The edges of a soup or a board are no part of its rule, wherever it came from.
    fn imposed(&self) -> Imposed {
        let is_board = self.own_file().is_some_and(|own| own.file.format == Format::Grid);
        let grid = self.universe().rule().grid();
        let grid = grid.filter(|grid| self.is_soup() || (is_board && grid.edges == Edges::Dead));
        Imposed { grid: grid.or(self.imposed.grid), ..self.imposed }
    }

    /// Gives what the user should be warned of.
    pub(crate) fn note_saved(&mut self, saved: Saved) -> Vec<String> {
        let dropped = saved.save.dropped();
        let Saved {
            save: Save { pattern, format, notation, path, timeline, .. },
            version,
            mut warnings,
        } = saved;
        // A recovery file is not for the user to keep, and what went into a pipe may be anywhere.
        let is_lasting = version.is_some() && !self.unsaved.recovery().holds(&path);
        let is_whole = is_lasting && dropped.is_empty();
        if dropped.contains(&Dropped::Description) {
            warnings.push(Dropped::Description.by(format));
        }
        let known = KnownFile {
            file: PatternFile { path, format, notation, version, lost_on_rewriting: Vec::new() },
            generation: pattern.generation,
            timeline: timeline.filter(|_| is_lasting),
            content: if is_whole { Arc::downgrade(&pattern) } else { Weak::new() },
        };
        self.unsaved.note_file(known, &self.draft);
        if timeline == Some(self.timeline.id())
            && self.has_unsaved_edits()
            && let Some(latest) = self.draft.latest()
            && latest.generation != pattern.generation
        {
            warnings.push(format!(
                "it holds generation {}; generation {} is unsaved, and stays in recovery",
                grouped(pattern.generation),
                grouped(latest.generation)
            ));
        }
        warnings
    }

    fn own_file(&self) -> Option<&KnownFile> {
        self.unsaved.files().of_timeline(self.timeline.id())
    }
}
