//! The two kinds of work that leave the event loop's thread, and what they answer with.

use std::sync::Arc;

use super::extent::Extent;
use super::frame::{Scene, Stepped};
use super::ghost::Ghost;
use super::overlay::findings::Report;
use super::overlay::page::Page;
use super::overlay::preview::Preview;
use super::overlay::question::Saving;
use super::overlay::trials::TrialList;
use super::parts::period_colours::Colouring;
use super::parts::searching::SoupSearch;
use crate::analysis::forecast::Forecast;
use crate::cells::Cells;
use crate::document::Document;
use crate::document::saving::Save;
use crate::document::saving::writing::Progress;
use crate::format::viewer_script::ViewerScript;
use crate::geometry::{Point, Rect};
use crate::library::Entry;
use crate::limits::Interrupt;
use crate::pattern::{About, Pattern};

/// Work on the document. Jobs run one at a time, in order.
pub(super) type Job = Box<dyn FnOnce(&mut Document, &Interrupt) -> Reply + Send>;

/// Work that has no need of the document, and so goes on beside it.
pub(super) struct Task {
    pub(super) kind: TaskKind,
    pub(super) progress: Option<Progress>,
    pub(super) work: Box<dyn FnOnce(&Interrupt) -> Reply + Send>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TaskKind {
    Reading,
    Identifying,
    Trying,
    PreparingSearch,
    Recording,
    /// Nothing cancels this, and quitting waits for it.
    Saving,
    /// The last thing before quitting. Nothing cancels this either.
    KeepingEdits,
    /// Nothing waits for this.
    Previewing,
    /// Nor for this.
    Forecasting,
    /// Nor for this.
    Searching,
}

impl Task {
    pub(super) fn new(
        kind: TaskKind,
        work: impl FnOnce(&Interrupt) -> Reply + Send + 'static,
    ) -> Self {
        Self { kind, progress: None, work: Box::new(work) }
    }

    pub(super) fn with_progress(self, progress: Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }
}

pub(super) enum Reply {
    Stepped(Stepped),
    Painted(Box<Scene>),

    Done,
    Say(String),
    Warn(String),
    /// Work that goes on from a copy of the pattern.
    StartTask(Task),
    /// Work that goes on in the document.
    RunJob(Job),
    ShowPage(Page),
    EditDescription(Arc<About>),
    Previewed(Entry, Box<Result<Preview, String>>),

    /// The camera is to show the whole pattern.
    Fit(Extent),
    /// Undo or redo has changed the cells under the camera.
    Restored(Extent),
    Cleared(Extent),
    Restarted(Extent),
    Opened {
        extent: Extent,
        script: ViewerScript,
        warnings: Vec<String>,
    },
    Randomized {
        extent: Extent,
        is_same_grid: bool,
    },
    RuleChanged {
        extent: Extent,
        drops_states: bool,
    },

    Selected(Option<Rect>),
    /// `rle` is for other programs.
    Copied {
        verb: &'static str,
        ghost: Ghost,
        rle: Option<String>,
    },
    /// The cells around `centre` are picked up to be moved.
    Lifted {
        centre: Point,
        ghost: Ghost,
    },
    /// `centred` is its cells around the origin, unless moving them there takes too much memory.
    ReadAsGhost {
        pattern: Pattern,
        centred: Option<Cells>,
        warnings: Vec<String>,
    },
    GhostChanged(Ghost),
    Stamped,
    Forecast(Forecast),
    Tried(TrialList),

    PeriodsFound(Box<Colouring>),
    SearchPrepared(Box<SoupSearch>),
    Searched(Report),

    SavePlanned(Saving, Box<Save>),
    EditsKept(Result<(), String>),
    /// The name that was typed is offered again, to be corrected.
    NotSaved {
        what: Saving,
        name: String,
        reason: String,
    },
}

impl From<()> for Reply {
    fn from((): ()) -> Self {
        Self::Done
    }
}
