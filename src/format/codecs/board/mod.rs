//! Boards: rows of 0 and 1, or of two other symbols, as programs, spreadsheets and people write
//! them. The board is the whole universe.
//!
//! This file tells the lines of 0 and 1 from titles and sizes, as [`drawn`] does for other
//! symbols; [`rows`] reads the cells.

mod drawn;
mod heading;
mod pbm;
mod rows;
mod spelling;
mod symbols;
mod values;

use std::io::{self, Write};

use heading::{Heading, bare_sides};
use rows::Rows;
use symbols::Symbols;
use values::{parse_value, words};

use crate::cells::Cells;
use crate::format::error::ReadError;
use crate::format::parsing::lines;
use crate::format::parsing::lines::write_rows;
use crate::format::parsing::notation::Notation;
use crate::format::parsing::partial::PartialPattern;
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid};

/// What a spreadsheet prints where a formula has failed.
const FORMULA_ERRORS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// What programs print where a value is missing.
const MISSING_VALUES: [&str; 5] = ["null", "None", "nil", "undefined", "NaN"];

/// Such a line is a row, so that what is missing is reported.
fn lacks_values(line: &str) -> bool {
    let is_missing = |word| MISSING_VALUES.contains(&word);
    words(line).next().is_some_and(is_missing)
        && words(line).all(|word| is_missing(word) || parse_value(word).is_some())
}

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
        Some(_) if is_row_with_bad_value(line) || lacks_values(line) => ("", line),
        Some(_) if !line.contains(char::is_alphanumeric) && !line.contains('.') => (line, ""),
        Some(_) => {
            let brackets = line.match_indices(['[', '{']).map(|(bracket, _)| bracket);
            let bracket = brackets
                .take(4)
                .find(|&bracket| line[..bracket].trim_end().ends_with(['=', ':', '(', 'y']));
            let bracket = bracket
                .or_else(|| line.find("[["))
                .or_else(|| line.ends_with('[').then(|| line.len() - 1));
            let is_title = lines::is_prose(line, |c| c == '0' || c == '1') || line.contains('=');
            line.split_at(bracket.unwrap_or(if is_title { line.len() } else { 0 }))
        }
    }
}

pub(crate) fn looks_like_row(line: &str) -> bool {
    let cells = split_title(line).1;
    let is_number = |word: &str| parse_value(word).is_some();
    words(cells).next().is_some_and(|first| {
        is_number(first)
            || lacks_values(cells)
            || (first.starts_with(|c: char| c.is_ascii_digit())
                && !cells.contains(['O', 'o', '*', '.']))
    })
}

/// Whether a line states a board's size or generation.
pub(crate) fn is_heading(line: &str) -> bool {
    heading::generation(line).is_some() || !heading::named_sides(line).is_empty()
}

/// The number of cells in a line that holds nothing else, in any of the usual notations.
pub(crate) fn width_of_row(line: &str) -> Option<usize> {
    let width = |word: &str| {
        let is_run = word.chars().all(|c| "01".contains(c)) || word.chars().all(symbols::is_usual);
        if parse_value(word).is_some() { Some(1) } else { is_run.then(|| word.chars().count()) }
    };
    words(line).map(width).sum::<Option<usize>>().filter(|&width| width > 0)
}

/// Whether the text as a whole is a board in something other than rows of 0 and 1.
pub(crate) fn has_own_notation(text: &str) -> bool {
    pbm::is_pbm(text) || symbols::find(text).is_some()
}

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let [height, width] = if pbm::is_pbm(text) {
        pbm::read(text, partial)?
    } else if let Some(symbols) = symbols::find(text) {
        drawn::read(text, symbols?, partial)?
    } else {
        read_digits(text, &size_lines(text, partial), partial)?
    };
    let grid = Grid::new(width, height, Edges::Dead)
        .ok_or_else(|| ReadError::new("no rows of cells found"))?;
    partial.rule = partial.rule.on(Some(grid));
    partial.moved_cells(grid.rect().left, grid.rect().top)
}

/// The numbers of the lines that hold nothing but the size.
fn size_lines(text: &str, partial: &PartialPattern) -> Vec<usize> {
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !is_comment(line) && words(split_title(line.trim()).1).next().is_some())
        .map(|(number, line)| Some((number, bare_sides(line)?)));
    let Some((first, mut sides)) = lines.next().flatten() else { return Vec::new() };
    let mut numbers = vec![first];
    if sides.len() == 1
        && let Some((second, more)) = lines.next().flatten()
        && more.len() == 1
    {
        numbers.push(second);
        sides.extend(more);
    }
    // `1 1` may be a size or a row. It is a size if the rows below match it, or if it is no row.
    let can_read = |numbers: &[usize]| read_digits(text, numbers, &mut partial.blank()).is_ok();
    let could_be_cells =
        sides.iter().all(|side| side.to_string().trim_matches(['0', '1']).is_empty());
    let is_size = match sides[..] {
        _ if !could_be_cells => sides.len() == 2 || can_read(&numbers),
        [_, _] if numbers.len() == 1 => can_read(&numbers) || (sides != [1, 1] && !can_read(&[])),
        _ => can_read(&numbers) && !can_read(&[]),
    };
    if is_size { numbers } else { Vec::new() }
}

/// Gives the numbers of rows and columns.
fn read_digits(
    text: &str,
    size_lines: &[usize],
    partial: &mut PartialPattern,
) -> Result<[u64; 2], ReadError> {
    let mut heading = Heading::default();
    let mut rows = Rows::new(Symbols::DIGITS);
    for (number, line) in (1..).zip(text.lines()) {
        if size_lines.contains(&number) {
            heading.read_bare_size(number, line);
            continue;
        }
        if is_comment(line) {
            heading.read_comment(number, line, partial);
            continue;
        }
        let (title, cells) = split_title(line);
        if without_trailing_comment(line) != line {
            partial.losses.add_text_on(number);
        }
        if !cells.is_empty() && heading::named_sides(title).is_empty() {
            rows.read_lead_in(number, title, partial);
        } else if title.contains(char::is_alphanumeric) {
            heading.read_title(number, title, partial);
        }
        if title.is_empty() || !cells.is_empty() {
            rows.read_line(number, cells, partial)?;
        }
    }
    let (size, notation) = rows.finish()?;
    partial.notation = Some(heading.finish(size, notation)?);
    Ok(size)
}

/// The whole grid, or on the plane just the live cells' bounds.
pub(crate) fn area(pattern: &Pattern) -> Rect {
    let grid = pattern.rule.finite_grid();
    grid.map(Grid::rect).or(pattern.bounds()).unwrap_or(Rect::centred(1, 1))
}

pub(crate) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    write_rows(&pattern.cells, area(pattern), *b"01", out)
}

/// With a comma between the cells, for a spreadsheet.
pub(crate) fn write_csv(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let notation = Notation { separator: ",".into(), ..Notation::unbroken('0', '1') };
    notation.write(pattern, area(pattern), out)
}
