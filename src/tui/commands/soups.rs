//! New soups.

use super::{places, time};
use crate::config::SymmetryChoice;
use crate::document::opening::SoupSize;
use crate::text::quoted;
use crate::tui::app::App;
use crate::tui::exchange::reply::Reply;
use crate::tui::input::action::Action;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::pickers::{self, SymmetryList};
use crate::tui::overlay::prompt::Prompt;
use crate::tui::overlay::question::Question;
use crate::tui::parts::playback::ScriptedPace;
use crate::tui::viewport::extent::Extent;

pub(super) fn ask_symmetry(app: &mut App) {
    let list = SymmetryList::new(app.soups.symmetry(), app.display.scene().rule.transition());
    app.overlay = Some(Overlay::Symmetries(list));
}

pub(super) fn choose_symmetry(app: &mut App, symmetry: SymmetryChoice) {
    app.soups.choose_symmetry(symmetry);
    randomize(app);
}

pub(super) fn ask_density(app: &mut App) {
    let present = percent(app.soups.density());
    app.overlay = Some(Overlay::Prompt(Prompt::new(Question::Density, &present)));
}

pub(super) fn set_density(app: &mut App, typed: &str) -> Result<(), String> {
    let number = typed.trim_end_matches(['%', ' ']).parse().ok();
    let number = number.filter(|number| (0.0..=100.0).contains(number));
    let number: f64 = number.ok_or(format!("{} is not a number from 0 to 100", quoted(typed)))?;
    app.soups.set_density(number / 100.0);
    randomize(app);
    app.messages.say(format!("new soups start {}% alive", percent(app.soups.density())));
    Ok(())
}

fn percent(density: f64) -> String {
    ((density * 100.0) as f32).to_string()
}

pub(super) fn randomize(app: &mut App) {
    let soup = app.soups.next(app.display.scene().rule.transition());
    if app.soups.take_symmetry_hint() {
        let keys = app.keymap().way_to(Action::Symmetry);
        app.messages.say(format!("a new soup; for a symmetric one, type {keys}"));
    } else if app.soups.symmetry() == SymmetryChoice::Any {
        app.messages.say(format!("{}: {}", soup.symmetry, pickers::in_words(soup.symmetry)));
    }
    let size =
        SoupSize { screen: app.viewing.soup_size(), follows_screen: app.soups.follow_screen() };
    app.editor.deselect();
    app.on_document(move |document| {
        let before = document.universe().rule().grid();
        document.randomize(soup, size)?;
        let is_same_grid = before.is_some() && before == document.universe().rule().grid();
        Ok(Reply::Randomized { extent: Extent::of(document), is_same_grid })
    });
}

pub(in crate::tui) fn randomized(app: &mut App, extent: Extent, is_same_grid: bool) {
    places::enter(app, extent.timeline);
    time::set_scripted_pace(app, ScriptedPace::default());
    if !is_same_grid || !app.viewing.is_zoom_chosen() {
        app.viewing.present(extent);
    }
    app.viewing.stop_tracking();
}
