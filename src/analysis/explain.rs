//! Why each cell is about to change.

use super::marks;
use super::stepper::{MIDDLE, OFFSETS};
use crate::engine::counting;
use crate::geometry::{Point, Rect};
use crate::raster::Viewport;
use crate::rule::{CENTRE, Family, Rule, Transition};
use crate::text::counted;
use crate::universe::Universe;

/// What happens to a cell in the next generation. A dying cell or a mark counts as dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Born,
    Survives,
    Dies,
    StaysDead,
}

/// The cells of an area, ready to tell each one's neighbours and fate.
#[derive(Clone, Debug)]
pub(crate) struct Counts {
    /// With a ring around the area that was asked for.
    patch: Rect,
    /// The patch as the universe stores it.
    states: Vec<u8>,
    /// The patch after the counting stepper's first pass, if that stepper runs the rule.
    values: Option<Vec<i8>>,
    rule: Rule,
    /// What takes the stored states to the next generation.
    stored_transition: Transition,
    /// Where empty space is alive, the universe stores the dead cells instead.
    background: bool,
    next_background: bool,
}

/// Why the counting stepper, and so [`Counts::value`], has nothing to show for a rule.
pub(crate) fn why_no_first_pass(transition: Transition) -> Option<&'static str> {
    if transition.family() != Family::TwoStates {
        Some("the counting stepper holds two states, and this rule has more")
    } else if transition.counts().is_none() {
        Some("the counting stepper cannot tell where the neighbours are")
    } else {
        None
    }
}

impl Counts {
    pub(crate) fn of(universe: &Universe, area: Rect) -> Self {
        let rule = universe.rule();
        let transition = rule.transition();
        let generation = universe.generation();
        let patch = area.grown(1);
        let states = stored_states(universe, patch);
        let background = transition.background(generation);
        let mut values = None;
        if why_no_first_pass(transition).is_none() {
            let mut cells: Vec<i8> =
                states.iter().map(|&state| ((state != 0) != background).into()).collect();
            counting::count_neighbours(&mut cells, patch.width() as usize, Some);
            values = Some(cells);
        }
        Self {
            patch,
            states,
            values,
            rule,
            stored_transition: transition.at(generation),
            background,
            next_background: transition.background(generation ^ 1),
        }
    }

    /// The signed count, for a cell of the area that exists, unless [`why_no_first_pass`] objects.
    pub(crate) fn value(&self, cell: Point) -> Option<i8> {
        let values = self.values.as_ref()?;
        self.has(cell).then(|| values[self.index(cell)])
    }

    /// How many of the rule's own neighbours are alive.
    pub(crate) fn neighbours(&self, cell: Point) -> Option<u8> {
        Some(count(self.live_square(self.states_around(cell)?), self.rule.transition()))
    }

    pub(crate) fn fate(&self, cell: Point) -> Option<Fate> {
        let states = self.states_around(cell)?;
        let next = self.stored_transition.next_state(states);
        let will_live = self.stored_transition.is_live(next) != self.next_background;
        Some(match (self.is_alive(states[MIDDLE]), will_live) {
            (false, true) => Fate::Born,
            (true, true) => Fate::Survives,
            (true, false) => Fate::Dies,
            (false, false) => Fate::StaysDead,
        })
    }

    pub(crate) fn sentence(&self, cell: Point) -> Option<String> {
        let transition = self.rule.transition();
        let states = self.states_around(cell)?;
        let state = states[MIDDLE];
        let next = self.stored_transition.next_state(states);
        if marks::is_boundary(state, transition) {
            return Some(
                "Boundary (state 6): never changes, and kills its live neighbours.".to_owned(),
            );
        }
        if transition.family() == Family::Generations && state > 1 {
            let verdict = if next == 0 { "dead".to_owned() } else { format!("state {next}") };
            return Some(format!(
                "Dying in state {state}: becomes {verdict}, whatever its neighbours."
            ));
        }
        let square = self.live_square(states);
        let fate = self.fate(cell)?;
        let verdict = match fate {
            Fate::Born => "born",
            Fate::Survives => "lives on",
            Fate::Dies => "dies",
            Fate::StaysDead => "stays dead",
        };
        let subject = if self.is_alive(state) { "Alive" } else { "Dead" };
        let neighbours = counted(count(square, transition), "live neighbour");
        let reason = reason(square, fate, transition);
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

    fn has(&self, cell: Point) -> bool {
        self.patch.grown(-1).contains(cell) && self.rule.area().contains(cell)
    }

    fn index(&self, cell: Point) -> usize {
        let row = (cell.y - self.patch.top) as usize;
        let column = (cell.x - self.patch.left) as usize;
        row * self.patch.width() as usize + column
    }

    fn states_around(&self, cell: Point) -> Option<[u8; 9]> {
        self.has(cell).then(|| OFFSETS.map(|(dx, dy)| self.states[self.index(cell.offset(dx, dy))]))
    }

    fn is_alive(&self, state: u8) -> bool {
        self.stored_transition.is_live(state) != self.background
    }

    /// A bit for each live cell, as [`Transition::next`] takes them.
    fn live_square(&self, states: [u8; 9]) -> u16 {
        states.iter().rev().fold(0, |square, &state| square << 1 | u16::from(self.is_alive(state)))
    }
}

/// In reading order.
fn stored_states(universe: &Universe, patch: Rect) -> Vec<u8> {
    let rule = universe.rule();
    let inside = rule.area();
    let raster = universe.paint(Viewport::covering(patch, 0));
    let state = |(index, place): (usize, Point)| {
        if inside.contains(place) {
            raster.state(index)
        } else if inside.grown(1).contains(place) {
            // Just past an edge, the cell may be one from the other side of the grid.
            rule.resolve(place).map_or(0, |cell| universe.state(cell))
        } else {
            0
        }
    };
    patch.points().enumerate().map(state).collect()
}

fn count(square: u16, transition: Transition) -> u8 {
    (square & transition.neighbourhood().mask()).count_ones() as u8
}

/// The part of the rule that gives the middle of `square` its fate.
fn reason(square: u16, fate: Fate, transition: Transition) -> String {
    let neighbours = count(square, transition);
    let will_live = matches!(fate, Fate::Born | Fate::Survives);
    if transition.next(square) != will_live {
        return "it is next to the boundary, state 6".to_owned();
    }
    if marks::plain_transition(transition) == Transition::LIFE {
        let reason = match fate {
            Fate::Dies if neighbours < 2 => "rule 1, under-population",
            Fate::Survives => "rule 2, survival",
            Fate::Dies => "rule 3, over-population",
            Fate::Born => "rule 4, reproduction",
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
