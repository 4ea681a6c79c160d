//! A key goes to the open overlay if there is one, and else to its action.

use crossterm::event::KeyEvent;

use super::perform::perform;
use super::{edit, open, quit, save, time};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::keymap::Key;
use crate::tui::overlay::confirm::Step;
use crate::tui::overlay::outcome::{Choice, Outcome};
use crate::tui::overlay::question::Question;

pub(in crate::tui) fn press(app: &mut App, event: KeyEvent) {
    let key = Key::from(event);
    let action = app.keymap().action(key);
    app.messages.clear();
    if key.is_control('c') {
        return perform(app, Action::Quit);
    }
    match (&mut app.overlay, action) {
        (None, Some(action)) => perform(app, action),
        (None, None) => {}
        // A plain letter that is bound to it is still something to type.
        (Some(_), Some(Action::Suspend)) if !key.modifiers.is_empty() => {
            perform(app, Action::Suspend)
        }
        (Some(overlay), _) => match overlay.press(event, action) {
            Outcome::Stay => {}
            Outcome::Close => app.overlay = None,
            Outcome::Chose(choice) => {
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

fn accept(app: &mut App, choice: Choice) -> Result<(), String> {
    match choice {
        Choice::Action(action) => perform(app, action),
        Choice::Rule(typed) => edit::set_rule(app, &typed)?,
        Choice::Pattern(entry, purpose) => open::open(app, entry, purpose),
        Choice::Answer(Question::Generation, typed) => time::go_to_typed(app, &typed)?,
        Choice::Answer(Question::FileName(what), typed) => save::save_as(app, what, typed)?,
        Choice::Confirmed(Step::Replace(target)) => save::write(app, target),
        Choice::Confirmed(Step::QuitAndLoseEdits) => quit::quit_and_lose_edits(app),
    }
    Ok(())
}
