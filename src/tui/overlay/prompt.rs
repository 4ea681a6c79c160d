//! A question that is answered with one line.

use crossterm::event::{KeyCode, KeyEvent};
use tui_input::Input;

use super::line;
use super::question::{Question, Saving};
use super::response::{Choice, Response};

pub(in crate::tui) struct Prompt {
    pub(in crate::tui) question: Question,
    pub(in crate::tui) input: Input,
}

impl Prompt {
    pub(in crate::tui) fn new(question: Question, suggestion: &str) -> Self {
        Self { question, input: suggestion.into() }
    }

    /// The question, and examples to show until something is typed.
    pub(in crate::tui) fn wording(&self) -> (&'static str, &'static str) {
        match self.question {
            Question::Generation => ("Go to generation:", "1000, 1e6, 2^20, +500 or -500"),
            Question::StepSize => ("Generations in a step:", "1, 30 or 2^10"),
            Question::Position => ("Go to x,y:", "120,-45"),
            Question::FileName(Saving::Pattern) => {
                ("Save as:", "name.rle, or .cells .mc .lif .txt")
            }
            Question::FileName(Saving::Selection(_)) => {
                ("Save the selection as:", "name.rle, or .cells .mc .lif .txt")
            }
            Question::FileName(Saving::Picture) => ("Save the view as:", "name.png or name.gif"),
        }
    }

    pub(super) fn insert(&mut self, text: &str) {
        line::insert(&mut self.input, text);
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Response {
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
