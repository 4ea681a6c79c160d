//! What a few cells do when they are alone. Ash is made of the same shapes over and over, so
//! each is worked out once.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::census::{Ash, Object};
use super::clusters::clusters;
use super::motion::Motion;
use super::orbit::Orbit;
use super::returned::flips;
use super::stepper::{self, Cell};
use crate::arithmetic::lcm;
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::rule::{Rule, Transition};

/// Once the known shapes hold this many cells, all are forgotten.
const MOST_REMEMBERED_CELLS: usize = 200_000;

/// Cells that repeat: one object, or several.
pub(super) struct Cluster {
    pub(super) motion: Motion,
    pub(super) envelope: Rect,
    objects: Vec<Object>,
}

/// A cluster, and the place that its cells are counted from.
pub(super) type Placed = (Arc<Cluster>, Point);

pub(super) fn objects_of((cluster, origin): &Placed) -> impl Iterator<Item = Object> {
    cluster.objects.iter().map(|object| object.moved(origin.x, origin.y))
}

/// The shapes of one rule that have been worked out, whether or not they repeat.
#[derive(Default)]
pub(crate) struct Known {
    clusters: FxHashMap<Question, Option<Arc<Cluster>>>,
    /// Used again, to save allocating it.
    latest: Question,
    cells: usize,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Question {
    longest: u64,
    starts_odd: bool,
    cells: Vec<Cell>,
}

/// Works out shapes that are met in one generation.
pub(crate) struct Shapes<'a> {
    pub(crate) known: &'a mut Known,
    pub(crate) transition: Transition,
    pub(crate) generation: u64,
    /// The longest period to look for.
    pub(crate) longest: u64,
    pub(crate) interrupt: &'a Interrupt,
}

impl Shapes<'_> {
    /// The objects of `cells`, if they repeat as a whole.
    pub(crate) fn repeating(&mut self, cells: &[Cell]) -> Option<Ash> {
        Some(Ash::new(self.generation, objects_of(&self.of(cells, &[])?).collect()))
    }

    /// `None` unless `cells`, in reading order, repeat. `parts` are what they are known to consist
    /// of, or none.
    pub(super) fn of(&mut self, cells: &[Cell], parts: &[Placed]) -> Option<Placed> {
        let (first, _) = *cells.first()?;
        let origin = first.offset(flips(self.transition, first.x, first.y).into(), 0);
        let shape = cells.iter().map(|&cell| stepper::moved(cell, -origin.x, -origin.y));
        let question = &mut self.known.latest;
        question.longest = self.longest;
        question.starts_odd = self.transition.alternates() && self.generation % 2 == 1;
        question.cells.clear();
        question.cells.extend(shape);
        if let Some(cluster) = self.known.clusters.get(question) {
            return Some((cluster.clone()?, origin));
        }

        let question = question.clone();
        let parts = parts.iter().flat_map(objects_of).map(|part| part.moved(-origin.x, -origin.y));
        let cluster = self.work_out(question.cells.clone(), parts.collect()).map(Arc::new);
        if self.interrupt.is_due() {
            return None;
        }
        if self.known.cells > MOST_REMEMBERED_CELLS {
            *self.known = Known::default();
        }
        let objects = cluster.iter().flat_map(|cluster| &cluster.objects);
        let new_orbits = objects.filter(|object| Arc::strong_count(&object.orbit) == 1);
        let phases = new_orbits.flat_map(|object| &object.orbit.phases);
        self.known.cells += 8 + cells.len() + phases.map(Vec::len).sum::<usize>();
        self.known.clusters.insert(question, cluster.clone());
        Some((cluster?, origin))
    }

    fn work_out(&mut self, cells: Vec<Cell>, parts: Vec<Object>) -> Option<Cluster> {
        let Self { transition, generation, longest, interrupt, .. } = *self;
        let orbit = Orbit::unless_interrupted(cells, transition, generation, longest, interrupt)?;
        let (motion, envelope) = (orbit.motion(), orbit.envelope());
        let adds_up = |objects: &Vec<Object>| is_sum_of(&orbit, objects);
        let objects = Some(parts)
            .filter(adds_up)
            .or_else(|| self.split_by_distance(&orbit))
            .or_else(|| self.split_by_effect(&orbit).filter(adds_up))
            .unwrap_or_else(|| vec![Object { orbit: Arc::new(orbit), origin: Point::default() }]);
        Some(Cluster { motion, envelope, objects })
    }

    /// Parts that never come near enough to share a neighbour. A gun stays with its eater.
    fn split_by_distance(&mut self, whole: &Orbit) -> Option<Vec<Object>> {
        // Spaceships are followed into their next period, to see who is whose successor.
        let phases = (0..=whole.period()).flat_map(|time| whole.cells_at(time));
        let places: FxHashSet<Point> = phases.map(|(place, _)| place).collect();
        let areas = clusters(&Vec::from_iter(places), 2 * i64::from(self.transition.range()));
        if areas.len() == 1 {
            return None;
        }
        let first_phase: FxHashMap<Point, u8> = whole.cells_at(0).collect();
        let mut objects = Vec::new();
        for area in areas {
            let cells = area.into_iter().filter_map(|at| Some((at, *first_phase.get(&at)?)));
            let cells = Vec::from_iter(cells);
            if cells.len() == first_phase.len() {
                return None;
            }
            objects.extend(objects_of(&self.of(&cells, &[])?));
        }
        Some(objects)
    }

    /// Parts that are near, but do not affect each other.
    fn split_by_effect(&self, whole: &Orbit) -> Option<Vec<Object>> {
        let period = whole.period() as u64;
        let pattern = Pattern {
            cells: whole.cells_at(0).collect(),
            rule: Rule::LIFE.with_transition(self.transition),
            generation: self.generation % 2,
            ..Pattern::default()
        };
        let window = lcm(period, 2) * if period > 2 { 2 } else { 1 };
        let ash = Ash::of(&pattern, window, self.interrupt)?;
        Some(ash.rewound(pattern.generation, period, (whole.dx, whole.dy)).objects)
    }
}

/// Whether the parts run together just as each does alone.
fn is_sum_of(whole: &Orbit, parts: &[Object]) -> bool {
    let period = whole.period() as u64;
    let cycle = parts.iter().fold(period, |cycle, part| lcm(cycle, part.orbit.period() as u64));
    let agrees_at = |time: u64| {
        let mut sum: Vec<_> = parts.iter().flat_map(|part| part.cells_at(time as i64)).collect();
        stepper::sort(&mut sum);
        whole.cells_at(time as i64).eq(sum)
    };
    // Up to four copies of an oscillator that turns may take each other's places.
    cycle <= 4 * period && (0..=cycle).all(agrees_at)
}
