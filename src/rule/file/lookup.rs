//! Finds the first transition of a table that matches, testing 64 at a time.
//!
//! For each cell and state, a bit set holds the transitions that accept it, so the matches are the
//! intersection of one set for each cell. Rotations and reflections are transitions of their own.
//! `permute` would need up to 40,320 for a line, so there the bit sets only narrow the search, and
//! each candidate's entries are then paired with the neighbours.

use std::collections::HashMap;

use super::symmetry::{Stencil, Symmetry};
use crate::rule::allowance::bytes_of_lists;

const MOST_TRANSITIONS: usize = 1 << 20;
/// Bounds the bit sets, which take nine bits for each transition and state, at 72 MiB.
const MOST_TRANSITIONS_TIMES_STATES: usize = 1 << 26;

/// A set of states, in the table's list of them. The first 256 hold one state each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SetId(u16);

impl SetId {
    pub(super) fn of_state(state: u8) -> Self {
        Self(state.into())
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

/// What a transition accepts in each of [`Stencil::cells`].
type Inputs = [SetId; 9];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct StateSet([u64; 4]);

impl StateSet {
    fn of(states: &[u8]) -> Self {
        let mut set = Self::default();
        for &state in states {
            set.0[usize::from(state / 64)] |= 1 << (state % 64);
        }
        set
    }

    fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn meets(&self, other: &Self) -> bool {
        (0..4).any(|word| self.0[word] & other.0[word] != 0)
    }

    fn states(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| set_bits(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = word.trailing_zeros() as usize;
        word &= word.wrapping_sub(1);
        (bit < 64).then_some(bit)
    })
}

/// The transitions of a table, in the order in which they are tried.
pub(super) struct Builder {
    states: u16,
    stencil: Stencil,
    symmetry: Symmetry,
    sets: Vec<StateSet>,
    set_ids: HashMap<StateSet, SetId>,
    inputs: Vec<Inputs>,
    outputs: Vec<u8>,
}

impl Builder {
    pub(super) fn new(states: u16, stencil: Stencil, symmetry: Symmetry) -> Self {
        let sets = (0..=u8::MAX).map(|state| StateSet::of(&[state])).collect();
        let set_ids = HashMap::new();
        Self { states, stencil, symmetry, sets, set_ids, inputs: Vec::new(), outputs: Vec::new() }
    }

    pub(super) fn states(&self) -> u16 {
        self.states
    }

    pub(super) fn cell_count(&self) -> usize {
        self.stencil.cells().len()
    }

    pub(super) fn set_of(&mut self, states: &[u8]) -> Result<SetId, &'static str> {
        let set = StateSet::of(states);
        if let Some(&id) = self.set_ids.get(&set) {
            return Ok(id);
        }
        let id = SetId(self.sets.len().try_into().map_err(|_| "too many different variables")?);
        self.sets.push(set);
        self.set_ids.insert(set, id);
        Ok(id)
    }

    pub(super) fn check_room(&self, transitions: usize) -> Result<(), String> {
        let most = MOST_TRANSITIONS.min(MOST_TRANSITIONS_TIMES_STATES / usize::from(self.states));
        if self.inputs.len().saturating_add(transitions) > most {
            return Err(format!("the table expands to more than {most} transitions"));
        }
        Ok(())
    }

    /// Adds a transition with its rotations and reflections.
    pub(super) fn add(&mut self, inputs: Inputs, output: u8) -> Result<(), String> {
        let first = self.inputs.len();
        self.inputs.push(inputs);
        if let Symmetry::Orders(orders) = &self.symmetry {
            for order in orders {
                let mut image = inputs;
                for (cell, &entry) in order.iter().enumerate() {
                    image[cell] = inputs[entry];
                }
                if !self.inputs[first..].contains(&image) {
                    self.inputs.push(image);
                }
            }
        }
        self.outputs.resize(self.inputs.len(), output);
        self.check_room(0)
    }

    pub(super) fn finish(self) -> Lookup {
        let states = usize::from(self.states);
        let words = self.inputs.len().div_ceil(64);
        let mut accepting = vec![vec![0; words]; self.cell_count() * states];
        for (word, transitions) in self.inputs.chunks(64).enumerate() {
            for cell in 0..self.cell_count() {
                for (set, bits) in self.grouped_by_set(transitions, cell) {
                    for state in set.states() {
                        accepting[cell * states + state][word] |= bits;
                    }
                }
            }
        }
        let used_words = |bits: &Vec<u64>| (0..words).filter(|&word| bits[word] != 0).collect();
        let words_for_centre = accepting[..states].iter().map(used_words).collect();
        Lookup { table: self, accepting, words_for_centre }
    }

    /// Each set that these transitions accept in `cell`, with a bit for each that does.
    fn grouped_by_set(&self, transitions: &[Inputs], cell: usize) -> Vec<(StateSet, u64)> {
        let mut groups: Vec<(StateSet, u64)> = Vec::new();
        for (bit, inputs) in transitions.iter().enumerate() {
            let set = match self.symmetry {
                Symmetry::AnyOrder if cell > 0 => {
                    self.neighbour_sets(inputs).fold(StateSet::default(), StateSet::union)
                }
                _ => self.sets[inputs[cell].index()],
            };
            match groups.iter_mut().rfind(|(known, _)| *known == set) {
                Some((_, bits)) => *bits |= 1 << bit,
                None => groups.push((set, 1 << bit)),
            }
        }
        groups
    }

    fn neighbour_sets(&self, inputs: &Inputs) -> impl Iterator<Item = StateSet> {
        inputs[1..self.cell_count()].iter().map(|id| self.sets[id.index()])
    }
}

pub(super) struct Lookup {
    table: Builder,
    /// For each cell and then each state, a bit for each transition.
    accepting: Vec<Vec<u64>>,
    /// For each state of the centre, the words of the bit sets that are worth a look.
    words_for_centre: Vec<Vec<usize>>,
}

impl Lookup {
    pub(super) fn bytes(&self) -> usize {
        let Builder { sets, set_ids, inputs, outputs, .. } = &self.table;
        sets.capacity() * size_of::<StateSet>()
            + set_ids.capacity() * size_of::<(StateSet, SetId)>()
            + inputs.capacity() * size_of::<Inputs>()
            + outputs.capacity()
            + bytes_of_lists(&self.accepting)
            + bytes_of_lists(&self.words_for_centre)
    }

