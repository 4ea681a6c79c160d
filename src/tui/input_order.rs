//! Which input acts next.
//!
//! A key may depend on what the one before it did: paste after copy, say. So input waits until the
//! work of earlier keys is done and painted, however long that takes. Cancelling and quitting go
//! ahead, and drop the keys in between, which were typed for a result that will not come.

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseEventKind};

use super::app::App;
use super::commands::time;
use super::input::action::Action;
use super::input::key::Key;
use super::parts::inbox::Arrival;

/// `None` while all that is left must wait.
pub(super) fn next(app: &mut App) -> Option<Arrival> {
    loop {
        if app.quitting.has_begun() || is_ready_for(app, &app.inbox.first()?.input) {
            return app.inbox.take_first();
        }
        let index = app.inbox.inputs().position(|input| is_for_the_terminal(app, input));
        if let Some(index) = index {
            return app.inbox.take_out_of_turn(index);
        }
        if let Some(index) = urgent_quit(app) {
            return app.inbox.skip_to(index);
        }
        cancel(app, urgent_cancel(app)?)?;
    }
}

fn is_ready_for(app: &App, input: &Input) -> bool {
    use Action::*;
    if app.work.holds_input() {
        return false;
    }
    // A stroke must keep up with the hand, so it does not wait for frames.
    if let Input::Mouse(mouse) = input
        && !matches!(mouse.kind, MouseEventKind::Down(_))
    {
        return true;
    }
    match action_of(app, input).filter(|_| app.overlay.is_none()) {
        // Steps add up, however far the cells have come.
        Some(Step | StepBack) => true,
        _ if app.display.is_behind() => false,
        Some(Left | Down | Up | Right | PanLeft | PanDown | PanUp | PanRight) => true,
        Some(ZoomIn | ZoomOut | Follow | Graph | Theme) => true,
        _ => !is_going(app),
    }
}

/// Whether the cells are known to be on their way to a generation that the user named.
fn is_going(app: &App) -> bool {
    let is_scene_true = !app.work.has_jobs() && !app.display.is_behind();
    is_scene_true && app.display.scene().named_destination().is_some()
}

fn can_cancel(app: &App) -> bool {
    is_going(app) || app.work.can_cancel_hold()
}

fn is_for_the_terminal(app: &App, input: &Input) -> bool {
    match input {
        Input::Resize(..) | Input::FocusGained | Input::FocusLost => true,
        _ => action_of(app, input) == Some(Action::Suspend) && !is_text(input),
    }
}

/// Work that cannot be cancelled is seen through, and so are the keys after it, unless the user
/// quits twice.
fn urgent_quit(app: &App) -> Option<usize> {
    let mut may_be_typing = app.overlay.is_some();
    let mut is_first_key = true;
    let mut first_quit = None;
    for (index, input) in app.inbox.inputs().enumerate() {
        let action = action_of(app, input);
        if action == Some(Action::Quit) && !(may_be_typing && is_text(input)) {
            // A job may be about to open a form, so it gets a moment.
            let is_next =
                is_first_key && (!app.work.has_jobs() || app.work.wait(app.now()).is_some());
            let is_since = index >= app.inbox.typed_ahead();
            if is_next || (is_since && can_cancel(app)) || first_quit.is_some() {
                return first_quit.or(Some(index));
            }
            first_quit = Some(index);
        }
        may_be_typing |= action.is_some_and(leads_to_typing);
        is_first_key &= is_mouse_motion(input);
    }
    None
}

/// One that was typed ahead, behind other keys, is not meant for the work under way.
fn urgent_cancel(app: &App) -> Option<usize> {
    let first_key = app.inbox.inputs().position(|input| !is_mouse_motion(input))?;
    app.inbox.inputs().enumerate().position(|(index, input)| {
        let is_cancel =
            action_of(app, input) == Some(Action::Cancel) || key_after_escape(app, input).is_some();
        is_cancel && (index == first_key || index >= app.inbox.typed_ahead())
    })
}

/// `None` if the work cannot be cancelled, so that the key waits its turn.
fn cancel(app: &mut App, index: usize) -> Option<()> {
    let escape = if can_cancel(app) {
        app.messages.clear();
        if is_going(app) {
            time::cancel_going(app);
        } else {
            app.work.cancel_task();
        }
        app.inbox.skip_to(index)?
    } else if app.work.stop_waiting_for_save(app.now()) {
        app.inbox.take_out_of_turn(index)?
    } else {
        return None;
    };
    if let Some(key) = key_after_escape(app, &escape.input) {
        app.inbox.put_back(Input::Key(key), escape.time);
    }
    app.redraw();
    Some(())
}

/// A terminal sends Esc and then a key just as it sends Alt with that key.
fn key_after_escape(app: &App, input: &Input) -> Option<KeyEvent> {
    let key = input.as_key_event().filter(|key| key.modifiers.contains(KeyModifiers::ALT))?;
    let is_in_use = action_of(app, input).is_some()
        || key.code == KeyCode::Backspace
        || key.modifiers.contains(KeyModifiers::CONTROL);
    (!is_in_use).then_some(KeyEvent { modifiers: key.modifiers - KeyModifiers::ALT, ..key })
}

fn action_of(app: &App, input: &Input) -> Option<Action> {
    let key = Key::from(input.as_key_event()?);
    if key.is_control('c') { Some(Action::Quit) } else { app.keymap().action(key) }
}

fn is_text(input: &Input) -> bool {
    input.as_key_event().is_some_and(|key| (key.modifiers - KeyModifiers::SHIFT).is_empty())
}

fn is_mouse_motion(input: &Input) -> bool {
    matches!(input, Input::Mouse(mouse) if mouse.kind == MouseEventKind::Moved)
}

fn leads_to_typing(action: Action) -> bool {
    use Action::*;
    matches!(action, Open | Rule | Palette | Symmetry | Info | Describe | Mark | ReturnToMark)
        || matches!(action, Density | Text | Tile)
        || matches!(
            action,
            Save | SaveSelection | SavePicture | Gif | GoTo | GoToPosition | StepSize
        )
}
