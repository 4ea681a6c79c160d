//! Cells with more states than dead and alive.
//!
//! A leaf's block says which cells are not in state 0. Its *planes* hold the bits of the state
//! less one, so cells that are all 0 or 1 need none, and cost nothing extra.

use rustc_hash::FxHashMap;

use super::walk::Run;
use super::{Block, Builder, Cells, Content, Node, ones};
use crate::geometry::{Point, Rect};

/// The states of 64x64 cells: element `x` of row `y`.
pub(crate) type StateBlock = [[u8; 64]; 64];

/// The state of a cell that is not in state 0.
pub(crate) fn state_in(planes: &[Block], x: usize, y: usize) -> u8 {
    let less_one = planes.iter().rev().fold(0, |bits, plane| bits << 1 | (plane[y] >> x & 1) as u8);
    less_one.saturating_add(1)
}

impl Node {
    pub(crate) fn of_states(states: &StateBlock) -> Self {
        let mut occupied = Box::new([0; 64]);
        let mut planes: Vec<Block> = Vec::new();
        for (y, row) in states.iter().enumerate() {
            for (x, &state) in row.iter().enumerate().filter(|&(_, &state)| state != 0) {
                occupied[y] |= 1 << x;
                for plane in ones((state - 1).into()) {
                    if plane >= planes.len() {
                        planes.resize(plane + 1, [0; 64]);
                    }
                    planes[plane][y] |= 1 << x;
                }
            }
        }
        Self::leaf_with_planes(occupied, planes)
    }

    /// All zeros for anything but a leaf.
    pub(crate) fn states(&self) -> StateBlock {
        let mut states = [[0; 64]; 64];
        for (y, &row) in self.block().iter().enumerate() {
            for x in ones(row) {
                states[y][x] = state_in(self.planes(), x, y);
            }
        }
        states
    }
}

impl Cells {
    pub(crate) fn highest_state(&self) -> u8 {
        self.root.highest_state()
    }

    pub(crate) fn state(&self, point: Point) -> u8 {
        let mut state = 0;
        self.for_each_node(Rect::at(point, 1, 1), 0, &mut |corner, leaf| {
            let x = (point.x - corner.x) as usize;
            let y = (point.y - corner.y) as usize;
            if leaf.block()[y] >> x & 1 == 1 {
                state = state_in(leaf.planes(), x, y);
            }
        });
        state
    }

    /// The same cells but for one, which must lie in [`Rect::WORLD`].
    pub(crate) fn with_state(&self, point: Point, state: u8) -> Self {
        if state == 0 {
            self.without(Rect::at(point, 1, 1))
        } else {
            self.union(&Self::from_iter([(point, state)]))
        }
    }

    /// Each state but 0 becomes what `change` makes of it. Nodes that it leaves alone are shared.
    pub(crate) fn map_states(&self, change: impl Fn(u8) -> u8) -> Self {
        let table: [u8; 256] =
            std::array::from_fn(|state| if state == 0 { 0 } else { change(state as u8) });
        let Some(first_changed) = (1..=u8::MAX).find(|&state| table[usize::from(state)] != state)
        else {
            return self.clone();
        };
        let mut mapping = Mapping { table, first_changed, made: FxHashMap::default() };
        Self::from_root(mapping.apply(&self.root, self.level), self.level)
    }

    /// Every cell that is not in state 0, in reading order. For small patterns.
    pub(crate) fn points_with_states(&self) -> Vec<(Point, u8)> {
        let mut cells = Vec::new();
        self.for_each_node(Rect::WORLD, 0, &mut |corner, leaf| {
            for (y, &row) in leaf.block().iter().enumerate() {
                let cell = |x| (corner.offset(x as i64, y as i64), state_in(leaf.planes(), x, y));
                cells.extend(ones(row).map(cell));
            }
        });
        cells.sort_unstable_by_key(|(point, _)| (point.y, point.x));
        cells
    }

    /// Visits the runs of one state in reading order, until `visit` fails.
    pub(crate) fn try_for_each_state_run<E>(
        &self,
        mut visit: impl FnMut(Run, u8) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.highest_state() <= 1 {
            return self.try_for_each_run(|run| visit(run, 1));
        }
        let mut open: Option<(Run, u8)> = None;
        self.try_for_each_leaf_row(|start, leaf, y| {
            for x in ones(leaf.block()[y]) {
                let cell = start.offset(x as i64, 0);
                let state = state_in(leaf.planes(), x, y);
                match &mut open {
                    Some((run, same))
                        if *same == state && run.start.offset(run.length as i64, 0) == cell =>
                    {
                        run.length += 1;
                    }
                    _ => {
                        if let Some((run, state)) =
                            open.replace((Run { start: cell, length: 1 }, state))
                        {
                            visit(run, state)?;
                        }
                    }
                }
            }
            Ok(())
        })?;
        match open {
            Some((run, state)) => visit(run, state),
            None => Ok(()),
        }
    }
}

/// No cell may come twice.
impl FromIterator<(Point, u8)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Point, u8)>>(cells: I) -> Self {
        let mut builder = Builder::default();
        for (point, state) in cells {
            builder.add_state_run(point, 1, state);
        }
        builder.finish()
    }
}

struct Mapping {
    table: [u8; 256],
    first_changed: u8,
    made: FxHashMap<usize, Node>,
}

impl Mapping {
    fn apply(&mut self, node: &Node, level: u32) -> Node {
        if node.highest_state() < self.first_changed {
            return node.clone();
        }
        if let Some(made) = self.made.get(&node.identity()) {
            return made.clone();
        }
        let made = match node.content() {
            Some(Content::Branch(children, _)) => {
                Node::branch(level, children.each_ref().map(|child| self.apply(child, level - 1)))
            }
            _ => self.apply_to_leaf(node),
        };
        if node.is_shared() {
            self.made.insert(node.identity(), made.clone());
        }
        made
    }

    /// Takes the cells of one state at a time, 64 to a word.
    fn apply_to_leaf(&self, leaf: &Node) -> Node {
        let mut occupied = Box::new([0; 64]);
        let mut planes: Vec<Block> = Vec::new();
        for state in 1..=leaf.highest_state() {
            let Some(new_bits) = self.table[usize::from(state)].checked_sub(1) else { continue };
            let mut cells = *leaf.block();
            for (bit, plane) in leaf.planes().iter().enumerate() {
                let flip = if (state - 1) >> bit & 1 == 1 { 0 } else { u64::MAX };
                cells.iter_mut().zip(plane).for_each(|(cells, bits)| *cells &= bits ^ flip);
            }
            let add_to = |block: &mut Block| {
                block.iter_mut().zip(cells).for_each(|(row, cells)| *row |= cells)
            };
            add_to(&mut occupied);
            for plane in ones(new_bits.into()) {
                if plane >= planes.len() {
                    planes.resize(plane + 1, [0; 64]);
                }
                add_to(&mut planes[plane]);
            }
        }
        Node::leaf_with_planes(occupied, planes)
    }
}
