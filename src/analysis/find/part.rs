//! What is looked for: a pattern in each of its distinct phases and orientations.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Unfinished;
use crate::analysis::objects::returned::returned;
use crate::analysis::objects::stepper::{self, Cell};
use crate::analysis::verdict::marks;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::rule::{Larger, Orientation};
use crate::universe::{Settings, Universe};

/// A part that has not returned by then is looked for only as it stands.
const LONGEST_PERIOD: u32 = 4096;
const LONGEST_SIDE: u64 = 1 << 20;
/// Over all forms.
const MOST_CELLS: usize = 1 << 21;

/// The 16x8 cells around a form's first cell that fit in one number, a row after another.
pub(super) const GLANCE: Rect = Rect { left: -7, top: -1, right: 8, bottom: 6 };

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(super) forms: Vec<Form>,
    /// No cell of a copy, nor any neighbour, is further than this from another of its cells.
    pub(super) reach: i64,
    pub(super) settings: Settings,
}

/// One way that a copy can look. Places are counted from its first cell in reading order.
#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) cells: Vec<Cell>,
    pub(super) bounds: Rect,
    pub(super) turn: Orientation,
    pub(super) phase: u32,
    /// Where the first cell lies once the part has been advanced and turned.
    pub(super) origin: Point,
    /// Where empty space blinks: whether it belongs to the odd generations.
    pub(super) is_odd: Option<bool>,
    /// Of the cells in the [`GLANCE`], those that must be alive, and those that matter.
    pub(super) alive: u128,
    pub(super) matters: u128,
}

impl Part {
    pub(crate) fn of(
        pattern: &Pattern,
        settings: Settings,
        interrupt: &Interrupt,
    ) -> Result<Self, Unfinished> {
        let transition = marks::plain_transition(pattern.rule.transition());
        if transition.larger().is_some_and(Larger::is_triangular) {
            return Err(Unfinished::Triangles);
        }
        let start = alone(pattern)?;
        if start.cells.is_empty() {
            return Err(Unfinished::EmptyPart);
        }
        let settings = settings.for_single_steps();
        let period = period(&start, settings, interrupt)?.unwrap_or(1);

        let turns = Orientation::all_of(transition);
        let mut universe = Universe::with_settings(&start, settings)?;
        let mut firsts = FxHashMap::default();
        let mut kept = 0;
        for phase in 0..period {
            universe.advance(u64::from(phase > 0))?;
            let cells = universe.pattern().cells.points_with_states();
            let is_odd = transition.alternates().then_some(universe.generation() % 2 == 1);
            for &turn in &turns {
                let mut turned = Vec::from_iter(cells.iter().map(|&(at, s)| (turn.apply(at), s)));
                stepper::sort(&mut turned);
                let (order, origin) = (firsts.len(), turned[0].0);
                if let Entry::Vacant(new) = firsts.entry((stepper::shape(&turned), is_odd)) {
                    new.insert((order, turn, phase, origin));
                    kept += cells.len();
                }
                if kept > MOST_CELLS {
                    return Err(Unfinished::LargePart);
                } else if kept * size_of::<Cell>() > settings.resources.memory / 4 {
                    return Err(Limit::Memory.into());
                } else if interrupt.is_due() {
                    return Err(Unfinished::Interrupted);
                }
            }
        }
        let mut firsts = Vec::from_iter(firsts);
        firsts.sort_unstable_by_key(|(_, (order, ..))| *order);
        let forms = Vec::from_iter(firsts.into_iter().map(|((cells, is_odd), first)| {
            let (_, turn, phase, origin) = first;
            let places = || cells.iter().map(|&(place, _)| place);
            let bounds = Rect::around(places()).unwrap_or(GLANCE);
            let alive = glance_at(places());
            let matters = alive | glance_at(places().flat_map(Point::neighbours));
            Form { cells, bounds, turn, phase, origin, is_odd, alive, matters }
        }));
        let reach = forms.iter().map(|form| form.bounds.longer_side()).max().unwrap_or(1) as i64;
        Ok(Self { forms, reach, settings })
    }
}

/// The live cells on the plane, with no marks. Far from the origin, a turn could overflow.
pub(super) fn alone(pattern: &Pattern) -> Result<Pattern, Unfinished> {
    let cells = pattern.unmarked_cells();
    if cells.population() > MOST_CELLS as u128
        || cells.bounds().is_some_and(|bounds| bounds.longer_side() > LONGEST_SIDE)
    {
        return Err(Unfinished::LargePart);
    }
    if !cells.fits(Rect::centred(1 << 61, 1 << 61)) {
        return Err(Limit::Coordinates.into());
    }
    let transition = marks::plain_transition(pattern.rule.transition());
    let rule = pattern.rule.on(None).with_transition(transition);
    Ok(Pattern { cells, rule, generation: pattern.generation % 2, ..Pattern::default() })
}

fn period(
    start: &Pattern,
    settings: Settings,
    interrupt: &Interrupt,
) -> Result<Option<u32>, Unfinished> {
    let mut universe = Universe::with_settings(start, settings)?;
    let population = start.population();
    for period in 1..=LONGEST_PERIOD {
        if universe.advance_until(1, interrupt)? == 0 || interrupt.is_due() {
            return Err(Unfinished::Interrupted);
        }
        let now = universe.population();
        // An explosion is slow to run, and no known object grows this much and returns.
        if now == 0 || now > 400 + 40 * population {
            break;
        }
        if now == population
            && returned(&start.cells, &universe.pattern().cells, period.into(), start.rule)
                .is_some()
        {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

fn glance_at(places: impl Iterator<Item = Point>) -> u128 {
    let seen = places.filter(|&place| GLANCE.contains(place));
    seen.fold(0, |bits, place| bits | 1 << (16 * (place.y - GLANCE.top) + place.x - GLANCE.left))
}
