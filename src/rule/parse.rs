//! Reads a rule in any of its usual spellings.

use std::str::FromStr;

use super::{Grid, Rule, Transition, names};
use crate::text;

/// A rule that is misspelt, or of a kind that lifescope does not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule {rule}: {cause}")]
pub struct ParseRuleError {
    rule: String,
    cause: &'static str,
}

const UNSUPPORTED: &str = "only two-state birth/survival rules are supported, such as B3/S23";

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(rule: &str) -> Result<Self, ParseRuleError> {
        let error = |cause| ParseRuleError { rule: text::quoted(rule.trim()), cause };
        let compact: String = rule.split_whitespace().collect::<String>().to_ascii_uppercase();
        let (transition, grid) = compact.split_once(':').unwrap_or((&compact, ""));
        let transition = if is_life_history(transition) {
            Ok(Transition::LIFE)
        } else {
            parse_transition(transition)
        };
        Ok(Self { transition: transition.map_err(error)?, grid: Grid::parse(grid).map_err(error)? })
    }
}

/// LifeHistory is Life with marks on the cells.
pub(crate) fn is_life_history(rule: &str) -> bool {
    rule.split(':')
        .next()
        .is_some_and(|transition| transition.trim().eq_ignore_ascii_case("LifeHistory"))
}

fn parse_transition(text: &str) -> Result<Transition, &'static str> {
    let text = names::notation_of(text).unwrap_or(text);
    let (first, second) = match (text.split_once(['/', '_']), text.rfind(['B', 'S'])) {
        (Some(halves), _) => halves,
        (None, Some(0)) => (text, ""),
        (None, Some(letter)) if text.starts_with(['B', 'S']) => text.split_at(letter),
        _ => return Err(UNSUPPORTED),
    };
    // Without letters, survival comes first.
    let birth_first = first.starts_with('B') || second.starts_with('S');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let counts =
        super::Counts { birth: parse_counts(birth, 'B')?, survival: parse_counts(survival, 'S')? };
    Ok(Transition::two_states(super::base::Base::Counts(counts)))
}

fn parse_counts(text: &str, letter: char) -> Result<u16, &'static str> {
    text.strip_prefix(letter).unwrap_or(text).chars().try_fold(0, |set, digit| {
        match digit.to_digit(10) {
            Some(9) => Err("a cell has only eight neighbours"),
            // A repeat means that something else has run into the rule, as in `S233o!`.
            Some(count) if set >> count & 1 == 1 => Err("it names a neighbour count twice"),
            Some(count) => Ok(set | 1 << count),
            None => Err(UNSUPPORTED),
        }
    })
}
