//! One generation of each family, as logic on the planes of a square.
//!
//! Each function is given what the base rule makes of the live plane. What they compute is
//! defined by [`Transition::next_state`]. Like the base rule, they spoil the square's outer ring.

use crate::engine::kernel::square::Square;
use crate::engine::kernel::vector::Vector;
use crate::rule::{Family, Neighbourhood, Transition};

const HISTORY_PLANES: usize = 3;
const SUPER_PLANES: usize = 5;

/// `planes` are laid out as [`crate::engine::plane::state_tiles::encoding`] says.
#[derive(Clone, Copy)]
pub(super) struct StateLogic {
    family: Family,
    neighbourhood: Neighbourhood,
    last_state: u8,
}

impl StateLogic {
    pub(super) fn new(transition: Transition) -> Self {
        Self {
            family: transition.family(),
            neighbourhood: transition.neighbourhood(),
            last_state: (transition.states() - 1) as u8,
        }
    }

    #[inline(always)]
    pub(super) fn apply<V: Vector>(self, planes: &mut [Square<V>], by_base: &Square<V>) {
        match self.family {
            Family::TwoStates | Family::Generations | Family::LargerThanLife | Family::File => {
                // With a length that is known, the commonest counters stay in registers.
                match planes.len() {
                    2 => generations(&mut planes[..2], by_base, self.last_state),
                    3 => generations(&mut planes[..3], by_base, self.last_state),
                    _ => generations(planes, by_base, self.last_state),
                }
            }
            Family::Super if has_state_above_6(planes) => {
                super_states(&mut planes[..SUPER_PLANES], by_base, self.neighbourhood);
            }
            Family::History | Family::Super => {
                history(&mut planes[..HISTORY_PLANES], by_base, self.neighbourhood);
            }
        }
    }
}

#[inline(always)]
fn generations<V: Vector>(planes: &mut [Square<V>], by_base: &Square<V>, last_state: u8) {
    let [live, counter @ ..] = planes else { return };
    for v in 0..8 {
        let mut dying = V::splat(0);
        let mut before_last = V::splat(0);
        for (bit, plane) in counter.iter().enumerate() {
            dying = dying.or(plane[v]);
            before_last = before_last.or(plane[v].xor(every_cell((last_state - 1) >> bit & 1)));
        }
        let mut carry = dying.or(without(live[v], by_base[v]));
        live[v] = without(by_base[v], dying);
        for plane in counter.iter_mut() {
            let old = plane[v];
            plane[v] = old.xor(carry).and(before_last);
            carry = carry.and(old);
        }
    }
}

#[inline(always)]
fn history<V: Vector>(planes: &mut [Square<V>], by_base: &Square<V>, neighbourhood: Neighbourhood) {
    let [live, twos, fours] = planes else { return };
    let mut sixes = *twos;
    for v in 0..8 {
        sixes[v] = sixes[v].and(fours[v]);
    }
    let near_six = next_to(&sixes, neighbourhood);
    for v in 0..8 {
        let survives = without(live[v].and(by_base[v]), near_six[v]);
        let dies = live[v].xor(survives);
        let born = without(by_base[v], live[v].or(sixes[v]));
        // 1 dies to 2, and 3 and 5 to 4. 4 is born as 3, and 0 and 2 as 1.
        let is_marked = twos[v].or(fours[v]);
        live[v] = survives.or(born);
        twos[v] = without(born.select(fours[v], twos[v]), dies).or(without(dies, is_marked));
        fours[v] = without(fours[v], born).or(dies.and(is_marked));
    }
}

#[inline(always)]
fn has_state_above_6<V: Vector>(planes: &[Square<V>]) -> bool {
    let [ones, twos, fours, eights, sixteens] = planes else { return false };
    let mut found = V::splat(0);
    for v in 0..8 {
        found = found.or(ones[v].and(twos[v]).and(fours[v])).or(eights[v]).or(sixteens[v]);
    }
    found.or_of_lanes() != 0
}

