//! Tells whether all but the spaceships came through as it was.

use rustc_hash::FxHashMap;

use super::ending::Remnant;
use super::escaping::spaceship_at;
use super::outcome::Survivor;
use crate::analysis::objects::clusters::clusters;
use crate::analysis::objects::stepper::Cell;
use crate::geometry::Point;
use crate::pattern::Pattern;

/// Larger patterns are not examined.
const MOST_CELLS: u128 = 5_000;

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
    let mut standing = clusters(&pattern.cells.points(), 2);
    standing.retain(|cluster| spaceship_at(cluster, pattern).is_none());
    clusters(&standing.concat(), 1).iter().map(|piece| with_states(piece)).collect()
}

/// Whether `piece` is there with nothing added to it: a boat holds the cells of a tub.
fn holds(phase: &FxHashMap<Point, u8>, piece: &[Cell]) -> bool {
    let is_own = |place: &Point| piece.iter().any(|(own, _)| own == place);
    let neighbours = || piece.iter().flat_map(|(place, _)| place.neighbours());
    piece.iter().all(|(place, state)| phase.get(place) == Some(state))
        && neighbours().all(|near| !phase.contains_key(&near) || is_own(&near))
}
