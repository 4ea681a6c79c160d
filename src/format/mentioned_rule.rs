//! A rule that is named in a comment or in the text around the cells, where no format expects one.

use super::decode;
use super::partial::PartialPattern;
use crate::rule::{Rule, Transition};
use crate::text;

/// Takes the first rule that the text mentions, for a file that states none in its format's own
/// way. Running such a file as Life would be a misread.
pub(super) fn apply(text: &str, partial: &mut PartialPattern) {
    let mut named =
        decode::numbered_lines(text).filter_map(|(number, line)| Some((number, rule_in(line)?)));
    let Some((line, name)) = named.next() else { return };
    match name.parse::<Rule>() {
        Ok(stated) if stated.transition() == Transition::LIFE => {}
        Ok(stated) => {
            let transition = stated.transition();
            partial.rule = stated.on(partial.rule.grid());
            partial.warn(&format!("the rule {transition} is taken from the text on line {line}"));
        }
        Err(_) => partial.warn(&format!(
            "line {line} names the rule {}, which is not supported; the cells run as Life",
            text::quoted(name)
        )),
    }
}

/// As in `rule = B36/S23`, `!Rule: HighLife` or `#R 23/36`.
fn rule_in(line: &str) -> Option<&str> {
    if let Some(name) = line.strip_prefix("#R ").or(line.strip_prefix("#r ")) {
        return Some(name.trim()).filter(|name| name.contains(['/', 'B', 'L']));
    }
    let line = line.strip_prefix("#C").unwrap_or(line).trim_start_matches(['#', '!', ' ']);
    let (key, rest) = line.split_at_checked("rule".len())?;
    let name = key
        .eq_ignore_ascii_case("rule")
        .then_some(rest)?
        .trim_start()
        .strip_prefix([':', '='])?
        .trim();
    // More than a few words are a sentence about the rule.
    (1..=3).contains(&name.split_whitespace().take(4).count()).then_some(name)
}