#[inline(always)]
fn super_states<V: Vector>(
    planes: &mut [Square<V>],
    by_base: &Square<V>,
    neighbourhood: Neighbourhood,
) {
    // For each state, the cells that have it and the cells next to one.
    let mut has = [[V::splat(0); 8]; 26];
    let mut near = has;
    for state in 1..26 {
        let mut cells = [V::splat(u64::MAX); 8];
        for (bit, plane) in planes.iter().enumerate() {
            let unwanted = every_cell(!(state as u8) >> bit & 1);
            for v in 0..8 {
                cells[v] = cells[v].and(plane[v].xor(unwanted));
            }
        }
        has[state] = cells;
        near[state] = next_to(&cells, neighbourhood);
    }
    let near_live = next_to(&planes[0], neighbourhood);

    for v in 0..8 {
        let live = planes[0][v];
        let old = [live, planes[1][v], planes[2][v], planes[3][v], planes[4][v]];
        let mut next = FirstMatch { undecided: V::splat(u64::MAX), bits: old };
        next.keep(has[6][v]);
        let from_13 = old[4].or(without(old[3].and(old[2]), has[12][v]));
        next.set(near[6][v].and(has[7][v].or(has[8][v]).or(from_13)), 0);

        next.keep(without(live.and(by_base[v]), near[6][v]));
        for (state, dead) in [(1, 2), (3, 4), (5, 4), (7, 8), (9, 10), (11, 12)] {
            next.set(has[state][v], dead);
        }
        next.set(live, 0);

        next.set(by_base[v].and(has[4][v]), 3);
        next.set(by_base[v].and(has[8][v]), 7);
        decide_births(&mut next, by_base[v], &near, v);

        next.set(has[14][v], 0);
        let near_live_or_14 = near_live[v].or(near[14][v]);
        next.set(has[16][v].and(near_live_or_14), 14);
        next.set(has[24][v].and(near_live_or_14.or(near[18][v])), 18);
        for (state, neighbour) in [(18, 22), (20, 18), (22, 20)] {
            next.set(has[state][v].and(near[neighbour][v]), neighbour as u8);
        }
        for (plane, bits) in planes.iter_mut().zip(next.bits) {
            plane[v] = bits;
        }
    }
}

/// Under Super, a cell that is born takes its state from those of its live neighbours.
#[inline(always)]
fn decide_births<V: Vector>(next: &mut FirstMatch<V>, born: V, near: &[Square<V>; 26], v: usize) {
    // Whether one of the live states from 9 on is near, and whether several are.
    let mut some = V::splat(0);
    let mut several = V::splat(0);
    for state in (9..26).step_by(2) {
        several = several.or(some.and(near[state][v]));
        some = some.or(near[state][v]);
    }
    let near_1_or_5 = near[1][v].or(near[5][v]);
    let near_9_or_11 = near[9][v].or(near[11][v]);
    let is_mixed = near_1_or_5.or(several).or(near_9_or_11.select(near[3][v], near[7][v]));
    let inherits = without(born, is_mixed);
    for state in (9..26).step_by(2) {
        next.set(inherits.and(near[state][v]), state as u8);
    }
    let near_others = near_1_or_5.or(near[3][v]).or(near_9_or_11);
    next.set(without(born.and(some.or(near[7][v])), near_others), 13);
    next.set(born, 1);
}

/// The next states of some cells, of which each follows the first case that names it.
struct FirstMatch<V> {
    undecided: V,
    bits: [V; SUPER_PLANES],
}

impl<V: Vector> FirstMatch<V> {
    #[inline(always)]
    fn keep(&mut self, cells: V) {
        self.undecided = without(self.undecided, cells);
    }

    #[inline(always)]
    fn set(&mut self, cells: V, state: u8) {
        let cells = cells.and(self.undecided);
        for (bit, plane) in self.bits.iter_mut().enumerate() {
            *plane = cells.select(every_cell(state >> bit & 1), *plane);
        }
        self.keep(cells);
    }
}

/// The cells that have one of `cells` as a neighbour.
#[inline(always)]
fn next_to<V: Vector>(cells: &Square<V>, neighbourhood: Neighbourhood) -> Square<V> {
    let nw_and_se = every_cell(u8::from(neighbourhood != Neighbourhood::VonNeumann));
    let ne_and_sw = every_cell(u8::from(neighbourhood == Neighbourhood::Moore));
    let mut near = *cells;
    for v in 0..8 {
        let above = if v == 0 { cells[7].previous_lanes(cells[7]) } else { cells[v - 1] };
        let below = if v == 7 { cells[0].next_lanes(cells[0]) } else { cells[v + 1] };
        let west = cells[v].or(above.and(nw_and_se)).or(below.and(ne_and_sw));
        let east = cells[v].or(above.and(ne_and_sw)).or(below.and(nw_and_se));
        near[v] = above.or(below).or(west.shl(1)).or(east.shr(1));
    }
    near
}

/// `bit` is 0 or 1.
#[inline(always)]
fn every_cell<V: Vector>(bit: u8) -> V {
    V::splat(u64::from(bit).wrapping_neg())
}

#[inline(always)]
fn without<V: Vector>(cells: V, others: V) -> V {
    cells.and(others.xor(V::splat(u64::MAX)))
}
