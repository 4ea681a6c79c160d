//! Saving the pattern, the selection or a picture.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::App;
use super::files::OwnFile;
use crate::folders;
use crate::format::{Format, write_file};
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::render::{PictureKind, Recording};
use crate::text::{self, counted, grouped};
use crate::tui::overlay::{Overlay, Prompt, Question, Saving};

impl App {
    pub(super) fn ask_name(&mut self, what: Saving) {
        let own =
            self.own_file().filter(|_| what == Saving::Pattern).map(|own| text::path(&own.path));
        self.overlay =
            Some(Overlay::Prompt(Prompt::new(Question::FileName(what), &own.unwrap_or_default())));
    }

    pub(super) fn ask_name_of_selection(&mut self) {
        if let Some(area) = self.require_selection() {
            self.ask_name(Saving::Selection(area));
        }
    }

    /// Checks the name, and asks before replacing anything but an earlier edit of the same pattern.
    pub(super) fn save_as(&mut self, what: Saving, typed: &str) -> Result<(), String> {
        let mut path = folders::expand(typed);
        if path.is_dir() || typed.ends_with('/') {
            return Err("that is a folder; add a name for the file".to_owned());
        }
        let held = self.own_file_at(what, &path).map(|own| own.generation);
        if held.is_none() {
            complete_name(what, &mut path)?;
        }
        if !path.exists() || held == Some(self.scene.generation) {
            self.save(what, path);
        } else {
            let name = text::path(Path::new(path.file_name().unwrap_or_default()));
            let fact = held
                .map_or("exists".to_owned(), |held| format!("holds generation {}", grouped(held)));
            self.overlay = Some(Overlay::Replace {
                what,
                path,
                question: format!("{name} {fact}. Replace it?"),
            });
        }
        Ok(())
    }

    /// The pattern's own file, if that is what would be written and its format can be kept.
    fn own_file_at(&self, what: Saving, path: &Path) -> Option<&OwnFile> {
        self.own_file()
            .filter(|own| what == Saving::Pattern && own.path == path && own.format.is_writable())
    }

    pub(super) fn save(&mut self, what: Saving, path: PathBuf) {
        match what {
            Saving::Pattern => self.save_pattern(path),
            Saving::Selection(area) => self.save_selection(area, path),
            Saving::Picture => self.save_picture(path),
        }
    }

    fn save_pattern(&mut self, path: PathBuf) {
        let format =
            self.own_file_at(Saving::Pattern, &path).map_or(format_for(&path), |own| own.format);
        self.with_world(
            |world| Ok((world.pattern(), world.unsaved(), world.lineage())),
            move |app, (pattern, edit, lineage)| {
                let file =
                    OwnFile { lineage, path: path.clone(), format, generation: pattern.generation };
                app.write(Saving::Pattern, pattern, format, path, move |app| {
                    app.adopt(file);
                    if let Some(edit) = edit {
                        app.change(|world| world.mark_saved(edit));
                    }
                });
            },
        );
    }

    fn save_selection(&mut self, area: Rect, path: PathBuf) {
        self.with_world(
            move |world| Ok(world.pattern().excerpt(area)),
            move |app, excerpt| {
                app.write(Saving::Selection(area), excerpt, format_for(&path), path, |_| {})
            },
        );
    }

    /// Writes beside the running world, and calls `if_whole` if the file has lost nothing.
    fn write(
        &mut self,
        what: Saving,
        pattern: Pattern,
        format: Format,
        path: PathBuf,
        if_whole: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        let name = text::path(&path);
        self.start_saving(
            move || write_file(&pattern, format, path),
            move |app, outcome| match outcome {
                Ok(losses) if losses.is_empty() => {
                    app.say(format!("saved {name}"));
                    if_whole(app);
                }
                Ok(losses) => app.warn(format!("saved {name}, but {}", losses.join("; "))),
                Err(error) => app.ask_again(what, &name, error),
            },
        );
    }

    fn ask_again(&mut self, what: Saving, name: &str, error: impl Display) {
        self.stay();
        self.warn(format!("not saved: {name}: {error}"));
        self.overlay.get_or_insert(Overlay::Prompt(Prompt::new(Question::FileName(what), name)));
    }

    fn save_picture(&mut self, path: PathBuf) {
        let (name, kind) =
            (text::path(&path), PictureKind::from_path(&path).unwrap_or(PictureKind::Png));
        let area = Some(self.look.camera.visible());
        let recording = Recording { area, ..Recording::new(kind, self.skin.theme) };
        self.with_world(
            |world| Ok((world.pattern(), world.universe().settings())),
            move |app, (pattern, settings)| {
                let work = move |interrupt: &_| {
                    recording.save(&pattern, settings, &path, interrupt, &|_| {})
                };
                app.start_task("recording", work, move |app, outcome| match outcome {
                    Ok(frames) => app.say(format!("saved {name}, {}", counted(frames, "frame"))),
                    Err(error) => app.ask_again(Saving::Picture, &name, error),
                });
            },
        );
    }
}

fn format_for(path: &Path) -> Format {
    Format::from_path(path).unwrap_or(Format::Rle)
}

/// Adds the usual extension where there is none, and refuses one that names no format.
fn complete_name(what: Saving, path: &mut PathBuf) -> Result<(), &'static str> {
    if path.extension().is_none() {
        path.set_extension(if what == Saving::Picture { "png" } else { "rle" });
    }
    match (what == Saving::Picture, PictureKind::from_path(path), Format::from_path(path)) {
        (true, None, _) => Err("the name must end in .gif or .png"),
        (false, Some(_), _) => Err("for a picture, choose save-picture among the actions"),
        (false, _, None) => {
            Err("the name must end in .rle, .cells, .mc, .lif, .txt or .csv, with or without .gz")
        }
        _ => Ok(()),
    }
}
