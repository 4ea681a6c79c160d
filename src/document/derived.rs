//! The comment that says which built-in pattern another was derived from.

use crate::pattern::About;

const DERIVED_FROM: &str = "Derived from ";

pub(super) fn derived_from(original: &About) -> About {
    let name = original.name.as_deref().unwrap_or_default();
    let comment = match &original.author {
        Some(author) => format!("{DERIVED_FROM}{name} ({author})."),
        None => format!("{DERIVED_FROM}{name}."),
    };
    About { comments: vec![comment], ..About::default() }
}

/// "from Glider", if `comment` says that the pattern was derived from that.
pub(super) fn derived_title(comment: &str) -> Option<String> {
    let source = comment.strip_prefix(DERIVED_FROM)?.strip_suffix('.')?;
    let name = source.split_once(" (").map_or(source, |(name, _)| name);
    Some(format!("from {name}"))
}
