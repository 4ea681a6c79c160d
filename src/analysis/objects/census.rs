//! The objects that a settled pattern is made of.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::motion::{Motion, may_meet};
use super::names;
use super::orbit::Orbit;
use super::separate::{separate, widened};
use super::stepper::{self, Cell};
use crate::analysis::verdict::identity::Tally;
use crate::arithmetic::lcm;
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid};

/// Larger patterns get no census: separating takes about a hundred bytes for each cell.
const MOST_CELLS: u128 = 1 << 21;

/// A pattern as separate objects, each of which repeats.
pub(crate) struct Ash {
    /// The generation in which the objects are in their first phase.
    pub(crate) generation: u64,
    objects: Vec<Object>,
    /// Groups of cells that do not repeat when they are alone on the plane.
    non_repeating_groups: u64,
    /// The generations for which the objects were seen not to affect each other.
    window: u64,
}

struct Object {
    /// Shared by all objects of one shape, and counted from `origin`.
    orbit: Rc<Orbit>,
    origin: Point,
}

impl Object {
    fn motion(&self) -> Motion {
        self.orbit.motion()
    }

    fn envelope(&self) -> Rect {
        self.orbit.envelope().offset(self.origin.x, self.origin.y)
    }
}

impl Ash {
    /// Finds the objects whose periods are at most `window`, which is even. The pattern is in
    /// plain states. `None` if it is too large or the work is interrupted.
    pub(crate) fn of(pattern: &Pattern, window: u64, interrupt: &Interrupt) -> Option<Self> {
        if pattern.cells.population() > MOST_CELLS {
            return None;
        }
        let window = widened(window, pattern.rule.transition());
        let generation = pattern.generation.checked_add(window)?;
        let mut ash = Self { generation, objects: Vec::new(), non_repeating_groups: 0, window };
        let mut orbits = FxHashMap::default();
        let groups = separate(
            &pattern.cells.points_with_states(),
            pattern.rule,
            pattern.generation,
            window,
            interrupt,
        )?;
        for mut cells in groups {
            if let Some(grid) = pattern.rule.grid().filter(|grid| grid.edges == Edges::WRAP) {
                join_across_edges(&mut cells, grid);
            }
            let (origin, _) = cells[0];
            let shape = stepper::shape(&cells);
            let orbit = orbits.entry(shape).or_insert_with_key(|shape| {
                Orbit::of(shape.clone(), pattern.rule.transition(), generation, window).map(Rc::new)
            });
            let stays_inside = |object: &Object| {
                pattern.rule.grid().is_none_or(|grid| {
                    grid.edges != Edges::Dead || grid.rect().encloses(object.envelope())
                })
            };
            match orbit.clone().map(|orbit| Object { orbit, origin }).filter(stays_inside) {
                Some(object) => ash.objects.push(object),
                None => ash.non_repeating_groups += 1,
            }
        }
        Some(ash)
    }

