//! Takes the objects that it never touches out of a mechanism.

use rustc_hash::FxHashSet;

use super::mechanism::{Mechanism, without};
use super::object::Object;
use crate::analysis::objects::clusters::clusters;
use crate::analysis::objects::motion::Motion;
use crate::analysis::objects::stepper::Cell;
use crate::arithmetic::lcm;
use crate::geometry::Point;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

/// What it takes to list a cell and put it in a set.
const WORK_PER_CELL: u128 = 4;

pub(super) struct Split {
    /// It makes all that the whole did, in the same period.
    pub(super) mechanism: Mechanism,
    pub(super) bystanders: Vec<Object>,
}

/// `None` if `whole` has no bystanders.
///
/// A bystander returns when it is alone, and the rest works without it. It does not touch the rest:
/// no cell is a neighbour of both.
pub(super) fn split(whole: &Mechanism, settings: Settings, interrupt: &Interrupt) -> Option<Split> {
    let Mechanism { start, motion, .. } = whole;
    let visited = visited_places(whole, settings, interrupt)?;
    let alone =
        |cells: &[Cell]| Pattern { cells: cells.iter().copied().collect(), ..start.clone() };
    let returns_alone = |cells: &Vec<Cell>| {
        Mechanism::of(alone(cells), *motion, settings, interrupt)
            .is_some_and(|part| part.output.is_empty())
    };
    let cells_in = |places: Vec<Point>| -> Vec<Cell> {
        let cells = places.into_iter().map(|place| (place, start.cells.state(place)));
        cells.filter(|&(_, state)| state != 0).collect()
    };
    let parts = clusters(&visited, 2).into_iter().map(cells_in);
    let is_a_part =
        |cells: &Vec<Cell>| (1..start.cells.population()).contains(&(cells.len() as u128));
    let idle: Vec<_> = parts.filter(is_a_part).filter(returns_alone).collect();
    let mut rest: Option<Mechanism> = None;
    let mut taken = Vec::new();
    let mut take_out = |cells: &[Cell]| {
        let left = without(&rest.as_ref().unwrap_or(whole).start.cells, cells)?;
        let smaller =
            Mechanism::of(Pattern { cells: left, ..start.clone() }, *motion, settings, interrupt);
        rest = Some(smaller.filter(|smaller| makes_the_same(smaller, whole))?);
        taken.extend_from_slice(cells);
        Some(())
    };
    if idle.len() < 2 || take_out(&idle.concat()).is_none() {
        for cells in &idle {
            take_out(cells);
        }
    }
    let (mechanism, taken) = (rest?, alone(&taken));
    let bystanders = Object::all_of(&taken, interrupt)
        .or_else(|| Object::all_within(&taken, lcm(motion.period as u64, 2), interrupt))?;
    Some(Split { mechanism, bystanders })
}

/// Where there are cells at some time in a period, as seen by someone who moves along.
fn visited_places(
    whole: &Mechanism,
    settings: Settings,
    interrupt: &Interrupt,
) -> Option<Vec<Point>> {
    let Motion { period, dx, dy } = whole.motion;
    let mut universe = Universe::with_settings(&whole.start, settings).ok()?;
    let mut visited = FxHashSet::default();
    for time in 0..period {
        interrupt.spend(universe.population() * WORK_PER_CELL);
        if interrupt.is_due() {
            return None;
        }
        let moved_back = |place: Point| place.offset(-dx * time / period, -dy * time / period);
        visited.extend(universe.points().into_iter().map(moved_back));
        universe.advance(1).ok()?;
    }
    let mut visited = Vec::from_iter(visited);
    visited.sort_unstable_by_key(|place| (place.y, place.x));
    Some(visited)
}

fn makes_the_same(a: &Mechanism, b: &Mechanism) -> bool {
    let made = |mechanism: &Mechanism| -> FxHashSet<Cell> {
        mechanism.output.iter().flat_map(|object| object.cells_at(0)).collect()
    };
    made(a) == made(b)
}
