//! Saving the pattern, the selection or a picture.

use std::path::PathBuf;

use super::edit::require_selection;
use crate::document::saving::writing::Progress;
use crate::document::saving::{Save, question_before_replacing};
use crate::folders;
use crate::render::{PictureKind, Recording, Target};
use crate::text::{self, counted};
use crate::tui::app::App;
use crate::tui::exchange::reply::{Reply, Task, TaskKind};
use crate::tui::overlay::Overlay;
use crate::tui::overlay::prompt::Prompt;
use crate::tui::overlay::question::{Confirm, Consequence};
use crate::tui::overlay::question::{Question, SaveTarget, Saving};
use crate::tui::viewport::camera::Tracking;

pub(super) fn ask_name(app: &mut App, what: Saving) {
    let suggestion = match &app.display.scene().path {
        Some(path) => text::path(&match what {
            Saving::Picture(kind) => path.with_extension(kind.extension()),
            // Cells that came from a picture are not to be saved over it.
            Saving::Pattern if PictureKind::from_path(path).is_some() => path.with_extension("rle"),
            Saving::Pattern => path.clone(),
            Saving::Selection(_) => PathBuf::new(),
        }),
        None => String::new(),
    };
    app.overlay = Some(Overlay::Prompt(Prompt::new(Question::FileName(what), &suggestion)));
}

pub(super) fn ask_name_of_selection(app: &mut App) {
    if let Some(area) = require_selection(app) {
        ask_name(app, Saving::Selection(area));
    }
}

pub(super) fn save_as(app: &mut App, what: Saving, typed: String) -> Result<(), String> {
    let mut path = folders::expand(&typed);
    if path.is_dir() || typed.ends_with('/') {
        return Err("that is a folder; add a name for the file".to_owned());
    }
    if let Saving::Picture(kind) = what
        && path.extension().is_none()
    {
        path.set_extension(kind.extension());
    }
    if let Some(kind) = PictureKind::from_path(&path) {
        let question = question_before_replacing(&path);
        write_if_agreed(app, SaveTarget::Picture(what, kind, path), question);
        return Ok(());
    }
    if let Saving::Picture(_) = what {
        return Err("the name must end in .gif or .png".to_owned());
    }
    app.on_document(move |document| {
        let plan = match what {
            Saving::Selection(area) => document.plan_save_of(area, path),
            _ => document.plan_save(path),
        };
        Ok(match plan {
            Ok(plan) => Reply::SavePlanned(what, Box::new(plan)),
            Err(refusal) => Reply::NotSaved { what, name: typed, reason: refusal.to_string() },
        })
    });
    Ok(())
}

pub(in crate::tui) fn planned(app: &mut App, what: Saving, plan: Box<Save>) {
    let question = plan.question().map(str::to_owned);
    write_if_agreed(app, SaveTarget::Cells(what, plan), question);
}

fn write_if_agreed(app: &mut App, target: SaveTarget, question: Option<String>) {
    match question {
        Some(question) => {
            app.quitting.stay();
            app.overlay = Some(Overlay::Confirm(Confirm {
                question,
                consequence: Consequence::Replace(target),
            }));
        }
        None => write(app, target),
    }
}

pub(super) fn write(app: &mut App, target: SaveTarget) {
    match target {
        SaveTarget::Cells(what, plan) => write_cells(app, what, plan),
        SaveTarget::Picture(what, kind, path) => write_picture(app, what, kind, path),
    }
}

fn write_cells(app: &mut App, what: Saving, plan: Box<Save>) {
    let name = text::path(plan.path());
    let progress = Progress::default();
    let shown = progress.clone();
    let (own_files, path) = (app.settings().own_files.clone(), plan.path().to_owned());
    let write = move || plan.write(&progress).inspect(|_| own_files.note_use(&path));
    let task = Task::new(TaskKind::Saving, move |_| match write() {
        Ok(saved) => Reply::RunJob(Box::new(move |document, _| {
            let warnings = document.note_saved(saved);
            if warnings.is_empty() {
                Reply::Say(format!("saved {name}"))
            } else {
                Reply::Warn(format!("saved {name}, but {}", warnings.join("; ")))
            }
        })),
        Err(error) => failed(what, name, error),
    });
    app.start_task(task.with_progress(shown));
}

fn write_picture(app: &mut App, what: Saving, kind: PictureKind, path: PathBuf) {
    let area = Some(match what {
        Saving::Selection(area) => area,
        _ => app.viewing.camera().visible(),
    });
    let follows = app.viewing.tracking() == Tracking::Follow;
    let recording = Recording { area, follows, ..Recording::new(app.styles.theme()) };
    app.on_document(move |document| {
        let pattern = document.pattern();
        let settings = document.universe().settings();
        Ok(Reply::StartTask(Task::new(TaskKind::Recording, move |interrupt| {
            let name = text::path(&path);
            let target = Target::File(kind, path);
            match recording.save(&pattern, settings, &target, interrupt, &|_| {}) {
                Ok(frames) => Reply::Say(format!("saved {name}, {}", counted(frames, "frame"))),
                Err(error) => failed(what, name, error),
            }
        })))
    });
}

fn failed(what: Saving, name: String, error: impl std::fmt::Display) -> Reply {
    Reply::NotSaved { what, reason: format!("not saved: {name}: {error}"), name }
}

pub(in crate::tui) fn not_saved(app: &mut App, what: Saving, name: &str, reason: &str) {
    app.quitting.stay();
    app.messages.warn(reason);
    app.overlay.get_or_insert(Overlay::Prompt(Prompt::new(Question::FileName(what), name)));
}
