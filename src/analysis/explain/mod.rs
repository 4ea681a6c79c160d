//! Why each cell is about to change.

mod sentence;

use super::objects::stepper::{MIDDLE, OFFSETS};
use super::verdict::marks;
use super::wide_counts;
use crate::engine::counting;
use crate::geometry::{Point, Rect};
use crate::raster::Viewport;
use crate::rule::{Family, Rule, Transition};
use crate::universe::Universe;

/// What happens to a cell in the next generation. A dying cell or a mark counts as dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Born,
    Survives,
    /// Dies under Life, of too few neighbours.
    Lonely,
    /// Dies under Life, of too many.
    Crowded,
    /// Dies for any other reason.
    Dies,
    StaysDead,
}

/// The cells of an area, ready to tell each one's neighbours and fate.
#[derive(Clone, Debug)]
pub(crate) struct Counts {
    area: Rect,
    /// The area and all its neighbours.
    patch: Rect,
    /// The patch as the universe stores it.
    states: Vec<u8>,
    /// The patch after the counting stepper's first pass, if that stepper runs the rule.
    values: Option<Vec<i8>>,
    /// Under Larger than Life, the stored count of each cell of the area, unless that takes too long.
    wide_counts: Option<Vec<u32>>,
    rule: Rule,
    /// What takes the stored states to the next generation.
    stored_transition: Transition,
    /// Where empty space is alive, the universe stores the dead cells instead.
    background: bool,
    next_background: bool,
}

/// Life, with or without marks: loneliness, survival, crowding and birth.
pub(crate) fn has_four_rules(transition: Transition) -> bool {
    marks::plain_transition(transition) == Transition::LIFE
}

/// Why the counting stepper, and so [`Counts::value`], has nothing to show for a rule.
pub(crate) fn why_no_first_pass(transition: Transition) -> Option<&'static str> {
    if transition.larger().is_some() {
        Some("the counting stepper sees only the eight nearest cells")
    } else if transition.family() == Family::File {
        Some("the counting stepper cannot run a rule file")
    } else if transition.states() > 2 {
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
        let patch = area.grown(transition.range().into());
        let states = stored_states(universe, patch);
        let background = transition.background(generation);
        let mut values = None;
        if why_no_first_pass(transition).is_none() {
            let mut cells: Vec<i8> =
                states.iter().map(|&state| ((state != 0) != background).into()).collect();
            counting::count_neighbours(&mut cells, patch.width() as usize, Some);
            values = Some(cells);
        }
        let wide_counts = transition
            .larger()
            .filter(|larger| wide_counts::is_affordable(larger, area))
            .map(|larger| wide_counts::count(larger, rule.grid(), area, patch, &states));
        Self {
            area,
            wide_counts,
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

    /// Whether the area is too large for so wide a neighbourhood. No cell then has a count or fate.
    pub(crate) fn is_too_large(&self) -> bool {
        self.rule.transition().larger().is_some() && self.wide_counts.is_none()
    }

    /// [`Counts::live_neighbours`], if that is a single digit.
    pub(crate) fn neighbours(&self, cell: Point) -> Option<u8> {
        self.live_neighbours(cell).filter(|&count| count <= 9).map(|count| count as u8)
    }

    /// How many of the rule's own neighbours are alive.
    pub(crate) fn live_neighbours(&self, cell: Point) -> Option<u32> {
        let states = self.states_around(cell)?;
        let Some(larger) = self.rule.transition().larger() else {
            return Some(count(self.live_square(states), self.rule.transition()).into());
        };
        let stored = self.wide_count(cell)? - u32::from(states[MIDDLE] == 1);
        Some(if self.background { larger.size() - 1 - stored } else { stored })
    }

    fn wide_count(&self, cell: Point) -> Option<u32> {
        let row = (cell.y - self.area.top) as usize;
        let column = (cell.x - self.area.left) as usize;
        Some(self.wide_counts.as_ref()?[row * self.area.width() as usize + column])
    }

    fn next_state(&self, cell: Point) -> Option<u8> {
        let states = self.states_around(cell)?;
        Some(match self.stored_transition.larger() {
            Some(larger) => larger.next_state(states[MIDDLE], self.wide_count(cell)?),
            None => self.stored_transition.next_state(states),
        })
    }

    pub(crate) fn fate(&self, cell: Point) -> Option<Fate> {
        let states = self.states_around(cell)?;
        let next = self.next_state(cell)?;
        let will_live = self.stored_transition.is_live(next) != self.next_background;
        Some(match (self.is_alive(states[MIDDLE]), will_live) {
            (false, true) => Fate::Born,
            (true, true) => Fate::Survives,
            (true, false) => self.death(self.live_square(states)),
            (false, false) => Fate::StaysDead,
        })
    }

    fn death(&self, square: u16) -> Fate {
        let transition = self.rule.transition();
        if !has_four_rules(transition) {
            return Fate::Dies;
        }
        match count(square, transition) {
            ..2 => Fate::Lonely,
            4.. => Fate::Crowded,
            _ => Fate::Dies,
        }
    }

    fn has(&self, cell: Point) -> bool {
        self.area.contains(cell) && self.rule.area().contains(cell)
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
    let within_reach = inside.grown(rule.transition().range().into());
    let raster = universe.paint(Viewport::covering(patch, 0));
    let state = |(index, place): (usize, Point)| {
        if inside.contains(place) {
            raster.state(index)
        } else if within_reach.contains(place) {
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
