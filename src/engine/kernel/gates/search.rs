//! Looks for a small network that computes a given function.
//!
//! It works like a decision tree. If no signal, and no gate on two signals, is right for all the
//! squares in question, those are split by the signal that best tells the live outcomes from the
//! dead. Each half is easier, since the other half's squares may come out either way, and every
//! gate that one half adds is there for the other to use.
//!
//! The choice is greedy, so the search makes several attempts, with different signals to start
//! from and with some noise, and keeps the smallest.

use rustc_hash::FxHashMap;

use super::network::{CENTRE, Network, Wire};
use super::truth::Truth;

/// Attempts end once this many signals have been weighed, which takes a few milliseconds.
const EFFORT: usize = 60_000;
const MOST_ATTEMPTS: usize = 64;
/// A large network gets few attempts, and does best with little noise.
const NOISE_PER_ATTEMPT: f32 = 0.02;

/// A network and its wire that computes `function`, which must be false for the empty square.
pub(super) fn small_network(function: Truth) -> (Network, Wire) {
    let neighbours = neighbours_that_matter(function);
    let nearest = Goal::everywhere(nearest_count_rule(function, neighbours));
    let goal = Goal::everywhere(function);
    let starts = [with_adders(neighbours), Network::new()];
    let mut search = Search { network: Network::new(), effort: 0, noise: 0.0, random: 1 };
    let mut output = search.build(goal);
    let mut best = search.network.clone();
    for attempt in 0..MOST_ATTEMPTS {
        if search.effort > EFFORT {
            break;
        }
        search.network = starts[usize::from(attempt % 4 == 3)].clone();
        search.noise += NOISE_PER_ATTEMPT;
        // Most rules in use differ from a count of neighbours in a few squares only.
        let wire = if attempt % 2 == 0 {
            let estimate = search.build(nearest);
            search.correct(estimate, goal, !Wire::FALSE)
        } else {
            search.build(goal)
        };
        if search.network.gates_for(wire).len() < best.gates_for(output).len() {
            best = search.network.clone();
            output = wire;
        }
    }
    (best, output)
}

/// The bits of the neighbours on which `function` depends.
fn neighbours_that_matter(function: Truth) -> u16 {
    let matters = |bit: &u16| function != Truth::from_fn(|square| function.get(square ^ bit));
    (0..9).filter(|&cell| cell != CENTRE).map(|cell| 1 << cell).filter(matters).sum()
}

/// Gives each square the commoner outcome of all those with its centre and its count.
fn nearest_count_rule(function: Truth, neighbours: u16) -> Truth {
    let class = |square: u16| {
        2 * (square & neighbours).count_ones() as usize + usize::from(square >> CENTRE & 1)
    };
    let mut votes = [0; 18];
    for square in 0..512 {
        votes[class(square)] += if function.get(square) { 1 } else { -1 };
    }
    Truth::from_fn(|square| votes[class(square)] > 0)
}

/// A network that counts `neighbours` by way of opposite pairs, then sides and corners. Those
/// partial counts tell most of the letters of an isotropic rule apart.
fn with_adders(neighbours: u16) -> Network {
    let mut network = Network::new();
    let cell = |bit: usize| {
        [
            if neighbours >> bit & 1 == 1 { Wire::to(bit) } else { Wire::FALSE },
            Wire::FALSE,
            Wire::FALSE,
        ]
    };
    let [vertical, horizontal, falling, rising] =
        [1, 3, 0, 2].map(|bit| add(&mut network, cell(bit), cell(8 - bit)));
    let sides = add(&mut network, vertical, horizontal);
    let corners = add(&mut network, falling, rising);
    add(&mut network, sides, corners);
    network
}

/// Adds two numbers of three bits, lowest first.
fn add(network: &mut Network, a: [Wire; 3], b: [Wire; 3]) -> [Wire; 3] {
    let mut carry = Wire::FALSE;
    std::array::from_fn(|bit| {
        let odd = network.xor(a[bit], b[bit]);
        let sum = network.xor(odd, carry);
        let both = network.and(a[bit], b[bit]);
        let carried = network.and(odd, carry);
        carry = network.or(both, carried);
        sum
    })
}

/// The squares for which a wire must be true, and those for which it must be false.
#[derive(Clone, Copy)]
struct Goal {
    on: Truth,
    off: Truth,
}

impl Goal {
    fn everywhere(function: Truth) -> Self {
        Self { on: function, off: !function }
    }

    fn within(self, squares: Truth) -> Self {
        Self { on: self.on & squares, off: self.off & squares }
    }

    fn inverted(self) -> Self {
        Self { on: self.off, off: self.on }
    }

    /// The goal for a wire that will be xor-ed with `other`.
    fn xor(self, other: Truth) -> Self {
        let flipped = (self.on | self.off) & other;
        Self { on: self.on ^ flipped, off: self.off ^ flipped }
    }

    fn difficulty(self) -> f32 {
        difficulty(self.on.len(), self.off.len())
    }
}

/// A guess at the work that it takes to tell so many squares from so many others.
fn difficulty(on: u32, off: u32) -> f32 {
    ((on * off) as f32).sqrt()
}

