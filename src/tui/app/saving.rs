//! Saving the pattern, the selection or a picture.

use std::path::PathBuf;

use super::App;
use crate::render::{PictureKind, Recording};
use crate::text::{self, counted};
use crate::tui::overlay::{Overlay, Prompt, Question, Saving};
use crate::{Format, Pattern, Rect, folders, write_file};

impl App {
    pub(super) fn ask_name(&mut self, what: Saving) {
        let own = self.own_file().filter(|_| what == Saving::Pattern).map(text::path);
        self.overlay =
            Some(Overlay::Prompt(Prompt::new(Question::FileName(what), &own.unwrap_or_default())));
    }

    pub(super) fn ask_name_of_selection(&mut self) {
        if let Some(area) = self.require_selection() {
            self.ask_name(Saving::Selection(area));
        }
    }

    /// Checks the name, and asks before replacing any file but the pattern's own.
    pub(super) fn save_as(&mut self, what: Saving, typed: &str) -> Result<(), String> {
        let mut path = folders::expand(typed);
        if path.is_dir() || typed.ends_with('/') {
            return Err("that is a folder; add a name for the file".to_owned());
        }
        let is_own = what == Saving::Pattern && self.own_file() == Some(&path);
        if path.extension().is_none() && !is_own {
            path.set_extension(if what == Saving::Picture { "png" } else { "rle" });
        }
        match what {
            Saving::Picture => PictureKind::from_path(&path)
                .map(drop)
                .ok_or("the name must end in .gif or .png")?,
            _ if is_own => {}
            _ => Format::from_path(&path).map(drop).ok_or(
                "the name must end in .rle, .cells, .mc, .lif or .txt, with or without .gz",
            )?,
        }
        if path.exists() && !is_own {
            self.overlay = Some(Overlay::Replace(what, path))
        } else {
            self.save(what, path)
        }
        Ok(())
    }

    pub(super) fn save(&mut self, what: Saving, path: PathBuf) {
        match what {
            Saving::Pattern => self.save_pattern(path),
            Saving::Selection(area) => self.save_selection(area, path),
            Saving::Picture => self.save_picture(path),
        }
    }

    fn save_pattern(&mut self, path: PathBuf) {
        self.with_world(
            |world| Ok((world.pattern(), world.unsaved(), world.lineage())),
            |app, (pattern, edit, lineage)| {
                app.write(pattern, path.clone(), move |app| {
                    app.files.own = Some((lineage, path));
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
            |app, excerpt| app.write(excerpt, path, |_| {}),
        );
    }

    /// Writes beside the running world, and calls `on_success` if that went well.
    fn write(
        &mut self,
        pattern: Pattern,
        path: PathBuf,
        on_success: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        let (name, format) = (text::path(&path), Format::from_path(&path).unwrap_or(Format::Rle));
        self.start_errand(
            move || write_file(&pattern, format, path),
            move |app, outcome| {
                match outcome {
                    Ok(losses) if losses.is_empty() => app.say(format!("saved {name}")),
                    Ok(losses) => app.warn(format!("saved {name}, but {}", losses.join("; "))),
                    Err(error) => return app.warn(format!("not saved: {name}: {error}")),
                }
                on_success(app);
            },
        );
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
                    Err(error) => app.warn(format!("not saved: {name}: {error}")),
                });
            },
        );
    }
}
