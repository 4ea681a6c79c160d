//! The runs themselves.

use super::letters::{CAPITALS, lone_small_letters, state_of};
use crate::format::error::ReadError;
use crate::format::parsing::partial::PartialPattern;
use crate::geometry::Point;

const EXPECTED: &str = "RLE holds counts, b or . for dead, o or capitals for the other states, $ for the next row and ! at the end";

/// Whether a line with no header above it can be taken for runs.
pub(crate) fn looks_like_body(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    let is_tag = |byte: u8| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b' ');
    let foreign = runs.bytes().filter(|&byte| !is_tag(byte)).count();
    if runs.contains('$') {
        // Prose is mostly letters that are no tags. Runs may have a few: typos, or other states.
        return 3 * foreign < runs.len()
            || (!runs.contains(' ') && runs.contains(['A', 'x', 'y']))
            || has_only_states(runs);
    }
    foreign == 0 && runs.contains(['b', 'o']) && (line.contains('!') || runs.contains('b'))
}

/// As in `2.B$pA.C`.
fn has_only_states(runs: &str) -> bool {
    runs.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".$ ".contains(&byte))
        && runs.contains(|c| matches!(c, 'A'..='X'))
        && lone_small_letters(runs).next().is_none()
}

/// Adds the cells, and returns what follows the `!`. Without one, the runs must fill `size`.
pub(super) fn read<'a>(
    text: &'a str,
    mut line: usize,
    origin: Point,
    size: (i64, i64),
    partial: &mut PartialPattern,
) -> Result<&'a str, ReadError> {
    let bytes = text.as_bytes();
    let mut index = 0;
    let mut line_start = 0;
    let mut at = origin;
    let mut right = origin.x;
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
        let state = match byte {
            b'b' | b'.' | b'$' => 0,
            b'o' => 1,
            b'!' => return Ok(&text[index..]),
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
                let (state, more) = read_state(byte, &bytes[index..], partial.rule.states());
                let state = partial.checked_state(line, state)?;
                for &passed in &bytes[index..index + more] {
                    index += 1;
                    if passed == b'\n' {
                        line += 1;
                        line_start = index;
                    }
                }
                state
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
            right = right.max(at.x);
            at = Point::new(origin.x, at.y.saturating_add_unsigned(length));
            continue;
        } else if state == 1 {
            partial.add_run(line, at, length)?;
        } else if state > 1 {
            partial.add_state_run(line, at, length, state)?;
        }
        at.x = at.x.saturating_add_unsigned(length);
    }
    let width = right.max(at.x).saturating_sub(origin.x);
    let height = at.y.saturating_sub(origin.y).saturating_add((at.x > origin.x).into());
    if count.is_some() || width < size.0 || height < size.1 {
        return Err(ReadError::new(
            "the runs stop early, with no !; the file is cut short, so fetch or copy it again",
        ));
    }
    Ok("")
}

fn rest_of_line(text: &str, start: usize) -> &str {
    text[start..].split('\n').next().unwrap_or_default()
}

/// Any small letter can stand for a live cell, so a sentence would read as cells.
fn has_words(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default().trim();
    lone_small_letters(runs).any(|letter| !b"boxyz".contains(&letter))
        && (runs.contains(' ') || !runs.contains(|c: char| c.is_ascii_digit() || c == '$'))
}

/// The state that starts with `letter`, and how many bytes of `rest` belong to it.
fn read_state(letter: u8, rest: &[u8], states: u16) -> (u32, usize) {
    if letter.is_ascii_uppercase() {
        return (state_of(0, letter), 0);
    }
    // Where a rule needs prefixes, wrapping the lines may have parted one from its capital.
    let needs_prefixes = states > u16::from(CAPITALS) + 1;
    let gap = if needs_prefixes { rest.len() - rest.trim_ascii_start().len() } else { 0 };
    match (letter, rest.get(gap)) {
        (b'p'..=b'y', Some(&capital @ b'A'..=b'X')) => {
            (state_of(letter - b'p' + 1, capital), gap + 1)
        }
        _ => (1, 0),
    }
}
