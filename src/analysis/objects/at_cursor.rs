//! Names the one object at a place, without looking at the rest of the universe.

use rustc_hash::FxHashSet;

use super::names;
use super::orbit::Orbit;
use super::separate::{separate, widened};
use super::stepper::{self, Cell};
use crate::analysis::verdict::marks;
use crate::arithmetic::lcm;
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::rule::{Edges, Grid};
use crate::universe::Universe;

/// The name, or else the apgcode, of the object at or next to `point`, if there is one and
/// nothing is about to disturb it. Larger than Life has no separate objects.
pub(crate) fn object_at(universe: &Universe, point: Point) -> Option<String> {
    const REACH: i64 = 64;
    const MOST_CELLS: usize = 300;
    const LONGEST_PERIOD: u64 = 60;
    let rule = universe.rule();
    let generation = universe.generation();
    let transition = rule.transition();
    if transition.larger().is_some() {
        return None;
    }
    let start = [point].into_iter().chain(point.neighbours()).find(|&cell| universe.get(cell))?;
    let torus = rule.grid().filter(|grid| grid.edges == Edges::WRAP);
    let state = |place| match torus {
        Some(grid) => grid.resolve(place).map_or(0, |cell| plain_state(universe, cell)),
        None => plain_state(universe, place),
    };

    // Everything that can be reached over gaps of two dead cells.
    let mut cluster = vec![start];
    let mut seen = FxHashSet::from_iter([start]);
    let mut visited = 0;
    while let Some(&cell) = cluster.get(visited) {
        if cluster.len() > MOST_CELLS || !Rect::at(start, 1, 1).grown(REACH).contains(cell) {
            return None;
        }
        cluster.extend(
            Rect::at(cell, 1, 1)
                .grown(3)
                .points()
                .filter(|&near| seen.insert(near) && state(near) != 0),
        );
        visited += 1;
    }
    let mut cluster: Vec<Cell> = cluster.into_iter().map(|place| (place, state(place))).collect();
    stepper::sort(&mut cluster);
    let whole = Orbit::of(cluster.clone(), transition, generation, LONGEST_PERIOD)?;
    let window = widened(lcm(whole.period() as u64, 2) * 2, transition);
    let periods = window as i64 / whole.period();
    let groups = separate(&cluster, rule.on(None), generation, window, &Interrupt::default())?;
    let later = start.offset(periods * whole.dx, periods * whole.dy);
    let own = groups.into_iter().find(|group| group.iter().any(|&(place, _)| place == later))?;
    let orbit = Orbit::of(own, transition, generation, window)?;
    // A spaceship was followed for `window` generations, and is judged where it is now.
    let now = |time| orbit.cells_at(time - window as i64);
    let cells: Vec<Point> = (0..=orbit.period()).flat_map(now).map(|(place, _)| place).collect();
    if let Some(grid) = rule.grid()
        && !is_clear_of_edges(universe, grid, &cells)
    {
        return None;
    }
    let apgcode = orbit.apgcode()?;
    Some(names::of(&orbit, &apgcode).unwrap_or(apgcode))
}

fn plain_state(universe: &Universe, cell: Point) -> u8 {
    marks::plain_state(universe.state(cell), universe.rule().transition())
}

/// Whether an object that visits `cells` in one period runs on `grid` as it would on the plane.
fn is_clear_of_edges(universe: &Universe, grid: Grid, cells: &[Point]) -> bool {
    let Some(envelope) = Rect::around(cells.iter().copied()) else { return false };
    let inside = grid.rect();
    match grid.edges {
        // A dead edge does nothing but prevent births beyond it.
        Edges::Dead => inside.encloses(envelope),
        // The object must not reach round to itself.
        Edges::WRAP => {
            let reach = envelope.grown(1);
            reach.width() <= inside.width() && reach.height() <= inside.height()
        }
        // Nothing may come near it across the seam, not even its own far side.
        _ => {
            let is_occupied = |place: Point| {
                grid.resolve(place).is_some_and(|cell| {
                    let is_taken = |near| {
                        cells.contains(&near)
                            || (inside.contains(near) && plain_state(universe, near) != 0)
                    };
                    Rect::at(cell, 1, 1).grown(1).points().any(is_taken)
                })
            };
            inside.encloses(envelope)
                && !envelope
                    .grown(1)
                    .points()
                    .any(|place| !inside.contains(place) && is_occupied(place))
        }
    }
}