    /// Whether, on the plane, every object repeats and none will ever affect another.
    pub(crate) fn is_settled(&self) -> bool {
        if self.non_repeating_groups > 0 {
            return false;
        }
        let mut envelopes = BTreeMap::<Motion, Vec<Rect>>::new();
        for object in &self.objects {
            envelopes.entry(object.motion()).or_default().push(object.envelope());
        }
        for (&a, a_boxes) in &envelopes {
            for (&b, b_boxes) in envelopes.range(..a) {
                // Objects that travel together cannot meet later if they did not in a full cycle.
                let cycle = lcm(a.period as u64, b.period as u64);
                if a.has_same_velocity(b) && cycle <= self.window {
                    continue;
                }
                for &a_box in a_boxes {
                    if b_boxes.iter().any(|&b_box| may_meet(a_box, a, b_box, b)) {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// Each object's orbit, and the place that its cells are counted from.
    pub(crate) fn objects(&self) -> impl Iterator<Item = (&Rc<Orbit>, Point)> {
        self.objects.iter().map(|object| (&object.orbit, object.origin))
    }

    /// The period of the whole, if the objects all have the same velocity.
    pub(crate) fn common_period(&self) -> Option<u64> {
        let motions: Vec<Motion> = self.objects.iter().map(Object::motion).collect();
        if !motions.windows(2).all(|pair| pair[0].has_same_velocity(pair[1])) {
            return None;
        }
        Some(motions.iter().fold(1, |period, motion| lcm(period, motion.period as u64)))
    }

    /// What the population would be at an earlier generation, had the objects always been there.
    pub(crate) fn populations(&self) -> impl Fn(u64) -> u128 {
        let orbit_counts = orbit_counts(self.objects.iter().map(|object| &*object.orbit));
        let boundary_cells: u128 = orbit_counts
            .iter()
            .map(|(orbit, count)| orbit.boundary_cells() as u128 * u128::from(*count))
            .sum();
        move |generation| {
            let cells: u128 = orbit_counts
                .iter()
                .map(|(orbit, count)| {
                    orbit.cells_at(self.elapsed(generation)).len() as u128 * u128::from(*count)
                })
                .sum();
            cells - boundary_cells
        }
    }

    pub(crate) fn cells_at(&self, generation: u64) -> Cells {
        let cells = self.objects.iter().flat_map(|Object { orbit, origin }| {
            orbit
                .cells_at(self.elapsed(generation))
                .map(|cell| stepper::moved(cell, origin.x, origin.y))
        });
        cells.filter(|&(place, _)| Rect::WORLD.contains(place)).collect()
    }

    /// Negative for a generation before this one.
    fn elapsed(&self, generation: u64) -> i64 {
        generation.wrapping_sub(self.generation) as i64
    }

    pub(crate) fn census(&self) -> Vec<Tally> {
        // A piece of boundary with nothing alive at it is no object.
        let orbits = self.objects.iter().map(|object| &*object.orbit);
        let mut census =
            tallies(orbits.filter(|orbit| orbit.boundary_cells() < orbit.phases[0].len()));
        let count = self.non_repeating_groups;
        match census.iter_mut().find(|tally| tally.apgcode.is_none()) {
            Some(other) => other.count += count,
            None if count > 0 => census.push(Tally { apgcode: None, name: None, count }),
            None => {}
        }
        sorted(census)
    }
}

/// Each distinct orbit, and how often it comes.
fn orbit_counts<'a>(orbits: impl IntoIterator<Item = &'a Orbit>) -> Vec<(&'a Orbit, u64)> {
    let mut counts = FxHashMap::default();
    for orbit in orbits {
        counts.entry(std::ptr::from_ref(orbit)).or_insert((orbit, 0)).1 += 1;
    }
    counts.into_values().collect()
}

/// The census of objects that have these orbits.
pub(crate) fn tallies<'a>(orbits: impl IntoIterator<Item = &'a Orbit>) -> Vec<Tally> {
    let mut tallies = BTreeMap::<Option<String>, Tally>::new();
    for (orbit, count) in orbit_counts(orbits) {
        let tally = tallies.entry(orbit.apgcode()).or_insert_with_key(|apgcode| Tally {
            apgcode: apgcode.clone(),
            name: apgcode.as_deref().and_then(|apgcode| names::of(orbit, apgcode)),
            count: 0,
        });
        tally.count += count;
    }
    sorted(tallies.into_values().collect())
}

/// The most common first, then by name.
pub(crate) fn sorted(mut census: Vec<Tally>) -> Vec<Tally> {
    census.sort_by_key(|Tally { apgcode, name, count }| {
        (std::cmp::Reverse(*count), name.is_none(), name.clone(), apgcode.clone())
    });
    census
}

/// Puts an object that lies across an edge of a torus back in one piece.
fn join_across_edges(cells: &mut [Cell], grid: Grid) {
    let nearest = |position: i64, first: i64, side: u32| match i64::from(side) {
        0 => position,
        side => first + (position - first + side / 2).rem_euclid(side) - side / 2,
    };
    let (first, _) = cells[0];
    for (cell, _) in cells.iter_mut() {
        *cell =
            Point::new(nearest(cell.x, first.x, grid.width), nearest(cell.y, first.y, grid.height));
    }
    stepper::sort(cells);
}
