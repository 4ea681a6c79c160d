//! The text that stands for one of Catagolue's soups: `hashsoup/SYMMETRY/ID/RULE`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::symmetry::Symmetry;
use crate::rule::{Rule, Transition};

/// Everything but what means nothing to a shell or in a web address.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'+').remove(b',');

/// A pattern's name that opens this soup under this rule. It needs no quotes in a shell.
pub(crate) fn address(id: &str, symmetry: Symmetry, transition: Transition) -> String {
    let rule = shortest_spelling(transition);
    let [id, rule] = [id, &rule].map(|part| utf8_percent_encode(part, ENCODED));
    format!("hashsoup/{symmetry}/{id}/{rule}")
}

/// Catagolue's spelling, such as `b3s23`, where that means the same rule.
fn shortest_spelling(transition: Transition) -> String {
    let usual = transition.to_string();
    let short = usual.replace('/', "").to_ascii_lowercase();
    let is_same = short.parse::<Rule>().is_ok_and(|rule| rule.transition() == transition);
    if is_same && transition.file().is_none() { short } else { usual }
}
