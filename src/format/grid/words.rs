//! The words of a line, between its punctuation.

/// What may stand between values.
#[inline]
pub(super) fn is_punctuation(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '|' | '/' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'')
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_punctuation).filter(|word| !word.is_empty())
}
