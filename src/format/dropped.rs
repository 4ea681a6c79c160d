//! What a format has no room for.

use std::fmt;

use super::kind::Format;
use super::parsing::notation::{Notation, Remarks};
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid, Transition};

/// A part of a pattern that its file would not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dropped {
    Rule(Transition),
    States(Transition),
    Edges(Grid),
    /// A board has edges.
    Plane,
    Description,
}

/// `notation` is that of a board which is written back as it came.
pub(crate) fn dropped(
    pattern: &Pattern,
    format: Format,
    notation: Option<&Notation>,
) -> Vec<Dropped> {
    if matches!(format, Format::Rle | Format::Macrocell) {
        return Vec::new();
    }
    let no_remarks = Remarks::default();
    let remarks = notation.map_or(&no_remarks, |notation| &notation.remarks);
    let transition = pattern.rule.transition();
    let is_plaintext = format == Format::Plaintext;
    let mut dropped = Vec::new();
    // Plaintext has room for the name of a rule file, but not for its text.
    if transition != remarks.rule.transition() && (!is_plaintext || transition.file().is_some()) {
        dropped.push(Dropped::Rule(transition));
    }
    if pattern.cells.highest_state() > 1 {
        dropped.push(Dropped::States(transition));
    }
    let board_edges = remarks.rule.grid().map_or(Edges::Dead, |grid| grid.edges);
    match (format, pattern.rule.grid()) {
        (Format::Grid, None) => dropped.push(Dropped::Plane),
        (Format::Grid, Some(grid)) if grid.is_finite() && grid.edges == board_edges => {}
        (Format::Plaintext, _) | (_, None) => {}
        (_, Some(grid)) => dropped.push(Dropped::Edges(grid)),
    }
    if !is_plaintext && !pattern.about.is_empty() && pattern.about != remarks.about {
        dropped.push(Dropped::Description);
    }
    dropped
}

impl Dropped {
    pub(crate) fn by(self, format: Format) -> String {
        format!("the {} format drops {self}, which .rle keeps", format.name())
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rule(transition) => write!(f, "the rule {transition}"),
            Self::States(transition) if transition.has_marks() => f.write_str("the marks"),
            Self::States(_) => f.write_str("the states"),
            Self::Edges(grid) => {
                write!(f, "the {} grid and its {}", grid.size(), grid.edges.description())
            }
            Self::Plane => f.write_str("the unbounded plane"),
            Self::Description => f.write_str("the name, author and comments"),
        }
    }
}

/// The parts of a rule that the pattern did not name itself: they come from a flag, or from its
/// being a soup or a board. A file may go without them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Imposed {
    pub(crate) transition: Option<Transition>,
    pub(crate) grid: Option<Grid>,
}

impl Imposed {
    /// Whether the pattern would be another without that part.
    pub(crate) fn forbids(self, dropped: Dropped) -> bool {
        match dropped {
            Dropped::Rule(transition) | Dropped::States(transition) => {
                self.transition != Some(transition)
            }
            Dropped::Edges(grid) => self.grid != Some(grid),
            Dropped::Plane | Dropped::Description => false,
        }
    }
}
