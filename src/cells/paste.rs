//! The ways to put one set of cells down on another.

use std::array::from_fn;
use std::fmt;

use rustc_hash::FxHashMap;

use super::{BLOCK_LEVEL, Block, Cells, Node};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PasteMode {
    /// The pasted cells are added.
    #[default]
    Or,
    /// Like `Or`, but a cell that has the same state in both is emptied.
    Xor,
    /// The rectangle around the pasted cells is emptied first.
    Replace,
}

impl PasteMode {
    pub(crate) fn next(self) -> Self {
        match self {
            Self::Or => Self::Xor,
            Self::Xor => Self::Replace,
            Self::Replace => Self::Or,
        }
    }
}

impl fmt::Display for PasteMode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Or => "or",
            Self::Xor => "xor",
            Self::Replace => "replace",
        })
    }
}

impl Cells {
    pub(crate) fn pasted(&self, over: &Self, mode: PasteMode) -> Self {
        let Some(bounds) = over.bounds() else { return self.clone() };
        match mode {
            PasteMode::Or => self.union(over),
            PasteMode::Replace => self.without(bounds).union(over),
            PasteMode::Xor => {
                let level = self.level.max(over.level);
                let mut made = FxHashMap::default();
                let root = xor(&self.root_at(level), &over.root_at(level), level, &mut made);
                Self::from_root(root, level)
            }
        }
    }
}

fn xor(under: &Node, over: &Node, level: u32, made: &mut FxHashMap<(usize, usize), Node>) -> Node {
    if under.is_empty() {
        return over.clone();
    }
    if over.is_empty() {
        return under.clone();
    }
    let key = (under.identity(), over.identity());
    if let Some(node) = made.get(&key) {
        return node.clone();
    }
    let node = if level == BLOCK_LEVEL {
        xor_leaves(under, over)
    } else {
        let child = |i: usize| xor(&under.children()[i], &over.children()[i], level - 1, made);
        Node::branch(level, from_fn(child))
    };
    made.insert(key, node.clone());
    node
}

fn xor_leaves(under: &Node, over: &Node) -> Node {
    let mut differs: Block = from_fn(|y| under.block()[y] ^ over.block()[y]);
    for plane in 0..under.planes().len().max(over.planes().len()) {
        for (y, row) in differs.iter_mut().enumerate() {
            *row |= under.plane(plane)[y] ^ over.plane(plane)[y];
        }
    }
    Node::combining([under, over], |[lower, upper]| {
        from_fn(|y| (lower[y] & !over.block()[y] | upper[y]) & differs[y])
    })
}
