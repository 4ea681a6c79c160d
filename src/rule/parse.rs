//! Reads a rule in any of the spellings of Golly, LifeViewer and Catagolue.

use std::str::FromStr;

use super::base::{Base, Counts};
use super::grid::Grid;
use super::larger::Larger;
use super::letters::{self, Class, MALFORMED};
use super::map::{self, Dialect};
use super::neighbourhood::{CENTRE, Neighbourhood};
use super::transition::Transition;
use super::{Rule, file, names, wolfram};
use crate::text;

/// A rule that is misspelt, or of a kind that lifescope does not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule {rule}: {cause}")]
pub struct ParseRuleError {
    rule: String,
    cause: String,
}

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(rule: &str) -> Result<Self, ParseRuleError> {
        Self::parse_with(rule, &built_in)
    }
}

impl Rule {
    /// Reads a notation, or else asks `find` for the rule of that name.
    pub(crate) fn parse_with(rule: &str, find: FindRule) -> Result<Self, ParseRuleError> {
        let error = |cause| ParseRuleError { rule: text::quoted(rule.trim()), cause };
        let compact: String = rule.split_whitespace().collect();
        let (transition, grid) = compact.split_once(':').unwrap_or((&compact, ""));
        let transition = parse_or_find(transition, find).map_err(error)?;
        let grid = Grid::parse(&grid.to_ascii_uppercase()).map_err(|cause| error(cause.into()))?;
        let rule = Self::LIFE.with_transition(transition).on(grid);
        rule.check_grid().map_err(|cause| error(cause.into()))?;
        Ok(rule)
    }
}

/// The rule of this name, if it is one of those that need no installing.
pub(crate) fn built_in(name: &str) -> Result<Transition, FindError> {
    if ["JvN29", "Nobili32", "Hutton32"].iter().any(|known| known.eq_ignore_ascii_case(name)) {
        let cause = "von Neumann's rules JvN29, Nobili32 and Hutton32 are not supported";
        return Err(FindError::Refused(cause.to_owned()));
    }
    let as_file = file::built_in(name).map(Transition::from_file);
    as_file.or_else(|| parse_transition(name).ok()).ok_or(FindError::Missing(None))
}

/// Whether the text spells a rule out. A name such as `Maze` does not, so a file may take it, as
/// in Golly. There only `Life` needs no file.
pub(crate) fn is_notation(text: &str) -> bool {
    !is_named(text) && parse_transition(text).is_ok()
}

fn is_named(text: &str) -> bool {
    let base = without_suffix(text, "history").or(without_suffix(text, "super")).unwrap_or(text);
    names::notation_of(base).is_some() && !base.eq_ignore_ascii_case("life")
}

fn parse_or_find(text: &str, find: FindRule) -> Result<Transition, String> {
    let as_notation = parse_transition(text);
    if (as_notation.is_ok() && !is_named(text)) || !file::could_be_name(text) {
        return Ok(as_notation?);
    }
    match (find_by_any_spelling(text, find), as_notation) {
        (Ok(transition), _) | (Err(FindError::Missing(_)), Ok(transition)) => Ok(transition),
        (Err(FindError::Refused(cause)), _) => Err(cause),
        (Err(FindError::Missing(Some(no_file))), Err(MALFORMED)) => {
            Err(format!("it is not a rule such as B3/S23, and {no_file}"))
        }
        // With these marks it is far more likely to be a notation than the name of a file.
        (Err(FindError::Missing(Some(no_file))), Err(cause)) if !text.contains(['/', ',']) => {
            Err(format!("{cause}, and {no_file}"))
        }
        (_, Err(cause)) => Err(cause.into()),
    }
}

fn parse_transition(text: &str) -> Result<Transition, &'static str> {
    let text = names::notation_of(text).unwrap_or(text);
    // MAP data can end in any letters.
    let is_all_data = without_prefix(text, "map").and_then(map::neighbourhood_of).is_some();
    let base = |suffix| without_suffix(text, suffix).filter(|_| !is_all_data);
    if let Some(base) = base("history") {
        parse_marked(base, Transition::with_history)
    } else if let Some(base) = base("super") {
        parse_marked(base, Transition::with_super)
    } else if let Some(base) = base("investigator") {
        if !base.eq_ignore_ascii_case("state") {
            parse_unmarked(base, Dialect::MoreStates)?;
        }
        Err("the Investigator rules are not supported")
    } else {
        parse_unmarked(text, Dialect::TwoStates)
    }
}

fn parse_marked(
    base: &str,
    with_marks: fn(Transition) -> Option<Transition>,
) -> Result<Transition, &'static str> {
    if Larger::is_meant_by(names::notation_of(base).unwrap_or(base)) {
        return Err("History and Super are not supported on Larger than Life");
    }
    with_marks(parse_unmarked(base, Dialect::MoreStates)?)
        .ok_or("History and Super need a two-state rule in which empty space does not blink")
}

fn parse_unmarked(text: &str, dialect: Dialect) -> Result<Transition, &'static str> {
    let text = names::notation_of(text).unwrap_or(text);
    if let Some(larger) = Larger::parse(text) {
        return Ok(Transition::larger_than_life(larger?));
    }
    if let Some(data) = without_prefix(text, "map") {
        return parse_map(data, dialect);
    }
    let text = text.to_ascii_lowercase();
    if let Some(digits) = text.strip_prefix('w').filter(|rest| is_number(rest)) {
        return Ok(Transition::two_states(wolfram::read(digits)?));
    }
    if is_triangular(&text) {
        return Err("triangular rules with the suffix L are not supported");
    }
    let (text, last_letter) = split_neighbourhood(&text);
    let (text, states) = split_states(text);
    // The letter for the neighbourhood may also come before the count of states.
    let (text, neighbourhood) = match last_letter {
        Neighbourhood::Moore => split_neighbourhood(text),
        _ => (text, last_letter),
    };
    let transition = Transition::two_states(parse_lists(text, neighbourhood)?);
    match states {
        Some(states) => with_states(transition, states),
        None => Ok(transition),
    }
}

