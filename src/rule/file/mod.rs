//! Golly's rule files: a table or a tree of transitions, with colours and names for the states.

mod appearance;
mod built_in;
mod invariance;
mod lookup;
mod sections;
mod symmetry;
mod table;
mod tree;

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

pub(super) use built_in::built_in;
pub(crate) use sections::RuleFileError;

use self::appearance::Appearance;
use self::lookup::Lookup;
use self::sections::{Section, Sections};
use self::tree::Tree;
use super::allowance::{ALLOWANCE, Allowance};
use super::neighbourhood::Neighbourhood;
use crate::limits::MAX_RULE_FILE_BYTES;
use crate::text;

/// A rule that was read from a file. Each text is read once and kept until the program ends, so
/// that a rule stays cheap to copy and to compare.
pub(crate) struct RuleFile {
    name: String,
    text: String,
    transitions: Transitions,
    appearance: Appearance,
}

enum Transitions {
    Table(Lookup),
    Tree(Tree),
}

impl RuleFile {
    /// Reads a `.rule` text, or a bare `.table` or `.tree`.
    pub(super) fn read(name: &str, text: &str) -> Result<&'static Self, RuleFileError> {
        Self::read_within(name, text, &ALLOWANCE)
    }

    fn read_within(
        name: &str,
        text: &str,
        allowance: &Allowance,
    ) -> Result<&'static Self, RuleFileError> {
        static READ: Mutex<BTreeMap<&str, &RuleFile>> = Mutex::new(BTreeMap::new());

        if !could_be_name(name) {
            return Err(RuleFileError::new(format!("{} cannot name a rule", text::quoted(name))));
        }
        check_size(text)?;
        let sections = Sections::new(text);
        let whole_text = sections.whole_text(name);
        check_size(&whole_text)?;

        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = read.get(&*whole_text) {
            return Ok(known);
        }
        let transitions = Transitions::read(&sections)?;
        let appearance = Appearance::read(&sections, transitions.states());
        let bytes = whole_text.capacity() + transitions.bytes() + appearance.bytes();
        allowance.take(bytes).map_err(RuleFileError::new)?;
        let file = Self { name: name.to_owned(), text: whole_text, transitions, appearance };
        let file: &Self = Box::leak(Box::new(file));
        read.insert(&file.text, file);
        Ok(file)
    }

    /// The same rule, with the `@COLORS` and `@NAMES` of `text` on top of its own.
    pub(super) fn with_appearance(&self, text: &str) -> Result<&'static Self, RuleFileError> {
        let sections = Sections::new(text);
        let mut whole = self.text.clone();
        for section in [Section::Colours, Section::Names] {
            let lines: Vec<_> = sections.all_lines(section).map(|line| line.text).collect();
            if !lines.is_empty() {
                whole += &format!("\n{}\n{}\n", section.heading(), lines.join("\n"));
            }
        }
        Self::read(&self.name, &whole)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// A whole `.rule` text that gives this rule again.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The colour that the file gives a state, if it gives one.
    pub(crate) fn colour(&self, state: u8) -> Option<[u8; 3]> {
        self.appearance.colour(state)
    }

    pub(super) fn state_name(&self, state: u8) -> Option<&str> {
        self.appearance.name(state)
    }

    pub(super) fn states(&self) -> u16 {
        self.transitions.states()
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        match &self.transitions {
            Transitions::Table(lookup) => lookup.stencil().neighbourhood(),
            Transitions::Tree(tree) => tree.neighbourhood(),
        }
    }

    /// The next state of the middle one of nine cells in reading order.
    pub(super) fn next_state(&self, cells: [u8; 9]) -> u8 {
        self.transitions.next_state(cells)
    }

    /// Whether the centre is alive next, if the live cells of `square` are all in state 1.
    pub(super) fn next(&self, square: u16) -> bool {
        self.next_state(std::array::from_fn(|bit| u8::from(square >> bit & 1 == 1))) != 0
    }
}

impl Transitions {
    fn read(sections: &Sections) -> Result<Self, RuleFileError> {
        let transitions = match sections.first_of(&[Section::Table, Section::Tree]) {
            Some(Section::Table) => Self::Table(table::read(sections.lines(Section::Table))?),
            Some(_) => Self::Tree(Tree::read(sections.lines(Section::Tree))?),
            None => return Err(RuleFileError::new("it has neither a @TABLE nor a @TREE")),
        };
        if transitions.next_state([0; 9]) != 0 {
            return Err(RuleFileError::new("it changes empty space, which has no end"));
        }
        Ok(transitions)
    }

    fn states(&self) -> u16 {
        match self {
            Self::Table(lookup) => lookup.states(),
            Self::Tree(tree) => tree.states(),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Table(lookup) => lookup.bytes(),
            Self::Tree(tree) => tree.bytes(),
        }
    }

    /// A state that the rule lacks counts as its last.
    fn next_state(&self, cells: [u8; 9]) -> u8 {
        let last = (self.states() - 1) as u8;
        let cells = cells.map(|state| state.min(last));
        match self {
            Self::Table(lookup) => lookup.next_state(cells),
            Self::Tree(tree) => tree.next_state(cells),
        }
    }
}

/// A text without them can only add colours and names to another rule.
pub(crate) fn has_transitions(text: &str) -> bool {
    Sections::new(text).first_of(&[Section::Table, Section::Tree]).is_some()
}

/// A name must read back whole from a pattern's header. With `_` for each `/`, it must be safe as
/// a file's name.
pub(crate) fn could_be_name(name: &str) -> bool {
    const LONGEST: usize = 200;
    let is_allowed = |c: char| c.is_alphanumeric() || "-_+.()'~^&=/,!".contains(c);
    (1..=LONGEST).contains(&name.len())
        && !name.starts_with('.')
        && !name.ends_with(',')
        && name.chars().all(is_allowed)
}

fn check_size(text: &str) -> Result<(), RuleFileError> {
    if text.len() > MAX_RULE_FILE_BYTES {
        return Err(RuleFileError::new("a rule file has at most 16 MiB"));
    }
    Ok(())
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

impl fmt::Debug for RuleFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("RuleFile").field(&self.name).finish()
    }
}

#[cfg(test)]
mod tests;
