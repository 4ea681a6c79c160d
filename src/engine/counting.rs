//! The plainest way to step Life in place, with no memory beyond the grid itself.

use super::{Engine, memory};
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::rule::{Edges, Grid, Transition};

/// Advances Life by one generation, in place and without allocating.
///
/// `cells` holds the rows of the grid one after another, `width` cells each: 1 for alive and 0
/// for dead. Beyond the edges all is dead, and so are the cells that a short last row lacks. Any
/// other value, or a width of 0, gives a meaningless result but never a panic.
///
/// The first pass counts each cell's live neighbours into the cell itself: upwards from 1 if it
/// is alive, and downwards from 0 if it is dead. The sign still tells the neighbours what the cell
/// was, and the magnitude tells its count. The second pass applies the rules.
///
/// ```
/// let mut cells = [
///     0, 0, 0, 0, 0,
///     0, 1, 1, 0, 0,
///     0, 0, 0, 1, 0,
///     0, 0, 0, 0, 0,
/// ];
/// lifescope::counting::step(&mut cells, 5);
/// assert_eq!(cells, [
///     0, 0, 0, 0, 0,
///     0, 0, 1, 0, 0,
///     0, 0, 1, 0, 0,
///     0, 0, 0, 0, 0,
/// ]);
/// ```
pub fn step(cells: &mut [i8], width: usize) {
    count_neighbours(cells, width, Some);
    for cell in cells {
        *cell = match *cell {
            1 | 2 => 0, // Rule 1: with fewer than two live neighbours, a live cell dies.
            3 | 4 => 1, // Rule 2: with two or three, it lives on.
            5.. => 0,   // Rule 3: with more than three, it dies.
            -3 => 1,    // Rule 4: with exactly three, a dead cell is born.
            _ => 0,
        };
    }
}

/// The first pass. `resolve` tells which cell, if any, a position beyond the edge stands for.
pub(crate) fn count_neighbours(
    cells: &mut [i8],
    width: usize,
    resolve: impl Fn(Point) -> Option<Point>,
) {
    let width = width.clamp(1, cells.len().max(1));
    let index = |at: Point| {
        (at.y >= 0 && (0..width as i64).contains(&at.x))
            .then(|| at.y as usize * width + at.x as usize)
    };
    for cell in 0..cells.len() {
        for neighbour in Point::new((cell % width) as i64, (cell / width) as i64).neighbours() {
            let value =
                resolve(neighbour).and_then(index).and_then(|neighbour| cells.get(neighbour));
            if value.is_some_and(|&value| value > 0) {
                cells[cell] = cells[cell].saturating_add(if cells[cell] > 0 { 1 } else { -1 });
            }
        }
    }
}

/// What a value of the first pass says: whether the cell is alive, and its live neighbours.
pub(crate) fn decode(value: i8) -> (bool, u8) {
    (value > 0, value.unsigned_abs() - u8::from(value > 0))
}

/// The same method for any rule and any edges.
pub(crate) struct Counting {
    cells: Vec<i8>,
    transition: Transition,
    grid: Grid,
}

impl Counting {
    pub(crate) fn new(transition: Transition, grid: Grid, memory: usize) -> Result<Self, Limit> {
        let area = usize::try_from(grid.rect().area()).ok().filter(|&area| area <= memory);
        Ok(Self { cells: memory::filled(0, area.ok_or(Limit::Memory)?)?, transition, grid })
    }

    fn step(&mut self, transition: Transition) {
        let (grid, width, Rect { left, top, .. }) =
            (self.grid, self.grid.width as usize, self.grid.rect());
        if transition == Transition::LIFE && grid.edges == Edges::Dead {
            return step(&mut self.cells, width);
        }
        count_neighbours(&mut self.cells, width, |at| {
            Some(grid.resolve(at.offset(left, top))?.offset(-left, -top))
        });
        for cell in &mut self.cells {
            let (alive, neighbours) = decode(*cell);
            *cell = transition.next(alive, neighbours).into();
        }
    }

    fn index(&self, point: Point) -> usize {
        let rect = self.grid.rect();
        ((point.y - rect.top) * rect.width() as i64 + point.x - rect.left) as usize
    }
}

impl Engine for Counting {
    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        self.cells.fill(0);
        cells.try_for_each_run(|run| {
            let start = self.index(run.start);
            self.cells[start..][..run.length as usize].fill(1);
            Ok(())
        })
    }

    fn cells(&self) -> Cells {
        self.grid
            .rect()
            .points()
            .zip(&self.cells)
            .filter(|&(_, &cell)| cell > 0)
            .map(|(point, _)| point)
            .collect()
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            self.step(self.transition.at(*generation));
            *generation += 1;
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<(), Limit> {
        let index = self.index(point);
        self.cells[index] = alive.into();
        Ok(())
    }

    fn get(&self, point: Point) -> bool {
        self.cells[self.index(point)] > 0
    }
}
