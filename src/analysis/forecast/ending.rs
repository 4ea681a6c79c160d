//! The objects that a run is shown to end in.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::outcome::Species;
use crate::analysis::objects::census::Ash;
use crate::analysis::objects::clusters::clusters;
use crate::analysis::objects::names;
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::objects::stepper::{self, Cell};
use crate::cells::Cells;
use crate::geometry::Point;
use crate::pattern::Pattern;

/// One of the objects that are left.
pub(super) struct Remnant {
    pub(super) species: Species,
    /// Its cells in each generation of a period. Empty if they were too many to keep.
    pub(super) phases: Vec<Vec<Cell>>,
}

impl Remnant {
    pub(super) fn of(orbit: Orbit) -> Self {
        Self { species: species(&orbit), phases: orbit.phases }
    }

    /// Something that stays in place, of which only the period is known.
    pub(super) fn with_period(period: u64) -> Self {
        let species = Species { name: None, period, moves: false };
        Self { species, phases: Vec::new() }
    }
}

fn species(orbit: &Orbit) -> Species {
    Species {
        name: orbit.apgcode().and_then(|apgcode| names::of(orbit, &apgcode)),
        period: orbit.period() as u64,
        moves: orbit.motion().is_moving(),
    }
}

pub(super) fn remnants_of_ash(ash: &Ash) -> Vec<Remnant> {
    let mut known = FxHashMap::default();
    let mut remnants = Vec::new();
    for (orbit, origin) in ash.objects() {
        // A piece of boundary with nothing alive at it is no object.
        if orbit.boundary_cells() == orbit.phases[0].len() {
            continue;
        }
        let species = known.entry(Rc::as_ptr(orbit)).or_insert_with(|| species(orbit)).clone();
        let placed = |phase: &Vec<Cell>| {
            phase.iter().map(|&cell| stepper::moved(cell, origin.x, origin.y)).collect()
        };
        remnants.push(Remnant { species, phases: orbit.phases.iter().map(placed).collect() });
    }
    remnants
}

/// The objects of a pattern that goes through `phases` for ever. Unlike a census, this keeps a
/// gun together with the far end of its stream.
pub(super) fn remnants_of_cycle(first: &Pattern, phases: &[Cells]) -> Vec<Remnant> {
    let period = phases.len() as u64;
    let transition = first.rule.transition();
    let envelope = phases.iter().fold(Cells::default(), |envelope, phase| envelope.union(phase));
    let cells = first.cells.points_with_states();
    let remnant = |cluster: Vec<Point>| {
        let cluster: FxHashSet<Point> = cluster.into_iter().collect();
        let own = cells.iter().copied().filter(|(place, _)| cluster.contains(place)).collect();
        Orbit::of(own, transition, first.generation, period).map(Remnant::of)
    };
    // Elsewhere cells act across an edge, or from further than clusters lie apart.
    if first.rule.grid().is_none()
        && transition.larger().is_none()
        && let Some(remnants) = clusters(&envelope.points(), 2).into_iter().map(remnant).collect()
    {
        return remnants;
    }
    let phases = phases.iter().map(Cells::points_with_states).collect();
    vec![Remnant { phases, ..Remnant::with_period(period) }]
}
