//! Plaintext, or `.cells`: `!` comments, then rows of `.` and `O`. dblife adds counts, as in `3.2O`.

use std::io::{self, Write};

use crate::cells::Cells;
use crate::format::error::ReadError;
use crate::format::parsing::lines::write_rows;
use crate::format::parsing::partial::PartialPattern;
use crate::format::parsing::{lines, mentioned_rule};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::{Edges, Rule};

const EXPECTED: &str = "a row holds . for dead and O or * for alive";

fn is_cell(c: char) -> bool {
    matches!(c, '.' | 'O' | 'o' | '*' | 'X' | 'x')
}

pub(crate) fn is_prose(line: &str) -> bool {
    lines::is_prose(line, is_cell)
}

pub(crate) fn looks_like_row(line: &str) -> bool {
    line.contains(is_cell) && !is_prose(line)
}

/// As in `5k10h@!`, with which dblife moves its editor's cursor. It holds no cells.
pub(crate) fn is_cursor_line(line: &str) -> bool {
    let moves = line.trim_end_matches('!').strip_suffix('@');
    line.ends_with('!')
        && moves
            .is_some_and(|moves| moves.chars().all(|c| c.is_ascii_digit() || "hjkl ".contains(c)))
}

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let mut y = 0;
    // An empty line is a row of dead cells, but only once the pattern has begun.
    let mut has_begun = false;
    let mut layout = Layout::default();
    let rule_line = mentioned_rule::first(text).map(|(number, _)| number);
    for (number, indented) in (1..).zip(text.lines()) {
        let line = indented.trim();
        if let Some(comment) = line.strip_prefix('!') {
            // The line that gives the rule is no comment: it is written anew from the rule.
            if !comment.starts_with("Rule:") || rule_line != Some(number) {
                read_comment(comment, partial);
            }
            // Empty lines between the comments at the top are no rows.
            if layout.rows == 0 {
                y = 0;
            }
            has_begun = true;
        } else if line.starts_with('#') && !line.trim_start_matches('#').starts_with('.') {
            partial.note(line);
            if line.bytes().all(|byte| byte == b'#') {
                layout.first_hash_line.get_or_insert(number);
            }
        } else if line.is_empty() {
            y += i64::from(has_begun);
        } else if is_cursor_line(line) {
            partial.losses.add_text_on(number);
        } else if is_prose(line) {
            partial.skip_prose(number);
        } else {
            read_row(number, line, Point::new(0, y), partial)?;
            layout.add(number, indented, y);
            y += 1;
            has_begun = true;
        }
    }
    layout.check(partial)?;
    partial.cells()
}

fn read_comment(comment: &str, partial: &mut PartialPattern) {
    match comment.split_once(':') {
        Some(("Name", name)) => partial.set_name(name),
        Some(("Author", author)) => partial.set_author(author),
        _ => partial.comment(comment),
    }
}

pub(super) fn read_row(
    line: usize,
    row: &str,
    mut at: Point,
    partial: &mut PartialPattern,
) -> Result<(), ReadError> {
    partial.begin_row()?;
    if row.bytes().fold(true, |all, byte| all & is_cell(byte.into())) {
        return partial.add_row(line, at, row.as_bytes(), |cell| cell != b'.');
    }
    let is_spaced_out = row.split_whitespace().all(|cell| cell.len() == 1) && !row.contains("  ");
    let mut count = None::<u64>;
    for c in row.chars().filter(|c| !(is_spaced_out && c.is_whitespace())) {
        match c.to_digit(10) {
            // A 0 that starts no count is an O that was mistyped.
            Some(digit) if digit > 0 || count.is_some() => {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit.into()));
            }
            _ if is_cell(c) => {
                let length = count.take().unwrap_or(1);
                if c != '.' {
                    partial.add_run(line, at, length)?;
                }
                at.x = at.x.saturating_add_unsigned(length);
            }
            _ => return Err(ReadError::stray(line, c, EXPECTED)),
        }
    }
    if count.is_some() {
        return Err(ReadError::at(line, format!("the row ends in a number; {EXPECTED}")));
    }
    Ok(())
}

/// Collects signs that the author drew with spaces or `#`, which would be silently misread.
#[derive(Default)]
struct Layout {
    rows: usize,
    has_dots: bool,
    has_live_cells: bool,
    has_crosses: bool,
    has_rings: bool,
    /// The first line of nothing but `#`.
    first_hash_line: Option<usize>,
    indentation: usize,
    /// The first line that is indented differently from the one above, or has spaces in it.
    first_uneven_line: Option<usize>,
    last_y: i64,
    double_spaced_rows: usize,
}

impl Layout {
    fn add(&mut self, number: usize, line: &str, y: i64) {
        let indentation = line.len() - line.trim_start().len();
        if (self.rows > 0 && indentation != self.indentation) || line.trim().contains(' ') {
            self.first_uneven_line.get_or_insert(number);
        }
        self.double_spaced_rows += usize::from(self.rows == 0 || y == self.last_y + 2);
        self.has_dots |= line.contains('.');
        self.has_live_cells |= line.contains(|c| is_cell(c) && c != '.');
        self.has_crosses |= !self.has_dots && line.contains(['X', 'x']);
        self.has_rings |= !self.has_dots && line.contains(['O', 'o']);
        self.rows += 1;
        self.indentation = indentation;
        self.last_y = y;
    }

    fn check(&self, partial: &mut PartialPattern) -> Result<(), ReadError> {
        if self.rows > 2 && self.double_spaced_rows == self.rows {
            partial.warn("every other line is empty, and was read as a row of dead cells");
        }
        if let Some(line) = self.first_hash_line
            && !self.has_live_cells
        {
            return Err(ReadError::stray(line, '#', EXPECTED));
        }
        if self.has_crosses && self.has_rings && !self.has_dots {
            return Err(ReadError::new(
                "it is unclear whether X is alive; write . for the dead cells",
            ));
        }
        match self.first_uneven_line {
            Some(line) if !self.has_dots => {
                Err(ReadError::at(line, "spaces seem to stand for dead cells; write those as dots"))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    if let Some(name) = pattern.name() {
        writeln!(out, "!Name: {name}")?;
    }
    if let Some(author) = pattern.author() {
        writeln!(out, "!Author: {author}")?;
    }
    let comments: Vec<_> = pattern.comments().iter().map(|line| format!("! {line}")).collect();
    // The first mention of a rule is the one that holds.
    let is_mention = |comment: &String| mentioned_rule::first(comment).is_some();
    if pattern.rule != Rule::LIFE || comments.iter().any(is_mention) {
        writeln!(out, "!Rule: {}", pattern.rule)?;
    }
    for comment in &comments {
        writeln!(out, "{}", comment.trim_end())?;
    }
    write_rows(&pattern.cells, area(pattern), *b".O", out)
}

/// What is drawn. It reaches to the edges of a grid, as nothing else says how far away they are.
pub(crate) fn area(pattern: &Pattern) -> Rect {
    let mut area = pattern.bounds().unwrap_or(Rect::centred(1, 1));
    // On a torus every place is like every other.
    if let Some(grid) = pattern.rule.grid().filter(|grid| grid.edges != Edges::WRAP) {
        if grid.width != 0 {
            (area.left, area.right) = (grid.rect().left, grid.rect().right);
        }
        if grid.height != 0 {
            (area.top, area.bottom) = (grid.rect().top, grid.rect().bottom);
        }
    }
    area
}
