//! Names the one object at a place, without looking at the rest of the universe.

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

/// How far from the cursor an object may reach.
const REACH: i64 = 64;
const MOST_CELLS: usize = 300;
const LONGEST_PERIOD: u64 = 60;
/// How far apart the pieces of an object are taken to be, in successive tries. The widest is first,
/// because a piece may repeat by itself, as the block of a shuttle does.
const STRIDES: [i64; 5] = [24, 12, 8, 5, 3];

/// The name, or else the apgcode, of the object at or next to `point`, if there is one and
/// nothing is about to disturb it.
pub(crate) fn object_at(universe: &Universe, point: Point) -> Option<String> {
    let (orbit, _) = orbit_at(universe, live_cell_near(universe, point)?)?;
    let apgcode = orbit.apgcode()?;
    Some(names::of(&orbit, &apgcode).unwrap_or(apgcode))
}

/// The box around the object at or next to `point`, or else around the cells that are near enough
/// to act on each other there.
pub(crate) fn area_of_object_at(universe: &Universe, point: Point) -> Option<Rect> {
    let start = live_cell_near(universe, point)?;
    let cells = match orbit_at(universe, start) {
        Some((orbit, now)) => orbit.cells_at(now).collect(),
        None => cluster(universe, start, 2)?,
    };
    Rect::around(cells.into_iter().map(|(place, _)| place))
}

fn live_cell_near(universe: &Universe, point: Point) -> Option<Point> {
    [point].into_iter().chain(point.neighbours()).find(|&cell| universe.get(cell))
}

/// With the time of the present generation in that orbit.
fn orbit_at(universe: &Universe, start: Point) -> Option<(Orbit, i64)> {
    let rule = universe.rule();
    match rule.transition().larger() {
        None => separated_orbit(universe, start),
        Some(_) if rule.grid().is_some() => None,
        Some(larger) => {
            let stride = 2 * i64::from(larger.range_across().max(larger.range())) + 1;
            let cells = cluster(universe, start, Some(stride).filter(|&it| it <= REACH)?)?;
            Some((Orbit::of(cells, rule.transition(), universe.generation(), LONGEST_PERIOD)?, 0))
        }
    }
}

/// The object that has a cell at `start`, apart from its neighbours.
fn separated_orbit(universe: &Universe, start: Point) -> Option<(Orbit, i64)> {
    let (rule, generation) = (universe.rule(), universe.generation());
    let transition = rule.transition();
    let mut clusters =
        Vec::from_iter(STRIDES.iter().filter_map(|&it| cluster(universe, start, it)));
    clusters.dedup();
    let repeating = |cells| Orbit::of(cells, transition, generation, LONGEST_PERIOD);
    let whole = clusters.into_iter().find_map(repeating)?;
    let window = widened(lcm(whole.period() as u64, 2) * 2, transition);
    let periods = window as i64 / whole.period();
    let groups =
        separate(&whole.phases[0], rule.on(None), generation, window, &Interrupt::default())?;
    let later = start.offset(periods * whole.dx, periods * whole.dy);
    let own = groups.into_iter().find(|group| group.iter().any(|&(place, _)| place == later))?;
    let orbit = Orbit::of(own, transition, generation, window)?;
    // A spaceship was followed for `window` generations, and is judged where it is now.
    let now = |time| orbit.cells_at(time - window as i64);
    let cells: Vec<Point> = (0..=orbit.period()).flat_map(now).map(|(place, _)| place).collect();
    let is_clear = rule.grid().is_none_or(|grid| is_clear_of_edges(universe, grid, &cells));
    is_clear.then_some((orbit, -(window as i64)))
}

/// All that can be reached from `start` by steps of up to `stride`, in reading order.
/// `None` if that is too much.
fn cluster(universe: &Universe, start: Point, stride: i64) -> Option<Vec<Cell>> {
    let torus = universe.rule().grid().filter(|grid| grid.edges == Edges::WRAP);
    let state = |place| match torus {
        Some(grid) => grid.resolve(place).map_or(0, |cell| plain_state(universe, cell)),
        None => plain_state(universe, place),
    };
    let within_reach = Rect::at(start, 1, 1).grown(REACH);
    let searched = within_reach.grown(stride);
    let mut is_seen = vec![false; searched.area() as usize];
    let mut is_new = |Point { x, y }| {
        let index = (y - searched.top) * searched.width() as i64 + x - searched.left;
        !std::mem::replace(&mut is_seen[index as usize], true)
    };
    is_new(start);
    let mut cells = vec![(start, state(start))];
    let mut visited = 0;
    while let Some(&(place, _)) = cells.get(visited) {
        if cells.len() > MOST_CELLS || !within_reach.contains(place) {
            return None;
        }
        let near = Rect::at(place, 1, 1).grown(stride).points().filter(|&near| is_new(near));
        cells.extend(near.map(|near| (near, state(near))).filter(|&(_, state)| state != 0));
        visited += 1;
    }
    stepper::sort(&mut cells);
    Some(cells)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::identify;
    use crate::analysis::objects::clusters::clusters;
    use crate::library;
    use crate::testing::classic;
    use crate::universe::Settings;

    /// A different piece is asked each time: to ask them all is slow.
    #[test]
    fn small_objects_have_their_names_in_every_phase() {
        let mut wrong = Vec::new();
        for entry in library::built_in() {
            let pattern = classic(&entry.name);
            if !["oscillator", "spaceship"].contains(&entry.category) || pattern.population() > 50 {
                continue;
            }
            let found =
                identify(&pattern, LONGEST_PERIOD, Settings::default(), &Interrupt::default())
                    .unwrap();
            let mut universe = Universe::new(&pattern).unwrap();
            for generation in 0..found.period.unwrap_or(0) {
                let pieces = clusters(&universe.pattern().cells.points(), 1);
                let cell = pieces[generation as usize % pieces.len()][0];
                let name = object_at(&universe, cell);
                if name.is_none() || name != found.name {
                    wrong.push((entry.name.clone(), generation, cell, name));
                }
                universe.advance(1).unwrap();
            }
        }
        assert_eq!(wrong, []);
    }

    #[test]
    fn the_halves_of_a_pentadecathlon_belong_together_with_a_glider_nearby() {
        let mut universe = Universe::new(&classic("pentadecathlon")).unwrap();
        universe.advance(6).unwrap();
        let now = universe.pattern();
        let cells = now.cells.union(&classic("glider").cells.moved(20, 20).unwrap());
        let universe = Universe::new(&crate::pattern::Pattern { cells, ..now }).unwrap();
        assert_eq!(object_at(&universe, Point::new(0, -1)).as_deref(), Some("pentadecathlon"));
    }

    #[test]
    fn larger_than_life_has_names_too() {
        let bug = classic("bosco-bug");
        let found = identify(&bug, 100, Settings::default(), &Interrupt::default()).unwrap();
        let universe = Universe::new(&bug).unwrap();
        assert_eq!(object_at(&universe, universe.points()[0]), Some(found.name.unwrap()));
    }
}
