//! Rule files as they come with patterns: their names, and the step from bytes to a rule.

use std::cell::RefCell;
use std::fs::File;
use std::path::Path;

use crate::format::bytes::archive::{Archive, Member};
use crate::format::bytes::decode;
pub(crate) use crate::rule::FindRule;
use crate::rule::{
    self, FindError, ParseRuleError, Rule, RuleFileError, Transition, could_be_name,
};
use crate::text;

/// In the order in which they are tried.
pub(crate) const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// Gives the rule that a file would hide. One without transitions adds its colours and names to it.
pub(crate) type Beneath<'a> = &'a dyn Fn() -> Result<Transition, FindError>;

/// The files that may hold the rule of this name. None leads out of its folder.
pub(crate) fn file_names(name: &str) -> Vec<String> {
    if !could_be_name(name) {
        return Vec::new();
    }
    // Golly makes the same change.
    let stem = name.replace('/', "_");
    EXTENSIONS.map(|extension| format!("{stem}.{extension}")).into()
}

/// `grid` is what follows the colon in a rule, and may be empty.
pub(crate) fn on_grid(transition: Transition, grid: &str) -> Result<Rule, ParseRuleError> {
    // The name stands in for the rule's own, which may also be a notation.
    Rule::parse_with(&format!("file:{grid}"), &|_| Ok(transition))
}

/// The name that a rule takes from its file.
pub(crate) fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.trim_start_matches('.').replace(|c| !could_be_name(&format!("_{c}_")), "_");
    if could_be_name(&name) { name } else { "Unnamed".to_owned() }
}

pub(crate) fn read_file(path: &Path, name: &str, beneath: Beneath) -> Result<Transition, String> {
    let in_file = |cause: String| format!("{}: {cause}", text::path(path));
    if !path.metadata().map_err(|error| in_file(error.to_string()))?.is_file() {
        return Err(in_file("this is not an ordinary file".to_owned()));
    }
    let file = File::open(path).map_err(|error| in_file(error.to_string()))?;
    let text = decode::rule_text(file).map_err(|error| in_file(error.to_string()))?;
    parse(name, &text, beneath).map_err(|error| in_file(error.to_string()))
}

/// The rule in the first of `file_names` that the archive holds, or else the one beneath.
pub(crate) fn zipped(
    archive: &RefCell<Archive>,
    pattern: &Member,
    name: &str,
    file_names: &[String],
    beneath: Beneath,
) -> Result<Transition, FindError> {
    let [file_name, later @ ..] = file_names else { return beneath() };
    let beneath = || zipped(archive, pattern, name, later, beneath);
    let Some(member) = archive.borrow().nearest(file_name, pattern) else { return beneath() };
    let refused = |cause: String| {
        FindError::Refused(format!("{} in the archive: {cause}", text::quoted(&member.name)))
    };
    let text = archive.borrow_mut().read(&member, |file, _| decode::rule_text(file));
    let text = text.map_err(|error| refused(error.to_string()))?;
    parse(name, &text, &beneath).map_err(|error| refused(error.to_string()))
}

/// The text is written out again with the pattern, perhaps to a terminal. So it is made printable,
/// and brought to the one form that gives an equal rule when it is read back.
pub(crate) fn parse(name: &str, text: &str, beneath: Beneath) -> Result<Transition, RuleFileError> {
    let mut clean = String::new();
    for line in text.trim_end().lines() {
        clean.push_str(&text::printable(line.trim_end()));
        clean.push('\n');
    }
    if !rule::has_transitions(&clean) {
        match beneath() {
            Ok(transition) => return transition.with_appearance(&clean),
            Err(FindError::Refused(cause)) => return Err(RuleFileError { line: None, cause }),
            Err(FindError::Missing(_)) => {}
        }
    }
    Transition::from_rule_text(name, &clean)
}