fn parse_map(text: &str, dialect: Dialect) -> Result<Transition, &'static str> {
    // The data can hold slashes too.
    match text.rsplit_once('/') {
        Some((data, states)) if map::neighbourhood_of(data).is_some() => {
            with_states(Transition::two_states(map::read(data, Dialect::MoreStates)?), states)
        }
        _ => Ok(Transition::two_states(map::read(text, dialect)?)),
    }
}

/// LifeViewer's `B45/S34L`, in which X, Y and Z stand for the counts from 10 to 12.
fn is_triangular(text: &str) -> bool {
    let lists = ["l", "le", "lv", "li", "lo"].iter().find_map(|suffix| text.strip_suffix(suffix));
    lists.is_some_and(|lists| {
        lists.contains(|c: char| c.is_ascii_digit())
            && lists.chars().all(|c| c.is_ascii_digit() || "bscgxyz/_".contains(c))
    })
}

fn split_neighbourhood(text: &str) -> (&str, Neighbourhood) {
    match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, Neighbourhood::Hexagonal),
        (_, Some(rest)) => (rest, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    }
}

/// The count of states is a third part, or comes first as in Catagolue's `g3b2s`.
fn split_states(text: &str) -> (&str, Option<&str>) {
    if let Some(rest) = text.strip_prefix('g')
        && let Some(digits @ 1..) = rest.find(|c: char| !c.is_ascii_digit())
    {
        let (states, rest) = rest.split_at(digits);
        return (rest.strip_prefix('/').unwrap_or(rest), Some(states));
    }
    match text.rsplit_once(SEPARATORS) {
        Some((lists, states)) if lists.contains(SEPARATORS) => (lists, Some(states)),
        _ => (text, None),
    }
}

fn with_states(transition: Transition, states: &str) -> Result<Transition, &'static str> {
    let digits = states.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(states);
    if !is_number(digits) {
        return Err(MALFORMED);
    }
    transition.with_decay(digits.parse().unwrap_or(u16::MAX))
}

const SEPARATORS: [char; 2] = ['/', '_'];

fn parse_lists(text: &str, neighbourhood: Neighbourhood) -> Result<Base, &'static str> {
    let (first, second) = match (text.split_once(SEPARATORS), text.rfind(['b', 's'])) {
        (Some(halves), _) => halves,
        (None, Some(0)) => (text, ""),
        (None, Some(letter)) if text.starts_with(['b', 's']) => text.split_at(letter),
        _ => return Err(MALFORMED),
    };
    // Without letters, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let birth = birth.strip_prefix('b').unwrap_or(birth);
    let survival = survival.strip_prefix('s').unwrap_or(survival);
    // Nearly every file has such a rule, and it needs no table.
    if neighbourhood == Neighbourhood::Moore
        && let (Some(birth), Some(survival)) = (plain_counts(birth), plain_counts(survival))
    {
        return Ok(Base::Counts(Counts { birth, survival }));
    }
    let birth = letters::read(birth, neighbourhood)?;
    let survival = letters::read(survival, neighbourhood)?;
    Ok(Base::from_fn(neighbourhood, |square| {
        let list = if square & CENTRE == 0 { &birth } else { &survival };
        list.contains(&Class::of(square, neighbourhood))
    }))
}

/// A bit for each count. `None` if there is anything but the digits 0 to 8, each once.
fn plain_counts(list: &str) -> Option<u16> {
    let mut counts = 0;
    for digit in list.chars() {
        let bit = 1 << digit.to_digit(9)?;
        if counts & bit != 0 {
            return None;
        }
        counts |= bit;
    }
    Some(counts)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn without_prefix<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

fn without_suffix<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
    end.eq_ignore_ascii_case(word).then_some(rest)
}

/// Finds the rule with exactly this name.
pub(crate) type FindRule<'a> = &'a dyn Fn(&str) -> Result<Transition, FindError>;

#[derive(Clone, Debug)]
pub(crate) enum FindError {
    /// Nothing has the name. The text may say where it was looked for.
    Missing(Option<String>),
    /// Something has, and cannot be run. No other rule may take its place.
    Refused(String),
}

/// Tries the name as it is written before any other spelling, so that none hides a file.
pub(super) fn find_by_any_spelling(name: &str, find: FindRule) -> Result<Transition, FindError> {
    let is_missing = |found: &Result<_, _>| matches!(found, Err(FindError::Missing(_)));
    let as_written = find(name);
    if !is_missing(&as_written) {
        return as_written;
    }
    let decoded = from_catagolue(name);
    let others = [names::file_called(name), decoded.as_deref()].into_iter().flatten();
    others.map(find).find(|found| !is_missing(found)).unwrap_or(as_written)
}

/// Catagolue has no capitals. A leading `x` marks the first letter as one, and so does each
/// number with an `x` after it for the letter at that index: `x4xwireworld` is `WireWorld`.
fn from_catagolue(spelling: &str) -> Option<String> {
    let mut rest = spelling.strip_prefix('x')?;
    let mut capitals = vec![0];
    while let Some((digits, after)) = rest.split_once('x')
        && let Ok(index) = digits.parse::<usize>()
    {
        capitals.push(index);
        rest = after;
    }
    let letter = |(index, c): (usize, char)| {
        if capitals.contains(&index) { c.to_ascii_uppercase() } else { c }
    };
    (!rest.is_empty()).then(|| rest.chars().enumerate().map(letter).collect())
}
