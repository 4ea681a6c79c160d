//! The runs themselves.

use crate::format::error::ReadError;
use crate::format::partial::PartialPattern;
use crate::geometry::Point;

const EXPECTED: &str =
    "RLE holds counts, b for dead, o for alive, $ for the next row and ! at the end";

/// Whether a line with no header above it can be taken for runs.
pub(in crate::format) fn looks_like_body(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    let is_tag = |byte: u8| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b' ');
    let foreign = runs.bytes().filter(|&byte| !is_tag(byte)).count();
    if runs.contains('$') {
        // Prose is mostly letters that are no tags. Runs may have a few: typos, or other states.
        return 3 * foreign < runs.len() || (!runs.contains(' ') && runs.contains(['A', 'x', 'y']));
    }
    foreign == 0 && runs.contains(['b', 'o']) && (line.contains('!') || runs.contains('b'))
}

/// Adds the cells, and returns what follows the `!` if there is one.
pub(super) fn read<'a>(
    text: &'a str,
    mut line: usize,
    origin: Point,
    partial: &mut PartialPattern,
) -> Result<Option<&'a str>, ReadError> {
    let bytes = text.as_bytes();
    let mut index = 0;
    let mut line_start = 0;
    let mut at = origin;
    let mut count = None::<u64>;
    // Each line is checked for words only once.
    let mut last_checked_line = 0;
    while let Some(&byte) = bytes.get(index) {
        index += 1;
        if byte.is_ascii_digit() {
            let larger = count
                .unwrap_or(0)
                .checked_mul(10)
                .and_then(|tens| tens.checked_add((byte - b'0').into()));
            count = Some(
                larger
                    .ok_or_else(|| ReadError::at(line, "a count is too large for any pattern"))?,
            );
            continue;
        }
        let alive = match byte {
            b'b' | b'.' | b'$' => false,
            b'o' => true,
            b'!' => return Ok(Some(&text[index..])),
            b' ' | b'\t' => continue,
            b'\n' => {
                line += 1;
                line_start = index;
                continue;
            }
            b'#' if text[line_start..index - 1].trim().is_empty() => {
                let note = rest_of_line(text, index - 1);
                partial.note(note);
                index += note.len() - 1;
                continue;
            }
            b'a'..=b'z' | b'A'..=b'X' => {
                if last_checked_line != line && has_words(rest_of_line(text, line_start)) {
                    return Err(ReadError::at(
                        line,
                        "there is text among the runs; is the ! at their end missing?",
                    ));
                }
                last_checked_line = line;
                let alive = is_alive(byte, bytes.get(index).copied(), line, partial);
                alive.map_err(|_| {
                    ReadError::stray(line, byte.into(), "this rule has no such state")
                })?
            }
            _ => {
                return Err(ReadError::stray(
                    line,
                    text[index - 1..].chars().next().unwrap_or('?'),
                    EXPECTED,
                ));
            }
        };
        let length = count.take().unwrap_or(1);
        if length == 0 {
            return Err(ReadError::at(line, "a count is 0; remove that run"));
        } else if byte == b'$' {
            at = Point::new(origin.x, at.y.saturating_add_unsigned(length));
            continue;
        } else if alive {
            partial.add_run(line, at, length)?;
        }
        at.x = at.x.saturating_add_unsigned(length);
    }
    Ok(None)
}

fn rest_of_line(text: &str, start: usize) -> &str {
    text[start..].split('\n').next().unwrap_or_default()
}

/// Any small letter can stand for a live cell, so a sentence would read as cells.
fn has_words(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default().trim();
    let unusual = |c: char| c.is_ascii_lowercase() && !"boxyz".contains(c);
    runs.contains(unusual)
        && (runs.contains(' ') || !runs.contains(|c: char| c.is_ascii_digit() || c == '$'))
}

/// `A` to `X` are the states 1 to 24. With a letter from `p` to `y` in front they are 25 and up.
fn is_alive(
    letter: u8,
    next: Option<u8>,
    line: usize,
    partial: &mut PartialPattern,
) -> Result<bool, ReadError> {
    match (letter, next) {
        (b'A'..=b'X', _) => partial.is_alive(line, (letter - b'A' + 1).into()),
        (b'p'..=b'y', Some(b'A'..=b'X')) => partial.is_alive(line, 25),
        _ => Ok(true),
    }
}
