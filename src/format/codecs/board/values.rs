//! The words of a line, between its punctuation, and the cells that they stand for.

/// What may stand between values.
#[inline]
pub(super) fn is_punctuation(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '|' | '/' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'')
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_punctuation).filter(|word| !word.is_empty())
}

/// One cell, as a number or a truth value.
pub(super) fn parse_value(word: &str) -> Option<bool> {
    match word {
        "0" | "false" | "False" | "FALSE" => Some(false),
        "1" | "true" | "True" | "TRUE" => Some(true),
        _ if matches!(word.as_bytes(), [b'0' | b'1', b'.' | b'e' | b'E', ..]) => {
            match word.parse::<f64>() {
                Ok(0.0) => Some(false),
                Ok(1.0) => Some(true),
                _ => None,
            }
        }
        _ => None,
    }
}
