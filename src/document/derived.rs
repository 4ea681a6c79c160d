//! The comment that says which pattern another was derived from.

use crate::library;
use crate::pattern::About;
use crate::rule::Rule;

const DERIVED_FROM: &str = "Derived from ";

/// The name and the author become a comment, ahead of the others. Those of a built-in pattern are
/// claims that a change makes false, and go, unless a file that may be saved over holds them.
pub(crate) fn derived_from(original: &About, is_from_file: bool) -> About {
    let name = original.name.as_deref().unwrap_or("a pattern");
    let mut comments = vec![match &original.author {
        Some(author) => format!("{DERIVED_FROM}{name} ({author})."),
        None => format!("{DERIVED_FROM}{name}."),
    }];
    if is_from_file || library::built_in_described_as(original).is_none() {
        comments.extend_from_slice(&original.comments);
    }
    About { comments, ..About::default() }
}

/// Other edges, or the marks of History, leave a pattern what it was.
pub(crate) fn is_other_rule(a: Rule, b: Rule) -> bool {
    let (a, b) = (a.transition(), b.transition());
    a.base() != b.base() || a.decays() != b.decays()
}

/// "from Glider", if `comment` says that the pattern was derived from that.
pub(super) fn derived_title(comment: &str) -> Option<String> {
    let source = comment.strip_prefix(DERIVED_FROM)?.strip_suffix('.')?;
    let name = source.split_once(" (").map_or(source, |(name, _)| name);
    Some(format!("from {name}"))
}
