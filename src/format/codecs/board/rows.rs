//! Finds the values of a grid, and where each row ends.
//!
//! A row ends at a closing bracket or a slash, and at the end of a line unless lists are nested.
//! A run of digits such as `0110` is a whole row.

use super::spelling::Spelling;
use super::symbols::Symbols;
use super::values::{is_punctuation, parse_value};
use crate::format::error::ReadError;
use crate::format::parsing::notation::Notation;
use crate::format::parsing::partial::PartialPattern;
use crate::geometry::Point;
use crate::text;

const DEEPEST_BRACKETS: usize = 100;
const EMPTY_CELL: &str = "a cell is empty; write every dead cell out";

/// Empty lines among the rows. Copying may put one after every row, and a stray one may part a
/// single row from the rest. But several rows on each side of a gap are two boards.
#[derive(Default)]
struct Gaps {
    /// The least distance from one line of cells to the next. Any larger one is a gap.
    spacing: Option<usize>,
    is_past_a_board: bool,
    part_two_boards: bool,
}

impl Gaps {
    fn add(&mut self, distance: usize) {
        match self.spacing {
            Some(spacing) if distance > spacing => self.is_past_a_board = true,
            Some(spacing) if distance == spacing => self.part_two_boards = self.is_past_a_board,
            _ => *self = Self { spacing: Some(distance), ..Self::default() },
        }
    }
}

#[derive(Default)]
pub(super) struct Rows {
    symbols: Symbols,
    spelling: Spelling,
    /// The next cell, counted from the top left.
    at: Point,
    width: i64,
    /// The line of the last value.
    line: usize,
    /// The row at which each open bracket began.
    brackets: Vec<i64>,
    /// A bracket around several rows has been closed.
    has_ended: bool,
    /// The empty spreadsheet columns left of the first row.
    margin: Option<usize>,
    /// The first line with several runs of digits.
    first_line_of_groups: Option<usize>,
    /// More than one line has cells.
    has_several_lines: bool,
    has_several_rows_on_a_line: bool,
    has_dead_cells: bool,
    gaps: Gaps,
}

impl Rows {
    pub(super) fn new(symbols: Symbols) -> Self {
        Self { symbols, ..Self::default() }
    }

    /// Takes the text before a line's first bracket, such as `board = `.
    pub(super) fn read_lead_in(&mut self, line: usize, text: &str, partial: &mut PartialPattern) {
        if !partial.has_rows() {
            self.spelling.add_gap(text);
        } else if text.contains(char::is_alphanumeric) {
            partial.skip_prose(line);
        }
    }

    pub(super) fn read_line(
        &mut self,
        line: usize,
        text: &str,
        partial: &mut PartialPattern,
    ) -> Result<(), ReadError> {
        let mut rest = text.split("dtype").next().unwrap_or_default();
        let data_type = &text[rest.len()..];
        let mut values = 0;
        // What has stood between two values of a row, on this line.
        let mut has_semicolons = false;
        let mut has_other_separators = false;
        loop {
            let (gap, from_word) =
                rest.split_at(rest.find(|c| !is_punctuation(c)).unwrap_or(rest.len()));
            let (word, after_word) =
                from_word.split_at(from_word.find(is_punctuation).unwrap_or(from_word.len()));
            rest = after_word;
            self.read_gap(gap, has_other_separators)?;
            if word.is_empty() {
                for text in [gap, data_type, "\n"] {
                    self.spelling.add_gap(text);
                }
                break;
            }
            self.spelling.add_cell(self.at, gap);
            self.check_for_empty_cells(line, gap, values == 0)?;
            if values > 0 && self.at.x > 0 {
                if gap.contains(';') {
                    has_semicolons = true;
                } else {
                    has_other_separators = true;
                }
            }
            if has_semicolons && has_other_separators {
                return Err(ReadError::at(
                    line,
                    "the values are separated in two different ways; use one",
                ));
            }
            self.read_word(line, word, (values > 0).then_some(gap), partial)?;
            values += 1;
        }
        if self.brackets.len() < 2 { self.end_row() } else { Ok(()) }
    }

    /// Within brackets, a semicolon among other separators ends a row.
    fn read_gap(&mut self, gap: &str, has_other_separators: bool) -> Result<(), ReadError> {
        for c in gap.chars() {
            match c {
                '[' | '(' | '{' if self.brackets.len() == DEEPEST_BRACKETS => {
                    return Err(ReadError::new("the brackets lie more than 100 deep"));
                }
                '[' | '(' | '{' => self.brackets.push(self.at.y),
                ']' | ')' | '}' => {
                    self.end_row()?;
                    self.has_ended |= self.brackets.pop().is_some_and(|top| self.at.y - top > 1);
                }
                '/' => self.end_row()?,
                ';' if !self.brackets.is_empty() && has_other_separators => self.end_row()?,
                _ => {}
            }
        }
        Ok(())
    }

