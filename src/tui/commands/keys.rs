//! A key goes to the open overlay if there is one, and else to its action.

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers};

use super::perform::perform;
use super::{
    describe, draw, edit, forecast, inspect, matches, open, places, quit, save, search, soups, time,
};
use crate::tui::app::App;
use crate::tui::input::action::Action;
use crate::tui::input::key::Key;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::question::Consequence;
use crate::tui::overlay::question::Question;
use crate::tui::overlay::response::{Choice, Response};

pub(in crate::tui) fn press(app: &mut App, mut event: KeyEvent) {
    if event.modifiers.contains(KeyModifiers::ALT) && !is_alt_key_in_use(app, event) {
        event.modifiers -= KeyModifiers::ALT;
        if is_alt_gr(event) {
            event.modifiers -= KeyModifiers::CONTROL;
        } else {
            // A terminal sends Alt and a key just as it sends Esc and then that key.
            app.inbox.put_back(Input::Key(event), app.now());
            event = KeyCode::Esc.into();
        }
    }
    press_plainly(app, event);
}

fn is_alt_key_in_use(app: &App, event: KeyEvent) -> bool {
    let deletes_word = app.overlay.is_some() && event.code == KeyCode::Backspace;
    // Esc would discard the text.
    let is_describing = matches!(app.overlay, Some(Overlay::Description(_))) && !is_alt_gr(event);
    deletes_word || is_describing || app.keymap().action(event.into()).is_some()
}

/// Windows reports AltGr as Ctrl with Alt, along with the character that it types.
fn is_alt_gr(event: KeyEvent) -> bool {
    let is_symbol = matches!(event.code, KeyCode::Char(c) if !c.is_ascii_alphanumeric());
    is_symbol && event.modifiers.contains(KeyModifiers::CONTROL)
}

fn press_plainly(app: &mut App, event: KeyEvent) {
    let key = Key::from(event);
    let action = app.keymap().action(key);
    app.messages.clear();
    if key.is_control('c') {
        return perform(app, Action::Quit);
    }
    if let Some(digit) = digit_of_count(app, key, action) {
        return app.count.add_digit(digit);
    }
    match (&mut app.overlay, action) {
        (None, Some(action)) => perform(app, action),
        (None, None) => drop(app.count.cancel()),
        // A plain letter that is bound to it is still something to type.
        (Some(_), Some(Action::Suspend)) if !key.modifiers.is_empty() => {
            perform(app, Action::Suspend)
        }
        (Some(overlay), _) => match overlay.press(event, action) {
            Response::Stay => {}
            Response::Delete(file) => open::delete_recovered(app, file),
            Response::Close => app.overlay = None,
            Response::Chose(choice) => {
                let asked = app.overlay.take();
                // A mistake leaves what was typed in place, to be corrected.
                if let Err(mistake) = accept(app, choice) {
                    app.overlay = asked;
                    app.messages.warn(mistake);
                }
            }
        },
    }
}

/// A digit that the user has bound keeps its action. `0` restarts, unless a count has begun.
fn digit_of_count(app: &App, key: Key, action: Option<Action>) -> Option<u32> {
    let KeyCode::Char(character) = key.code else { return None };
    let digit = character.to_digit(10)?;
    let is_free = match digit {
        0 => app.count.typed().is_some() && matches!(action, None | Some(Action::Restart)),
        _ => action.is_none(),
    };
    (is_free && key.modifiers.is_empty() && app.overlay.is_none()).then_some(digit)
}

fn accept(app: &mut App, choice: Choice) -> Result<(), String> {
    match choice {
        Choice::Action(action) => perform(app, action),
        Choice::Rule(typed) => edit::set_rule(app, &typed)?,
        Choice::State(state) => app.editor.draw_with(state),
        Choice::Pattern(entry, purpose) => open::open(app, entry, purpose),
        Choice::Answer(Question::Generation, typed) => time::go_to_typed(app, &typed)?,
        Choice::Answer(Question::StepSize, typed) => time::set_step_size(app, &typed)?,
        Choice::Answer(Question::Position, typed) => places::go_to_typed(app, &typed)?,
        Choice::Answer(Question::Density, typed) => soups::set_density(app, &typed)?,
        Choice::Answer(Question::Text, typed) => draw::make_ghost_of_text(app, &typed)?,
        Choice::Answer(Question::Gap(area), typed) => draw::tile(app, area, &typed)?,
        Choice::Answer(Question::FileName(what), typed) => save::save_as(app, what, typed)?,
        Choice::Mark(letter) => places::mark(app, letter),
        Choice::ReturnToMark(letter) => places::return_to_mark(app, letter),
        Choice::JumpBack => places::jump_back(app),
        Choice::Placement(row) => forecast::take_placement(app, *row),
        Choice::Symmetry(symmetry) => soups::choose_symmetry(app, symmetry),
        Choice::ColourByPeriod(oscillator) => inspect::colour_by_period(app, *oscillator),
        Choice::Objects(objects) => matches::visit(app, *objects),
        Choice::Soup(list) => search::open_soup(app, &list),
        Choice::Description(about) => describe::apply(app, about),
        Choice::Confirmed(Consequence::Replace(target)) => save::write(app, target),
        Choice::Confirmed(Consequence::QuitAndLoseEdits) => quit::quit_and_lose_edits(app),
    }
    Ok(())
}
