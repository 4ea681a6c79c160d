//! Writing a board back in the notation that it came in.

use std::io::Write;

use super::codecs::board;
use super::kind::Format;
use super::parsing::notation::Notation;
use super::read::read_with;
use super::write::{WriteError, write_with};
use crate::limits::DEFAULT_MEMORY;
use crate::pattern::Pattern;
use crate::rule::built_in;

/// A larger board takes too long to check, and has cells enough to show its notation.
const MOST_CELLS_CHECKED: u64 = 1 << 16;

/// Like [`write`](super::write()) for [`Format::Grid`], in the given notation.
pub(crate) fn write_board(
    pattern: &Pattern,
    notation: &Notation,
    out: impl Write,
) -> Result<Vec<String>, WriteError> {
    write_with(pattern, Format::Grid, Some(notation), out, |pattern, out| {
        notation.write(pattern, board::area(pattern), out)
    })
}

/// Not every board can be told from its text: an empty one drawn with spaces is no text at all.
pub(crate) fn reads_back(pattern: &Pattern, notation: &Notation) -> bool {
    let area = board::area(pattern);
    if area.width().saturating_mul(area.height()) > MOST_CELLS_CHECKED {
        return pattern.bounds().is_some() && notation.dead != " ";
    }
    let mut text = Vec::new();
    if write_board(pattern, notation, &mut text).is_err() {
        return false;
    }
    let Ok(reading) = read_with(&text[..], DEFAULT_MEMORY, &built_in) else { return false };
    let read_area = board::area(&reading.pattern);
    reading.format == Format::Grid
        && (read_area.width(), read_area.height()) == (area.width(), area.height())
        && reading.pattern.population() == pattern.population()
}
