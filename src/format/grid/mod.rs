//! Rows of 0 and 1, as programs, spreadsheets and people write them. The grid is the whole universe.
//!
//! This file tells the lines of cells from titles and sizes; [`rows`] reads the cells.

mod rows;

use std::io::{self, Write};

use rows::{Rows, is_punctuation, parse_value};

use super::decode;
use super::error::ReadError;
use super::lines::write_rows;
use super::partial::PartialPattern;
use crate::cells::Cells;
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid};
use crate::text;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_punctuation).filter(|word| !word.is_empty())
}

/// What a spreadsheet prints where a formula has failed.
const FORMULA_ERRORS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '!']) && !FORMULA_ERRORS.iter().any(|error| line.starts_with(error))
}

/// Cuts off a program's comment, as in `[0, 1, 0],  # top row`.
fn without_trailing_comment(line: &str) -> &str {
    let start = ["# ", "// "].into_iter().filter_map(|mark| line.find(mark)).min();
    start
        .filter(|&start| line[start..].contains(char::is_alphabetic))
        .map_or(line, |start| &line[..start])
}

/// A row that starts with `NaN` or another word must be reported, not skipped as a title.
fn is_row_with_bad_value(line: &str) -> bool {
    let values = words(line).filter(|word| word.parse::<f64>().is_ok()).count();
    let is_delimited = line.contains([',', ';', '\t']) && !line.trim().contains(' ');
    !line.contains(['=', ':', '[', '{'])
        && (2 * values > words(line).count() || (is_delimited && values > 0))
}

/// A line's leading text, such as `grid = np.array(`, and its cells. Either may be empty.
fn split_title(line: &str) -> (&str, &str) {
    let line = without_trailing_comment(line);
    match words(line).next() {
        None => ("", line),
        Some(first)
            if parse_value(first).is_some() || first.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            ("", line)
        }
        Some(_) if is_row_with_bad_value(line) => ("", line),
        Some(_) if !line.contains(char::is_alphanumeric) && !line.contains('.') => (line, ""),
        Some(_) => {
            let brackets = line.match_indices(['[', '{']).map(|(bracket, _)| bracket);
            let bracket = brackets
                .take(4)
                .find(|&bracket| line[..bracket].trim_end().ends_with(['=', ':', '(', 'y']));
            let bracket = bracket
                .or_else(|| line.find("[["))
                .or_else(|| line.ends_with('[').then(|| line.len() - 1));
            let is_title = decode::is_prose(line, |c| c == '0' || c == '1') || line.contains('=');
            line.split_at(bracket.unwrap_or(if is_title { line.len() } else { 0 }))
        }
    }
}

pub(super) fn looks_like_row(line: &str) -> bool {
    let cells = split_title(line).1;
    let is_number = |word: &str| parse_value(word).is_some();
    words(cells).next().is_some_and(|first| {
        is_number(first)
            || (first.starts_with(|c: char| c.is_ascii_digit())
                && !cells.contains(['O', 'o', '*', '.']))
    })
}

pub(super) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let mut lines = (1..).zip(text.lines());
    let first = lines
        .find(|(_, line)| !is_comment(line) && words(split_title(line.trim()).1).next().is_some());
    let mut stated_size = None;
    if let Some((number, line)) = first
        && let Some(size) = bare_size(line)
    {
        // `1 1` may be a size or a row. It is a size if the rows below match it, or if it is no row.
        let can_read = |size| read_rows(text, size, &mut partial.blank()).is_ok();
        if can_read(Some((number, size))) || (size != [1, 1] && !can_read(None)) {
            stated_size = Some((number, size));
        }
    }
    read_rows(text, stated_size, partial)
}

/// `5 10`, `5,10` or `5x10`.
fn bare_size(line: &str) -> Option<[u64; 2]> {
    let mut numbers =
        words(line).flat_map(|word| word.split(['x', 'X', '×'])).filter(|word| !word.is_empty());
    let mut number = || numbers.next().filter(|word| !word.starts_with('0'))?.parse().ok();
    let size = [number()?, number()?];
    (numbers.next().is_none() && !line.contains('[')).then_some(size)
}

/// The sizes that a line states, as in `N = 5, M = 10`, and whether each is said to be a width.
fn stated_sizes(line: &str) -> Vec<(u64, bool)> {
    const LONGEST_TITLE: usize = 4096;
    let line: String = line.chars().take(LONGEST_TITLE).collect();
    let spaced = line.to_ascii_lowercase().replace(['=', ':'], " = ");
    let size = |triple: &[&str]| match triple {
        ["n" | "m" | "r" | "h" | "rows" | "height", "=", length] => {
            Some((length.parse().ok()?, false))
        }
        ["c" | "w" | "cols" | "columns" | "width", "=", length] => {
            Some((length.parse().ok()?, true))
        }
        _ => None,
    };
    words(&spaced).collect::<Vec<_>>().windows(3).filter_map(size).collect()
}

/// `size` is the number of a line that holds just the size, and that size.
fn read_rows(
    text: &str,
    mut size: Option<(usize, [u64; 2])>,
    partial: &mut PartialPattern,
) -> Result<Cells, ReadError> {
    let size_line = size.map(|(number, _)| number);
    let mut rows = Rows::default();
    let mut stated = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|&(number, _)| Some(number) != size_line) {
        if is_comment(line) {
            partial.note(line.trim().trim_start_matches('!'));
            continue;
        }
        let (title, cells) = split_title(line);
        if without_trailing_comment(line) != line {
            partial.losses.add_text_on(number);
        }
        if title.contains(char::is_alphanumeric) {
            partial.skip_prose(number);
            stated.extend(stated_sizes(title));
            // Only exactly two are a size.
            stated.truncate(3);
        }
        if let [(first, is_width), (second, _)] = stated[..] {
            let height_and_width = if is_width { [second, first] } else { [first, second] };
            size.get_or_insert((number, height_and_width));
        }
        rows.read_line(number, cells, partial)?;
    }
    let [height, width] = rows.finish(partial)?;
    if let Some((number, [rows, columns])) = size.filter(|&(_, size)| size != [height, width]) {
        let describe = |rows, columns| {
            format!("{} of {}", text::counted(rows, "row"), text::counted(columns, "column"))
        };
        let cause = format!(
            "this states {}, but the grid has {}",
            describe(rows, columns),
            describe(height, width)
        );
        return Err(ReadError::at(number, cause));
    }
    let grid = Grid::new(width, height, Edges::Dead)
        .ok_or_else(|| ReadError::new("no rows of 0 and 1 found"))?;
    partial.rule = partial.rule.on(Some(grid));
    partial.moved_cells(grid.rect().left, grid.rect().top)
}

/// The whole grid, or on the plane just the live cells' bounds.
pub(super) fn area(pattern: &Pattern) -> Rect {
    let grid = pattern.rule.finite_grid();
    grid.map(Grid::rect).or(pattern.bounds()).unwrap_or(Rect::centred(1, 1))
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    write_rows(&pattern.cells, area(pattern), *b"01", out)
}

/// With a comma between the cells, for a spreadsheet.
pub(super) fn write_csv(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    struct Commas<'a> {
        out: &'a mut dyn Write,
        is_in_row: bool,
    }
    impl Write for Commas<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            for &byte in bytes {
                let is_cell = byte != b'\n';
                let text: &[u8] = if self.is_in_row && is_cell { &[b',', byte] } else { &[byte] };
                self.is_in_row = is_cell;
                self.out.write_all(text)?;
            }
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            self.out.flush()
        }
    }
    write(pattern, &mut Commas { out, is_in_row: false })
}
