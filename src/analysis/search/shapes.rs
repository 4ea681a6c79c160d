//! What a few cells do when they are alone. Ash is made of the same shapes over and over, so
//! each is worked out once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::analysis::objects::census::Ash;
use crate::analysis::objects::motion::Motion;
use crate::analysis::objects::names;
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::objects::stepper::{self, Cell};
use crate::arithmetic::lcm;
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::rule::{Rule, Transition};

/// Once the known shapes hold this many cells, all are forgotten.
const MOST_REMEMBERED_CELLS: usize = 200_000;

/// One object, in one phase and orientation.
pub(super) struct Object {
    pub(super) orbit: Orbit,
    pub(super) apgcode: Option<String>,
    pub(super) name: Option<String>,
}

/// Cells that repeat: one object, or several. Its first cell is at the origin.
pub(super) struct Cluster {
    pub(super) motion: Motion,
    pub(super) envelope: Rect,
    /// Each with the place that its orbit is counted from.
    pub(super) objects: Vec<(Arc<Object>, Point)>,
}

/// A shape, and where its first cell is.
pub(super) type Placed = (Arc<Cluster>, Point);

impl Cluster {
    /// In no order.
    pub(super) fn cells_at(&self, origin: Point, time: i64) -> impl Iterator<Item = Cell> {
        self.objects.iter().flat_map(move |(object, place)| {
            let place = place.offset(origin.x, origin.y);
            object.orbit.cells_at(time).map(move |cell| stepper::moved(cell, place.x, place.y))
        })
    }
}

pub(super) struct Shapes {
    transition: Transition,
    /// The key is the longest period that was looked for, followed by a number for each cell.
    known: FxHashMap<Vec<u64>, Option<Arc<Cluster>>>,
    objects: FxHashMap<Vec<Cell>, Arc<Object>>,
    remembered_cells: usize,
    key: Vec<u64>,
}

impl Shapes {
    pub(super) fn new(transition: Transition) -> Self {
        Self {
            transition,
            known: FxHashMap::default(),
            objects: FxHashMap::default(),
            remembered_cells: 0,
            key: Vec::new(),
        }
    }

    pub(super) fn transition(&self) -> Transition {
        self.transition
    }

    /// `None` unless `cells` return within `longest` generations. They are in reading order, in an
    /// even generation. `parts` are shapes that they are known to consist of, or none.
    pub(super) fn of(
        &mut self,
        cells: &[Point],
        parts: &[Placed],
        longest: u64,
    ) -> Option<Arc<Cluster>> {
        let origin = *cells.first()?;
        let relative = |cell: &Point| cell.offset(-origin.x, -origin.y);
        let number = |cell: Point| u64::from(cell.x as u32) | u64::from(cell.y as u32) << 32;
        self.key.clear();
        self.key.push(longest);
        self.key.extend(cells.iter().map(relative).map(number));
        if let Some(shape) = self.known.get(&self.key) {
            return shape.clone();
        }

        if self.remembered_cells > MOST_REMEMBERED_CELLS {
            self.known.clear();
            self.objects.clear();
            self.remembered_cells = 0;
        }
        let cells: Vec<Cell> = cells.iter().map(|cell| (relative(cell), 1)).collect();
        let parts: Vec<_> =
            parts.iter().map(|(part, place)| (part.clone(), relative(place))).collect();
        self.remembered_cells += cells.len() + 8;
        let shape = self.work_out(cells, &parts, longest).map(Arc::new);
        self.known.insert(self.key.clone(), shape.clone());
        shape
    }

    fn work_out(&mut self, cells: Vec<Cell>, parts: &[Placed], longest: u64) -> Option<Cluster> {
        let orbit = Orbit::of(cells, self.transition, 0, longest)?;
        let motion = orbit.motion();
        let envelope = orbit.envelope();
        let objects = if is_sum_of(&orbit, parts) {
            let mut objects = Vec::new();
            for (part, origin) in parts {
                let own = part.objects.iter().cloned();
                objects
                    .extend(own.map(|(object, place)| (object, place.offset(origin.x, origin.y))));
            }
            objects
        } else {
            self.objects_in(&orbit)?
        };
        Some(Cluster { motion, envelope, objects })
    }

    fn objects_in(&mut self, whole: &Orbit) -> Option<Vec<(Arc<Object>, Point)>> {
        let period = whole.period() as u64;
        // Larger than Life has no finer way to tell objects apart than by distance.
        if self.transition.larger().is_some() {
            return Some(vec![(self.object(&whole.phases[0], period)?, Point::default())]);
        }
        let pattern = Pattern {
            cells: whole.phases[0].iter().copied().collect(),
            rule: Rule::LIFE.with_transition(self.transition),
            ..Pattern::default()
        };
        let window = lcm(period, 2) * if period > 2 { 2 } else { 1 };
        let ash = Ash::of(&pattern, window, &Interrupt::default()).filter(Ash::is_settled)?;
        // The objects are given as they are some whole periods later.
        let periods = (ash.generation / period) as i64;
        let mut objects = Vec::new();
        for (orbit, place) in ash.objects() {
            let place = place.offset(-periods * whole.dx, -periods * whole.dy);
            objects.push((self.object(&orbit.phases[0], window)?, place));
        }
        Some(objects)
    }

    fn object(&mut self, cells: &[Cell], longest: u64) -> Option<Arc<Object>> {
        if let Some(object) = self.objects.get(cells) {
            return Some(object.clone());
        }
        let orbit = Orbit::of(cells.to_vec(), self.transition, 0, longest)?;
        let apgcode = orbit.apgcode();
        let name = apgcode.as_deref().and_then(|apgcode| names::of(&orbit, apgcode));
        self.remembered_cells += orbit.phases.iter().map(Vec::len).sum::<usize>();
        let object = Arc::new(Object { orbit, apgcode, name });
        self.objects.insert(cells.to_vec(), object.clone());
        Some(object)
    }
}

/// Whether the parts run together just as each does alone.
fn is_sum_of(whole: &Orbit, parts: &[Placed]) -> bool {
    let period = whole.period();
    let keeps_step = |(part, _): &Placed| period % part.motion.period == 0;
    let agrees_at = |time: i64| {
        let mut sum: Vec<_> =
            parts.iter().flat_map(|(part, origin)| part.cells_at(*origin, time)).collect();
        stepper::sort(&mut sum);
        whole.cells_at(time).eq(sum)
    };
    parts.iter().all(keeps_step) && (0..=period).all(agrees_at)
}
