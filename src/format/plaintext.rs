//! Plaintext, or `.cells`: `!` comments, then rows of `.` and `O`. dblife adds counts, as in `3.2O`.

use std::io::{self, Write};

use super::draft::Draft;
use super::write::write_rows;
use super::{ReadError, decode};
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;

const EXPECTED: &str = "a row holds . for dead and O or * for alive";

fn is_cell(c: char) -> bool {
    matches!(c, '.' | 'O' | 'o' | '*' | 'X')
}

pub(super) fn is_prose(line: &str) -> bool {
    decode::is_prose(line, is_cell)
}

pub(super) fn looks_like_row(line: &str) -> bool {
    line.contains(is_cell) && !is_prose(line)
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<Cells, ReadError> {
    // Empty rows count, but only once the pattern has begun.
    let (mut y, mut has_begun) = (0, false);
    let mut layout = Layout::default();
    for (number, indented) in (1..).zip(text.lines()) {
        let line = indented.trim();
        if let Some(comment) = line.strip_prefix('!') {
            read_comment(comment, draft);
            (y, has_begun) = (if layout.rows == 0 { 0 } else { y }, true);
        } else if line.starts_with('#') && !line.trim_start_matches('#').starts_with('.') {
            draft.note(line);
            layout.hashes =
                layout.hashes.or(line.bytes().all(|byte| byte == b'#').then_some(number));
        } else if line.is_empty() {
            y += i64::from(has_begun);
        } else if is_prose(line) {
            draft.skip_prose(number);
        } else {
            read_row(number, line, Point::new(0, y), draft)?;
            layout.add(number, indented, y);
            (y, has_begun) = (y + 1, true);
        }
    }
    layout.check(draft)?;
    draft.cells()
}

fn read_comment(comment: &str, draft: &mut Draft) {
    match comment.split_once(':') {
        Some(("Name", name)) => draft.set_name(name),
        Some(("Author", author)) => draft.set_author(author),
        _ => draft.comment(comment),
    }
}

pub(super) fn read_row(
    line: usize,
    row: &str,
    mut at: Point,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    draft.begin_row()?;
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
                    draft.add_run(line, at, length)?;
                }
                at.x = at.x.saturating_add_unsigned(length);
            }
            _ => return Err(ReadError::stray(line, c, EXPECTED)),
        }
    }
    count.map_or(Ok(()), |_| {
        Err(ReadError::at(line, format!("the row ends in a number; {EXPECTED}")))
    })
}

/// Watches for the ways in which white space or `#` can change a picture unseen.
#[derive(Default)]
struct Layout {
    rows: usize,
    has_dots: bool,
    has_live_cells: bool,
    /// The first line of nothing but `#`.
    hashes: Option<usize>,
    indentation: usize,
    /// The first line that is indented differently from the one above, or has spaces in it.
    uneven: Option<usize>,
    last_y: i64,
    double_spaced_rows: usize,
}

impl Layout {
    fn add(&mut self, number: usize, line: &str, y: i64) {
        let indentation = line.len() - line.trim_start().len();
        if (self.rows > 0 && indentation != self.indentation) || line.trim().contains(' ') {
            self.uneven = self.uneven.or(Some(number));
        }
        self.double_spaced_rows += usize::from(self.rows == 0 || y == self.last_y + 2);
        self.has_dots |= line.contains('.');
        self.has_live_cells |= line.contains(|c| is_cell(c) && c != '.');
        (self.rows, self.indentation, self.last_y) = (self.rows + 1, indentation, y);
    }

    fn check(&self, draft: &mut Draft) -> Result<(), ReadError> {
        if self.rows > 2 && self.double_spaced_rows == self.rows {
            draft.warn("every other line is empty, and was read as a row of dead cells");
        }
        if let Some(line) = self.hashes.filter(|_| !self.has_live_cells) {
            return Err(ReadError::stray(line, '#', EXPECTED));
        }
        match self.uneven {
            Some(line) if !self.has_dots => {
                Err(ReadError::at(line, "spaces seem to stand for dead cells; write those as dots"))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    pattern.name().map_or(Ok(()), |name| writeln!(out, "!Name: {name}"))?;
    pattern.author().map_or(Ok(()), |author| writeln!(out, "!Author: {author}"))?;
    pattern
        .comments()
        .iter()
        .try_for_each(|comment| writeln!(out, "{}", format!("! {comment}").trim_end()))?;
    write_rows(&pattern.cells, pattern.bounds().unwrap_or(Rect::centred(1, 1)), *b".O", out)
}
