//! The words of Life, explained.
//!
//! Each paragraph of `glossary.txt` is a term. Its first line has its names, with commas between,
//! and then perhaps ` = ` and a built-in pattern that is an example. The rest is its meaning.

#[derive(Clone, Copy)]
pub(in crate::tui) struct Term {
    pub(in crate::tui) name: &'static str,
    /// With commas between.
    pub(in crate::tui) other_names: &'static str,
    pub(in crate::tui) meaning: &'static str,
    pub(in crate::tui) example: Option<&'static str>,
}

pub(in crate::tui) fn terms() -> impl Iterator<Item = Term> {
    include_str!("glossary.txt").split("\n\n").filter_map(|paragraph| {
        let (heading, meaning) = paragraph.trim().split_once('\n')?;
        let mut parts = heading.split(" = ");
        let names = parts.next()?;
        let (name, other_names) = names.split_once(", ").unwrap_or((names, ""));
        Some(Term { name, other_names, meaning, example: parts.next() })
    })
}
