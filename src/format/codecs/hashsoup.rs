//! Reads one of Catagolue's soups from its address or its id.

use percent_encoding::percent_decode_str;

use crate::cells::Cells;
use crate::format::error::ReadError;
use crate::format::parsing::partial::PartialPattern;
use crate::rule::Transition;
use crate::soup::{self, SoupKind, check_hashsoup, hashsoup};

/// Whether the text is the address of a soup, `SYMMETRY/ID`, or an id as apgsearch makes them.
pub(crate) fn is_soup(text: &str) -> bool {
    path(text).is_some()
}

/// Whether the text has the form of an id: a letter, `_`, then letters and digits.
pub(crate) fn could_be_id(text: &str) -> bool {
    match text.as_bytes() {
        [b'a'..=b'z', b'_', rest @ ..] => {
            !rest.is_empty() && rest.iter().all(u8::is_ascii_alphanumeric)
        }
        _ => false,
    }
}

/// The symmetry, the id and any rule, from an address or a bare id.
fn path(text: &str) -> Option<Vec<&str>> {
    if text.contains(char::is_whitespace) {
        return None;
    }
    if could_be_id(text) {
        let is_numbered = text.ends_with(|c: char| c.is_ascii_digit());
        return (text.starts_with(['k', 'l', 'm', 'n']) && is_numbered).then(|| vec!["C1", text]);
    }
    let address = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or(text);
    let (first, rest) = address.split_once('/')?;
    // With a dot, it is more likely the path of a file.
    if SoupKind::all().any(|kind| kind.to_string() == first) && !rest.contains('.') {
        return Some(address.splitn(3, '/').collect());
    }
    let is_host = first.is_empty() || first.trim_start_matches("www.").starts_with("catagolue.");
    let path = if is_host { rest } else { address }.strip_prefix("hashsoup/")?;
    Some(path.split(['?', '#']).next()?.splitn(3, '/').collect())
}

/// The address of the same soup under `transition`, if the text names no rule of its own.
pub(crate) fn with_rule(text: &str, transition: Transition) -> Option<String> {
    let (symmetry, id, rule) = parse(text).ok()?;
    rule.is_empty().then(|| soup::address(&id, symmetry, transition))
}

/// The symmetry, the id and the rule, which may be empty.
pub(crate) fn parse(text: &str) -> Result<(SoupKind, String, String), ReadError> {
    let decoded = |part| {
        let decoded = percent_decode_str(part).decode_utf8();
        decoded.map(String::from).map_err(|_| ReadError::new("a % escape in it is not UTF-8"))
    };
    let (symmetry, id, rule) = match path(text.trim()).unwrap_or_default()[..] {
        [symmetry, id] if !id.is_empty() => (symmetry, id, ""),
        [symmetry, id, rule] => (symmetry, id, rule.trim_end_matches('/')),
        _ => return Err(ReadError::new("expected hashsoup/SYMMETRY/ID, and perhaps /RULE")),
    };
    Ok((read_symmetry(&decoded(symmetry)?)?, decoded(id)?, decoded(rule)?))
}

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let (symmetry, id, rule) = parse(text)?;
    if !rule.is_empty() {
        partial.set_rule(1, &rule)?;
    }
    let transition = partial.rule.transition();
    check_hashsoup(symmetry, transition).map_err(ReadError::new)?;
    match symmetry {
        SoupKind::C1 => partial.set_name(&format!("soup {id}")),
        _ => partial.set_name(&format!("soup {id} {symmetry}")),
    }
    let cells = hashsoup(&id, symmetry, transition);
    match partial.rule.grid() {
        Some(grid) => cells.centred_on(grid.rect().centre()).map_err(ReadError::new),
        None => Ok(cells),
    }
}

/// Catagolue's searches on graphics cards have the same soups, with G for C and H for D.
fn read_symmetry(name: &str) -> Result<SoupKind, ReadError> {
    let usual = name.replace('G', "C").replace('H', "D");
    usual.parse::<SoupKind>().or_else(|_| name.parse()).map_err(ReadError::new)
}
