//! Reading and changing what is written about the pattern.

use std::sync::Arc;

use super::time;
use crate::pattern::{About, Pattern};
use crate::tui::app::App;
use crate::tui::exchange::reply::Reply;
use crate::tui::input::action::Action;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::description::DescriptionForm;
use crate::tui::overlay::page::Page;

/// A page is wrapped anew for each frame, so it is cut off after about this many characters.
const MOST_TEXT: usize = 100_000;
/// Even an empty line counts as this many.
const LEAST_LINE_COST: usize = 50;

pub(super) fn show_info(app: &mut App) {
    app.on_document(|document| {
        let mut room = MOST_TEXT;
        let mut lines = Vec::new();
        for line in document.pattern().description(None) {
            if room == 0 {
                break;
            }
            let line: String = line.chars().take(room).collect();
            room = room.saturating_sub(line.len().max(LEAST_LINE_COST));
            lines.push(line);
        }
        Ok(Reply::ShowPage(Page::about(lines)))
    });
}

pub(super) fn edit(app: &mut App) {
    app.on_document(|document| {
        document.check_editable()?;
        Ok(Reply::EditDescription(document.pattern().about))
    });
}

pub(in crate::tui) fn open_form(app: &mut App, about: &Arc<About>) {
    app.overlay.get_or_insert_with(|| Overlay::Description(DescriptionForm::new(about)));
}

pub(super) fn apply(app: &mut App, about: About) {
    let recovery = app.settings().recovery.clone();
    app.on_document(move |document| {
        document.describe(about.name, about.author, about.comments)?;
        recovery.keep_draft(None);
        Ok(())
    });
}

/// For quitting, which closes the form.
pub(super) fn apply_what_is_typed(app: &mut App) {
    if let Some(about) = typed(app) {
        apply(app, about);
    }
}

/// Recovery has the text while it is still in the form, however the program may end.
pub(in crate::tui) fn keep_draft(app: &App) {
    let described =
        |about| Pattern { about: Arc::new(about), ..app.display.scene().keyframe.clone() };
    let draft = typed(app).map(described);
    // A job may be about to apply it.
    if draft.is_some() || !app.work.has_jobs() {
        app.settings().recovery.keep_draft(draft);
    }
}

fn typed(app: &App) -> Option<About> {
    if let Some(Overlay::Description(form)) = &app.overlay { form.typed() } else { None }
}

pub(super) fn make_generation_zero(app: &mut App) {
    time::pause(app);
    let undo = app.keymap().key(Action::Undo);
    app.on_document(move |document| {
        document.make_generation_zero()?;
        Ok(Reply::Say(format!("this is now generation 0; {undo} undoes that")))
    });
}
