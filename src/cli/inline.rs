//! Tells a pattern that is written out in an argument from a mistyped name or path.
//!
//! The readers are too forgiving for that: to them, `boo` and `10` are cells.

use std::path::Path;

/// The text to read, if the argument is plainly a pattern.
pub(super) fn pattern_text(argument: &str) -> Option<String> {
    let line = argument.trim();
    if line.contains(['\n', '\r']) || is_bracketed(line) || is_rle(line) {
        return Some(argument.to_owned());
    }
    ["\\n", "/"].into_iter().find_map(|separator| rows(line, separator))
}

/// As in `[[0,1],[1,0]]` or `cells = {(1, 2), (3, 4)}`.
fn is_bracketed(line: &str) -> bool {
    let Some((title, _)) = line.split_once(['[', '(', '{']) else { return false };
    let is_nested = ["[[", "[(", "{(", "{{"].iter().any(|start| line.contains(start));
    let is_closed = line.trim_end_matches(';').ends_with([']', ')', '}']);
    let starts_well = title.is_empty() || title.contains('=') || is_nested;
    starts_well && line.contains([',', ' ', ';']) && (is_closed || (is_nested && title.is_empty()))
}

/// As in `bo$2bo$3o!`, with or without a header.
fn is_rle(line: &str) -> bool {
    let has_header = line.strip_prefix('x').is_some_and(|rest| rest.trim_start().starts_with('='));
    let is_body = line.chars().all(|c| c.is_ascii_digit() || "bo$! ".contains(c));
    has_header || (is_body && line.contains('o') && line.contains(['$', '!']))
}

/// Equally long rows, as in `010/001/111` or `.O./..O/OOO`, put on a line each.
fn rows(line: &str, separator: &str) -> Option<String> {
    let rows: Vec<&str> = line.strip_suffix("\\n").unwrap_or(line).split(separator).collect();
    let [first, _, ..] = rows[..] else { return None };
    let is_drawn_with = |symbols: &str| {
        rows.iter().all(|row| row.len() == first.len() && row.chars().all(|c| symbols.contains(c)))
    };
    let is_board =
        ["01 ,", ".O ", ".o ", ".* ", ".# ", ".X ", ".x "].into_iter().any(is_drawn_with);
    // Such as `../oo`.
    let is_path = separator == "/" && Path::new(first).is_dir();
    (is_board && first.len() > 1 && !is_path).then(|| rows.join("\n"))
}
