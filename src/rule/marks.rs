//! The states of History and Super rules. History is Super cut to its first seven states.
//!
//! The base rule alone decides which cells live, except that a boundary kills its neighbours.
//!
//! | State | Meaning |
//! | --- | --- |
//! | 1, 2 | Alive, and once alive |
//! | 3, 4 | A marked cell, alive and dead |
//! | 5 | A cell of the start. It becomes 4 when it dies |
//! | 6 | A boundary. It never changes |
//! | 7, 8 | A second mark, alive and dead |
//! | 9, 11 | Live cells that pass on their state, and leave trails of 10 and 12 |
//! | 13 to 25, odd | Live cells that pass on their state, and leave no trail |
//! | 14 to 24, even | Labels. 14 vanishes at once, 16 when touched, and the others change colour |

pub(super) const HISTORY_STATES: u16 = 7;
pub(super) const SUPER_STATES: u16 = 26;

const BOUNDARY: u8 = 6;

/// The states that occur among a cell's neighbours, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct StateSet(u32);

impl StateSet {
    const ODD: u32 = 0xAAAA_AAAA;

    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    fn live(self) -> Self {
        Self(self.0 & Self::ODD)
    }

    fn without(self, state: u8) -> Self {
        Self(self.0 & !(1 << state))
    }

    fn lowest(self) -> Option<u8> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as u8)
    }

    fn only(self) -> Option<u8> {
        self.lowest().filter(|_| self.0.is_power_of_two())
    }
}

impl FromIterator<u8> for StateSet {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        Self(states.into_iter().fold(0, |set, state| set | 1u32.unbounded_shl(state.into())))
    }
}

/// `lives` is the verdict of the base rule.
pub(super) fn next_state(state: u8, lives: bool, neighbours: StateSet) -> u8 {
    let is_alive = state % 2 == 1;
    let at_boundary = neighbours.has(BOUNDARY);
    match state {
        BOUNDARY => BOUNDARY,
        7 | 8 | 13.. if at_boundary => 0,
        _ if is_alive && lives && !at_boundary => state,
        _ if is_alive => after_death(state),
        4 if lives => 3,
        8 if lives => 7,
        _ if lives => newborn(neighbours.live()),
        _ => next_mark(state, neighbours),
    }
}

fn after_death(state: u8) -> u8 {
    match state {
        3 | 5 => 4,
        1 | 7 | 9 | 11 => state + 1,
        _ => 0,
    }
}

/// A cell takes after its parents where they agree. Some marked parents have no say.
fn newborn(parents: StateSet) -> u8 {
    if let Some(state @ 9..) = parents.only() {
        return state;
    }
    if let Some(state @ 13..) = parents.without(3).only() {
        return state;
    }
    if let Some(state @ (9 | 11)) = parents.without(7).only() {
        return state;
    }
    match parents.without(7).lowest() {
        Some(13..) => 13,
        None if parents.has(7) => 13,
        _ => 1,
    }
}

/// Labels vanish, or change colour, in waves that a live cell sets off.
fn next_mark(state: u8, neighbours: StateSet) -> u8 {
    let is_touched = neighbours.live().lowest().is_some() || neighbours.has(14);
    match state {
        14 => 0,
        16 if is_touched => 14,
        24 if is_touched || neighbours.has(18) => 18,
        18 if neighbours.has(22) => 22,
        20 if neighbours.has(18) => 18,
        22 if neighbours.has(20) => 20,
        _ => state,
    }
}

pub(super) fn name(state: u8) -> Option<&'static str> {
    Some(match state {
        2 => "once alive",
        3 => "marked, alive",
        4 => "marked, dead",
        5 => "start, alive",
        BOUNDARY => "boundary",
        7 => "second mark, alive",
        8 => "second mark, dead",
        9 | 11 => "alive, with its own trail",
        10 | 12 => "trail",
        13 | 15 | 17 | 19 | 21 | 23 | 25 => "alive, without a trail",
        14 => "vanishing label",
        16 | 24 => "label",
        18 | 20 | 22 => "cycling label",
        _ => return None,
    })
}
