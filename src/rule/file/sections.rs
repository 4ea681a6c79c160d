//! Parts a rule file into its sections, each of which begins at a line that starts with `@`.

use std::fmt;

use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Table,
    Tree,
    Colours,
    Names,
}

impl Section {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Table => "@TABLE",
            Self::Tree => "@TREE",
            Self::Colours => "@COLORS",
            Self::Names => "@NAMES",
        }
    }

    fn begins_at(self, line: &str) -> bool {
        is_heading(line, self.heading())
    }
}

/// A line that says something, without its comment.
#[derive(Clone, Copy)]
pub(super) struct NumberedLine<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl<'a> NumberedLine<'a> {
    fn new((line, number): (&'a str, usize)) -> Option<Self> {
        let text = line.split_once('#').map_or(line, |(text, _)| text).trim();
        (!text.is_empty()).then_some(Self { number, text })
    }
}

pub(super) struct Sections {
    /// Printable, with a line feed after each line.
    text: String,
    /// The only section of a `.table` or `.tree` file, which has no heading.
    bare: Option<Section>,
}

impl Sections {
    pub(super) fn new(original: &str) -> Self {
        let original = original.trim_start_matches('\u{feff}');
        let mut text = String::with_capacity(original.len());
        for line in original.lines().flat_map(|line| line.split('\r')) {
            text += text::printable(line).trim_end();
            text.push('\n');
        }
        text.truncate(text.trim_end().len());
        text.push('\n');

        let has_line = |start| text.lines().any(|line| line.starts_with(start));
        let bare = match (has_line("@"), has_line("num_nodes")) {
            (true, _) => None,
            (false, true) => Some(Section::Tree),
            (false, false) => Some(Section::Table),
        };
        Self { text, bare }
    }

    /// The text as a `.rule` file with this name.
    pub(super) fn whole_text(&self, name: &str) -> String {
        let mut whole = format!("@RULE {name}\n");
        if let Some(section) = self.bare {
            whole += section.heading();
            whole.push('\n');
        }
        let mut lines = self.text.split_inclusive('\n').peekable();
        if self.bare.is_none() {
            while lines.next_if(|line| !line.starts_with('@')).is_some() {}
            lines.next_if(|line| is_heading(line, "@RULE"));
        }
        whole.extend(lines);
        whole
    }

    /// Whichever of these sections comes first.
    pub(super) fn first_of(&self, sections: &[Section]) -> Option<Section> {
        if let Some(bare) = self.bare {
            return sections.contains(&bare).then_some(bare);
        }
        let begun_at = |line| sections.iter().copied().find(|section| section.begins_at(line));
        self.text.lines().find_map(begun_at)
    }

    /// The lines of the first such section, if there is one.
    pub(super) fn lines(&self, section: Section) -> impl Iterator<Item = NumberedLine<'_>> {
        let mut lines = self.text.lines().zip(1..);
        if self.bare != Some(section) {
            lines.find(|(line, _)| section.begins_at(line));
        }
        lines.take_while(|(line, _)| !line.starts_with('@')).filter_map(NumberedLine::new)
    }

    /// The lines of every such section.
    pub(super) fn all_lines(&self, section: Section) -> impl Iterator<Item = NumberedLine<'_>> {
        let mut is_inside = false;
        let lines = self.text.lines().zip(1..).filter(move |(line, _)| {
            if line.starts_with('@') {
                is_inside = section.begins_at(line);
                return false;
            }
            is_inside
        });
        lines.filter_map(NumberedLine::new)
    }
}

fn is_heading(line: &str, heading: &str) -> bool {
    line.strip_prefix(heading).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// The number that a word begins with. Golly passes over the rest, as in `1;`.
pub(super) fn leading_number(word: &str) -> Option<u32> {
    let word = word.strip_prefix('+').unwrap_or(word);
    word.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The count of states, as a table or a tree gives it.
pub(super) fn state_count(value: &str) -> Result<u16, String> {
    match leading_number(value.trim()) {
        Some(states @ 2..=256) => Ok(states as u16),
        _ => Err(format!("a rule has from 2 to 256 states, not {}", text::quoted(value.trim()))),
    }
}

/// A mistake in a rule file. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleFileError {
    /// From 1. `None` if no one line is at fault.
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

impl RuleFileError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(super) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }
}

impl fmt::Display for RuleFileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for RuleFileError {}
