//! The plainest way to step Life in place, with no memory beyond the grid itself.
//!
//! [`step`] is the whole of Life, and holds its four rules. The other engines give the same cells
//! faster.

use super::{Engine, memory};
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::rule::{Edges, Grid, Transition};

const DEAD: i8 = 0;
const ALIVE: i8 = 1;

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
        let (alive, neighbours) = decode(*cell);
        *cell = match (alive, neighbours) {
            // Rule 1, loneliness: a live cell with fewer than two live neighbours dies.
            (true, 0 | 1) => DEAD,
            // Rule 2, survival: a live cell with two or three lives on.
            (true, 2 | 3) => ALIVE,
            // Rule 3, crowding: a live cell with more than three dies.
            (true, 4..) => DEAD,
            // Rule 4, birth: a dead cell with exactly three is born.
            (false, 3) => ALIVE,
            (false, _) => DEAD,
        };
    }
}

/// The first pass: counts each cell's live neighbours into the cell itself.
///
/// `resolve` tells which cell, if any, a position stands for. It is how edges wrap; with `Some`,
/// every position stands for itself and the edges are dead.
pub(crate) fn count_neighbours(
    cells: &mut [i8],
    width: usize,
    resolve: impl Fn(Point) -> Option<Point>,
) {
    let width = width.clamp(1, cells.len().max(1));
    for index in 0..cells.len() {
        let cell = Point::new((index % width) as i64, (index / width) as i64);
        let mut neighbours = 0;
        for position in cell.neighbours() {
            if let Some(neighbour) = resolve(position)
                && is_alive(cells, width, neighbour)
            {
                neighbours += 1;
            }
        }
        cells[index] = encode(cells[index] > 0, neighbours);
    }
}

/// Gives the same answer before and after the first pass has reached `cell`.
fn is_alive(cells: &[i8], width: usize, cell: Point) -> bool {
    if cell.x < 0 || cell.x >= width as i64 || cell.y < 0 {
        return false;
    }
    let index = cell.y as usize * width + cell.x as usize;
    index < cells.len() && cells[index] > 0
}

/// Packs a cell and its count into one value: 1 to 9 if it is alive, and 0 to -8 if it is dead.
fn encode(alive: bool, neighbours: i8) -> i8 {
    if alive { 1 + neighbours } else { -neighbours }
}

/// The reverse of [`encode`]: whether the cell is alive, and how many of its neighbours are.
pub(crate) fn decode(value: i8) -> (bool, u8) {
    if value > 0 { (true, value.unsigned_abs() - 1) } else { (false, value.unsigned_abs()) }
}

/// The same method for any rule and any edges.
pub(crate) struct Counting {
    cells: Vec<i8>,
    transition: Transition,
    grid: Grid,
}

impl Counting {
    pub(crate) fn new(transition: Transition, grid: Grid, memory: usize) -> Result<Self, Limit> {
        let area = grid.rect().area();
        if area > memory as u128 {
            return Err(Limit::Memory);
        }
        Ok(Self { cells: memory::filled(DEAD, area as usize)?, transition, grid })
    }

    fn step(&mut self, transition: Transition) {
        let grid = self.grid;
        let width = grid.width as usize;
        if transition == Transition::LIFE && grid.edges == Edges::Dead {
            step(&mut self.cells, width);
            return;
        }
        // The array counts from its top left, and the grid from its centre.
        let Rect { left, top, .. } = grid.rect();
        count_neighbours(&mut self.cells, width, |position| {
            let cell = grid.resolve(position.offset(left, top))?;
            Some(cell.offset(-left, -top))
        });
        for cell in &mut self.cells {
            let (alive, neighbours) = decode(*cell);
            *cell = if transition.counts().is_some_and(|counts| counts.next(alive, neighbours)) {
                ALIVE
            } else {
                DEAD
            };
        }
    }

    fn index(&self, point: Point) -> usize {
        let rect = self.grid.rect();
        ((point.y - rect.top) * rect.width() as i64 + point.x - rect.left) as usize
    }
}

impl Engine for Counting {
    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        self.cells.fill(DEAD);
        cells.try_for_each_run(|run| {
            let start = self.index(run.start);
            self.cells[start..][..run.length as usize].fill(ALIVE);
            Ok(())
        })
    }

    fn cells(&self) -> Cells {
        self.grid
            .rect()
            .points()
            .zip(&self.cells)
            .filter(|&(_, &cell)| cell == ALIVE)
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

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        let alive = state != 0;
        let index = self.index(point);
        self.cells[index] = if alive { ALIVE } else { DEAD };
        Ok(())
    }

    fn state(&self, point: Point) -> u8 {
        u8::from(self.cells[self.index(point)] == ALIVE)
    }
}
