//! One pass over the tiles that are awake.
//!
//! A tile is a [`Square`] of which it owns the middle 56x56. A pass fills the margin from the
//! neighbours, runs up to four generations in registers, and compares the middle with what it
//! was. So whatever repeats after one, two or four generations looks unchanged, and sleeps.
//!
//! Tiles never read each other. Each publishes its outer four rings as a [`Rim`] of two cache
//! lines, into a second array that the next pass will read. That is why a tile can be overwritten
//! in place, in any order and on any thread.
//!
//! Waking takes no branch: the changes become a mask of directions, and each of its bits is or-ed
//! into the next pass's set whether it is one or not.

use crate::cells::ones;
use crate::engine::kernel::logic::{Kernel, Logic};
use crate::engine::kernel::square::{self, Square};
use crate::engine::kernel::vector::{Vector, Vectorised, Word};

pub(crate) const MARGIN: usize = 4;
pub(crate) const SIDE: usize = 64 - 2 * MARGIN;

/// In the order of [`Links::neighbours`]. The opposite of direction `d` is `7 - d`.
pub(crate) const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

const OWN_COLUMNS: u64 = (u64::MAX >> (2 * MARGIN)) << MARGIN;
const WEST_COLUMNS: u64 = 0xF << MARGIN;
const EAST_COLUMNS: u64 = 0xF << SIDE;
const LOW_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;

/// The margin is empty between passes.
pub(crate) type Tile = Square<Word>;

#[derive(Clone, Copy, Default)]
pub(crate) struct Rim {
    /// The four outer columns on both sides. The rows of vector `v` are rotated by `v + 1` bytes,
    /// which interlocks them: the east columns fill the low nibbles and the west the high.
    sides: Word,
    /// The last four rows, then the first four.
    ends: Word,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Links {
    /// 0 where there is none. Tile 0 is for ever empty.
    pub(crate) neighbours: [u32; 8],
    /// A bit for each neighbour that exists.
    pub(crate) present: u8,
}

/// What a pass finds out about the next one.
#[derive(Default)]
pub(crate) struct WakeUps {
    /// A bit for each tile.
    pub(crate) tiles: Vec<u64>,
    /// Tiles, with the directions in which they changed towards a tile that does not exist.
    pub(crate) missing: Vec<(u32, u8)>,
}

/// A pass over the tiles from `first` on, which is a multiple of 64.
pub(super) struct Pass<'a> {
    pub(super) generations: usize,
    pub(super) first: usize,
    pub(super) awake: &'a [u64],
    pub(super) tiles: &'a mut [Tile],
    pub(super) next_rims: &'a mut [Rim],
    pub(super) rims: &'a [Rim],
    pub(super) links: &'a [Links],
    pub(super) wake_ups: &'a mut WakeUps,
}

impl Kernel for &mut Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) {
        let woken = &mut self.wake_ups.tiles[..];
        for (word, &bits) in self.awake.iter().enumerate() {
            for bit in ones(bits) {
                let index = word * 64 + bit;
                let id = self.first + index;
                let tile = &mut self.tiles[index];
                let links = &self.links[id];
                let mut square = with_margin::<V>(tile, self.rims, &links.neighbours);
                square::evolve(&mut square, self.generations, logic);
                let (changed, directions) = keep_middle(tile, &mut square);
                self.next_rims[index] = rim(tile, &square);

                woken[id / 64] |= u64::from(changed) << (id % 64);
                wake_neighbours(woken, &mut self.wake_ups.missing, id, links, directions);
            }
        }
    }
}

/// Adds to the two parts of [`WakeUps`] the tiles that lie in `directions` from tile `id`.
#[inline(always)]
pub(crate) fn wake_neighbours(
    woken: &mut [u64],
    missing: &mut Vec<(u32, u8)>,
    id: usize,
    links: &Links,
    directions: u8,
) {
    for (direction, &neighbour) in links.neighbours.iter().enumerate() {
        woken[neighbour as usize / 64] |=
            u64::from(directions >> direction & 1) << (neighbour % 64);
    }
    if directions & !links.present != 0 {
        missing.push((id as u32, directions & !links.present));
    }
}

/// The tile's cells, with its neighbours' in the margin.
#[inline(always)]
pub(crate) fn with_margin<V: Vector>(
    tile: &Tile,
    rims: &[Rim],
    neighbours: &[u32; 8],
) -> Square<V> {
    let [nw, north, ne, west, east, sw, south, se] = neighbours.map(|id| &rims[id as usize]);
    let from_west = side_columns::<V>(nw, west, sw).and(V::splat(LOW_NIBBLES)).rotate_left(8);
    let from_east = side_columns::<V>(ne, east, se).and(V::splat(!LOW_NIBBLES)).rotate_left(64 - 8);
    let sides = from_west.or(from_east);
    let mut square = [sides; 8];
    for v in 0..8 {
        let end = if v < MARGIN { north.ends.0[v] } else { south.ends.0[v] };
        let rows = margin_rows::<V>(v).select(V::splat(end), V::load(&tile[v]));
        square[v] = V::splat(OWN_COLUMNS).select(rows, sides.rotate_left(56 - 8 * v as u32));
    }
    square
}

