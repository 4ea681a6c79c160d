//! Opening patterns: from the library, from files and from pasted text.

use std::path::{Path, PathBuf};

use super::{places, time};
use crate::document::saving::files::Origin;
use crate::document::saving::files::{PatternFile, Version};
use crate::format::viewer_script::ViewerScript;
use crate::format::{ReadError, Reading};
use crate::geometry::Point;
use crate::library::{self, Entry};
use crate::pattern::Pattern;
use crate::tui::app::App;
use crate::tui::exchange::reply::{Job, Reply, Task, TaskKind};
use crate::tui::input::dropped_path;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::browser::Browser;
use crate::tui::overlay::page::Page;
use crate::tui::overlay::preview::Preview;
use crate::tui::overlay::response::OpenAs;
use crate::tui::overlay::rules::RulePicker;
use crate::tui::parts::playback::ScriptedPace;
use crate::tui::viewport::extent::Extent;
use crate::tui::viewport::layout::{BrowserAreas, FindingsAreas};

pub(super) fn browse(app: &mut App) {
    let mut entries = app.settings().own_files.entries().unwrap_or_else(|error| {
        app.messages.warn(format!("cannot list your files: {error}"));
        Vec::new()
    });
    entries.extend(library::entries(&app.settings().folders));
    match app.settings().recovery.entries() {
        Ok(recovered) => entries.extend(recovered),
        Err(error) => app.messages.warn(format!("cannot list recovered work: {error}")),
    }
    app.overlay = Some(Overlay::Browser(Box::new(Browser::new(entries))));
}

pub(super) fn delete_recovered(app: &mut App, file: PathBuf) {
    if let Err(error) = app.settings().recovery.delete(file) {
        app.messages.warn(format!("not deleted: {error}"));
    } else if let Some(Overlay::Browser(browser)) = &mut app.overlay {
        browser.remove_chosen();
    }
}

pub(super) fn pick_rule(app: &mut App) {
    let picker = RulePicker::new(app.display.scene().rule.transition());
    app.overlay = Some(Overlay::Rules(Box::new(picker)));
}

pub(in crate::tui) fn animate_preview(app: &mut App) {
    let now = app.now();
    let size = || BrowserAreas::new(&app.viewing.areas()).picture.as_size();
    let has_changed = match &mut app.overlay {
        Some(Overlay::Browser(browser)) => browser.animate(now, size()),
        Some(Overlay::Rules(picker)) => picker.animate(now, size()),
        Some(Overlay::Findings(list)) => {
            list.animate(now, FindingsAreas::new(&app.viewing.areas()).picture.as_size())
        }
        _ => false,
    };
    if let Some(Overlay::Browser(browser)) = &mut app.overlay
        && let Some(entry) = browser.take_wanted_preview()
    {
        app.start_task(Task::new(TaskKind::Previewing, |_| {
            let preview = Box::new(Preview::load(&entry));
            Reply::Previewed(entry, preview)
        }));
    }
    if has_changed {
        app.redraw();
    }
}

pub(in crate::tui) fn previewed(app: &mut App, entry: Entry, preview: Result<Preview, String>) {
    if let Some(Overlay::Browser(browser)) = &mut app.overlay {
        browser.receive_preview(entry, preview);
    }
}

pub(super) fn open(app: &mut App, entry: Entry, open_as: OpenAs) {
    let path = entry.path().map(Path::to_owned);
    read(app, path, open_as, move |memory| entry.read_within(memory));
}

