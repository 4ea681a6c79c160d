//! Everything that the screen starts from.

use std::path::PathBuf;

use super::input::keymap::Keymap;
use super::lesson::Lesson;
use super::own_files::OwnFiles;
use crate::config::{Graphics, SymmetryChoice};
use crate::document::saving::files::Origin;
use crate::document::saving::recovery::Recovery;
use crate::format::Imposed;
use crate::limits::DEFAULT_MEMORY;
use crate::render::Theme;
use crate::soup::Soup;
use crate::speed::Speed;
use crate::universe::Universe;

pub(crate) struct Launch {
    pub(crate) universe: Universe,
    pub(crate) origin: Origin,
    pub(crate) imposed: Imposed,
    /// It is a soup, and nobody asked for its edges.
    pub(crate) has_default_edges: bool,
    pub(crate) warnings: Vec<String>,
    /// The first soup, from which later ones follow.
    pub(crate) soup: Soup,
    /// Whether later soups take the size of the screen, rather than that of the first.
    pub(crate) soups_follow_screen: bool,
    /// The symmetry of later soups. `None` if nobody has asked for one.
    pub(crate) symmetry: Option<SymmetryChoice>,
    pub(crate) history_memory: usize,
    pub(crate) speed: Speed,
    /// The speed was given on the command line, and so wins over a viewer script's.
    pub(crate) is_speed_chosen: bool,
    /// The step size that was given on the command line.
    pub(crate) step: Option<u64>,
    pub(crate) theme: Option<&'static Theme>,
    pub(crate) graphics: Graphics,
    pub(crate) paused: bool,
    /// To begin at once, in place of the tour.
    pub(crate) lesson: Option<Lesson>,
    pub(crate) mode: Mode,
    pub(crate) keymap: Keymap,
    pub(crate) recovery: Recovery,
    pub(crate) own_files: OwnFiles,
    /// Where the library looks for files.
    pub(crate) folders: Vec<(PathBuf, &'static str)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Interactive,
    /// Only the cells are shown, and a settled soup gives way to a new one.
    Screensaver,
}

impl Launch {
    /// Paused, with every default, and with no folder to read or write.
    pub(super) fn bare(universe: Universe) -> Self {
        Self {
            universe,
            origin: Origin::Other,
            imposed: Imposed::default(),
            has_default_edges: false,
            warnings: Vec::new(),
            soup: Soup::new(1, Soup::DEFAULT_DENSITY),
            soups_follow_screen: true,
            symmetry: None,
            history_memory: DEFAULT_MEMORY / 4,
            speed: Speed::default(),
            is_speed_chosen: false,
            step: None,
            theme: None,
            graphics: Graphics::Auto,
            paused: true,
            lesson: None,
            mode: Mode::Interactive,
            keymap: Keymap::default(),
            recovery: Recovery::new(None),
            own_files: OwnFiles::default(),
            folders: Vec::new(),
        }
    }
}
