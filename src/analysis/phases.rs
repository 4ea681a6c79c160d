//! Each generation of one period of a whole pattern, and the period of each cell.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::objects::stepper::Cell;
use super::verdict::marks;
use super::verdict::repeats::divisors;
use crate::cells::Cells;
use crate::geometry::Point;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

/// The most cells that are listed, over all phases.
const MOST_CELLS: u128 = 1 << 22;

/// The live cells, in reading order, of the generations from 0 to `period` inclusive.
/// Where empty space blinks, they begin with an even generation.
/// `None` if they are too many, or the work is interrupted.
pub(super) fn phases(
    pattern: &Pattern,
    period: u64,
    settings: Settings,
    interrupt: &Interrupt,
) -> Option<Vec<Vec<Cell>>> {
    if pattern.population().max(1).saturating_mul(period.into()) > MOST_CELLS {
        return None;
    }
    let transition = pattern.rule.transition();
    let mut universe = Universe::with_settings(pattern, settings).ok()?;
    if transition.alternates() {
        universe.advance(pattern.generation % 2).ok()?;
    }
    let mut phases = Vec::new();
    let mut listed = 0;
    loop {
        listed += universe.population();
        if listed > 2 * MOST_CELLS || interrupt.is_due() {
            return None;
        }
        let mut cells = marks::plain_pattern(&universe).cells.points_with_states();
        cells.retain(|&(_, state)| !marks::is_boundary(state, transition));
        phases.push(cells);
        if phases.len() as u64 > period {
            return Some(phases);
        }
        universe.advance(1).ok()?;
    }
}

/// The cells of an oscillator that are ever alive, grouped by their own least period, in rising
/// order. Those of period 1 are the stator. `None` if it is too large, or interrupted.
pub(crate) fn cell_periods(
    pattern: &Pattern,
    period: u64,
    settings: Settings,
    interrupt: &Interrupt,
) -> Option<Vec<(u64, Cells)>> {
    let phases = phases(pattern, period, settings.for_single_steps(), interrupt)?;
    let mut histories = FxHashMap::<Point, Vec<(u64, u8)>>::default();
    for (time, phase) in (0..period).zip(phases) {
        for (place, state) in phase {
            histories.entry(place).or_default().push((time, state));
        }
    }
    let candidates: Vec<u64> = divisors(period).collect();
    let mut groups = BTreeMap::<u64, Vec<Point>>::new();
    for (place, history) in histories {
        let repeats_after = |lag: &u64| {
            let returns = |&(time, state): &(u64, u8)| {
                history.binary_search(&((time + lag) % period, state)).is_ok()
            };
            history.iter().all(returns)
        };
        let own = candidates.iter().copied().find(repeats_after).unwrap_or(period);
        groups.entry(own).or_default().push(place);
    }
    Some(groups.into_iter().map(|(own, places)| (own, places.into_iter().collect())).collect())
}
