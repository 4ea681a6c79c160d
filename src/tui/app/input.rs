//! Sends each event to whoever it is for.

use crossterm::event::{Event as Input, KeyEvent, MouseEventKind};

use super::{App, Effect};
use crate::tui::action::Action;
use crate::tui::events::Event;
use crate::tui::keymap::Key;
use crate::tui::overlay::{Choice, Outcome, Question};

impl App {
    pub(in crate::tui) fn handle(&mut self, event: Event) {
        match event {
            // Terminals report every movement, and a frame for each would be waste.
            Event::Input(Input::Mouse(mouse))
                if mouse.kind == MouseEventKind::Moved && self.editor.ghost.is_none() =>
            {
                return;
            }
            Event::Input(input) => self.inbox.push_back(input),
            Event::Finished(reply) => reply(self),
            Event::Terminate(status) => self.quit(status),
            Event::Suspend => self.perform(Action::Suspend),
            Event::Continue(size) => {
                self.effects.push(Effect::Retake);
                self.size = size;
            }
        }
        self.needs_redraw = true;
    }

    pub(super) fn take_input(&mut self) {
        while self.jobs.hold().is_none()
            && let Some(input) = self.inbox.pop_front()
        {
            self.needs_redraw = true;
            match input {
                _ if self.quitting.is_some() && !self.is_quit_key(&input) => {}
                Input::Key(key) => self.press(key),
                Input::Mouse(mouse) => self.point(mouse),
                Input::Paste(text) => self.receive_paste(text),
                Input::Resize(width, height) => self.size = (width, height).into(),
                Input::FocusGained | Input::FocusLost => {}
            }
        }
    }

    fn is_quit_key(&self, input: &Input) -> bool {
        input.as_key_event().is_some_and(|key| self.keymap.action(key.into()) == Some(Action::Quit))
    }

    fn press(&mut self, event: KeyEvent) {
        let (key, action) = (Key::from(event), self.keymap.action(event.into()));
        self.message = None;
        match (&mut self.overlay, action) {
            _ if key.is_control('c') => self.perform(Action::Quit),
            (None, Some(action)) => self.perform(action),
            (None, None) => {}
            (Some(_), Some(Action::Suspend)) if !key.modifiers.is_empty() => {
                self.perform(Action::Suspend)
            }
            (Some(overlay), _) => {
                let outcome = overlay.press(event, action);
                self.conclude(outcome);
            }
        }
    }

    pub(super) fn conclude(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Stay => {}
            Outcome::Close => self.overlay = None,
            Outcome::Chose(choice) => {
                let asked = self.overlay.take();
                // A mistake leaves what was typed in place, to be corrected.
                if let Err(mistake) = self.accept(choice) {
                    self.overlay = asked;
                    self.warn(mistake);
                }
            }
        }
    }

    fn accept(&mut self, choice: Choice) -> Result<(), String> {
        match choice {
            Choice::Action(action) => self.perform(action),
            Choice::Rule(typed) => self.set_rule(&typed)?,
            Choice::Pattern { entry, as_ghost } => self.open(entry, as_ghost),
            Choice::Answer(Question::Generation, typed) => self.go_to_typed(&typed)?,
            Choice::Answer(Question::FileName(what), typed) => self.save_as(what, &typed)?,
            Choice::Replace(what, path) => self.save(what, path),
        }
        Ok(())
    }

    /// One line goes into whatever is being typed. Anything else is a pattern, or the path of one.
    fn receive_paste(&mut self, text: String) {
        self.message = None;
        let is_pattern =
            text.trim().contains(['\n', '\r']) || (text.contains('$') && text.contains('!'));
        if is_pattern || !self.overlay.as_mut().is_some_and(|overlay| overlay.insert(text.trim())) {
            self.overlay = None;
            self.open_pasted(text);
        }
    }
}
