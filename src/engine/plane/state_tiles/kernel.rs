//! One pass over the tiles that are awake.
//!
//! Each plane gets its margin and publishes its rim just as a two-state tile does.

use super::encoding::MOST_PLANES;
use super::families::StateLogic;
use super::planes::Planes;
use crate::cells::ones;
use crate::engine::kernel::logic::{Kernel, Logic};
use crate::engine::kernel::square::{self, Square};
use crate::engine::kernel::vector::{Vector, Word};
use crate::engine::plane::tiles::kernel::{
    WakeUps, keep_middle, rim, wake_neighbours, with_margin,
};
use crate::geometry::Rect;

pub(super) struct Pass<'a> {
    pub(super) generations: usize,
    pub(super) state_logic: StateLogic,
    /// Cells outside it are cleared after each generation.
    pub(super) area: Rect,
    pub(super) awake: &'a [u64],
    pub(super) planes: &'a mut Planes,
    pub(super) wake_ups: &'a mut WakeUps,
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) {
        let Self { generations, state_logic, area, awake, planes, wake_ups } = self;
        let mut squares = [[V::splat(0); 8]; MOST_PLANES];
        let squares = &mut squares[..planes.count()];
        let woken = &mut wake_ups.tiles[..];
        for (word, &bits) in awake.iter().enumerate() {
            for bit in ones(bits) {
                let id = word * 64 + bit;
                let links = planes.map.links[id];
                for (plane, square) in squares.iter_mut().enumerate() {
                    let (tiles, [rims, _]) = planes.tiles_and_rims(plane);
                    *square = with_margin(&tiles[id], rims, &links.neighbours);
                }

                let place = planes.square(id as u32);
                let inside = if area.encloses(place) { None } else { Some(mask(place, area)) };
                for _ in 0..generations {
                    let mut by_base = squares[0];
                    square::evolve(&mut by_base, 1, logic);
                    state_logic.apply(squares, &by_base);
                    if let Some(inside) = &inside {
                        keep_only(squares, inside);
                    }
                }

                let mut directions = 0;
                for (plane, square) in squares.iter().enumerate() {
                    let (tiles, [_, next_rims]) = planes.tiles_and_rims(plane);
                    let mut square = *square;
                    let (changed, seen_from) = keep_middle(&mut tiles[id], &mut square);
                    next_rims[id] = rim(&tiles[id], &square);
                    woken[word] |= u64::from(changed) << bit;
                    directions |= seen_from;
                }
                wake_neighbours(woken, &mut wake_ups.missing, id, &links, directions);
            }
        }
        for plane in 0..planes.count() {
            planes.tiles_and_rims(plane).1.swap(0, 1);
        }
    }
}

/// The cells of the square at `place` that lie in `area`.
fn mask(place: Rect, area: Rect) -> Square<Word> {
    let mut mask = [Word::default(); 8];
    let Some(shared) = place.intersection(area) else { return mask };
    let columns = u64::MAX >> (64 - shared.width()) << (shared.left - place.left);
    for y in (shared.top - place.top) as usize..=(shared.bottom - place.top) as usize {
        mask[y % 8].0[y / 8] = columns;
    }
    mask
}

#[inline(always)]
fn keep_only<V: Vector>(squares: &mut [Square<V>], mask: &Square<Word>) {
    for square in squares {
        for v in 0..8 {
            square[v] = square[v].and(V::load(&mask[v]));
        }
    }
}
