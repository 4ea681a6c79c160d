//! One soup after another, until a key is pressed. Whatever was on the screen waits, untouched.

use std::mem::{replace, take};

use crossterm::event::{Event as Input, MouseEventKind};

use super::{quit, soups, time, view};
use crate::config::SymmetryChoice;
use crate::speed::Speed;
use crate::tui::app::{App, SetAside};
use crate::tui::exchange::reply::Reply;
use crate::tui::input::action::Action;
use crate::tui::input::key::Key;
use crate::tui::launch::Mode;
use crate::tui::parts::places::Places;
use crate::tui::parts::playback::Playback;
use crate::tui::parts::soups::Soups;
use crate::tui::parts::tour::Tour;
use crate::tui::parts::viewing::Viewing;

pub(super) fn begin(app: &mut App) {
    let was_running = app.playback.is_running();
    time::pause(app);
    let viewing = Viewing::new(app.viewing.screen(), Mode::Screensaver);
    let places = Places::new(app.places.timeline());
    let soups = Soups::new(app.soups.next_plain(), true, SymmetryChoice::Any);
    app.set_aside = Some(Box::new(SetAside {
        viewing: replace(&mut app.viewing, viewing),
        places: replace(&mut app.places, places),
        playback: replace(&mut app.playback, Playback::paused(Speed::default())),
        soups: replace(&mut app.soups, soups),
        tour: replace(&mut app.tour, Tour::new(None)),
        editor: take(&mut app.editor),
        period_colours: take(&mut app.period_colours),
        was_running,
    }));
    view::choose_surface(app);
    app.on_document(|document| document.set_aside());
    soups::randomize(app);
    app.playback.run(app.now());
}

pub(in crate::tui) fn keep_up(app: &mut App) {
    let now = app.now();
    if app.viewing.mode() == Mode::Screensaver && app.soups.is_next_due(app.display.scene(), now) {
        soups::randomize(app);
        app.on_document(|document| {
            document.forget_undo();
            Ok(())
        });
    }
}

/// A key, a click or a paste leaves the screensaver, and does nothing else. Only the keys that
/// stop the whole program act as usual.
pub(in crate::tui) fn takes(app: &mut App, input: &Input) -> bool {
    if app.viewing.mode() != Mode::Screensaver || app.overlay.is_some() {
        return false;
    }
    match input {
        Input::Key(key) => {
            let key = Key::from(*key);
            if key.is_control('c') || app.keymap().action(key) == Some(Action::Suspend) {
                return false;
            }
        }
        Input::Mouse(mouse) if !matches!(mouse.kind, MouseEventKind::Down(_)) => return true,
        Input::Mouse(_) | Input::Paste(_) => {}
        Input::Resize(..) | Input::FocusGained | Input::FocusLost => return false,
    }
    if app.set_aside.is_none() {
        quit::quit(app);
        return true;
    }
    // Once it is paused, no new soup can be asked for, which would fall on the user's document.
    app.playback.pause();
    app.on_document(|document| {
        document.take_back();
        Ok(Reply::ScreensaverEnded)
    });
    true
}

pub(in crate::tui) fn ended(app: &mut App) {
    let Some(own) = app.set_aside.take() else { return };
    let screen = app.viewing.screen();
    let was_running = own.was_running;
    SetAside {
        viewing: app.viewing,
        places: app.places,
        playback: app.playback,
        soups: app.soups,
        tour: app.tour,
        editor: app.editor,
        period_colours: app.period_colours,
        was_running: _,
    } = *own;
    app.viewing.resize(screen);
    view::choose_surface(app);
    app.messages.clear();
    if was_running {
        app.playback.run(app.now());
    }
}
