//! Jumping to a position, and marking views to return to.

use crate::document::saving::files::TimelineId;
use crate::geometry::Point;
use crate::text::quoted;
use crate::tui::app::App;
use crate::tui::input::action::Action;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::pickers::MarkPrompt;
use crate::tui::parts::places::AsLeft;
use crate::tui::parts::viewing::View;

/// Notes how the last timeline is left. Tells how this one was, if it has been shown before.
pub(super) fn enter(app: &mut App, timeline: TimelineId) -> Option<AsLeft> {
    let present = AsLeft { view: app.viewing.view(), scripted_pace: app.playback.scripted() };
    app.tour.follow(timeline);
    app.places.enter(timeline, present)
}

pub(super) fn go_to_typed(app: &mut App, typed: &str) -> Result<(), String> {
    let cell = parse_position(typed)
        .ok_or_else(|| format!("{} is not a position, such as 120,-45", quoted(typed)))?;
    let rule = app.display.scene().rule;
    if !rule.area().contains(cell) {
        let place = if rule.grid().is_some() { "the grid" } else { "±2^62" };
        return Err(format!("{cell} is outside {place}"));
    }
    app.places.note_jump_from(app.viewing.view());
    app.viewing.jump_to(cell);
    Ok(())
}

/// `x,y` or `x y`, in brackets or not.
fn parse_position(typed: &str) -> Option<Point> {
    let numbers = typed.trim_matches(['(', ')']).replacen(',', " ", 1);
    let [x, y] = numbers.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some(Point::new(x.parse().ok()?, y.parse().ok()?))
}

pub(super) fn ask_which_mark(app: &mut App) {
    app.overlay = Some(Overlay::Marks(MarkPrompt::Return(app.places.letters())));
}

pub(super) fn mark(app: &mut App, letter: char) {
    app.places.mark(letter, app.viewing.view());
    let key = app.keymap().key(Action::ReturnToMark);
    app.messages.say(format!("marked; {key}{letter} returns here"));
}

pub(super) fn return_to_mark(app: &mut App, letter: char) {
    let Some(view) = app.places.marked(letter) else {
        let key = app.keymap().key(Action::Mark);
        return app.messages.warn(format!("there is no mark {letter}; {key}{letter} makes it"));
    };
    jump(app, view);
}

pub(super) fn jump_back(app: &mut App) {
    match app.places.before_jump() {
        Some(view) => jump(app, view),
        None => app.messages.warn("there has been no jump"),
    }
}

fn jump(app: &mut App, view: View) {
    app.places.note_jump_from(app.viewing.view());
    app.viewing.return_to(view);
    app.viewing.stop_tracking();
}
