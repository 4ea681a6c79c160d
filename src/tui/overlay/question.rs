//! What the screen can ask the user.

use std::path::{Path, PathBuf};

use crate::document::saving::Save;
use crate::geometry::Rect;
use crate::render::PictureKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Question {
    Generation,
    StepSize,
    Position,
    Density,
    Text,
    /// Between the copies that are to tile this area.
    Gap(Rect),
    FileName(Saving),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Saving {
    Pattern,
    Selection(Rect),
    /// Of this kind, unless the name says otherwise.
    Picture(PictureKind),
}

/// A file that is about to be written.
#[derive(Clone)]
pub(in crate::tui) enum SaveTarget {
    Cells(Saving, Box<Save>),
    Picture(Saving, PictureKind, PathBuf),
}

impl SaveTarget {
    pub(super) fn what(&self) -> Saving {
        match self {
            Self::Cells(what, _) | Self::Picture(what, ..) => *what,
        }
    }

    pub(super) fn path(&self) -> &Path {
        match self {
            Self::Cells(_, plan) => plan.path(),
            Self::Picture(_, _, path) => path,
        }
    }
}

pub(in crate::tui) struct Confirm {
    pub(in crate::tui) question: String,
    pub(in crate::tui) consequence: Consequence,
}

/// What a yes leads to.
#[derive(Clone)]
pub(in crate::tui) enum Consequence {
    Replace(SaveTarget),
    QuitAndLoseEdits,
}
