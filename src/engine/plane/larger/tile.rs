//! Square tiles of cells, each with the present generation and the one before.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::cells::{Block, StateBlock, block_bounds};
use crate::geometry::{Point, Rect};
use crate::limits::Limit;

/// A tile's column and row.
pub(super) type Key = (i64, i64);

/// How many columns are handled together. Loops of this fixed length become vector instructions.
pub(super) const STRIP: usize = 32;

/// The corner of tile (0, 0). Tiles then consist of whole blocks of the tree.
pub(super) const ORIGIN: Point = Point::new(0, 1);

pub(super) struct ByteTile([Layer; 2]);

/// One generation of a tile.
struct Layer {
    /// Row by row, and then a strip of zeros, so that a strip can be read from any cell on.
    states: Box<[u8]>,
    summary: OnceCell<Summary>,
}

struct Summary {
    population: u64,
    /// Counted from the tile's corner.
    bounds: Option<Rect>,
}

pub(super) struct ByteTileMap {
    tiles: FxHashMap<Key, ByteTile>,
    /// Tiles are 2 to this power cells wide.
    level: u32,
    /// The layer that holds the present generation.
    present: usize,
    /// The most tiles that there may be.
    capacity: usize,
}

impl ByteTile {
    fn new(side: usize) -> Self {
        Self(std::array::from_fn(|_| Layer {
            states: vec![0; side * side + STRIP].into(),
            summary: OnceCell::new(),
        }))
    }

    /// With its entries in tables and lists.
    pub(super) fn bytes(side: usize) -> usize {
        2 * (side * side + STRIP) + 768
    }
}

impl Layer {
    fn states_mut(&mut self) -> &mut [u8] {
        self.summary.take();
        &mut self.states
    }

    fn is_empty(&self) -> bool {
        self.states.chunks(256).all(|states| states.iter().fold(0, |any, state| any | state) == 0)
    }

    /// A bit for each cell of the block at `corner`. `flags` turns eight states into eight bytes
    /// whose lowest bits are wanted.
    fn bits(&self, side: usize, corner: Point, flags: impl Fn(u64) -> u64) -> Block {
        std::array::from_fn(|y| {
            let start = (corner.y as usize + y) * side + corner.x as usize;
            let (words, _) = self.states[start..start + 64].as_chunks();
            words.iter().rev().fold(0, |bits, &word| {
                let flags = flags(u64::from_le_bytes(word)) & LOW_BITS;
                // The product gathers the eight flags in its highest byte.
                bits << 8 | flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
            })
        })
    }

    fn summary(&self, side: usize) -> &Summary {
        self.summary.get_or_init(|| {
            let mut summary = Summary { population: 0, bounds: None };
            for corner in block_corners(side) {
                let block = self.bits(side, corner, nonzero_bytes);
                let Some(bounds) = block_bounds(&block) else { continue };
                let bounds = bounds.offset(corner.x, corner.y);
                summary.bounds = Some(summary.bounds.map_or(bounds, |old| old.union(bounds)));
                summary.population +=
                    block.iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
            }
            summary
        })
    }

    /// Visits the blocks that cross `area`, in the form that the tree has.
    fn for_each_block(
        &self,
        square: Rect,
        area: Rect,
        visit: &mut impl FnMut(Point, &Block, &[Block]),
    ) {
        let side = square.width() as usize;
        if area.intersection(square).is_none() {
            return;
        }
        let highest = self.states.iter().copied().max().unwrap_or(0);
        let Some(highest_less_one) = highest.checked_sub(1) else { return };
        let plane_count = u8::BITS - highest_less_one.leading_zeros();
        for inner in block_corners(side) {
            let corner = square.corner().offset(inner.x, inner.y);
            if area.intersection(Rect::at(corner, 64, 64)).is_none() {
                continue;
            }
            let plane = |bit| self.bits(side, inner, |word| (word - nonzero_bytes(word)) >> bit);
            let planes: Vec<Block> = (0..plane_count).map(plane).collect();
            visit(corner, &self.bits(side, inner, nonzero_bytes), &planes);
        }
    }
}

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// 1 in each byte that is not 0.
fn nonzero_bytes(word: u64) -> u64 {
    let low_seven = 0x7f * LOW_BITS;
    (((word & low_seven) + low_seven) | word) >> 7 & LOW_BITS
}

/// Counted from the corner of their tile.
fn block_corners(side: usize) -> impl Iterator<Item = Point> {
    let blocks = Rect::at(Point::default(), side as u64 / 64, side as u64 / 64);
    blocks.points().map(|block| Point::new(64 * block.x, 64 * block.y))
}

impl ByteTileMap {
    pub(super) fn new(side: usize, memory: usize) -> Self {
        let capacity = memory / ByteTile::bytes(side);
        Self { tiles: FxHashMap::default(), level: side.ilog2(), present: 0, capacity }
    }

    pub(super) fn emptied(&self) -> Self {
        Self { tiles: FxHashMap::default(), ..*self }
    }

