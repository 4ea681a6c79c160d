//! Life 1.05: blocks of `.` and `*`, each under a `#P x y`.

use super::plaintext;
use crate::cells::Cells;
use crate::format::error::ReadError;
use crate::format::parsing::lines;
use crate::format::parsing::partial::{PartialPattern, parse_point};
use crate::geometry::Point;

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let mut at = Point::default();
    for (number, line) in lines::numbered_lines(text) {
        if let Some(position) = block_position(line) {
            let corner =
                if position.is_empty() { Some(Point::default()) } else { parse_point(position) };
            at = corner
                .ok_or_else(|| ReadError::at(number, "#P needs two whole numbers, x and y"))?;
        } else if line.starts_with('#') {
            read_note(number, line, partial)?;
        } else if plaintext::is_prose(line) {
            partial.skip_prose(number);
        } else if !line.is_empty() {
            plaintext::read_row(number, line, at, partial)?;
            at = at.offset(0, 1);
        }
    }
    partial.cells()
}

/// What follows `#P`, unless that is just the start of a word.
pub(crate) fn block_position(line: &str) -> Option<&str> {
    line.strip_prefix("#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// What follows `#R`, unless that is the start of a sentence, as in `#Random soup`.
pub(super) fn stated_rule(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("#R")?;
    let starts_word = matches!(rest.as_bytes(), [b'a'..=b'z', b'a'..=b'z', ..]);
    // `#Rule B36/S23` is refused, rather than taken for a comment and run as Life.
    let is_sentence = starts_word && rest.contains(' ') && !line.starts_with("#Rule ");
    (!is_sentence).then_some(rest)
}

/// The `#` lines that Life 1.05 and 1.06 have in common.
pub(super) fn read_note(
    number: usize,
    line: &str,
    partial: &mut PartialPattern,
) -> Result<(), ReadError> {
    if let Some(rule) = stated_rule(line) {
        partial.set_rule(number, rule)?;
    } else if !line.to_ascii_lowercase().starts_with("#life") {
        partial.note(line);
    } else if line.split_whitespace().count() > 2 {
        // More than `#Life` and a version.
        partial.losses.add_text_on(number);
    }
    Ok(())
}
