//! Shows that a pattern is one part that repeats, and spaceships that have left it for good.
//!
//! A census cannot show that of a gun and its eater: it takes the stream between them for
//! spaceships that are about to crash.

use super::ending::{Remnant, remnants_of_cycle};
use crate::analysis::objects::clusters::clusters;
use crate::analysis::objects::motion::{Motion, may_meet};
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::verdict::marks;
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

const MOST_SPACESHIP_CELLS: usize = 100;
const LONGEST_SPACESHIP_PERIOD: u64 = 16;
const AT_REST: Motion = Motion { period: 1, dx: 0, dy: 0 };

/// The orbit of the cells at `places`, if alone they are a small spaceship.
pub(super) fn spaceship_at(places: &[Point], pattern: &Pattern) -> Option<Orbit> {
    if places.len() > MOST_SPACESHIP_CELLS {
        return None;
    }
    let cells = places.iter().map(|&place| (place, pattern.cells.state(place))).collect();
    let transition = pattern.rule.transition();
    Orbit::of(cells, transition, pattern.generation, LONGEST_SPACESHIP_PERIOD)
        .filter(|orbit| orbit.motion().is_moving())
}

/// `None` unless all but the escaping spaceships returns after `period`. `now` is on the plane.
pub(super) fn remnants(now: &Pattern, period: u64, settings: Settings) -> Option<Vec<Remnant>> {
    let mut spaceships = Vec::new();
    let mut standing = Vec::new();
    for cluster in clusters(&now.cells.points(), 2) {
        match spaceship_at(&cluster, now) {
            Some(orbit) => spaceships.push(orbit),
            None => standing.extend(cluster),
        }
    }
    let middle = Rect::around(standing)?;
    spaceships.retain(|orbit| has_left(orbit, middle));
    let escaped: Cells = spaceships.iter().flat_map(|orbit| orbit.cells_at(0)).collect();
    let cells = now.cells.points_with_states();
    let rest = cells.into_iter().filter(|&(place, _)| escaped.state(place) == 0).collect();
    let rest = Pattern { cells: rest, ..now.clone() };

    let phases = cycle(&rest, period, settings)?;
    let envelope = phases.iter().filter_map(Cells::bounds).reduce(Rect::union)?;
    let is_clear = spaceships.iter().all(|orbit| has_left(orbit, envelope));
    if !is_clear || may_collide(&spaceships) {
        return None;
    }
    let mut remnants = remnants_of_cycle(&rest, &phases);
    remnants.extend(spaceships.into_iter().map(Remnant::of));
    Some(remnants)
}

/// The cells in each generation until they first return, if that is within `longest`.
fn cycle(start: &Pattern, longest: u64, settings: Settings) -> Option<Vec<Cells>> {
    let mut universe = Universe::with_settings(start, settings).ok()?;
    let mut phases = vec![start.cells.clone()];
    for period in 1..=longest {
        universe.advance(1).ok()?;
        let cells = marks::plain_pattern(&universe).cells;
        if cells == start.cells && !(start.rule.transition().alternates() && period % 2 == 1) {
            return Some(phases);
        }
        phases.push(cells);
    }
    None
}

fn has_left(spaceship: &Orbit, area: Rect) -> bool {
    !may_meet(spaceship.envelope(), spaceship.motion(), area, AT_REST)
}

fn may_collide(spaceships: &[Orbit]) -> bool {
    // Two that fly in step stay as far apart as their envelopes are.
    let may_collide = |a: &Orbit, b: &Orbit| {
        if a.motion() == b.motion() {
            a.envelope().grown(2).intersection(b.envelope()).is_some()
        } else {
            may_meet(a.envelope(), a.motion(), b.envelope(), b.motion())
        }
    };
    (0..spaceships.len()).any(|a| (0..a).any(|b| may_collide(&spaceships[a], &spaceships[b])))
}
