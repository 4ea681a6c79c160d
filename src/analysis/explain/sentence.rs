//! A cell's fate and its reason, in words.

use super::{Counts, Fate, count, has_four_rules};
use crate::analysis::objects::stepper::MIDDLE;
use crate::analysis::verdict::marks;
use crate::geometry::Point;
use crate::rule::{CENTRE, Family, Larger, Transition};
use crate::text::counted;

impl Counts {
    pub(crate) fn sentence(&self, cell: Point) -> Option<String> {
        let transition = self.rule.transition();
        let states = self.states_around(cell)?;
        let state = states[MIDDLE];
        let next = self.next_state(cell)?;
        if marks::is_boundary(state, transition) {
            return Some(
                "Boundary (state 6): never changes, and kills its live neighbours.".to_owned(),
            );
        }
        if transition.family() == Family::File {
            return Some(change_of_state(state, next, transition));
        }
        if transition.decays() && state > 1 {
            let verdict = if next == 0 { "dead".to_owned() } else { format!("state {next}") };
            return Some(format!(
                "Dying in state {state}: becomes {verdict}, whatever its neighbours."
            ));
        }
        let fate = self.fate(cell)?;
        let verdict = match fate {
            Fate::Born => "born",
            Fate::Survives => "lives on",
            Fate::Lonely | Fate::Crowded | Fate::Dies => "dies",
            Fate::StaysDead => "stays dead",
        };
        let subject = if self.is_alive(state) { "Alive" } else { "Dead" };
        let neighbours = self.live_neighbours(cell)?;
        let reason = match transition.larger() {
            Some(larger) => wide_reason(neighbours, fate, larger),
            None => reason(self.live_square(states), fate, transition),
        };
        let neighbours = counted(neighbours, "live neighbour");
        let mut sentence = format!("{subject} with {neighbours}: {verdict} ({reason}).");
        if state != next && state.max(next) > 1 {
            sentence += &format!(" State {state} becomes {next}.");
        } else if state > 1 {
            sentence += &format!(" It keeps state {state}.");
        }
        if self.background {
            sentence += " Empty space is alive now.";
        }
        Some(sentence)
    }
}

/// A rule file has no births or survivals to name, only states.
fn change_of_state(state: u8, next: u8, transition: Transition) -> String {
    let named = |state: u8| match transition.state_name(state) {
        Some(name) => format!("{state} ({name})"),
        None => state.to_string(),
    };
    let verdict = if next == state {
        "stays as it is".to_owned()
    } else {
        format!("becomes {}", named(next))
    };
    format!("State {}: with these neighbours it {verdict}, by {transition}.", named(state))
}

/// The part of a Larger than Life rule that gives a cell its fate.
fn wide_reason(neighbours: u32, fate: Fate, larger: &Larger) -> String {
    let has = if matches!(fate, Fate::Born | Fate::Survives) { "has" } else { "has no" };
    match fate {
        Fate::Born | Fate::StaysDead => format!("the rule {has} B{neighbours}"),
        _ if larger.counts_centre() => {
            format!("it counts itself too, and the rule {has} S{}", neighbours + 1)
        }
        _ => format!("the rule {has} S{neighbours}"),
    }
}

/// The part of the rule that gives the middle of `square` its fate.
fn reason(square: u16, fate: Fate, transition: Transition) -> String {
    let will_live = matches!(fate, Fate::Born | Fate::Survives);
    if transition.next(square) != will_live {
        return "it is next to the boundary, state 6".to_owned();
    }
    if has_four_rules(transition) {
        let reason = match fate {
            Fate::Lonely => "loneliness: fewer than 2",
            Fate::Survives => "survival: 2 or 3",
            Fate::Crowded | Fate::Dies => "crowding: more than 3",
            Fate::Born => "birth: exactly 3",
            Fate::StaysDead => "birth takes exactly 3",
        };
        return reason.to_owned();
    }
    let has = if will_live { "has" } else { "has no" };
    // A MAP rule's spelling would fill the line.
    let spelling = transition.to_string();
    let rule = if spelling.starts_with("MAP") { "the rule" } else { &spelling };
    format!("{rule} {has} {}", condition(square, transition))
}

/// As much of `square` as decides its fate, in the terms of a rule's spelling: `B3`, or `S2i`.
fn condition(square: u16, transition: Transition) -> String {
    let is_alive = |square: u16| square & CENTRE != 0;
    let letter = |square| transition.neighbourhood().letter(square);
    let neighbours = count(square, transition);
    let list = if is_alive(square) { 'S' } else { 'B' };
    // The squares with the same count that have the other fate.
    let contrary: Vec<u16> = (0..1 << 9)
        .filter(|&other| {
            is_alive(other) == is_alive(square) && count(other, transition) == neighbours
        })
        .filter(|&other| transition.next(other) != transition.next(square))
        .collect();
    if contrary.is_empty() {
        return format!("{list}{neighbours}");
    }
    match letter(square) {
        Some(own) if contrary.iter().all(|&other| letter(other) != Some(own)) => {
            format!("{list}{neighbours}{own}")
        }
        _ => format!("{list}{neighbours} for neighbours in these places"),
    }
}
