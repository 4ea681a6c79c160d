//! Takes away what copying from a page, a chat or a document adds to a text.

use std::borrow::Cow;

use crate::format::error::{ReadError, check_memory};

/// Tidying a line makes up to this many copies of it.
const LINE_COPIES: usize = 4;

/// Most large files hold nothing that `tidy` would change. A fold, unlike `all`, vectorises.
pub(super) fn is_tidy(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |tidy, byte| {
        tidy & matches!(byte, b'\n' | b' '..=b'=' | b'?'..=b'Z' | b'a'..=b'z')
    })
}

/// Works in place, which it can because no line grows.
pub(crate) fn tidy(mut text: String, memory: usize) -> Result<String, ReadError> {
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    text.push('\n');
    let mut bytes = text.into_bytes();
    let mut start = 0;
    let mut kept = 0;
    while let Some(length) = bytes[start..].iter().position(|&byte| byte == b'\n') {
        let line = &bytes[start..start + length];
        let line = &line[..line.iter().rposition(|&byte| byte != b'\r').map_or(0, |last| last + 1)];
        if is_tidy(line) {
            let length = line.len();
            bytes.copy_within(start..start + length, kept);
            kept += length;
        } else {
            check_memory(bytes.len() + LINE_COPIES * line.len(), memory)?;
            let clean = tidy_lines(&String::from_utf8_lossy(line));
            bytes[kept..kept + clean.len()].copy_from_slice(clean.as_bytes());
            kept += clean.len();
        }
        bytes[kept] = b'\n';
        kept += 1;
        start += length + 1;
    }
    bytes.truncate(kept);
    bytes.shrink_to_fit();
    String::from_utf8(bytes).map_err(ReadError::new)
}

/// For text that may hold the rarer kinds of line break.
fn tidy_lines(text: &str) -> String {
    let mut clean = String::with_capacity(text.len() + 1);
    for line in text.split(['\r', '\u{85}', '\u{2028}', '\u{2029}']) {
        clean.push_str(&tidy_line(line));
        clean.push('\n');
    }
    clean.pop();
    clean
}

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
