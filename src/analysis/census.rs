//! The objects that a settled pattern is made of.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::orbit::Orbit;
use super::separate::separate;
use super::{Tally, names};
use crate::arithmetic::lcm;
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid};

/// Separating takes about a hundred bytes for each.
const MOST_CELLS: u128 = 1 << 21;

/// A pattern as separate objects, each of which repeats.
pub(super) struct Ash {
    /// The generation in which the objects are in their first phase.
    pub(super) generation: u64,
    objects: Vec<Object>,
    /// Groups of cells that do not repeat when they are alone on the plane.
    strays: u64,
    window: u64,
}

struct Object {
    /// Shared by all objects of one shape, and counted from `origin`.
    orbit: Rc<Orbit>,
    origin: Point,
}

impl Object {
    fn envelope(&self) -> Rect {
        self.orbit.envelope().offset(self.origin.x, self.origin.y)
    }
}

impl Ash {
    /// Finds the objects whose periods are at most `window`, which is even.
    pub(super) fn sift(pattern: &Pattern, window: u64, interrupt: &Interrupt) -> Option<Self> {
        let generation = pattern
            .generation
            .checked_add(window)
            .filter(|_| pattern.population() <= MOST_CELLS)?;
        let mut ash = Self { generation, objects: Vec::new(), strays: 0, window };
        let mut orbits = FxHashMap::default();
        for mut cells in
            separate(&pattern.cells.points(), pattern.rule, pattern.generation, window, interrupt)?
        {
            if let Some(grid) = pattern.rule.grid().filter(|grid| grid.edges == Edges::WRAP) {
                unwrap(&mut cells, grid);
            }
            let origin = cells[0];
            let shape: Vec<_> =
                cells.iter().map(|cell| cell.offset(-origin.x, -origin.y)).collect();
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
                None => ash.strays += 1,
            }
        }
        Some(ash)
    }

    /// Whether, on the plane, every object repeats and none will ever affect another.
    pub(super) fn is_final(&self) -> bool {
        let mut classes = BTreeMap::<_, Vec<Rect>>::new();
        for object in &self.objects {
            classes
                .entry((object.orbit.period(), object.orbit.dx, object.orbit.dy))
                .or_default()
                .push(object.envelope());
        }
        let stay_apart = |(&a, a_boxes): (&Motion, &Vec<Rect>),
                          (&b, b_boxes): (&Motion, &Vec<Rect>)| {
            // Objects that travel together have been watched for a full cycle, if that is short enough.
            let were_watched = drift(a, b) == (0, 0) && lcm(a.0 as u64, b.0 as u64) <= self.window;
            were_watched
                || !a_boxes
                    .iter()
                    .any(|&a_box| b_boxes.iter().any(|&b_box| may_meet(a_box, a, b_box, b)))
        };
        self.strays == 0 && classes.iter().all(|a| classes.range(..*a.0).all(|b| stay_apart(a, b)))
    }

    /// Whether the objects all move alike, so that the whole repeats, and after how long.
    pub(super) fn common_period(&self) -> Option<u64> {
        let motions: Vec<Motion> = self
            .objects
            .iter()
            .map(|object| (object.orbit.period(), object.orbit.dx, object.orbit.dy))
            .collect();
        let together = motions.windows(2).all(|pair| drift(pair[0], pair[1]) == (0, 0));
        together.then(|| motions.iter().fold(1, |period, motion| lcm(period, motion.0 as u64)))
    }

    /// What the population would be at an earlier generation, had the objects always been there.
    pub(super) fn populations(&self) -> impl Fn(u64) -> u128 {
        let kinds = self.kinds();
        move |generation| {
            kinds
                .iter()
                .map(|(orbit, count)| {
                    orbit.cells_at(self.time(generation)).len() as u128 * u128::from(*count)
                })
                .sum()
        }
    }

    pub(super) fn cells_at(&self, generation: u64) -> Cells {
        let cells = self.objects.iter().flat_map(|Object { orbit, origin }| {
            orbit.cells_at(self.time(generation)).map(|cell| cell.offset(origin.x, origin.y))
        });
        cells.filter(|&cell| Rect::WORLD.contains(cell)).collect()
    }

    fn time(&self, generation: u64) -> i64 {
        generation.wrapping_sub(self.generation) as i64
    }

    fn kinds(&self) -> Vec<(&Orbit, u64)> {
        let mut kinds = FxHashMap::default();
        for object in &self.objects {
            kinds.entry(Rc::as_ptr(&object.orbit)).or_insert((&*object.orbit, 0)).1 += 1;
        }
        kinds.into_values().collect()
    }

    pub(super) fn census(&self, pattern: &Pattern) -> Vec<Tally> {
        let mut counts = BTreeMap::<Option<String>, u64>::new();
        for (apgcode, count) in self
            .kinds()
            .into_iter()
            .map(|(orbit, count)| (orbit.apgcode(), count))
            .chain([(None, self.strays)])
        {
            *counts.entry(apgcode).or_default() += count;
        }
        let tally = |(apgcode, count): (Option<String>, u64)| Tally {
            name: apgcode
                .as_deref()
                .and_then(|apgcode| names::of(apgcode, pattern.rule.transition())),
            apgcode,
            count,
        };
        let mut census: Vec<_> =
            counts.into_iter().filter(|&(_, count)| count > 0).map(tally).collect();
        census.sort_by_key(|tally| {
            (std::cmp::Reverse(tally.count), tally.name.is_none(), tally.name.clone())
        });
        census
    }
}

/// A period, and the displacement in it.
type Motion = (i64, i64, i64);

/// The velocity of `a` as seen from `b`, times both periods.
fn drift(a: Motion, b: Motion) -> (i64, i64) {
    (a.1 * b.0 - b.1 * a.0, a.2 * b.0 - b.2 * a.0)
}

/// Whether two moving envelopes can ever come near enough to share a neighbour.
fn may_meet(a_box: Rect, a: Motion, b_box: Rect, b: Motion) -> bool {
    // An envelope moves a period at a time, so it lags a steady motion by up to one displacement.
    let reach = 2 + a.1.abs().max(a.2.abs()) + b.1.abs().max(b.2.abs());
    let during = |low: i64, high: i64, speed: i64| {
        let (low, high) = (low as f64 - reach as f64, high as f64 + reach as f64);
        match speed {
            0 if low <= 0.0 && 0.0 <= high => (0.0, f64::INFINITY),
            0 => (f64::INFINITY, 0.0),
            1.. => (low / speed as f64, high / speed as f64),
            _ => (high / speed as f64, low / speed as f64),
        }
    };
    let across = during(b_box.left - a_box.right, b_box.right - a_box.left, drift(a, b).0);
    let down = during(b_box.top - a_box.bottom, b_box.bottom - a_box.top, drift(a, b).1);
    across.0.max(down.0).max(0.0) <= across.1.min(down.1)
}

/// Puts an object that lies across a seam of a torus back in one piece.
fn unwrap(cells: &mut [Point], grid: Grid) {
    let nearest = |position: i64, anchor: i64, side: u32| match i64::from(side) {
        0 => position,
        side => anchor + (position - anchor + side / 2).rem_euclid(side) - side / 2,
    };
    let anchor = cells[0];
    for cell in cells.iter_mut() {
        *cell = Point::new(
            nearest(cell.x, anchor.x, grid.width),
            nearest(cell.y, anchor.y, grid.height),
        );
    }
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
}