    #[inline(always)]
    pub(super) fn side(&self) -> usize {
        1 << self.level
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Whether so many blocks fit if they lie close together.
    pub(super) fn may_hold(&self, blocks: u64) -> bool {
        blocks / (self.side() as u64 / 64).pow(2) <= self.capacity as u64
    }

    pub(super) fn has_room_for(&self, tiles: usize) -> bool {
        self.len() + tiles <= self.capacity
    }

    #[inline(always)]
    pub(super) fn key(&self, cell: Point) -> Key {
        ((cell.x - ORIGIN.x) >> self.level, (cell.y - ORIGIN.y) >> self.level)
    }

    /// Where a cell is among the states of its tile.
    #[inline(always)]
    pub(super) fn index(&self, cell: Point) -> usize {
        let within = |position: i64| position as usize & (self.side() - 1);
        within(cell.y - ORIGIN.y) << self.level | within(cell.x - ORIGIN.x)
    }

    #[inline(always)]
    pub(super) fn square(&self, (column, row): Key) -> Rect {
        let corner = ORIGIN.offset(column << self.level, row << self.level);
        Rect::at(corner, self.side() as u64, self.side() as u64)
    }

    /// The present states of a tile, from `cell` on.
    #[inline(always)]
    pub(super) fn states_from(&self, cell: Point) -> Option<&[u8]> {
        Some(&self.tiles.get(&self.key(cell))?.0[self.present].states[self.index(cell)..])
    }

    /// The present states of a tile, and the older ones, which the next are to replace.
    #[inline(always)]
    pub(super) fn present_and_older(&mut self, key: Key) -> Option<(&[u8], &mut [u8])> {
        let [first, second] = &mut self.tiles.get_mut(&key)?.0;
        let (present, older) = if self.present == 0 { (first, second) } else { (second, first) };
        Some((&present.states, older.states_mut()))
    }

    pub(super) fn swap_generations(&mut self) {
        self.present ^= 1;
    }

    pub(super) fn clear_older_generation(&mut self) {
        for tile in self.tiles.values_mut() {
            tile.0[self.present ^ 1].states_mut().fill(0);
        }
    }

    /// Makes those of the tiles that do not exist yet.
    pub(super) fn add_all(&mut self, keys: impl IntoIterator<Item = Key>) -> Result<(), Limit> {
        for key in keys {
            if !self.tiles.contains_key(&key) {
                if !self.has_room_for(1) {
                    return Err(Limit::Memory);
                }
                self.tiles.insert(key, ByteTile::new(self.side()));
            }
        }
        Ok(())
    }

    pub(super) fn free_empty(&mut self) {
        self.tiles.retain(|_, tile| !tile.0.iter().all(Layer::is_empty));
    }

    fn states_from_mut(&mut self, cell: Point) -> &mut [u8] {
        let side = self.side();
        let index = self.index(cell);
        let tile = self.tiles.entry(self.key(cell)).or_insert_with(|| ByteTile::new(side));
        &mut tile.0[self.present].states_mut()[index..]
    }

    /// The caller has made sure of room for the block's tile.
    pub(super) fn set_block(&mut self, corner: Point, states: &StateBlock) {
        let side = self.side();
        for (target, row) in self.states_from_mut(corner).chunks_mut(side).zip(states) {
            target[..64].copy_from_slice(row);
        }
    }

    pub(super) fn set_state(&mut self, cell: Point, state: u8) -> Result<(), Limit> {
        self.add_all([self.key(cell)])?;
        self.states_from_mut(cell)[0] = state;
        Ok(())
    }

    pub(super) fn state(&self, cell: Point) -> u8 {
        self.states_from(cell).map_or(0, |states| states[0])
    }

    pub(super) fn population(&self) -> u64 {
        self.tiles.values().map(|tile| tile.0[self.present].summary(self.side()).population).sum()
    }

    /// The bounds of the cells in each tile that has any.
    pub(super) fn all_bounds(&self) -> impl Iterator<Item = (Key, Rect)> {
        self.tiles.iter().filter_map(|(&key, tile)| {
            let corner = self.square(key).corner();
            let bounds = tile.0[self.present].summary(self.side()).bounds?;
            Some((key, bounds.offset(corner.x, corner.y)))
        })
    }

    pub(super) fn for_each_block(
        &self,
        area: Rect,
        mut visit: impl FnMut(Point, &Block, &[Block]),
    ) {
        for (&key, tile) in &self.tiles {
            tile.0[self.present].for_each_block(self.square(key), area, &mut visit);
        }
    }

    /// Visits every block, and frees the tiles as it goes.
    pub(super) fn drain_blocks(mut self, mut visit: impl FnMut(Point, &Block, &[Block])) {
        for (key, tile) in std::mem::take(&mut self.tiles) {
            tile.0[self.present].for_each_block(self.square(key), Rect::WORLD, &mut visit);
        }
    }
}