    fn check_for_empty_cells(
        &mut self,
        line: usize,
        gap: &str,
        is_first: bool,
    ) -> Result<(), ReadError> {
        let commas = gap.bytes().filter(|byte| matches!(byte, b',' | b';')).count();
        let separators = commas.max(gap.bytes().filter(|&byte| byte == b'\t').count());
        let starts_bracketed_row = !self.brackets.is_empty() && (is_first || self.at.x == 0);
        let has_empty_cell = if starts_bracketed_row {
            false
        } else if is_first {
            *self.margin.get_or_insert(separators) != separators
        } else {
            separators > 1
        };
        if has_empty_cell { Err(ReadError::at(line, EMPTY_CELL)) } else { Ok(()) }
    }

    /// `gap` is what parts the word from an earlier one on its line.
    fn read_word(
        &mut self,
        line: usize,
        word: &str,
        gap: Option<&str>,
        partial: &mut PartialPattern,
    ) -> Result<(), ReadError> {
        partial.begin_row()?;
        self.has_several_lines |= self.line != 0 && self.line != line;
        if self.has_ended {
            return Err(ReadError::at(
                line,
                "a second board begins here; keep one board in a file",
            ));
        }
        if self.line != 0 && self.line != line && self.brackets.is_empty() {
            self.gaps.add(line - self.line);
            if self.gaps.part_two_boards
                || (self.has_several_rows_on_a_line && line > self.line + 1)
            {
                let cause =
                    "a gap parts the rows, as if there were two boards; keep one, with no gap";
                return Err(ReadError::at(line, cause));
            }
        }
        self.has_several_rows_on_a_line |= gap.is_some() && self.at.x == 0;
        self.line = line;
        let symbols = self.symbols;
        if let Some(alive) = self.parse_cell(word) {
            self.spelling.add_word(word, alive);
            return self.add(alive, partial);
        }
        let stray = word.chars().find(|&c| c != symbols.dead && c != symbols.alive);
        if self.at.x > 0 || stray.is_some() {
            let expected = format!("this grid holds only {} and {}", symbols.dead, symbols.alive);
            return Err(match stray {
                Some(stray) if word.len() > 8 => ReadError::stray(line, stray, &expected),
                _ => {
                    ReadError::at(line, format!("{} is not a cell; {expected}", text::quoted(word)))
                }
            });
        }
        self.spelling.add_cell(self.at.offset(1, 0), "");
        if gap.is_some_and(|gap| !gap.contains(['/', '"', '\'', ']'])) {
            self.first_line_of_groups.get_or_insert(line);
        }
        if word.is_ascii() {
            let is_alive = |cell| char::from(cell) == symbols.alive;
            partial.add_row(line, self.at, word.as_bytes(), is_alive)?;
            self.has_dead_cells |= word.contains(symbols.dead);
            self.at.x += word.len() as i64;
        } else {
            word.chars().try_for_each(|c| self.add(c == symbols.alive, partial))?;
        }
        self.end_row()
    }

    fn parse_cell(&self, word: &str) -> Option<bool> {
        if self.symbols == Symbols::DIGITS {
            return parse_value(word);
        }
        self.symbols.value(word.parse().ok()?)
    }

    fn add(&mut self, alive: bool, partial: &mut PartialPattern) -> Result<(), ReadError> {
        if alive {
            partial.add_run(self.line, self.at, 1)?;
        }
        self.has_dead_cells |= !alive;
        self.at.x += 1;
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), ReadError> {
        let Point { x: length, y } = self.at;
        if length == 0 {
            return Ok(());
        }
        if y > 0 && length != self.width {
            let cells = text::counted(length as u64, "cell");
            return Err(ReadError::at(
                self.line,
                format!("this row has {cells} but the first has {}; make them equal", self.width),
            ));
        }
        self.at = Point::new(0, y + 1);
        self.width = length;
        Ok(())
    }

    /// The numbers of rows and columns, and how they were spelled.
    pub(super) fn finish(mut self) -> Result<([u64; 2], Notation), ReadError> {
        self.end_row()?;
        if let Some(line) = self.first_line_of_groups
            && self.has_several_lines
        {
            return Err(ReadError::at(
                line,
                "these groups of cells could be one row or several; write one row a line, unbroken",
            ));
        }
        if self.has_several_rows_on_a_line
            && self.has_several_lines
            && self.width == 1
            && self.symbols != Symbols::DIGITS
        {
            return Err(ReadError::at(self.line, "brackets must hold a whole row, not one cell"));
        }
        // With no 0 anywhere, the empty columns are the dead cells rather than a margin.
        if self.margin > Some(0) && !self.has_dead_cells {
            return Err(ReadError::at(self.line, EMPTY_CELL));
        }
        if !self.brackets.is_empty() {
            return Err(ReadError::at(
                self.line,
                "a bracket is never closed; the board is cut short",
            ));
        }
        let notation = self.spelling.finish([self.symbols.dead, self.symbols.alive]);
        Ok(([self.at.y as u64, self.width as u64], notation))
    }
}
