//! A label in front of the first row of cells, as in `Input: 0 1 0` or `board = .#.`.
//!
//! Every reader would skip such a line as prose, and lose the row. A title such as `Steps: 10`
//! looks much the same, so the line below helps to tell them apart.

use std::ops::Range;

use super::codecs::{board, rle};
use super::error::ReadError;
use super::parsing::partial::parse_point;
use crate::text;

/// Titles and comments above a pattern seldom take more.
const MOST_LINES: usize = 1000;
const LONGEST_LABEL: usize = 80;

/// After one of these, a number such as `110` is a row.
const WORDS_FOR_CELLS: [&str; 12] = [
    "input", "board", "grid", "cells", "matrix", "world", "pattern", "state", "row", "start",
    "initial", "before",
];

/// Takes the label out of the text, and tells whether there was one.
pub(super) fn remove(text: &mut String) -> Result<bool, ReadError> {
    let Some(label) = find(text)? else { return Ok(false) };
    text.replace_range(label, "");
    Ok(true)
}

fn find(text: &str) -> Result<Option<Range<usize>>, ReadError> {
    let mut offset = 0;
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.split_inclusive('\n')).take(MOST_LINES) {
        if !line.trim().is_empty() {
            lines.push((number, offset + line.len() - line.trim_start().len(), line.trim()));
        }
        offset += line.len();
    }
    let mut found = None;
    for (index, &(number, start, line)) in lines.iter().enumerate() {
        if rle::find_header(line).is_some() {
            break;
        }
        let Some((label, rest)) = split(line) else {
            if found.is_none() && is_bare_row(line) {
                break;
            }
            continue;
        };
        let below = lines.get(index + 1).map_or("", |&(_, _, line)| line);
        let below = split(below).map_or(below, |(_, rest)| rest);
        if !is_row(label, rest, below).map_err(|cause| ReadError::at(number, cause))? {
            continue;
        }
        if found.is_some() {
            let cause = "a second row has a label; keep one board, and remove the labels";
            return Err(ReadError::at(number, cause));
        }
        found = Some(start..start + label.len());
    }
    Ok(found)
}

/// The words at the start of a line, and what follows them. The readers know labels before brackets.
fn split(line: &str) -> Option<(&str, &str)> {
    if !line.starts_with(char::is_alphabetic)
        || line.contains(['[', '{'])
        || board::is_heading(line)
    {
        return None;
    }
    let (end, _) = match line.rmatch_indices([':', '=']).next() {
        Some(mark) => mark,
        None => line.rmatch_indices(' ').next().filter(|_| board::width_of_row(line).is_none())?,
    };
    let rest = line[end + 1..].trim_start();
    (end <= LONGEST_LABEL && !rest.is_empty()).then(|| line.split_at(line.len() - rest.len()))
}

/// A line that may be a size is not counted.
fn is_bare_row(line: &str) -> bool {
    let is_rule_or_comment = line.starts_with(['#', '-', '_', '*']);
    !is_rule_or_comment && parse_point(line).is_none() && board::width_of_row(line) > Some(2)
}

fn is_row(label: &str, rest: &str, below: &str) -> Result<bool, String> {
    let label = label.to_lowercase();
    let has_mark = label.trim_end().ends_with([':', '=']);
    let names_cells = has_mark && WORDS_FOR_CELLS.iter().any(|word| label.contains(word));
    if rest.contains('$') {
        return Ok(has_mark && rle::looks_like_body(rest));
    }
    let Some(width) = board::width_of_row(rest) else {
        return Ok(names_cells && parse_point(rest).is_some() && parse_point(below).is_some());
    };
    let fits = board::width_of_row(below) == Some(width);
    let is_number = rest.bytes().all(|byte| byte.is_ascii_digit());
    if is_number && (width == 1 || !rest.starts_with('0')) {
        if fits && has_mark && !names_cells {
            let number = text::quoted(rest);
            return Err(format!(
                "it is unclear whether {number} is the first row; remove the label, or the whole line"
            ));
        }
        return Ok(fits && names_cells);
    }
    let has_digits = rest.contains(['0', '1']);
    if !has_mark {
        return Ok(fits && width > 2 && rest.contains(|c| !rest.starts_with(c)));
    }
    Ok(fits || names_cells || (has_digits && width > 1))
}
