//! Tells a format from the content, because extensions lie.

use super::codecs::{apgcode, board, cell_list, hashsoup, life105, plaintext, rle};
use super::error::ReadError;
use super::kind::Format;
use super::parsing::lines;

/// How many lines of cells have a say in the format.
const MOST_LINES_WEIGHED: usize = 25;

pub(super) fn format(text: &str) -> Result<Format, ReadError> {
    let start = text.trim_start();
    if start.is_empty() {
        return Err(ReadError::new("it is empty; there is no pattern to read"));
    }
    if start
        .strip_prefix('<')
        .is_some_and(|tag| tag.starts_with(|c: char| c.is_alphabetic() || "!?".contains(c)))
    {
        return Err(ReadError::new(
            "this is a web page, not a pattern; download the raw file, or copy just the pattern",
        ));
    }
    if apgcode::is_code_or_address(start.trim_end()) {
        return Ok(Format::Apgcode);
    }
    if hashsoup::is_soup(start.trim_end()) {
        return Ok(Format::Hashsoup);
    }
    if cell_list::is_list(text) {
        return Ok(Format::CellList);
    }
    // A line that announces a format counts for more than one that merely looks like cells.
    let mut guesses = Vec::new();
    let mut has_blocks = false;
    for (_, line) in lines::numbered_lines(text).filter(|(_, line)| !line.is_empty()) {
        let announces = |mark: &str| {
            line.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark))
        };
        if announces("#MCell") {
            return Ok(Format::MCell);
        } else if announces("[M2]") {
            return Ok(Format::Macrocell);
        } else if announces("#Life 1.06") {
            return Ok(Format::Life106);
        } else if announces("#Life 1.05") {
            return Ok(Format::Life105);
        } else if line.starts_with(['#', '!']) {
            has_blocks |= life105::block_position(line).is_some();
        } else if rle::find_header(line).is_some() {
            return Ok(Format::Rle);
        } else if guesses.len() < MOST_LINES_WEIGHED && guesses.first() != Some(&Format::Rle) {
            guesses.extend(guess_from_cells(line));
        }
    }
    if !has_blocks && board::has_own_notation(text) {
        return Ok(Format::Grid);
    }
    match likeliest(&guesses) {
        Some(Format::Plaintext) if has_blocks => Ok(Format::Life105),
        Some(format) => Ok(format),
        None if rle::find_header(text).is_some() => Ok(Format::Rle),
        None => Err(ReadError::new(
            "no pattern found; expected RLE, plaintext, a board of two symbols, Life 1.05 or 1.06, macrocell, MCell or an apgcode",
        )),
    }
}

/// The format of the first line of cells, unless most lines are in another.
fn likeliest(guesses: &[Format]) -> Option<Format> {
    let has_majority = |format: &&Format| {
        2 * guesses.iter().filter(|guess| guess == format).count() > guesses.len()
    };
    guesses.iter().find(has_majority).or(guesses.first()).copied()
}

fn guess_from_cells(line: &str) -> Option<Format> {
    if plaintext::is_cursor_line(line) {
        Some(Format::Plaintext)
    } else if rle::looks_like_body(line) {
        Some(Format::Rle)
    } else if board::looks_like_row(line) {
        Some(Format::Grid)
    } else if plaintext::looks_like_row(line) {
        Some(Format::Plaintext)
    } else {
        None
    }
}
