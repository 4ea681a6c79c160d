//! A form for the pattern's name, author and comments.

use crossterm::event::{KeyCode, KeyEvent};
use tui_input::Input;

use super::line;
use super::response::{Choice, Response};
use crate::pattern::About;

const NAME: usize = 0;
const AUTHOR: usize = 1;
const FIRST_COMMENT: usize = 2;

pub(in crate::tui) struct DescriptionForm {
    /// The name, the author, and one line of comment or more.
    pub(in crate::tui) lines: Vec<Input>,
    pub(in crate::tui) selected: usize,
    /// What the lines said when the form opened.
    untouched: About,
}

impl DescriptionForm {
    pub(in crate::tui) fn new(about: &About) -> Self {
        let mut lines = Vec::new();
        for field in [&about.name, &about.author] {
            lines.push(Input::new(field.clone().unwrap_or_default()));
        }
        lines.extend(about.comments.iter().cloned().map(Input::new));
        if about.comments.is_empty() {
            lines.push(Input::default());
        }
        let form = Self { lines, selected: NAME, untouched: About::default() };
        Self { untouched: form.about(), ..form }
    }

    /// `None` if nothing has been changed.
    pub(in crate::tui) fn typed(&self) -> Option<About> {
        Some(self.about()).filter(|about| *about != self.untouched)
    }

    pub(in crate::tui) fn label(index: usize) -> &'static str {
        match index {
            NAME => "name",
            AUTHOR => "author",
            FIRST_COMMENT => "comments",
            _ => "",
        }
    }

    pub(super) fn insert(&mut self, text: &str) {
        // Terminals paste the end of a line as a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        for (number, pasted) in text.lines().enumerate() {
            if number > 0 {
                self.selected = self.selected.max(FIRST_COMMENT) + 1;
                self.lines.insert(self.selected, Input::default());
            }
            line::insert(&mut self.lines[self.selected], pasted);
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Response {
        let is_empty = self.lines[self.selected].value().is_empty();
        match key.code {
            KeyCode::Enter => return Response::Chose(Choice::Description(self.about())),
            KeyCode::Up | KeyCode::BackTab => self.selected = self.selected.saturating_sub(1),
            KeyCode::Down | KeyCode::Tab => {
                self.selected += 1;
                if self.selected == self.lines.len() {
                    self.lines.push(Input::default());
                }
            }
            KeyCode::Backspace if is_empty && self.selected > FIRST_COMMENT => {
                self.lines.remove(self.selected);
                self.selected -= 1;
            }
            _ => drop(line::edit(&mut self.lines[self.selected], key)),
        }
        Response::Stay
    }

    fn about(&self) -> About {
        let field = |index: usize| {
            let text = self.lines[index].value().trim();
            (!text.is_empty()).then(|| text.to_owned())
        };
        let mut comments: Vec<_> =
            self.lines[FIRST_COMMENT..].iter().map(|line| line.value().to_owned()).collect();
        while comments.last().is_some_and(|line| line.trim().is_empty()) {
            comments.pop();
        }
        About { name: field(NAME), author: field(AUTHOR), comments }
    }
}
