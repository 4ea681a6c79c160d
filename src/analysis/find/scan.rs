//! The walk of the tree.
//!
//! A copy belongs to the square that holds its first cell in reading order. If the part is no larger
//! than the square, the square and the eight around it decide which copies it has. So where the same
//! nine come again, their copies are moved over and not looked for.
//!
//! In a block, a first cell is a live one with none before it or above it, which a few operations
//! tell for a whole row. One comparison then tries a form against all the cells in a [`GLANCE`].
//! Only a form that passes, and is larger than that or has states, is checked cell by cell.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::part::{Form, GLANCE, Part};
use super::{Copies, MOST_LISTED, Match, Unfinished};
use crate::cells::{BLOCK_LEVEL, Cells, Node, ones, state_in};
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::pattern::Pattern;

/// A square and those around it, in reading order.
type Nine<'a> = [&'a Node; 9];
const MIDDLE: usize = 4;

/// One square is remembered for this many bytes of the memory limit, and takes at most a fifth of them.
const MEMORY_PER_KNOWN: usize = 2048;

/// What was found in a square.
struct Known {
    corner: Point,
    /// Where its copies start in the list.
    first: usize,
    count: u128,
}

struct Scan<'a> {
    /// The forms that can occur, each with its number.
    forms: Vec<(u32, &'a Form)>,
    cells: &'a Cells,
    /// Where a first cell may lie.
    area: Rect,
    reach: i64,
    known: FxHashMap<[usize; 9], Known>,
    most_known: usize,
    found: Copies,
    interrupt: &'a Interrupt,
    /// The live cells that have been looked at.
    cells_done: u128,
    progress: &'a dyn Fn(f64),
}

/// The copies among `cells`, which are those of `pattern` and any that lie across its edges.
pub(super) fn scan(
    part: &Part,
    cells: &Cells,
    pattern: &Pattern,
    interrupt: &Interrupt,
    progress: &dyn Fn(f64),
) -> Result<Copies, Unfinished> {
    let area = pattern.rule.area();
    let can_occur = |form: &Form| {
        form.is_odd.is_none_or(|is_odd| is_odd == (pattern.generation % 2 == 1))
            && form.bounds.width() <= area.width()
            && form.bounds.height() <= area.height()
    };
    let mut scan = Scan {
        forms: (0..).zip(&part.forms).filter(|(_, form)| can_occur(form)).collect(),
        cells,
        area,
        reach: part.reach,
        known: FxHashMap::default(),
        most_known: part.settings.resources.memory / MEMORY_PER_KNOWN,
        found: Copies::default(),
        interrupt,
        cells_done: 0,
        progress,
    };
    let (root, level) = cells.root();
    let empty = Node::EMPTY;
    let mut nine = [&empty; 9];
    nine[MIDDLE] = root;
    scan.square(nine, Cells::square(level).corner(), level, false)?;
    Ok(scan.found)
}

