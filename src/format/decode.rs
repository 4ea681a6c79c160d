//! The one step from bytes to clean text, for files, pipes and pastes alike.
//!
//! It keeps every line in its place, so that errors can name the right one.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::error::ReadError;
use crate::limits::{MAX_FILE_BYTES, MIB};

pub(super) fn text(input: impl Read) -> Result<String, ReadError> {
    let mut bytes = read_limited(input, ReadError::new)?;
    if bytes.starts_with(&[0x1f, 0x8b]) {
        bytes = read_limited(MultiGzDecoder::new(&bytes[..]), |error| {
            ReadError::new(format!(
                "the gzip data is cut off or damaged ({error}); fetch the file again"
            ))
        })?;
    }
    let text = decode(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        return Err(ReadError::new(
            "this is a binary file, not a pattern; if it is an archive, unpack it first",
        ));
    }
    // Most large files hold nothing that `tidy` would change. A fold, unlike `all`, vectorises.
    let is_clean = text.bytes().fold(true, |clean, byte| {
        clean & matches!(byte, b'\n' | b' '..=b'=' | b'?'..=b'Z' | b'a'..=b'z')
    });
    Ok(if is_clean { text } else { tidy(&text) })
}

fn read_limited(
    input: impl Read,
    fault: impl Fn(std::io::Error) -> ReadError,
) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(fault)?;
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES / MIB;
        return Err(ReadError::new(format!(
            "it holds more than {limit} MiB, the limit; macrocell (.mc) is far smaller"
        )));
    }
    Ok(bytes)
}

fn decode(bytes: Vec<u8>) -> String {
    // Patterns start with ASCII, so UTF-16 shows even without a byte order mark.
    let encoding =
        Encoding::for_bom(&bytes).map(|(encoding, _)| encoding).unwrap_or(match bytes[..] {
            [1..0x80, 0, ..] => UTF_16LE,
            [0, 1..0x80, ..] => UTF_16BE,
            _ => UTF_8,
        });
    if encoding != UTF_8 {
        return encoding.decode(&bytes).0.into_owned();
    }
    // Old comments are in Latin-1, and editors mix them with UTF-8.
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let pieces = error.as_bytes().utf8_chunks();
        pieces
            .flat_map(|piece| {
                [piece.valid().into(), WINDOWS_1252.decode_without_bom_handling(piece.invalid()).0]
            })
            .collect()
    })
}

fn tidy(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in text.trim_end_matches(['\0', '\x1a']).split('\n') {
        for line in line.trim_end_matches('\r').split(['\r', '\u{85}', '\u{2028}', '\u{2029}']) {
            clean.push_str(&tidy_line(line));
            clean.push('\n');
        }
    }
    clean
}

/// Takes away what copying from a page, a chat or a document adds.
fn tidy_line(line: &str) -> Cow<'_, str> {
    let mut line = line.trim_start_matches(is_invisible);
    while let Some(quoted) = line.trim_start().strip_prefix('>') {
        line = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    let content = line.trim();
    let fence_label = content.strip_prefix("```").or(content.strip_prefix("~~~"));
    if fence_label.is_some_and(|label| label.chars().all(|c| c.is_ascii_alphabetic() || c == '`')) {
        return "".into();
    }
    if line.bytes().all(|byte| !matches!(byte, b'`' | b'[' | 0x80..)) {
        return line.into();
    }
    let line = line.replace(|c: char| !c.is_ascii() && c.is_whitespace(), " ");
    // A comment keeps its own punctuation.
    if content.starts_with(['#', '!']) {
        return line.into();
    }
    let line = ["[code]", "[/code]", "[CODE]", "[/CODE]"]
        .iter()
        .fold(line.replace('…', "..."), |line, tag| line.replace(tag, ""));
    let plain = |c| match c {
        '−' | '–' | '‑' => '-',
        '“' | '”' | '‘' | '’' => '"',
        _ => c,
    };
    line.chars().filter(|&c| c != '`' && !is_invisible(c)).map(plain).collect()
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

/// The lines without their indentation, numbered from 1.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim))
}

/// Whether a line is words rather than cells, in a format whose cells are `is_cell`. A line of
/// cells with a typo in it is not, so that the typo is reported.
pub(super) fn is_prose(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let (mut letters, mut cells) = (0, 0);
    for c in line.chars().take(400) {
        cells += usize::from(is_cell(c));
        letters += usize::from(!is_cell(c) && c.is_alphabetic());
    }
    letters >= cells.max(2)
}
