//! Reads a `@TABLE`: settings, variables, and a line for each transition.
//!
//! The first line that matches wins, and a cell that none matches stays. A variable that occurs
//! twice in a line has the same value in both places.

use std::collections::{HashMap, HashSet};

use super::lookup::{Builder, Lookup, SetId};
use super::sections::RuleFileError;
use super::sections::{NumberedLine, leading_number, state_count};
use super::symmetry::{Stencil, Symmetry};
use crate::text;

const MOST_VARIABLES: usize = 50_000;

pub(super) fn read<'a>(
    lines: impl Iterator<Item = NumberedLine<'a>>,
) -> Result<Lookup, RuleFileError> {
    let (settings, lines): (Vec<_>, Vec<_>) = lines.partition(|line| setting(line.text).is_some());
    let mut reader = Reader { table: read_settings(&settings)?, variables: HashMap::new() };
    for line in lines {
        reader.read_line(line.text).map_err(|cause| RuleFileError::at(line.number, cause))?;
    }
    Ok(reader.table.finish())
}

fn setting(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim();
    let is_word = key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    is_word.then_some((key, value.trim()))
}

/// As in Golly, the last value of a setting holds for the whole table.
fn read_settings(lines: &[NumberedLine]) -> Result<Builder, RuleFileError> {
    let mut states = None;
    let mut stencil = None;
    let mut symmetry = None;
    for line in lines {
        let error = |cause| RuleFileError::at(line.number, cause);
        let Some((key, value)) = setting(line.text) else { continue };
        match key.to_ascii_lowercase().as_str() {
            "n_states" => states = Some(state_count(value).map_err(error)?),
            "neighborhood" => {
                let unknown = || error(format!("unknown neighborhood {}", text::quoted(value)));
                stencil = Some(Stencil::named(value).ok_or_else(unknown)?);
            }
            "symmetries" => symmetry = Some((line.number, value)),
            _ => return Err(error(format!("a table has no setting {}", text::quoted(key)))),
        }
    }
    let (Some(states), Some(stencil), Some((line, name))) = (states, stencil, symmetry) else {
        return Err(RuleFileError::new("a table needs n_states, neighborhood and symmetries"));
    };
    let Some(symmetry) = Symmetry::named(name, stencil) else {
        let cause = format!("this neighborhood has no symmetries {}", text::quoted(name));
        return Err(RuleFileError::at(line, cause));
    };
    Ok(Builder::new(states, stencil, symmetry))
}

struct Variable {
    /// In the order in which they were listed, without repeats.
    values: Vec<u8>,
    set: SetId,
}

/// What a line asks of a cell, or gives as its output.
#[derive(Clone, Copy)]
enum Entry {
    State(u8),
    AnyOf(SetId),
    /// An index into the line's bound variables.
    Bound(usize),
}