impl Scan<'_> {
    /// Only a square that is shared, or lies in one that is, can be met twice.
    fn square(
        &mut self,
        nine: Nine,
        corner: Point,
        level: u32,
        is_shared: bool,
    ) -> Result<(), Unfinished> {
        if self.interrupt.is_due() {
            return Err(Unfinished::Interrupted);
        }
        let side = 1u64 << level;
        let is_remembered = is_shared
            && side >= self.reach as u64
            && self.area.encloses(Rect::at(corner, side, side));
        let key = nine.map(Node::identity);
        let is_repeat = is_remembered && self.repeat(&key, corner);
        if is_repeat || level == BLOCK_LEVEL {
            self.cells_done += nine[MIDDLE].population();
            (self.progress)(self.cells_done as f64 / self.cells.population() as f64);
        }
        if is_repeat {
            return Ok(());
        }
        let (first, count_before) = (self.found.listed.len(), self.found.count);
        if level == BLOCK_LEVEL {
            self.block(nine, corner)?;
        }
        for (quadrant, child) in nine[MIDDLE].children().iter().enumerate() {
            if child.is_empty() {
                continue;
            }
            // The children of the nine make a square of six by six.
            let around = from_fn(|i| {
                let (x, y) = (1 + quadrant % 2 + i % 3, 1 + quadrant / 2 + i / 3);
                &nine[y / 2 * 3 + x / 2].children()[y % 2 * 2 + x % 2]
            });
            let (dx, dy) = Node::quadrant_offset(level, quadrant);
            self.square(around, corner.offset(dx, dy), level - 1, is_shared || child.is_shared())?;
        }
        if is_remembered {
            if self.known.len() >= self.most_known {
                self.known.clear();
            }
            self.known.insert(key, Known { corner, first, count: self.found.count - count_before });
        }
        Ok(())
    }

    /// Adds the copies of a square that was seen before, if it was.
    fn repeat(&mut self, key: &[usize; 9], corner: Point) -> bool {
        let Some(known) = self.known.get(key) else { return false };
        let Copies { listed, count } = &mut self.found;
        *count = count.saturating_add(known.count);
        let (dx, dy) = (corner.x - known.corner.x, corner.y - known.corner.y);
        // While the list has room, it has all of that square's copies.
        let more = known.count.min((MOST_LISTED - listed.len()) as u128) as usize;
        for index in known.first..known.first + more {
            let copy = listed[index];
            listed.push(Match { bounds: copy.bounds.offset(dx, dy), ..copy });
        }
        true
    }

    fn block(&mut self, nine: Nine, corner: Point) -> Result<(), Unfinished> {
        /// The columns of the western block that each row starts with.
        const WEST: usize = 32;
        let blocks = nine.map(Node::block);
        // From the row above the block to the last that a glance can reach.
        let rows: [u128; 1 + 64 + GLANCE.bottom as usize] = from_fn(|i| {
            let word =
                |column: usize| u128::from(blocks[i.div_ceil(64) * 3 + column][(i + 63) % 64]);
            word(0) >> (64 - WEST) | word(1) << WEST | word(2) << (64 + WEST)
        });
        let has_states = self.cells.highest_state() > 1;
        for y in (0..64).filter(|&y| blocks[MIDDLE][y] != 0) {
            let (above, row) = (rows[y], rows[y + 1]);
            let firsts = row & !(row << 1 | above << 1 | above | above >> 1);
            for x in ones((firsts >> WEST) as u64) {
                let shift = WEST + x - GLANCE.left.unsigned_abs() as usize;
                let glance = (rows[y..][..8].iter().rev())
                    .fold(0, |glance, row| glance << 16 | row >> shift & 0xffff);
                let first = corner.offset(x as i64, y as i64);
                for &(number, form) in &self.forms {
                    if glance & form.matters != form.alive || !self.area.contains(first) {
                        continue;
                    }
                    let is_seen_whole = !has_states
                        && GLANCE.encloses(form.bounds.grown(1))
                        && form.cells.iter().all(|&(_, state)| state == 1);
                    if !is_seen_whole && self.interrupt.is_due() {
                        return Err(Unfinished::Interrupted);
                    }
                    if is_seen_whole || self.is_copy(form, first, nine, corner) {
                        self.found.count = self.found.count.saturating_add(1);
                        if self.found.listed.len() < MOST_LISTED {
                            let bounds = form.bounds.offset(first.x, first.y);
                            let (turn, phase) = (form.turn, form.phase);
                            self.found.listed.push(Match { bounds, turn, phase, form: number });
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn is_copy(&self, form: &Form, first: Point, nine: Nine, corner: Point) -> bool {
        let state = |place: Point| {
            let (x, y) = (first.x - corner.x + place.x + 64, first.y - corner.y + place.y + 64);
            let (Ok(x @ 0..192), Ok(y @ 0..192)) = (usize::try_from(x), usize::try_from(y)) else {
                return self.cells.state(first.offset(place.x, place.y));
            };
            let (leaf, x, y) = (nine[y / 64 * 3 + x / 64], x % 64, y % 64);
            if leaf.block()[y] >> x & 1 == 1 { state_in(leaf.planes(), x, y) } else { 0 }
        };
        let is_own = |place: Point| {
            form.cells.binary_search_by_key(&(place.y, place.x), |(at, _)| (at.y, at.x)).is_ok()
        };
        let mut neighbours = form.cells.iter().flat_map(|(place, _)| place.neighbours());
        // The last cells are the least likely to be there.
        form.cells.iter().rev().all(|&(place, wanted)| state(place) == wanted)
            && neighbours.all(|place| state(place) == 0 || is_own(place))
    }
}
