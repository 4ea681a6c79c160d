//! A rule file's text at the end of a pattern's, so that the pattern opens anywhere.
//!
//! In RLE it follows the `!`, as in Golly 5. In macrocell each of its lines is a `#T` line, which
//! Golly passes over.

use std::borrow::Cow;
use std::io::{self, Write};

use super::rule_file;
use crate::format::error::ReadError;
use crate::format::kind::Format;
use crate::rule::{FindRule, Rule, Transition};
use crate::text;

const HEADING: &str = "@RULE";
const LINE_MARK: &str = "#T ";
/// Goes on with the line above, because Golly misreads a very long line.
const CONTINUATION_MARK: &str = "#+ ";
const LONGEST_PIECE: usize = 2000;

pub(crate) struct CarriedRule<'a> {
    pub(crate) name: &'a str,
    text: Cow<'a, str>,
    /// The lines of the pattern above it.
    lines_above: usize,
}

impl CarriedRule<'_> {
    pub(crate) fn transition(&self, find: FindRule) -> Result<Transition, ReadError> {
        rule_file::parse(self.name, &self.text, &|| find(self.name)).map_err(|mut error| {
            let line = error.line.take().unwrap_or(1);
            let name = text::quoted(self.name);
            ReadError::at(self.lines_above + line, format!("in the rule {name}: {error}"))
        })
    }
}

pub(crate) const NOT_A_PATTERN: &str = "this is a rule file, not a pattern";

/// The pattern's own text, and any rule below it.
pub(crate) fn split(text: &str) -> Result<(&str, Option<CarriedRule<'_>>), ReadError> {
    for (at, _) in text.match_indices('@') {
        let Some(rest) = text[at..].strip_prefix(HEADING) else { continue };
        let before = &text[..at];
        let marked = before.strip_suffix(LINE_MARK);
        let above = marked.unwrap_or(before).trim_end_matches([' ', '\t']);
        if !rest.starts_with([' ', '\t']) || !(above.is_empty() || above.ends_with('\n')) {
            continue;
        }
        if above.trim().is_empty() {
            return Err(ReadError::new(NOT_A_PATTERN));
        }
        let lines_above = above.matches('\n').count();
        let text = match marked {
            Some(before) => without_marks(&text[before.len()..], lines_above)?.into(),
            None if above.contains('!') => text[at..].into(),
            None => break,
        };
        let name = rest.lines().next().and_then(|line| line.split_whitespace().next());
        let name = name.unwrap_or_default();
        return Ok((above, Some(CarriedRule { name, text, lines_above })));
    }
    Ok((text, None))
}

fn without_marks(marked: &str, lines_above: usize) -> Result<String, ReadError> {
    let mut text = String::new();
    for (number, line) in (lines_above + 1..).zip(marked.lines()) {
        if let Some(piece) = line.strip_prefix(CONTINUATION_MARK) {
            text.pop();
            text.push_str(piece);
        } else if let Some(piece) = line.strip_prefix(LINE_MARK) {
            text.push_str(piece);
        } else if !["", LINE_MARK.trim()].contains(&line.trim()) {
            return Err(ReadError::at(number, "the rule's #T lines must be the last in the file"));
        }
        text.push('\n');
    }
    Ok(text)
}

fn text_of(rule: Rule) -> Option<&'static str> {
    Some(rule.transition().file()?.text())
}

pub(crate) fn write(rule: Rule, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let Some(text) = text_of(rule) else { return Ok(()) };
    match format {
        Format::Rle => writeln!(out, "\n{}", text.trim_end()),
        Format::Macrocell => text.lines().try_for_each(|line| write_marked(line, out)),
        _ => Ok(()),
    }
}

fn write_marked(line: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut mark = LINE_MARK;
    let mut rest = line;
    while let Some((cut, _)) = rest.char_indices().nth(LONGEST_PIECE) {
        writeln!(out, "{mark}{}", &rest[..cut])?;
        mark = CONTINUATION_MARK;
        rest = &rest[cut..];
    }
    writeln!(out, "{mark}{rest}")
}

/// About how much [`write()`] writes.
pub(crate) fn bytes(rule: Rule, format: Format) -> usize {
    let Some(text) = text_of(rule) else { return 0 };
    match format {
        Format::Rle => text.len(),
        Format::Macrocell => text.len() + text.lines().count() * LINE_MARK.len(),
        _ => 0,
    }
}