/// One line goes into whatever is being typed. Anything else is a pattern, or the path of one.
pub(in crate::tui) fn receive_paste(app: &mut App, text: String) {
    app.messages.clear();
    let path = dropped_path::file_named_by(&text);
    if let Some(form @ Overlay::Description(_)) = &mut app.overlay {
        form.insert(&text);
        return;
    }
    let is_pattern = path.is_none()
        && (text.trim().contains(['\n', '\r']) || (text.contains('$') && text.contains('!')));
    if !is_pattern && let Some(overlay) = &mut app.overlay {
        let line = path.as_deref().map_or_else(|| text.trim().into(), Path::to_string_lossy);
        if overlay.insert(&line) {
            return;
        }
    }
    app.overlay = None;
    match path {
        Some(path) => {
            let mut browser = Browser::new(Vec::new());
            if browser.enter_zip(&path) {
                app.overlay = Some(Overlay::Browser(Box::new(browser)));
            } else {
                open(app, Entry::file(path, ""), OpenAs::Pattern);
            }
        }
        None => {
            let is_untouched = app.display.scene().is_untouched_first_soup;
            let open_as = if is_untouched { OpenAs::Pattern } else { OpenAs::Ghost };
            read(app, None, open_as, move |memory| {
                library::read_within(text.as_bytes(), memory)
                    .map_err(|error| error.in_source("the pasted text"))
            });
        }
    }
}

/// The ghost as it is now, or else the last paste, with the rule and description that it came with.
pub(super) fn open_ghost(app: &mut App) {
    let (pattern, origin) = match (app.editor.pasted().cloned(), app.editor.clipboard()) {
        (Some(pasted), Some(ghost)) if !ghost.is_as_taken() => {
            let cells = ghost.cells().clone();
            (Pattern { cells, rule: pasted.rule.on(None), ..pasted }, Origin::Other)
        }
        (Some(pasted), _) => (pasted, Origin::Other),
        (None, Some(ghost)) => (ghost.pattern(), Origin::Clipboard),
        (None, None) => return app.messages.warn("nothing has been pasted or copied"),
    };
    app.run_job(opening(pattern, origin, Vec::new()));
}

fn read(
    app: &mut App,
    path: Option<PathBuf>,
    open_as: OpenAs,
    read_within: impl FnOnce(usize) -> Result<Reading, ReadError> + Send + 'static,
) {
    let memory = app.settings().engine.resources.memory;
    let own_files = app.settings().own_files.clone();
    let recovery = app.settings().recovery.clone();
    app.start_task(Task::new(TaskKind::Reading, move |_| {
        let version = path.as_deref().and_then(Version::of);
        let reading = match read_within(memory) {
            Ok(reading) => reading,
            Err(error) => return cannot_read(error),
        };
        if let Some(path) = path.as_deref().filter(|path| !recovery.holds(path)) {
            own_files.note_use(path);
        }
        if open_as == OpenAs::Pattern {
            // A file that says nothing of itself is most likely a drawing, which would not last.
            let is_drawing = path.is_some() && reading.pattern.about.is_empty();
            let file = path.map(|path| PatternFile::new(path, version, &reading));
            let origin = file.map_or(Origin::Other, Origin::File);
            let waits = is_drawing || reading.format.opens_paused();
            let reply = if waits { Reply::PauseFor } else { Reply::RunJob };
            return reply(opening(reading.pattern, origin, reading.warnings));
        }
        let centred = reading.pattern.cells.centred_on(Point::default()).ok();
        Reply::ReadAsGhost { pattern: reading.pattern, centred, warnings: reading.warnings }
    }));
}

fn cannot_read(reason: impl ToString) -> Reply {
    Reply::ShowPage(Page::new("Cannot read that", vec![reason.to_string()]))
}

pub(super) fn opening(pattern: Pattern, origin: Origin, warnings: Vec<String>) -> Job {
    Box::new(move |document, _| match document.open(&pattern, origin) {
        Ok(()) => Reply::Opened {
            extent: Extent::of(document),
            script: ViewerScript::of(&pattern),
            warnings,
        },
        Err(refusal) => Reply::Warn(refusal.to_string()),
    })
}

pub(in crate::tui) fn opened(
    app: &mut App,
    extent: Extent,
    script: ViewerScript,
    warnings: &[String],
) {
    places::enter(app, extent.timeline);
    app.viewing.present(extent);
    app.viewing.follow_script(script);
    time::set_scripted_pace(app, ScriptedPace::of(script));
    app.editor.deselect();
    app.editor.dismiss_ghost();
    app.messages.warn_of(warnings);
}
