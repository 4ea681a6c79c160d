//! What becomes of a cell, in every family of rules.

use super::base::Base;
use super::base::Counts;
use super::file::{RuleFile, RuleFileError};
use super::larger::Larger;
use super::marks;
use super::neighbourhood::Neighbourhood;

/// What a rule's states mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    TwoStates,
    /// A cell that does not survive passes through the states above 1 before it is dead.
    Generations,
    /// Odd states are alive, and even ones are marks on dead cells.
    History,
    /// History, with more kinds of mark and of live cell.
    Super,
    /// Whatever a rule file says. Every state but 0 is alive.
    File,
    /// Counts cells further away. Any states above 1 are dying, as in Generations.
    LargerThanLife,
}

/// What becomes of a cell, whatever the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transition {
    base: Base,
    family: Family,
    states: u16,
}

impl Transition {
    pub(crate) const LIFE: Self = Self::two_states(Base::Counts(Counts::LIFE));

    pub(super) const fn two_states(base: Base) -> Self {
        Self { base, family: Family::TwoStates, states: 2 }
    }

    pub(super) fn larger_than_life(larger: &'static Larger) -> Self {
        Self { base: Base::Larger(larger), family: Family::LargerThanLife, states: larger.states() }
    }

    pub(crate) fn larger(self) -> Option<&'static Larger> {
        match self.base {
            Base::Larger(larger) => Some(larger),
            _ => None,
        }
    }

    /// Whether the states above 1 are those of a dying cell.
    pub(crate) fn decays(self) -> bool {
        self.states > 2 && matches!(self.family, Family::Generations | Family::LargerThanLife)
    }

    /// How far away a neighbour can be, in any direction.
    pub(crate) fn range(self) -> u32 {
        self.larger().map_or(1, Larger::range_across)
    }

    pub(super) fn from_file(file: &'static RuleFile) -> Self {
        Self { base: Base::File(file), family: Family::File, states: file.states() }
    }

    /// Reads a `.rule` text, or a bare `.table` or `.tree`, as the rule of this name.
    pub(crate) fn from_rule_text(name: &str, text: &str) -> Result<Self, RuleFileError> {
        RuleFile::read(name, text).map(Self::from_file)
    }

    /// With the colours and names of another text. Only a rule file has any of its own.
    pub(crate) fn with_appearance(self, text: &str) -> Result<Self, RuleFileError> {
        self.file().map_or(Ok(self), |file| file.with_appearance(text).map(Self::from_file))
    }

    #[inline]
    pub(crate) fn file(&self) -> Option<&'static RuleFile> {
        match self.base {
            Base::File(file) => Some(file),
            _ => None,
        }
    }

    /// The same births and survivals, with dying cells up to this number of states.
    pub(super) fn with_decay(self, states: u16) -> Result<Self, &'static str> {
        let family = match states {
            _ if self.next(0) => return Err("a Generations rule cannot have B0"),
            2 => Family::TwoStates,
            3..=256 => Family::Generations,
            _ => return Err("a Generations rule has from 2 to 256 states"),
        };
        Ok(Self { family, states, ..self })
    }

    /// The History form of a two-state rule. `None` for other families, and if empty space blinks.
    pub(crate) fn with_history(self) -> Option<Self> {
        self.with_marks(Family::History, marks::HISTORY_STATES)
    }

    pub(super) fn with_super(self) -> Option<Self> {
        self.with_marks(Family::Super, marks::SUPER_STATES)
    }

    fn with_marks(self, family: Family, states: u16) -> Option<Self> {
        let is_possible = self.family == Family::TwoStates && !self.alternates();
        is_possible.then_some(Self { family, states, ..self })
    }

    pub(crate) fn family(self) -> Family {
        self.family
    }

    pub(crate) fn states(self) -> u16 {
        self.states
    }

    pub(crate) fn neighbourhood(self) -> Neighbourhood {
        self.base.neighbourhood()
    }

    /// The two-state rule underneath. A rule file has none, and gives itself.
    pub(crate) fn base(self) -> Self {
        if self.family == Family::File {
            return self;
        }
        Self::two_states(self.base)
    }

    pub(super) fn births_and_survivals(&self) -> &Base {
        &self.base
    }

    pub(super) fn with_births_and_survivals(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// The base rule, if it only counts all eight neighbours.
    pub(crate) fn counts(self) -> Option<Counts> {
        match self.base {
            Base::Counts(counts) => Some(counts),
            _ => None,
        }
    }

    /// Whether the centre of `square` is born or survives, under the base rule.
    #[inline]
    pub(crate) fn next(&self, square: u16) -> bool {
        self.base.next(square)
    }

    /// The next state of the middle one of nine cells in reading order.
    /// It means nothing for a rule that is [`Transition::larger`].
    pub(crate) fn next_state(&self, states: [u8; 9]) -> u8 {
        if let Some(file) = self.file() {
            return file.next_state(states);
        }
        let live_bits = (0..9).map(|bit| u16::from(self.is_live(states[bit])) << bit);
        let lives = self.next(live_bits.sum());
        let state = states[4];
        match self.family {
            Family::TwoStates | Family::File => lives.into(),
            Family::Generations | Family::LargerThanLife => match state {
                0 => lives.into(),
                1 if lives => 1,
                _ if u16::from(state) + 1 >= self.states => 0,
                _ => state + 1,
            },
            Family::History | Family::Super => {
                let mask = self.neighbourhood().mask();
                let neighbours = (0..9).filter(|bit| mask >> bit & 1 == 1).map(|bit| states[bit]);
                marks::next_state(state, lives, neighbours.collect())
            }
        }
    }

    /// Whether a cell in this state counts as a live neighbour.
    #[inline]
    pub(crate) fn is_live(&self, state: u8) -> bool {
        match self.family {
            Family::History | Family::Super => state % 2 == 1,
            Family::File => state != 0,
            _ => state == 1,
        }
    }

    /// Whether the even states are marks on dead cells.
    #[inline]
    pub(crate) fn has_marks(&self) -> bool {
        matches!(self.family, Family::History | Family::Super)
    }

    pub(crate) fn state_name(self, state: u8) -> Option<&'static str> {
        if let Some(file) = self.file() {
            return file.state_name(state);
        }
        match state {
            _ if u16::from(state) >= self.states => None,
            0 => Some("dead"),
            1 => Some("alive"),
            _ if self.has_marks() => marks::name(state),
            _ => Some("dying"),
        }
    }

    /// Under B0 empty space comes alive. As in Golly, the cells that are stored and shown are
    /// then those that differ from this background.
    pub(crate) fn background(self, generation: u64) -> bool {
        self.base.background(generation)
    }

    /// The transition that takes the stored cells of `generation` to the next. It never has B0.
    pub(crate) fn at(self, generation: u64) -> Self {
        Self { base: self.base.at(generation), ..self }
    }

    /// The background blinks, so even and odd generations follow different transitions.
    pub(crate) fn alternates(self) -> bool {
        self.background(0) != self.background(1)
    }

    /// Whether this rotation or reflection of a neighbour's offset leaves the rule the same.
    pub(crate) fn respects(self, turn: impl Fn(i64, i64) -> (i64, i64)) -> bool {
        self.base.respects(turn)
    }
}
