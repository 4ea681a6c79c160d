//! Shows that a soup has settled, by taking it apart into shapes that repeat and never meet.
//!
//! It starts from the pieces that touch. Pieces that could affect each other are joined and looked
//! at again as one, and so are those that do not repeat alone, such as the halves of a beacon.

use std::sync::Arc;

use super::shapes::{Cluster, Placed, Shapes};
use crate::analysis::objects::motion::may_meet;
use crate::analysis::objects::union_find::UnionFind;
use crate::geometry::{Point, Rect};

/// A piece that does not repeat is joined with what lies within each of these distances in turn.
const SEARCH_DISTANCES: [i64; 4] = [2, 4, 8, 16];

struct Piece {
    /// In reading order.
    cells: Vec<Point>,
    /// `None` if it does not repeat alone.
    shape: Option<Arc<Cluster>>,
    /// Around all its phases, and grown by as much as the rule sees beyond one cell.
    area: Rect,
}

impl Piece {
    fn new(cells: Vec<Point>, parts: &[Placed], longest: u64, shapes: &mut Shapes) -> Self {
        let shape = shapes.of(&cells, parts, longest);
        let origin = cells[0];
        let area = match &shape {
            Some(shape) => shape.envelope.offset(origin.x, origin.y),
            None => Rect::around(cells.iter().copied()).unwrap_or(Rect::at(origin, 1, 1)),
        };
        let area = area.grown(i64::from(shapes.transition().range()) - 1);
        Self { cells, shape, area }
    }

    fn placed(&self) -> Option<Placed> {
        Some((self.shape.clone()?, self.cells[0]))
    }
}

/// The shapes that `cells` consist of, if none takes over `longest` generations to repeat, and
/// they never meet. The generation is even.
pub(super) fn shapes_in(
    mut cells: Vec<Point>,
    longest: u64,
    shapes: &mut Shapes,
) -> Option<Vec<Placed>> {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    let groups = touching(&cells).gather(cells);
    let mut pieces: Vec<_> =
        groups.into_iter().map(|cells| Piece::new(cells, &[], longest, shapes)).collect();

    // The parts of one object mostly fail together, so they get the first chance.
    join(&mut pieces, longest, shapes, 2, |a, b| a.shape.is_none() && b.shape.is_none());
    for distance in SEARCH_DISTANCES {
        join(&mut pieces, longest, shapes, distance, |a, b| a.shape.is_none() || b.shape.is_none());
        while join_neighbours(&mut pieces, longest, shapes) {}
        if pieces.iter().all(|piece| piece.shape.is_some()) {
            let placed = pieces.iter().filter_map(Piece::placed);
            return never_meet(&pieces).then(|| placed.collect());
        }
    }
    None
}

/// Groups cells in reading order with those among their eight neighbours.
fn touching(cells: &[Point]) -> UnionFind {
    let mut groups = UnionFind::new(cells.len());
    // The first cell that is not before the present one's north-west neighbour.
    let mut above = 0;
    for (index, cell) in cells.iter().enumerate() {
        if index > 0 && cells[index - 1] == cell.offset(-1, 0) {
            groups.join(index - 1, index);
        }
        while (cells[above].y, cells[above].x) < (cell.y - 1, cell.x - 1) {
            above += 1;
        }
        let touches = |&other: &usize| cells[other].y < cell.y && cells[other].x <= cell.x + 1;
        for other in (above..index).take_while(touches) {
            groups.join(other, index);
        }
    }
    groups
}

/// Joins the pieces that keep together and are near enough to share a neighbour.
fn join_neighbours(pieces: &mut Vec<Piece>, longest: u64, shapes: &mut Shapes) -> bool {
    let motions = pieces.iter().filter_map(|piece| Some(piece.shape.as_ref()?.motion));
    let longest_move = motions.map(|motion| motion.distance()).max();
    let distance = 2 + 2 * longest_move.unwrap_or(0);
    join(pieces, longest, shapes, distance, |a, b| match (&a.shape, &b.shape) {
        (Some(first), Some(second)) => {
            first.motion.has_same_velocity(second.motion)
                && may_meet(a.area, first.motion, b.area, second.motion)
        }
        _ => false,
    })
}

/// Joins the pieces within `distance` of each other that `belong_together`. Tells whether any did.
fn join(
    pieces: &mut Vec<Piece>,
    longest: u64,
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
            continue;
        }
        let parts: Option<Vec<_>> = members.iter().map(Piece::placed).collect();
        let mut cells: Vec<_> = members.into_iter().flat_map(|piece| piece.cells).collect();
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        pieces.push(Piece::new(cells, &parts.unwrap_or_default(), longest, shapes));
    }
    true
}

/// Pieces with the same velocity are known to keep apart.
fn never_meet(pieces: &[Piece]) -> bool {
    let motions =
        || pieces.iter().filter_map(|piece| Some((piece.area, piece.shape.as_ref()?.motion)));
    let mut spaceships = motions().filter(|(_, motion)| motion.is_moving());
    spaceships.all(|(area, motion)| {
        motions().all(|(other_area, other)| {
            motion.has_same_velocity(other) || !may_meet(area, motion, other_area, other)
        })
    })
}