    pub(super) fn states(&self) -> u16 {
        self.table.states
    }

    pub(super) fn stencil(&self) -> Stencil {
        self.table.stencil
    }

    pub(super) fn symmetry(&self) -> &Symmetry {
        &self.table.symmetry
    }

    pub(super) fn next_state(&self, square: [u8; 9]) -> u8 {
        let cells = self.stencil().cells();
        let mut states = [0; 9];
        let mut accepting: [&[u64]; 9] = [&[]; 9];
        for (cell, &index) in cells.iter().enumerate() {
            states[cell] = square[index];
            accepting[cell] =
                &self.accepting[cell * usize::from(self.states()) + usize::from(square[index])];
        }
        let centre = states[0];
        for &word in &self.words_for_centre[usize::from(centre)] {
            let candidates = accepting[..cells.len()].iter().fold(!0, |all, bits| all & bits[word]);
            for transition in set_bits(candidates).map(|bit| 64 * word + bit) {
                let is_match = match self.symmetry() {
                    Symmetry::Orders(_) => true,
                    Symmetry::AnyOrder => self.pairs_up(transition, &states[1..cells.len()]),
                };
                if is_match {
                    return self.table.outputs[transition];
                }
            }
        }
        centre
    }

    /// Whether each entry of the transition can be given a neighbour of its own that it accepts.
    fn pairs_up(&self, transition: usize, neighbours: &[u8]) -> bool {
        let sets = || self.table.neighbour_sets(&self.table.inputs[transition]);
        let present = StateSet::of(neighbours);
        if !sets().all(|set| set.meets(&present)) {
            return false;
        }
        let mut pairing = Pairing { accepted: [0; 8], entry_of: [None; 8] };
        for (accepted, set) in pairing.accepted.iter_mut().zip(sets()) {
            for (neighbour, &state) in neighbours.iter().enumerate() {
                *accepted |= u8::from(set.contains(state)) << neighbour;
            }
        }
        (0..neighbours.len()).all(|entry| pairing.find_neighbour(entry, &mut 0))
    }
}

/// A bipartite matching of entries with neighbours, grown by augmenting paths.
struct Pairing {
    /// For each entry, a bit for each neighbour.
    accepted: [u8; 8],
    entry_of: [Option<usize>; 8],
}

impl Pairing {
    fn find_neighbour(&mut self, entry: usize, tried: &mut u8) -> bool {
        let untried = self.accepted[entry] & !*tried;
        *tried |= untried;
        let neighbours = || set_bits(untried.into());
        let free = neighbours().find(|&neighbour| self.entry_of[neighbour].is_none());
        let found = free.or_else(|| {
            neighbours().find(|&neighbour| {
                self.entry_of[neighbour].is_some_and(|other| self.find_neighbour(other, tried))
            })
        });
        let Some(neighbour) = found else { return false };
        self.entry_of[neighbour] = Some(entry);
        true
    }
}
