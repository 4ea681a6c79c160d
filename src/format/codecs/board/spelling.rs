//! Learns a board's [`Notation`] from its first cells, as they are read.

use crate::format::parsing::notation::Notation;
use crate::geometry::Point;

/// More than this between two cells is no notation worth keeping.
const LONGEST_GAP: usize = 4096;

#[derive(Default)]
pub(super) struct Spelling {
    /// The text since the last cell.
    gap: String,
    has_oversized_gap: bool,
    opening: String,
    separator: Option<String>,
    row_break: Option<String>,
    /// For a dead and a live cell.
    words: [Option<String>; 2],
}

impl Spelling {
    pub(super) fn add_gap(&mut self, gap: &str) {
        if self.gap.len() + gap.len() > LONGEST_GAP {
            self.has_oversized_gap = true;
        } else {
            self.gap.push_str(gap);
        }
    }

    /// Only the gaps around the first two rows, and after the last cell, are of interest.
    pub(super) fn add_cell(&mut self, at: Point, gap: &str) {
        if at.x < 2 && at.y < 2 {
            self.add_gap(gap);
            match (at.x, at.y) {
                (0, 0) => self.opening = tidied(&self.gap).trim_start_matches('\n').to_owned(),
                (1, 0) => self.separator = Some(tidied(&self.gap)),
                (0, 1) => self.row_break = Some(tidied(&self.gap)),
                _ => {}
            }
        }
        self.gap.clear();
    }

    pub(super) fn add_word(&mut self, word: &str, alive: bool) {
        self.words[usize::from(alive)].get_or_insert_with(|| word.to_owned());
    }

    /// `symbols` stand in for the words that never came.
    pub(super) fn finish(self, [dead, alive]: [char; 2]) -> Notation {
        if self.has_oversized_gap {
            return Notation::unbroken(dead, alive);
        }
        let [dead, alive] = match self.words {
            [Some(dead), Some(alive)] => [dead, alive],
            [Some(word), None] => [word.clone(), opposite(&word).unwrap_or(alive.into())],
            [None, Some(word)] => [opposite(&word).unwrap_or(dead.into()), word],
            [None, None] => [dead.into(), alive.into()],
        };
        let has_brackets = self.opening.contains(['[', '{', '(']);
        let usual_separator = if dead.chars().count() > 1 { " " } else { "" };
        let usual_row_break = if has_brackets { "], [" } else { "\n" };
        Notation {
            separator: self.separator.unwrap_or(usual_separator.into()),
            row_break: self.row_break.unwrap_or(usual_row_break.into()),
            closing: format!("{}\n", tidied(&self.gap).trim_end()),
            opening: self.opening,
            dead,
            alive,
            ..Notation::default()
        }
    }
}

/// Without control characters, or spaces at the end of a line.
fn tidied(gap: &str) -> String {
    let mut tidy = String::new();
    for c in gap.chars().filter(|&c| !c.is_control() || c == '\n' || c == '\t') {
        if c == '\n' {
            tidy.truncate(tidy.trim_end_matches(' ').len());
        }
        tidy.push(c);
    }
    tidy
}

/// The word for the other state, in the same style.
fn opposite(word: &str) -> Option<String> {
    let pairs = [("0", "1"), ("false", "true"), ("False", "True"), ("FALSE", "TRUE")];
    pairs.into_iter().flat_map(|(dead, alive)| [(dead, alive), (alive, dead)]).find_map(
        |(this, other)| word.strip_prefix(this).map(|decimals| format!("{other}{decimals}")),
    )
}
