//! Text to read and scroll: the help, a finding, an error.

use std::cell::Cell;

use crossterm::event::{KeyCode, KeyEvent};

use super::filter::move_in_list;
use super::response::{Choice, Response};
use crate::tui::input::action::Action;
use crate::tui::parts::matches::Matches;
use crate::tui::parts::period_colours::Oscillator;

pub(in crate::tui) struct Page {
    pub(in crate::tui) title: &'static str,
    pub(in crate::tui) content: Content,
    pub(in crate::tui) scroll: usize,
    /// How far it can scroll. Only drawing knows that, because lines wrap.
    pub(in crate::tui) end: Cell<usize>,
    /// The lines that show at once, which drawing also sets.
    pub(in crate::tui) height: Cell<usize>,
}

pub(in crate::tui) enum Content {
    Help,
    /// The pattern's description, from which it can be changed.
    About(Vec<String>),
    Verdict(Box<Verdict>),
    Lines(Vec<String>),
}

/// What a pattern was found to be.
pub(in crate::tui) struct Verdict {
    pub(in crate::tui) sentence: String,
    /// In paragraphs.
    pub(in crate::tui) story: Vec<String>,
    pub(in crate::tui) figures: Vec<String>,
    /// The objects of each row of the census, which follows the first of the figures. Empty if
    /// their places are not known.
    pub(in crate::tui) census: Vec<Matches>,
    /// A row of the census.
    pub(in crate::tui) chosen: Option<usize>,
    /// For colouring it by period.
    pub(in crate::tui) oscillator: Option<Box<Oscillator>>,
}

impl Verdict {
    /// `None` if the key is left to the page.
    fn press(&mut self, key: KeyEvent, action: Option<Action>) -> Option<Response> {
        use KeyCode::{Down, End, Enter, Home, PageDown, PageUp, Up};
        if key.code == Enter {
            return Some(Response::Chose(match self.chosen {
                Some(row) => Choice::Objects(Box::new(self.census[row].clone())),
                None => Choice::ColourByPeriod(self.oscillator.clone()?),
            }));
        }
        let is_move = matches!(key.code, Up | Down | PageUp | PageDown | Home | End)
            || matches!(action, Some(Action::Up | Action::Down));
        if !is_move || self.census.is_empty() {
            return None;
        }
        // The text above the census counts as a row, so that one can go back to choosing nothing.
        let mut row = self.chosen.map_or(0, |row| row + 1);
        move_in_list(&mut row, self.census.len() + 1, key, action);
        self.chosen = row.checked_sub(1);
        Some(Response::Stay)
    }
}

impl Page {
    pub(in crate::tui) fn new(title: &'static str, lines: Vec<String>) -> Self {
        Self {
            title,
            content: Content::Lines(lines),
            scroll: 0,
            end: Cell::new(usize::MAX),
            height: Cell::new(1),
        }
    }

    pub(in crate::tui) fn help() -> Self {
        Self { content: Content::Help, ..Self::new("Help", Vec::new()) }
    }

    pub(in crate::tui) fn about(lines: Vec<String>) -> Self {
        Self { content: Content::About(lines), ..Self::new("About this pattern", Vec::new()) }
    }

    pub(in crate::tui) fn of_verdict(title: &'static str, verdict: Verdict) -> Self {
        Self { content: Content::Verdict(Box::new(verdict)), ..Self::new(title, Vec::new()) }
    }

    /// A key that does not scroll closes the page, and then does what it always does, unless that
    /// would be to open the page again, to quit, or to change a cell that was hidden.
    pub(super) fn press(&mut self, key: KeyEvent, action: Option<Action>) -> Response {
        if let Content::Verdict(verdict) = &mut self.content
            && let Some(response) = verdict.press(key, action)
        {
            return response;
        }
        let line = self.scroll.min(self.end.get());
        let is_about = matches!(self.content, Content::About(_));
        self.scroll = match (key.code, action) {
            (KeyCode::Enter, _) if is_about => {
                return Response::Chose(Choice::Action(Action::Describe));
            }
            (KeyCode::Char('z'), _) if is_about && key.modifiers.is_empty() => {
                return Response::Chose(Choice::Action(Action::MakeStart));
            }
            (KeyCode::Up, _) | (_, Some(Action::Up)) => line.saturating_sub(1),
            (KeyCode::Down, _) | (_, Some(Action::Down)) => line.saturating_add(1),
            (KeyCode::PageUp, _) => line.saturating_sub(self.height.get()),
            (KeyCode::PageDown, _) => line.saturating_add(self.height.get()),
            (KeyCode::Home, _) => 0,
            (KeyCode::End, _) => usize::MAX,
            (_, Some(Action::Help)) if matches!(self.content, Content::Help) => {
                return Response::Close;
            }
            (
                _,
                None
                | Some(
                    Action::Identify
                    | Action::Info
                    | Action::Quit
                    | Action::Toggle
                    | Action::Cancel,
                ),
            ) => return Response::Close,
            (_, Some(action)) => return Response::Chose(Choice::Action(action)),
        };
        Response::Stay
    }
}
