//! Rule files as they come with patterns: their names, and the step from bytes to a rule.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::decode;
use crate::rule::{ParseRuleError, Rule, RuleFileError, Transition, could_be_name};
use crate::text;

/// In the order in which they are tried.
pub(crate) const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// Gives the rule file of a name, or a printable cause.
pub(crate) type FindRule<'a> = &'a dyn Fn(&str) -> Result<Transition, String>;

/// `grid` is what follows the colon in a rule, and may be empty.
pub(crate) fn on_grid(transition: Transition, grid: &str) -> Result<Rule, ParseRuleError> {
    // The name stands in for the rule's own, which may also be a notation.
    Rule::parse_with(&format!("file:{grid}"), &|_| Ok(transition))
}

/// The rule takes the name of its file.
pub(crate) fn read_file(path: &Path) -> Result<Transition, String> {
    let in_file = |cause: String| format!("{}: {cause}", text::path(path));
    if !path.metadata().map_err(|error| in_file(error.to_string()))?.is_file() {
        return Err(in_file("this is not an ordinary file".to_owned()));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.trim_start_matches('.').replace(|c| !could_be_name(&format!("_{c}")), "_");
    let name = if could_be_name(&name) { &name } else { "Unnamed" };
    let file = File::open(path).map_err(|error| in_file(error.to_string()))?;
    read(name, file).map_err(in_file)
}

pub(super) fn read(name: &str, input: impl Read) -> Result<Transition, String> {
    let text = decode::rule_text(input).map_err(|error| error.to_string())?;
    parse(name, &text).map_err(|error| error.to_string())
}

/// The text is written out again with the pattern, perhaps to a terminal. So it is made printable,
/// and brought to the one form that gives an equal rule when it is read back.
pub(super) fn parse(name: &str, text: &str) -> Result<Transition, RuleFileError> {
    let mut clean = String::new();
    for line in text.trim_end().lines() {
        clean.push_str(&text::printable(line.trim_end()));
        clean.push('\n');
    }
    Transition::from_rule_text(name, &clean)
}
