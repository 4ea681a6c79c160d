//! What an overlay answers a key with.

use std::path::PathBuf;

use super::findings::FindingsList;
use super::question::Consequence;
use super::question::Question;
use super::trials::Row;
use crate::config::SymmetryChoice;
use crate::library::Entry;
use crate::pattern::About;
use crate::tui::input::action::Action;
use crate::tui::parts::matches::Matches;
use crate::tui::parts::period_colours::Oscillator;

pub(in crate::tui) enum Response {
    Stay,
    Close,
    Chose(Choice),
    /// The browser stays, and its chosen recovery file goes.
    Delete(PathBuf),
}

#[derive(Clone)]
pub(in crate::tui) enum Choice {
    Action(Action),
    Rule(String),
    State(u8),
    Pattern(Entry, OpenAs),
    Answer(Question, String),
    Mark(char),
    ReturnToMark(char),
    JumpBack,
    Placement(Box<Row>),
    Symmetry(SymmetryChoice),
    Objects(Box<Matches>),
    ColourByPeriod(Box<Oscillator>),
    /// The one that is selected in this list.
    Soup(Box<FindingsList>),
    Description(About),
    Confirmed(Consequence),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum OpenAs {
    /// In place of the present one.
    Pattern,
    Ghost,
}
