//! From a name that is no notation to the rule file that it stands for.

use super::names;
use super::transition::Transition;

/// Finds the rule file with exactly this name, or says why it cannot.
pub(super) type Find<'a> = &'a dyn Fn(&str) -> Result<Transition, String>;

/// Tries the name as it is written before any other spelling, so that none hides a file.
pub(super) fn find_by_any_spelling(name: &str, find: Find) -> Result<Transition, String> {
    let decoded = from_catagolue(name);
    let is_meant = |known: &str| {
        known.eq_ignore_ascii_case(name) || decoded.as_deref().is_some_and(|name| name == known)
    };
    if ["JvN29", "Nobili32", "Hutton32"].into_iter().any(is_meant) {
        return Err("von Neumann's rules JvN29, Nobili32 and Hutton32 are not supported".into());
    }
    let as_written = find(name);
    if as_written.is_err() {
        let others = [names::file_called(name), decoded.as_deref()];
        for other in others.into_iter().flatten().filter(|&other| other != name) {
            if let Ok(transition) = find(other) {
                return Ok(transition);
            }
        }
    }
    as_written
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
