//! Tells whether all but the spaceships came through as it was.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::outcome::{Species, Survivor};
use crate::analysis::objects::census::{Ash, Object};
use crate::analysis::objects::clusters::clusters;
use crate::analysis::objects::names;
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::objects::stepper::Cell;
use crate::geometry::Point;
use crate::pattern::Pattern;

/// Larger patterns are not examined.
const MOST_CELLS: u128 = 5_000;
const MOST_SPACESHIP_CELLS: usize = 100;
const LONGEST_SPACESHIP_PERIOD: u64 = 16;

/// One of the objects that are left.
pub(super) struct Remnant {
    pub(super) species: Species,
    /// Its cells in each generation of a period. Empty if they were too many to keep.
    pub(super) phases: Vec<Vec<Cell>>,
}

impl Remnant {
    pub(super) fn all_of(ash: &Ash) -> Vec<Self> {
        let mut known = FxHashMap::default();
        let remnant = |object @ Object { orbit, .. }: &Object| {
            let species = known.entry(Arc::as_ptr(orbit)).or_insert_with(|| Species {
                name: orbit.census_code().and_then(|code| names::of(orbit, code)),
                period: orbit.period() as u64,
                moves: orbit.motion().is_moving(),
            });
            let phases = (0..orbit.period()).map(|time| object.cells_at(time).collect());
            Self { species: species.clone(), phases: phases.collect() }
        };
        ash.objects.iter().filter(|object| object.is_alive()).map(remnant).collect()
    }

    pub(super) fn unnamed(period: u64, moves: bool) -> Self {
        Self { species: Species { name: None, period, moves }, phases: Vec::new() }
    }
}

/// `None` if anything but a spaceship was lost or made.
pub(super) fn survivor(world: &Pattern, ghost: &Pattern, remnants: &[Remnant]) -> Option<Survivor> {
    if world.cells.is_empty() || world.cells.population() + ghost.cells.population() > MOST_CELLS {
        return None;
    }
    let world_pieces = standing_pieces(world);
    let ghost_pieces = standing_pieces(ghost);
    let mut missing: Vec<_> = world_pieces.iter().chain(&ghost_pieces).collect();
    for remnant in remnants.iter().filter(|remnant| !remnant.species.moves) {
        let places: Vec<FxHashMap<Point, u8>> =
            remnant.phases.iter().map(|phase| phase.iter().copied().collect()).collect();
        let is_held = |piece: &Vec<Cell>| places.iter().any(|phase| holds(phase, piece));
        let before = missing.len();
        missing.retain(|piece| !is_held(piece));
        if missing.len() == before {
            return None;
        }
    }
    if !missing.is_empty() {
        return None;
    }
    match (world_pieces.is_empty(), ghost_pieces.is_empty()) {
        (true, true) => None,
        (false, true) => Some(Survivor::Target),
        (true, false) => Some(Survivor::Ghost),
        (false, false) => Some(Survivor::Both),
    }
}

/// The connected pieces of all that is not a spaceship.
fn standing_pieces(pattern: &Pattern) -> Vec<Vec<Cell>> {
    let with_states = |places: &[Point]| -> Vec<Cell> {
        places.iter().map(|&place| (place, pattern.cells.state(place))).collect()
    };
    let is_spaceship = |places: &[Point]| {
        let (transition, generation) = (pattern.rule.transition(), pattern.generation);
        places.len() <= MOST_SPACESHIP_CELLS
            && Orbit::of(with_states(places), transition, generation, LONGEST_SPACESHIP_PERIOD)
                .is_some_and(|orbit| orbit.motion().is_moving())
    };
    let mut standing = clusters(&pattern.cells.points(), 2);
    standing.retain(|cluster| !is_spaceship(cluster));
    clusters(&standing.concat(), 1).iter().map(|piece| with_states(piece)).collect()
}

/// Whether `piece` is there with nothing added to it: a boat holds the cells of a tub.
fn holds(phase: &FxHashMap<Point, u8>, piece: &[Cell]) -> bool {
    let is_own = |place: &Point| piece.iter().any(|(own, _)| own == place);
    let neighbours = || piece.iter().flat_map(|(place, _)| place.neighbours());
    piece.iter().all(|(place, state)| phase.get(place) == Some(state))
        && neighbours().all(|near| !phase.contains_key(&near) || is_own(&near))
}