struct Search {
    network: Network,
    effort: usize,
    /// The most that chance adds to the score of a split, as a part of that score.
    noise: f32,
    random: u32,
}

impl Search {
    fn build(&mut self, goal: Goal) -> Wire {
        self.effort += self.network.signals.len();
        if let Some(wire) = self.with_one_gate_at_most(goal) {
            return wire;
        }
        let harder_half = self.split(goal);
        let estimate = self.build(goal.within(self.network.truth(!harder_half)));
        self.correct(estimate, goal, harder_half)
    }

    /// Meets `goal`, given an `estimate` that is right wherever `doubt` is false.
    fn correct(&mut self, estimate: Wire, goal: Goal, doubt: Wire) -> Wire {
        let truth = self.network.truth(estimate);
        let goal = goal.within(self.network.truth(doubt));
        if !truth.intersects(&goal.off) {
            let missing = self.build_where(doubt, goal.within(!truth));
            self.network.or(estimate, missing)
        } else if !goal.on.intersects(&!truth) {
            let surplus = self.build_where(doubt, goal.within(truth).inverted());
            self.network.and(estimate, !surplus)
        } else if goal.xor(truth).difficulty() < goal.difficulty() + 2.0 {
            let wrong = self.build_where(doubt, goal.xor(truth));
            self.network.xor(estimate, wrong)
        } else {
            let replaced = self.build_where(doubt, goal);
            let kept = self.network.and(estimate, !doubt);
            self.network.or(kept, replaced)
        }
    }

    /// A wire that meets `goal` where `condition` is true, and is false elsewhere.
    fn build_where(&mut self, condition: Wire, goal: Goal) -> Wire {
        let wire = self.build(goal);
        self.network.and(condition, wire)
    }

    fn with_one_gate_at_most(&mut self, goal: Goal) -> Option<Wire> {
        if goal.on == Truth::NONE {
            return Some(Wire::FALSE);
        }
        if goal.off == Truth::NONE {
            return Some(!Wire::FALSE);
        }
        let covers = self.covers(goal);
        if let Some(&(wire, _)) = covers.iter().find(|(_, wrong)| *wrong == Truth::NONE) {
            return Some(wire);
        }
        if let Some(wire) = self.with_and(&covers) {
            return Some(wire);
        }
        if let Some(wire) = self.with_and(&self.covers(goal.inverted())) {
            return Some(!wire);
        }
        self.with_xor(goal)
    }

    /// The wires that are true wherever they must be, each with the squares that it gets wrong.
    fn covers(&self, goal: Goal) -> Vec<(Wire, Truth)> {
        let mut covers = Vec::new();
        for (index, signal) in self.network.signals.iter().enumerate() {
            if !goal.on.intersects(&signal.truth) {
                covers.push((!Wire::to(index), goal.off & !signal.truth));
            } else if !goal.on.intersects(&!signal.truth) {
                covers.push((Wire::to(index), goal.off & signal.truth));
            }
        }
        covers
    }

    fn with_and(&mut self, covers: &[(Wire, Truth)]) -> Option<Wire> {
        for (index, (a, wrong)) in covers.iter().enumerate() {
            if let Some((b, _)) = covers[..index].iter().find(|(_, also)| !wrong.intersects(also)) {
                return Some(self.network.and(*a, *b));
            }
        }
        None
    }

    fn with_xor(&mut self, goal: Goal) -> Option<Wire> {
        let squares = goal.on | goal.off;
        let mut seen = FxHashMap::default();
        seen.reserve(self.network.signals.len());
        for index in 0..self.network.signals.len() {
            let wire = Wire::to(index);
            let truth = self.network.truth(wire) & squares;
            if let Some(&other) = seen.get(&(truth ^ goal.on)) {
                return Some(self.network.xor(wire, other));
            }
            if let Some(&other) = seen.get(&(truth ^ goal.off)) {
                return Some(!self.network.xor(wire, other));
            }
            seen.entry(truth).or_insert(wire);
        }
        None
    }

    /// A wire that parts the goal's squares in two, and is true for the harder half. One always
    /// exists, because any two squares differ in a cell.
    fn split(&mut self, goal: Goal) -> Wire {
        let all_on = goal.on.len();
        let all_off = goal.off.len();
        let mut best = Wire::FALSE;
        let mut best_score = f32::INFINITY;
        for index in 0..self.network.signals.len() {
            let wire = Wire::to(index);
            let half = goal.within(self.network.truth(wire));
            let on = half.on.len();
            let off = half.off.len();
            if on + off == 0 || on + off == all_on + all_off {
                continue;
            }
            let inside = difficulty(on, off);
            let outside = difficulty(all_on - on, all_off - off);
            let score = (inside + outside) * (1.0 + self.noise * self.next_random());
            if score < best_score {
                best_score = score;
                best = if inside > outside { wire } else { !wire };
            }
        }
        best
    }

    /// From 0 to 1, and the same in every run.
    fn next_random(&mut self) -> f32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.random as f32 / u32::MAX as f32
    }
}
