//! From a name that is no notation to the rule that it stands for.

use super::names;
use super::transition::Transition;

/// Finds the rule with exactly this name.
pub(crate) type FindRule<'a> = &'a dyn Fn(&str) -> Result<Transition, FindError>;

#[derive(Clone, Debug)]
pub(crate) enum FindError {
    /// Nothing has the name. The text may say where it was looked for.
    Missing(Option<String>),
    /// Something has, and cannot be run. No other rule may take its place.
    Refused(String),
}

/// Tries the name as it is written before any other spelling, so that none hides a file.
pub(super) fn find_by_any_spelling(name: &str, find: FindRule) -> Result<Transition, FindError> {
    let is_missing = |found: &Result<_, _>| matches!(found, Err(FindError::Missing(_)));
    let as_written = find(name);
    if !is_missing(&as_written) {
        return as_written;
    }
    let decoded = from_catagolue(name);
    let others = [names::file_called(name), decoded.as_deref()].into_iter().flatten();
    others.map(find).find(|found| !is_missing(found)).unwrap_or(as_written)
}

/// Catagolue has no capitals. A leading `x` marks the first letter as one, and so does each
/// number with an `x` after it for the letter at that index: `x4xwireworld` is `WireWorld`.
fn from_catagolue(spelling: &str) -> Option<String> {
    let mut rest = spelling.strip_prefix('x')?;
    let mut capitals = vec![0];
    while let Some((digits, after)) = rest.split_once('x')
        && let Ok(index) = digits.parse::<usize>()
    {
        capitals.push(index);
        rest = after;
    }
    let letter = |(index, c): (usize, char)| {
        if capitals.contains(&index) { c.to_ascii_uppercase() } else { c }
    };
    (!rest.is_empty()).then(|| rest.chars().enumerate().map(letter).collect())
}
