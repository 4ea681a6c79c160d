//! The region that a flood fill covers.

use rustc_hash::FxHashMap;

use super::{NotDrawn, check_size};
use crate::cells::{Block, Builder, Cells};
use crate::geometry::{Point, Rect};

/// The cells that have the state of `start`, and are joined to it side by side. So a diagonal line
/// holds a flood, as does any edge of `grid`.
pub(crate) fn flood(cells: &Cells, start: Point, grid: Rect) -> Result<Cells, NotDrawn> {
    let seed = Rect::at(start, 1, 1);
    let drawn = cells.bounds().map_or(seed, |bounds| bounds.union(seed));
    // Past all that is drawn, only an edge can hold it.
    let escapes = |run: Rect| {
        let sideways = run.left < drawn.left || run.right > drawn.right;
        let up_or_down = run.top < drawn.top || run.top > drawn.bottom;
        (sideways && grid.width() == Rect::WORLD.width())
            || (up_or_down && grid.height() == Rect::WORLD.height())
    };
    let mut dry = Dry { cells, state: cells.state(start), grid, squares: FxHashMap::default() };
    let mut flooded = Builder::default();
    let mut reach = seed;
    let mut rows_to_try = vec![seed];
    while let Some(row) = rows_to_try.pop() {
        for cell in row.points() {
            let Some(run) = dry.take_run(cell) else { continue };
            if escapes(run) {
                return Err(NotDrawn::NotEnclosed);
            }
            reach = reach.union(run);
            check_size(reach)?;
            flooded.add_run(run.corner(), run.width());
            rows_to_try.extend([run.offset(0, -1), run.offset(0, 1)]);
        }
    }
    Ok(flooded.finish())
}

/// The cells in `state` that the flood has yet to reach, looked up a square of 64x64 at a time.
struct Dry<'a> {
    cells: &'a Cells,
    state: u8,
    grid: Rect,
    squares: FxHashMap<Point, Block>,
}

impl Dry<'_> {
    /// The run through `cell`, cut off once it is too long to draw.
    fn take_run(&mut self, cell: Point) -> Option<Rect> {
        if !self.take(cell) {
            return None;
        }
        let mut run = Rect::at(cell, 1, 1);
        while check_size(run).is_ok() && self.take(Point::new(run.left - 1, cell.y)) {
            run.left -= 1;
        }
        while check_size(run).is_ok() && self.take(Point::new(run.right + 1, cell.y)) {
            run.right += 1;
        }
        Some(run)
    }

    /// Tells whether `cell` was dry.
    fn take(&mut self, cell: Point) -> bool {
        let corner = Point::new(cell.x & !63, cell.y & !63);
        let square = self.squares.entry(corner).or_insert_with(|| {
            let mut square = [if self.state == 0 { u64::MAX } else { 0 }; 64];
            for (cell, state) in self.cells.within(Rect::at(corner, 64, 64)).points_with_states() {
                if self.state == 0 || self.state == state {
                    square[(cell.y & 63) as usize] ^= 1 << (cell.x & 63);
                }
            }
            square
        });
        let (row, bit) = (&mut square[(cell.y & 63) as usize], 1 << (cell.x & 63));
        let was_dry = *row & bit != 0;
        *row &= !bit;
        was_dry && self.grid.contains(cell)
    }
}
