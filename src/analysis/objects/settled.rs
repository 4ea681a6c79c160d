//! Shows that cells on the plane have settled, by taking them apart into shapes that repeat and
//! never meet.
//!
//! It starts from the pieces that touch. Pieces that could affect each other are joined and looked
//! at again as one, and so are those that do not repeat alone, such as the halves of a beacon.

use super::census::Ash;
use super::clusters::linked;
use super::motion::{Motion, may_meet};
use super::shapes::{Placed, Shapes, objects_of};
use super::stepper::{self, Cell};
use super::union_find::UnionFind;
use crate::geometry::{Point, Rect};

/// A piece that does not repeat is joined with what lies within each of these distances in turn.
const SEARCH_DISTANCES: [i64; 4] = [2, 4, 8, 16];
/// Machines that pass spaceships among their parts are looked for only among longer periods, since
/// a spaceship on its way to a crash is far more common.
const LONGEST_COMMON_PERIOD: u64 = 24;

struct Piece {
    /// In reading order.
    cells: Vec<Cell>,
    /// `None` if it does not repeat alone.
    shape: Option<Placed>,
    /// Around all its phases, and grown by as much as the rule sees beyond one cell.
    area: Rect,
    motion: Motion,
}

impl Piece {
    fn new(cells: Vec<Cell>, parts: &[Placed], shapes: &mut Shapes) -> Self {
        let shape = shapes.of(&cells, parts);
        let (area, motion) = match &shape {
            Some((cluster, at)) => (cluster.envelope.offset(at.x, at.y), cluster.motion),
            None => {
                let bounds = Rect::around(cells.iter().map(|&(place, _)| place));
                (bounds.unwrap_or(Rect::WORLD), Motion { period: 1, dx: 0, dy: 0 })
            }
        };
        let area = area.grown(i64::from(shapes.transition.range()) - 1);
        Self { cells, shape, area, motion }
    }

    fn joined(members: Vec<Self>, shapes: &mut Shapes) -> Self {
        let parts: Option<Vec<_>> = members.iter().map(|piece| piece.shape.clone()).collect();
        let mut cells: Vec<_> = members.into_iter().flat_map(|piece| piece.cells).collect();
        stepper::sort(&mut cells);
        Self::new(cells, &parts.unwrap_or_default(), shapes)
    }

    fn repeats(&self) -> bool {
        self.shape.is_some()
    }

    fn may_meet(&self, other: &Self) -> bool {
        may_meet(self.area, self.motion, other.area, other.motion)
    }

    fn keeps_pace_with(&self, other: &Self) -> bool {
        self.motion.has_same_velocity(other.motion)
    }

    /// Whether it is a spaceship that keeps clear of all that goes another way.
    fn escapes(&self, pieces: &[Self]) -> bool {
        self.motion.is_moving()
            && pieces.iter().all(|other| self.keeps_pace_with(other) || !self.may_meet(other))
    }
}

/// The objects that `cells`, in reading order, consist of, if they repeat and never meet.
pub(crate) fn settled(cells: Vec<Cell>, shapes: &mut Shapes) -> Option<Ash> {
    let places: Vec<Point> = cells.iter().map(|&(place, _)| place).collect();
    let groups = linked(&places, 1).gather(cells);
    let mut pieces: Vec<_> =
        groups.into_iter().map(|cells| Piece::new(cells, &[], shapes)).collect();

    // The parts of one object mostly fail together, so they get the first chance.
    join(&mut pieces, shapes, 2, |a, b| !a.repeats() && !b.repeats());
    for distance in SEARCH_DISTANCES {
        join(&mut pieces, shapes, distance, |a, b| !a.repeats() || !b.repeats());
        while join_neighbours(&mut pieces, shapes) {}
        if pieces.iter().all(Piece::repeats) {
            break;
        }
    }
    if let Some(ash) = as_ash(&pieces, shapes.generation) {
        return Some(ash);
    }
    if shapes.longest <= LONGEST_COMMON_PERIOD {
        return None;
    }
    // A gun and its eater, or a loop of reflectors, repeat only together with their spaceships.
    let escapes: Vec<bool> = pieces.iter().map(|piece| piece.escapes(&pieces)).collect();
    let (mut apart, mut machine) = (Vec::new(), Vec::new());
    for (piece, escapes) in pieces.into_iter().zip(escapes) {
        if escapes { apart.push(piece) } else { machine.push(piece) }
    }
    apart.push(Some(Piece::joined(machine, shapes)).filter(Piece::repeats)?);
    while join_neighbours(&mut apart, shapes) {}
    as_ash(&apart, shapes.generation)
}

/// Pieces with the same velocity are already known to keep apart.
fn as_ash(pieces: &[Piece], generation: u64) -> Option<Ash> {
    let is_safe = |piece: &Piece| !piece.motion.is_moving() || piece.escapes(pieces);
    let is_settled = pieces.iter().all(Piece::repeats) && pieces.iter().all(is_safe);
    let objects = pieces.iter().flat_map(|piece| &piece.shape).flat_map(objects_of);
    is_settled.then(|| Ash::new(generation, objects.collect()))
}

/// Joins the pieces that keep together and are near enough to share a neighbour.
fn join_neighbours(pieces: &mut Vec<Piece>, shapes: &mut Shapes) -> bool {
    let longest_move = pieces.iter().map(|piece| piece.motion.distance()).max();
    join(pieces, shapes, 2 + 2 * longest_move.unwrap_or(0), |a, b| {
        a.repeats() && b.repeats() && a.keeps_pace_with(b) && a.may_meet(b)
    })
}

/// Joins the pieces within `distance` of each other that `belong_together`. Tells whether any did.
fn join(
    pieces: &mut Vec<Piece>,
    shapes: &mut Shapes,
    distance: i64,
    belong_together: impl Fn(&Piece, &Piece) -> bool,
) -> bool {
    pieces.sort_by_key(|piece| piece.area.top);
    let mut groups = UnionFind::new(pieces.len());
    let mut has_joined = false;
    for (index, piece) in pieces.iter().enumerate() {
        let near = piece.area.grown(distance);
        let below = pieces.iter().enumerate().skip(index + 1);
        for (other_index, other) in below.take_while(|(_, other)| other.area.top <= near.bottom) {
            if near.intersection(other.area).is_some() && belong_together(piece, other) {
                groups.join(index, other_index);
                has_joined = true;
            }
        }
    }
    if !has_joined {
        return false;
    }
    for mut members in groups.gather(std::mem::take(pieces)) {
        if members.len() == 1 {
            pieces.append(&mut members);
        } else {
            pieces.push(Piece::joined(members, shapes));
        }
    }
    true
}
