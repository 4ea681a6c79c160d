//! The state of the screen. Each file here adds one side of its behaviour to [`App`].
//!
//! An event goes through [`input`] or [`mouse`] to [`perform`], which hands each action to
//! [`clock`], [`sowing`], [`viewing`], [`inspecting`], [`editing`], [`ghost`], [`files`],
//! [`saving`] or [`quitting`]. [`jobs`] is how they reach the world.

mod clock;
mod editing;
mod files;
mod ghost;
mod input;
mod inspecting;
mod jobs;
mod mouse;
mod perform;
mod quitting;
mod saving;
mod sowing;
mod viewing;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Instant;

use crossterm::event::Event as Input;
pub(super) use editing::Editor;
pub(super) use ghost::Ghost;
use jobs::Jobs;
use ratatui::layout::Size;

use super::camera::{Camera, Tracking};
use super::events::Event;
use super::keymap::Keymap;
use super::overlay::Overlay;
use super::pace::Pace;
use super::recovery::Recovery;
use super::view::{Areas, Depth, Skin};
use super::worker::Worker;
use super::world::{Look, Scene, World};
use crate::format::Format;
use crate::geometry::Point;
use crate::render::{Glow, Theme};
use crate::soup::Soup;
use crate::speed::Speed;
use crate::universe::Universe;

/// What the app does when work on another thread has ended.
pub(super) type Reply = Box<dyn FnOnce(&mut App) + Send>;

/// Everything that the screen starts from.
pub(crate) struct Launch {
    pub(crate) universe: Universe,
    pub(crate) opening: Opening,
    pub(crate) warnings: Vec<String>,
    /// The first soup, from which later ones follow.
    pub(crate) soup: Soup,
    pub(crate) history_memory: usize,
    pub(crate) speed: Speed,
    pub(crate) theme: Option<&'static Theme>,
    pub(crate) paused: bool,
    pub(crate) screensaver: bool,
    pub(crate) keymap: Keymap,
    pub(crate) recovery: Recovery,
    /// Where the library looks for files.
    pub(crate) folders: Vec<(PathBuf, &'static str)>,
}

impl Launch {
    /// Paused, with every default, and with no folder to read or write.
    pub(super) fn bare(universe: Universe) -> Self {
        Self {
            universe,
            opening: Opening::Pattern { file: None },
            warnings: Vec::new(),
            soup: Soup { seed: 1, density: Soup::DEFAULT_DENSITY },
            history_memory: crate::limits::DEFAULT_MEMORY / 4,
            speed: Speed::default(),
            theme: None,
            paused: true,
            screensaver: false,
            keymap: Keymap::default(),
            recovery: Recovery::new(None),
            folders: Vec::new(),
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Opening {
    Soup { fills_screen: bool },
    Pattern { file: Option<(PathBuf, Format)> },
    Resumed,
}

/// What only the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Copy(String),
    Suspend,
    Retake,
}

pub(super) struct Message {
    pub(super) text: String,
    pub(super) is_warning: bool,
    since: Instant,
}

pub(super) struct App {
    /// Holds the world.
    pub(super) worker: Worker,
    jobs: Jobs,
    inbox: VecDeque<Input>,
    effects: Vec<Effect>,
    quitting: Option<quitting::Quitting>,

    pub(super) is_running: bool,
    pub(super) pace: Pace,
    soups: sowing::Soups,

    /// What the next scene should show, and the last one that came.
    pub(super) look: Look,
    pub(super) scene: Scene,
    pub(super) glow: Glow,
    scene_is_stale: bool,
    needs_redraw: bool,
    size: Size,

    pub(super) editor: Editor,
    files: files::Files,
    recovery: Recovery,
    pub(super) has_unsaved_edits: bool,

    pub(super) overlay: Option<Overlay>,
    pub(super) message: Option<Message>,
    pub(super) keymap: Keymap,
    pub(super) skin: Skin,
    pub(super) is_screensaver: bool,
}

impl App {
    pub(super) fn new(launch: Launch, size: Size, depth: Depth, events: Sender<Event>) -> Self {
        let memory = launch.universe.settings().resources.memory;
        let mut world = World::new(
            launch.universe,
            matches!(launch.opening, Opening::Soup { .. }),
            launch.history_memory,
        );
        if launch.opening == Opening::Resumed {
            world.mark_unsaved();
        }
        let camera = Camera::new(Areas::bare(size, launch.screensaver).board.as_size());
        let mut look = Look {
            camera,
            tracking: Tracking::Off,
            cursor: Point::default(),
            explains: false,
            graphs: false,
            names_object: false,
        };
        viewing::Framing::of(&world).present(&mut look);
        let (scene, mut glow) = (world.look(look), Glow::default());
        glow.update(&scene.raster, scene.generation);
        let file =
            if let Opening::Pattern { file } = &launch.opening { file.clone() } else { None };
        let mut app = Self {
            worker: Worker::new(world, events),
            jobs: Jobs::default(),
            inbox: VecDeque::new(),
            effects: Vec::new(),
            quitting: None,
            is_running: !launch.paused,
            pace: Pace::new(launch.speed, Instant::now()),
            soups: sowing::Soups::new(
                launch.soup,
                launch.opening != Opening::Soup { fills_screen: false },
            ),
            look,
            scene,
            glow,
            scene_is_stale: true,
            needs_redraw: true,
            size,
            editor: Editor::default(),
            files: files::Files::new(launch.folders, memory),
            recovery: launch.recovery,
            has_unsaved_edits: false,
            overlay: None,
            message: None,
            keymap: launch.keymap,
            skin: Skin::new(launch.theme, depth),
            is_screensaver: launch.screensaver,
        };
        if let Some((path, format)) = file {
            app.adopt(files::OwnFile {
                lineage: 0,
                path,
                format,
                generation: app.scene.generation,
            });
        }
        app.warn_of(&launch.warnings);
        app
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// While input is queued, the frames between would be out of date before they were seen.
    pub(super) fn take_redraw(&mut self) -> bool {
        (self.inbox.is_empty() || self.jobs.is_overdue()) && std::mem::take(&mut self.needs_redraw)
    }

    fn say(&mut self, text: impl ToString) {
        self.tell(text.to_string(), false);
    }

    fn tell(&mut self, text: String, is_warning: bool) {
        self.message = Some(Message { text, is_warning, since: Instant::now() });
        self.needs_redraw = true;
    }

    fn warn(&mut self, text: impl ToString) {
        self.tell(text.to_string(), true);
    }

    fn warn_of(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.warn(warnings.join("; "));
        }
    }
}