/// The sides of a tile, continued into its margin by those of the tiles above and below.
#[inline(always)]
fn side_columns<V: Vector>(above: &Rim, level: &Rim, below: &Rim) -> V {
    let none = V::splat(0);
    V::load(&level.sides)
        .or(none.previous_lanes(V::load(&above.sides)))
        .or(none.next_lanes(V::load(&below.sides)))
}

/// The lane of vector `v` whose row lies in the margin.
#[inline(always)]
fn margin_rows<V: Vector>(v: usize) -> V {
    const ALL: u64 = u64::MAX;
    V::load(&Word(if v < MARGIN { [ALL, 0, 0, 0, 0, 0, 0, 0] } else { [0, 0, 0, 0, 0, 0, 0, ALL] }))
}

/// Clears the square's margin and stores it in the tile. Tells whether that changed the tile, and
/// in which directions the change can be seen.
#[inline(always)]
pub(crate) fn keep_middle<V: Vector>(tile: &mut Tile, square: &mut Square<V>) -> (bool, u8) {
    let mut changes = [V::splat(0); 2];
    for v in 0..8 {
        square[v] = square[v].and(margin_rows::<V>(v).select(V::splat(0), V::splat(OWN_COLUMNS)));
        changes[v / MARGIN] = changes[v / MARGIN].or(square[v].xor(V::load(&tile[v])));
        tile[v] = square[v].word();
    }
    let anywhere = changes[0].or(changes[1]).or_of_lanes();
    let top = changes[1].word().0[0];
    let bottom = changes[0].word().0[7];
    let (west, east) = (WEST_COLUMNS, EAST_COLUMNS);
    let seen = [
        top & west,
        top,
        top & east,
        anywhere & west,
        anywhere & east,
        bottom & west,
        bottom,
        bottom & east,
    ];
    let directions = seen.iter().rev().fold(0, |mask, &bits| mask << 1 | u8::from(bits != 0));
    (anywhere != 0, directions)
}

/// `square` holds the same cells as `tile`.
#[inline(always)]
pub(crate) fn rim<V: Vector>(tile: &Tile, square: &Square<V>) -> Rim {
    let mut sides = V::splat(0);
    let mut ends = Word::default();
    for v in 0..8 {
        let bits = 8 + 8 * v as u32;
        sides = sides.or(square[v]
            .rotate_left(bits)
            .and(V::splat((WEST_COLUMNS | EAST_COLUMNS).rotate_left(bits))));
        ends.0[v] = tile[v].0[if v < MARGIN { 7 } else { 0 }];
    }
    Rim { sides: sides.word(), ends }
}

/// Works out a tile's rim afresh, and the directions from which its live cells can be seen.
pub(crate) struct RimOf<'a>(pub(in crate::engine) &'a Tile);

impl Vectorised for RimOf<'_> {
    type Output = (Rim, u8);

    #[inline(always)]
    fn run<V: Vector>(self) -> (Rim, u8) {
        let mut square: Square<V> = bytemuck::cast(*self.0);
        (rim(self.0, &square), keep_middle(&mut Tile::default(), &mut square).1)
    }
}

/// Estimates how many patches would be awake in the place of a tile.
pub(super) struct BusyPatches<'a> {
    pub(super) tile: &'a Tile,
    pub(super) rims: &'a [Rim],
    pub(super) neighbours: &'a [u32; 8],
}

impl Kernel for BusyPatches<'_> {
    type Output = f64;

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) -> f64 {
        let mut square = with_margin::<V>(self.tile, self.rims, self.neighbours);
        square::evolve(&mut square, 2, logic);
        let mut changes = V::splat(0);
        for (v, before) in self.tile.iter().enumerate() {
            let own = margin_rows::<V>(v).select(V::splat(0), V::splat(OWN_COLUMNS));
            changes = changes.or(square[v].xor(V::load(before)).and(own));
        }
        // A patch is as large as half of two lanes. Some that it wakes do not change.
        const AWAKE_PER_CHANGED: f64 = 1.15;
        let mut changed = 0;
        for lanes in changes.word().0.as_chunks::<2>().0 {
            let rows = lanes[0] | lanes[1];
            changed += u32::from(rows as u32 != 0) + u32::from(rows >> 32 != 0);
        }
        AWAKE_PER_CHANGED * f64::from(changed)
    }
}
