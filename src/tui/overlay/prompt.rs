//! A question that is answered with one line.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::Input;

use super::line;
use super::question::{Question, Saving};
use super::response::{Choice, Response};
use crate::render::PictureKind;

pub(in crate::tui) struct Prompt {
    pub(in crate::tui) question: Question,
    pub(in crate::tui) input: Input,
    /// The line holds a suggestion that no key has touched, which typing replaces.
    pub(in crate::tui) is_suggested: bool,
}

impl Prompt {
    pub(in crate::tui) fn new(question: Question, suggestion: &str) -> Self {
        Self { question, input: suggestion.into(), is_suggested: !suggestion.is_empty() }
    }

    /// The question, and examples to show until something is typed.
    pub(in crate::tui) fn wording(&self) -> (&'static str, &'static str) {
        match self.question {
            Question::Generation => ("Go to generation:", "1000, 1e6, 2^20, +500 or -500"),
            Question::StepSize => ("Generations in a step:", "1, 30 or 2^10"),
            Question::Position => ("Go to x,y:", "120,-45"),
            Question::Density => ("Percent of a soup that is alive:", "0 to 100"),
            Question::Text => ("Write in cells:", "your name"),
            Question::Gap(_) => ("Cells between the copies:", "0 or more"),
            Question::FileName(Saving::Pattern) => {
                ("Save as:", "name.rle, or .cells .mc .lif .txt; .gif or .png for a picture")
            }
            Question::FileName(Saving::Selection(_)) => {
                ("Save the selection as:", "name.rle, or .cells .mc .lif .txt")
            }
            Question::FileName(Saving::Picture(PictureKind::Gif)) => {
                ("Film the view as:", "name.gif")
            }
            Question::FileName(Saving::Picture(PictureKind::Png)) => {
                ("Save the view as:", "name.png")
            }
        }
    }

    pub(super) fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_suggested) {
            self.input.reset();
        }
        line::insert(&mut self.input, text);
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Response {
        let is_typing = matches!(key.code, KeyCode::Char(_))
            && (key.modifiers - KeyModifiers::SHIFT).is_empty();
        if std::mem::take(&mut self.is_suggested) && is_typing {
            self.input.reset();
        }
        match (key.code, self.input.value().trim()) {
            (KeyCode::Enter, "") => return Response::Close,
            (KeyCode::Enter, answer) => {
                return Response::Chose(Choice::Answer(self.question, answer.to_owned()));
            }
            (KeyCode::Tab, _) if matches!(self.question, Question::FileName(_)) => {
                line::complete(&mut self.input)
            }
            _ => drop(line::edit(&mut self.input, key)),
        }
        Response::Stay
    }
}