struct Reader<'a> {
    table: Builder,
    variables: HashMap<&'a str, Variable>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<(), String> {
        match line.split_at_checked(4) {
            Some((start, rest)) if start.eq_ignore_ascii_case("var ") => self.read_variable(rest),
            _ => self.read_transition(line),
        }
    }

    fn read_variable(&mut self, definition: &'a str) -> Result<(), String> {
        const MALFORMED: &str = "a variable is written like var a={0,1}";
        let mut words = words(definition);
        let name = words.next().ok_or(MALFORMED)?;
        let values = self.values(words)?;
        if values.is_empty() {
            return Err(MALFORMED.into());
        }
        let set = self.table.set_of(&values)?;
        self.variables.insert(name, Variable { values, set });
        if self.variables.len() > MOST_VARIABLES {
            return Err(format!("a table has at most {MOST_VARIABLES} variables"));
        }
        Ok(())
    }

    /// The states that a list of states and variables holds, in order and without repeats.
    fn values<'word>(&self, words: impl Iterator<Item = &'word str>) -> Result<Vec<u8>, String> {
        let mut is_listed = [false; 256];
        let mut values = Vec::new();
        let mut seen = HashSet::new();
        for word in words.filter(|&word| seen.insert(word)) {
            let more = match self.variables.get(word) {
                Some(variable) => &variable.values[..],
                None => &[self.state(word)?],
            };
            for &state in more {
                if !std::mem::replace(&mut is_listed[usize::from(state)], true) {
                    values.push(state);
                }
            }
        }
        Ok(values)
    }

    fn read_transition(&mut self, line: &str) -> Result<(), String> {
        let words = self.entry_words(line)?;
        let is_repeated = |word| words.iter().filter(|&&other| other == word).count() > 1;
        let mut bound = words.clone();
        bound.retain(|&word| self.variables.contains_key(word) && is_repeated(word));
        bound.sort_unstable();
        bound.dedup();
        let entries: Vec<Entry> =
            words.iter().map(|word| self.entry(word, &bound)).collect::<Result<_, _>>()?;
        let choices: Vec<&[u8]> =
            bound.iter().map(|name| &self.variables[name].values[..]).collect();
        add_each_binding(&mut self.table, &entries, &choices)
    }

    /// A word for each cell, and one for the output.
    fn entry_words<'line>(&self, line: &'line str) -> Result<Vec<&'line str>, String> {
        let needed = self.table.cell_count() + 1;
        let mut entries: Vec<_> = split_entries(line).take(needed).collect();
        if let Some(&digits) = entries.first()
            && self.table.states() <= 10
            && !line.contains(',')
            && digits.len() >= needed
            && digits.bytes().take(needed).all(|byte| byte.is_ascii_digit())
        {
            entries = (0..needed).map(|index| &digits[index..=index]).collect();
        }
        if entries.len() < needed {
            return Err(format!("a transition needs {needed} entries, not {}", entries.len()));
        }
        Ok(entries)
    }

    fn entry(&mut self, word: &str, bound: &[&str]) -> Result<Entry, String> {
        if word.starts_with('{') {
            return match &self.values(words(word))?[..] {
                values if values.is_empty() || !word.ends_with('}') => {
                    Err("a set of states is written like {1,2}".into())
                }
                &[state] => Ok(Entry::State(state)),
                values => Ok(Entry::AnyOf(self.table.set_of(values)?)),
            };
        }
        if let Some(index) = bound.iter().position(|&name| name == word) {
            return Ok(Entry::Bound(index));
        }
        Ok(match self.variables.get(word) {
            Some(Variable { values, .. }) if values.len() == 1 => Entry::State(values[0]),
            Some(variable) => Entry::AnyOf(variable.set),
            None => Entry::State(self.state(word)?),
        })
    }

    fn state(&self, word: &str) -> Result<u8, String> {
        match leading_number(word) {
            Some(state) if state < u32::from(self.table.states()) => Ok(state as u8),
            Some(state) => Err(format!("there is no state {state}")),
            None => Err(format!("{} is neither a state nor a variable", text::quoted(word))),
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ', '=', '{', '}']).filter(|word| !word.is_empty())
}

/// The words of a transition, in which a set such as `{1,2}` is one.
fn split_entries(mut rest: &str) -> impl Iterator<Item = &str> {
    const SEPARATORS: [char; 3] = [',', ' ', '='];
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(SEPARATORS);
        let end = if rest.starts_with('{') {
            rest.find('}').map(|brace| brace + 1)
        } else {
            rest.find(SEPARATORS)
        };
        let entry;
        (entry, rest) = rest.split_at(end.unwrap_or(rest.len()));
        (!entry.is_empty()).then_some(entry)
    })
}

/// Adds the line once for each choice of values. The first bound variable changes fastest.
fn add_each_binding(
    table: &mut Builder,
    entries: &[Entry],
    choices: &[&[u8]],
) -> Result<(), String> {
    let bindings = choices.iter().fold(1, |count, values| values.len().saturating_mul(count));
    table.check_room(bindings)?;
    let mut values = vec![0; choices.len()];
    for binding in 0..bindings {
        let mut rest = binding;
        for (value, choice) in values.iter_mut().zip(choices) {
            *value = choice[rest % choice.len()];
            rest /= choice.len();
        }
        let cell_count = table.cell_count();
        let mut inputs = [SetId::of_state(0); 9];
        for (input, entry) in inputs.iter_mut().zip(&entries[..cell_count]) {
            *input = match *entry {
                Entry::State(state) => SetId::of_state(state),
                Entry::AnyOf(set) => set,
                Entry::Bound(index) => SetId::of_state(values[index]),
            };
        }
        let output = match entries[cell_count] {
            Entry::State(state) => state,
            Entry::Bound(index) => values[index],
            Entry::AnyOf(_) => return Err("the output's variable is not among the inputs".into()),
        };
        table.add(inputs, output)?;
    }
    Ok(())
}
