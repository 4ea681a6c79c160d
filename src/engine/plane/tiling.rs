//! The plane cut into equal rectangles, none larger than a [`Block`], for engines that store those.

use rustc_hash::FxHashMap;

use crate::cells::Block;
use crate::geometry::{Point, Rect};

/// A rectangle's column and row. Cell (0, 0) is the top left cell of rectangle (0, 0).
pub(super) type Key = (i64, i64);

/// Rectangles of this size, with sides of at least 32 cells.
pub(super) struct Tiling<const WIDTH: usize, const HEIGHT: usize>;

/// The part of a block that lies in one rectangle.
pub(super) struct BlockPiece {
    pub(super) key: Key,
    /// Where it starts among the rectangle's rows, and which of the block's rows it has.
    top: usize,
    rows: std::ops::Range<usize>,
    /// How far to the right of the rectangle's left side the block's is.
    offset: i64,
    columns: u64,
}

impl BlockPiece {
    /// Each row of the rectangle that the block reaches, with the block's cells in it.
    pub(super) fn rows_of(&self, block: &Block) -> impl Iterator<Item = (usize, u64)> {
        (self.top..).zip(block[self.rows.clone()].iter().map(|&bits| self.align(bits)))
    }

    fn align(&self, bits: u64) -> u64 {
        bits << self.offset.max(0) >> (-self.offset).max(0) & self.columns
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> Tiling<WIDTH, HEIGHT> {
    pub(super) fn corner((column, row): Key) -> Point {
        Point::new(column * WIDTH as i64, row * HEIGHT as i64)
    }

    /// The rectangle that holds `cell`, and the column and row within it.
    pub(super) fn locate(cell: Point) -> (Key, usize, usize) {
        let key = (cell.x.div_euclid(WIDTH as i64), cell.y.div_euclid(HEIGHT as i64));
        (key, cell.x.rem_euclid(WIDTH as i64) as usize, cell.y.rem_euclid(HEIGHT as i64) as usize)
    }

    /// Visits the pieces of the block at `corner` that have live cells, until `visit` fails.
    pub(super) fn try_for_each_piece<E>(
        corner: Point,
        block: &Block,
        mut visit: impl FnMut(BlockPiece) -> Result<(), E>,
    ) -> Result<(), E> {
        let ((first_column, mut row), left, mut top) = Self::locate(corner);
        let mut start = 0;
        while start < 64 {
            let end = (start + HEIGHT - top).min(64);
            let live_columns = block[start..end].iter().fold(0, |columns, bits| columns | bits);
            for across in 0..(left + 64).div_ceil(WIDTH) as i64 {
                let piece = BlockPiece {
                    key: (first_column + across, row),
                    top,
                    rows: start..end,
                    offset: left as i64 - across * WIDTH as i64,
                    columns: u64::MAX >> (64 - WIDTH),
                };
                if piece.align(live_columns) != 0 {
                    visit(piece)?;
                }
            }
            start = end;
            top = 0;
            row += 1;
        }
        Ok(())
    }

    /// The values of the rectangles that cross `area`. Goes through the keys in `area` or those in
    /// `map`, whichever are fewer.
    pub(super) fn crossing<T: Copy>(area: Rect, map: &FxHashMap<Key, T>) -> Vec<T> {
        let ((left, top), ..) = Self::locate(area.corner());
        let ((right, bottom), ..) = Self::locate(Point::new(area.right, area.bottom));
        let keys = Rect { left, top, right, bottom };
        if keys.area() < map.len() as u128 {
            keys.points().filter_map(|key| map.get(&(key.x, key.y)).copied()).collect()
        } else {
            let crossing = map.iter().filter(|(key, _)| keys.contains(Point::new(key.0, key.1)));
            crossing.map(|(_, &value)| value).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::ones;

    fn assert_pieces_make_up_the_block<const WIDTH: usize, const HEIGHT: usize>(corner: Point) {
        let block: Block = std::array::from_fn(|y| (y as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let points = |start: Point, bits| ones(bits).map(move |x| (start.x + x as i64, start.y));
        let mut found = Vec::new();
        let outcome = Tiling::<WIDTH, HEIGHT>::try_for_each_piece(corner, &block, |piece| {
            let start = Tiling::<WIDTH, HEIGHT>::corner(piece.key);
            for (y, bits) in piece.rows_of(&block) {
                assert!(y < HEIGHT && bits >> WIDTH == 0);
                found.extend(points(start.offset(0, y as i64), bits));
            }
            Ok::<_, ()>(())
        });
        outcome.unwrap();
        found.sort_unstable_by_key(|&(x, y)| (y, x));
        let expected = (0..).zip(block).flat_map(|(y, bits)| points(corner.offset(0, y), bits));
        assert_eq!(found, expected.collect::<Vec<_>>(), "{corner}");
    }

    #[test]
    fn a_block_is_cut_without_loss_wherever_it_lies() {
        for offset in -64..64 {
            assert_pieces_make_up_the_block::<56, 56>(Point::new(offset, 3 * offset));
            assert_pieces_make_up_the_block::<60, 64>(Point::new(offset, 3 * offset));
        }
    }
}
