//! Splits cells into groups that do not affect each other.
//!
//! Distance cannot tell: two blocks a cell apart are independent, while the quarters of a pulsar
//! are not. So the cells are run with a label each. A cell that lives joins the labels of all that
//! made it. Any other cell joins those around it only if one group alone would have made
//! something else of it.

use rustc_hash::FxHashMap;

use super::stepper::{self, Cell, MIDDLE};
use super::union_find::UnionFind;
use crate::analysis::verdict::marks;
use crate::geometry::Point;
use crate::limits::Interrupt;
use crate::rule::{Family, Rule, Transition};

/// What a place holds. The label of an empty one means nothing.
#[derive(Clone, Copy, Default)]
struct Labelled {
    state: u8,
    label: u32,
}

type LabelledCells = Vec<(Point, Labelled)>;

/// Which cells join the labels around them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum JoinAt {
    LiveCells,
    /// Also the cells that one group alone would have made something else of.
    LiveAndSuppressedCells,
}

/// The least multiple of `window` that is also long enough for a spark's dying states to pass.
pub(crate) fn widened(window: u64, transition: Transition) -> u64 {
    match transition.family() {
        Family::Generations => {
            (window + u64::from(transition.states()) - 2).next_multiple_of(window)
        }
        _ => window,
    }
}

/// The cells `window` generations after `generation`, in groups that then run for `window` more
/// exactly as they would alone. `window` is even, and [`widened`]. `None` if interrupted,
/// and under Larger than Life.
pub(crate) fn separate(
    cells: &[Cell],
    rule: Rule,
    generation: u64,
    window: u64,
    interrupt: &Interrupt,
) -> Option<Vec<Vec<Cell>>> {
    if rule.transition().larger().is_some() {
        return None;
    }
    let transitions = [generation, generation ^ 1].map(|at| rule.transition().at(at));
    let mut groups = Groups { labels: UnionFind::new(cells.len()), joins: 0, rule, transitions };
    let labelled =
        cells.iter().zip(0..).map(|(&(place, state), label)| (place, Labelled { state, label }));
    // A spark in the starting cells may touch nothing. After one run it has died, and the sparks
    // that are left carry the label of the object that made them.
    let later = groups.run(labelled.collect(), window, JoinAt::LiveCells, interrupt)?;
    loop {
        let joins = groups.joins;
        groups.run(later.clone(), window, JoinAt::LiveAndSuppressedCells, interrupt)?;
        if groups.joins == joins {
            break;
        }
    }
    let mut members = FxHashMap::<u32, Vec<Cell>>::default();
    for (place, Labelled { state, label }) in later {
        members.entry(groups.find(label)).or_default().push((place, state));
    }
    let mut members: Vec<_> = members.into_values().collect();
    for group in &mut members {
        stepper::sort(group);
    }
    Some(members)
}

/// Runs labelled cells, and keeps which labels have been joined.
struct Groups {
    labels: UnionFind,
    joins: usize,
    rule: Rule,
    /// For the even and the odd generations of a run.
    transitions: [Transition; 2],
}

impl Groups {
    fn find(&mut self, label: u32) -> u32 {
        self.labels.find(label as usize) as u32
    }

    fn join(&mut self, a: u32, b: u32) -> u32 {
        self.joins += usize::from(self.labels.join(a as usize, b as usize));
        self.find(a)
    }

    fn run(
        &mut self,
        mut cells: LabelledCells,
        generations: u64,
        join_at: JoinAt,
        interrupt: &Interrupt,
    ) -> Option<LabelledCells> {
        for time in 0..generations {
            interrupt.spend(cells.len() as u128 * stepper::WORK_PER_CELL);
            if interrupt.is_due() {
                return None;
            }
            cells = self.step(cells, self.transitions[(time % 2) as usize], join_at);
        }
        Some(cells)
    }

    fn step(
        &mut self,
        mut cells: LabelledCells,
        transition: Transition,
        join_at: JoinAt,
    ) -> LabelledCells {
        for (_, cell) in &mut cells {
            cell.label = self.find(cell.label);
        }
        let mut next = Vec::with_capacity(cells.len());
        for (place, square) in stepper::squares(&cells, self.rule) {
            let state = stepper::next_state(square.map(|cell| cell.state), transition);
            let is_made_by_neighbours =
                state != 0 && (transition.is_live(state) || square[MIDDLE].state == 0);
            let mut label = square[MIDDLE].label;
            if is_made_by_neighbours
                || (join_at == JoinAt::LiveAndSuppressedCells
                    && differs_alone(&square, state, transition))
            {
                let labels = acting_labels(&square, transition);
                label = labels.reduce(|a, b| self.join(a, b)).unwrap_or(label);
            }
            if state != 0 {
                next.push((place, Labelled { state, label }));
            }
        }
        next
    }
}

/// The labels of the middle cell, and of the neighbours that can affect it.
fn acting_labels(square: &[Labelled; 9], transition: Transition) -> impl Iterator<Item = u32> {
    let neighbours = transition.neighbourhood().mask();
    let acts = move |index: usize, state: u8| {
        let is_felt = transition.is_live(state) || marks::is_boundary(state, transition);
        index == MIDDLE || (neighbours >> index & 1 == 1 && is_felt)
    };
    let occupied = square.iter().enumerate().filter(|(_, cell)| cell.state != 0);
    occupied.filter(move |(index, cell)| acts(*index, cell.state)).map(|(_, cell)| cell.label)
}

/// Whether, each run alone, the groups in a square would not add up to `next` in its middle:
/// the middle's own group must give that state, and every other must leave the place empty.
fn differs_alone(square: &[Labelled; 9], next: u8, transition: Transition) -> bool {
    let labels = || square.iter().filter(|cell| cell.state != 0).map(|cell| cell.label);
    if labels().min() == labels().max() {
        return false;
    }
    labels().any(|label| {
        let alone = square.map(|cell| if cell.label == label { cell.state } else { 0 });
        let expected = if alone[MIDDLE] == 0 { 0 } else { next };
        stepper::next_state(alone, transition) != expected
    })
}
