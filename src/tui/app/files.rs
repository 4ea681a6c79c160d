//! Opening patterns: from the library, from files and from pasted text.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::App;
use super::viewing::Framing;
use crate::format::{self, Format, ReadError, Reading};
use crate::geometry::Point;
use crate::library::{self, Entry};
use crate::pattern::Pattern;
use crate::tui::action::Action;
use crate::tui::overlay::{Browser, Overlay, Page, Preview};
use crate::tui::world::Refusal;
use crate::{folders, text};

pub(super) struct Files {
    own: Option<OwnFile>,
    folders: Vec<(PathBuf, &'static str)>,
    /// The most that a file may take.
    memory: usize,
}

/// The file that a piece of work came from or was saved to.
pub(super) struct OwnFile {
    pub(super) lineage: u64,
    pub(super) path: PathBuf,
    /// What it holds, whatever its name suggests.
    pub(super) format: Format,
    pub(super) generation: u64,
}

impl Files {
    pub(super) fn new(folders: Vec<(PathBuf, &'static str)>, memory: usize) -> Self {
        Self { own: None, folders, memory }
    }
}

impl App {
    pub(super) fn browse(&mut self) {
        self.overlay =
            Some(Overlay::Browser(Box::new(Browser::new(library::entries(&self.files.folders)))));
    }

    /// Loads and animates the browser's preview.
    pub(super) fn tend_preview(&mut self, now: Instant) {
        let Some(Overlay::Browser(browser)) = &mut self.overlay else { return };
        self.needs_redraw |= browser.animate(now, crate::tui::view::preview_size(self.size));
        if let Some(entry) = browser.take_wanted_preview() {
            self.worker.spawn(move || {
                let preview = Preview::load(&entry);
                Box::new(move |app| {
                    if let Some(Overlay::Browser(browser)) = &mut app.overlay {
                        browser.receive_preview(entry, preview);
                    }
                })
            });
        }
    }

    pub(super) fn open(&mut self, entry: Entry, as_ghost: bool) {
        let file = entry.path().map(Path::to_owned);
        self.load(move |memory| entry.read_within(memory), file, as_ghost);
    }

    /// Text that names a file opens it. Any other becomes a ghost.
    pub(super) fn open_pasted(&mut self, text: String) {
        match pasted_path(&text) {
            Some(path) => self.open(Entry::file(path, ""), false),
            None => self.load(
                move |memory| {
                    format::read_within(text.as_bytes(), memory)
                        .map_err(|error| error.in_source("the pasted text"))
                },
                None,
                true,
            ),
        }
    }

    fn load(
        &mut self,
        read: impl FnOnce(usize) -> Result<Reading, ReadError> + Send + 'static,
        file: Option<PathBuf>,
        as_ghost: bool,
    ) {
        let memory = self.files.memory;
        let work = move |_: &_| -> Result<Reading, Refusal> {
            let reading = read(memory)?;
            let cells = if as_ghost {
                reading.pattern.cells.centred_on(Point::default())?
            } else {
                reading.pattern.cells.clone()
            };
            Ok(Reading { pattern: Pattern { cells, ..reading.pattern }, ..reading })
        };
        self.start_task("reading", work, move |app, outcome| match outcome {
            Ok(reading) if as_ghost => app.float_reading(reading),
            Ok(reading) => app.show_reading(reading, file),
            Err(error) => {
                app.overlay =
                    Some(Overlay::Page(Page::new("Cannot read that", vec![error.to_string()])))
            }
        });
    }

    fn float_reading(&mut self, Reading { pattern, mut warnings, .. }: Reading) {
        if pattern.population() == 0 {
            return self.warn("that pattern has no live cells");
        }
        if pattern.rule.transition() != self.scene.rule.transition() {
            let (theirs, ours) = (pattern.rule.transition(), self.scene.rule.transition());
            warnings.push(format!(
                "this pattern is for {theirs}, but the rule here is {ours}; {} changes it",
                self.keymap.key(Action::Rule)
            ));
        }
        self.float(pattern.cells, None);
        warnings.extend(self.message.take().map(|message| message.text));
        self.warn_of(&warnings);
    }

    fn show_reading(
        &mut self,
        Reading { pattern, format, warnings }: Reading,
        file: Option<PathBuf>,
    ) {
        let generation = pattern.generation;
        self.with_world(
            move |world| world.open(&pattern).map(|()| (Framing::of(world), world.lineage())),
            move |app, (framing, lineage)| {
                framing.present(&mut app.look);
                (app.editor.selection, app.editor.ghost) = (None, None);
                if let Some(path) = file {
                    app.adopt(OwnFile { lineage, path, format, generation });
                }
                app.warn_of(&warnings);
            },
        );
    }

    /// A recovery file is no place to save to, because it will be pruned.
    pub(super) fn adopt(&mut self, file: OwnFile) {
        self.files.own = Some(file).filter(|file| !self.recovery.holds(&file.path));
    }

    pub(super) fn own_file(&self) -> Option<&OwnFile> {
        self.files.own.as_ref().filter(|file| file.lineage == self.scene.lineage)
    }

    pub(in crate::tui) fn title(&self) -> Option<String> {
        self.scene
            .about
            .name
            .clone()
            .or_else(|| Some(text::path(Path::new(self.own_file()?.path.file_name()?))))
    }
}

/// A file dragged onto a terminal arrives quoted, escaped or as a URL.
fn pasted_path(text: &str) -> Option<PathBuf> {
    let text = Some(text.trim()).filter(|text| text.len() < 4096)?.trim_matches(['\'', '"']);
    let spellings = [
        text.to_owned(),
        text.replace("\\ ", " "),
        text.trim_start_matches("file://").replace("%20", " "),
    ];
    spellings.into_iter().map(|spelling| folders::expand(&spelling)).find(|path| path.is_file())
}
