//! The nodes of the quadtree.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::geometry::Rect;

/// 64x64 cells: bit `x` of element `y`.
pub(crate) type Block = [u64; 64];
pub(crate) const BLOCK_LEVEL: u32 = 6;

/// The positions of the set bits, lowest first.
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let position = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(position)
    })
}

/// The bounds of the live cells, counted from the block's top left.
pub(crate) fn block_bounds(block: &Block) -> Option<Rect> {
    let columns = block.iter().fold(0, |columns, row| columns | row);
    Some(Rect {
        top: block.iter().position(|&row| row != 0)? as i64,
        bottom: block.iter().rposition(|&row| row != 0)? as i64,
        left: columns.trailing_zeros().into(),
        right: columns.ilog2().into(),
    })
}

/// From the top bit down, keeps the cells that have each bit set if there are any.
fn highest_state(block: &Block, planes: &[Block]) -> u8 {
    if planes.is_empty() {
        return 1;
    }
    let mut highest_cells = *block;
    let mut less_one = 0u8;
    for plane in planes.iter().rev() {
        let with_bit: Block = std::array::from_fn(|y| highest_cells[y] & plane[y]);
        less_one <<= 1;
        if with_bit != [0; 64] {
            highest_cells = with_bit;
            less_one |= 1;
        }
    }
    less_one.saturating_add(1)
}

/// A square of cells. It does not know its position, nor its level: those come from the path to it.
#[derive(Clone, Default)]
pub(crate) struct Node(Option<Arc<Occupied>>);

struct Occupied {
    population: u128,
    block_count: u64,
    /// Counted from the node's top left.
    bounds: Rect,
    content: Content,
}

pub(crate) enum Content {
    /// The cells that are not in state 0, their [planes](super::states), and their highest state.
    Leaf(Box<Block>, Box<[Block]>, u8),
    /// North-west, north-east, south-west, south-east, and their highest state.
    Branch([Node; 4], u8),
}

impl Node {
    pub(crate) const EMPTY: Self = Self(None);
    /// With the two counts of the `Arc`, and the allocator's own word.
    pub(crate) const BRANCH_BYTES: usize = size_of::<Occupied>() + 3 * size_of::<usize>();
    pub(crate) const LEAF_BYTES: usize = Self::BRANCH_BYTES + size_of::<Block>();

    pub(crate) fn leaf(block: Box<Block>) -> Self {
        Self::leaf_with_planes(block, Vec::new())
    }

    /// Bits of the planes that lie outside `block` are dropped, so that equal cells make equal leaves.
    pub(crate) fn leaf_with_planes(block: Box<Block>, mut planes: Vec<Block>) -> Self {
        let Some(bounds) = block_bounds(&block) else { return Self::EMPTY };
        for plane in &mut planes {
            plane.iter_mut().zip(*block).for_each(|(bits, occupied)| *bits &= occupied);
        }
        while planes.last() == Some(&[0; 64]) {
            planes.pop();
        }
        let population = block.iter().map(|row| row.count_ones()).sum::<u32>().into();
        let highest_state = highest_state(&block, &planes);
        let content = Content::Leaf(block, planes.into(), highest_state);
        Self(Some(Arc::new(Occupied { population, block_count: 1, bounds, content })))
    }

    /// A leaf whose block and planes are each made by `make`, from the same of each of `leaves`.
    pub(super) fn combining<const N: usize>(
        leaves: [&Self; N],
        make: impl Fn([&Block; N]) -> Block,
    ) -> Self {
        let count = leaves.iter().map(|leaf| leaf.planes().len()).max().unwrap_or(0);
        let plane = |index| make(leaves.map(|leaf| leaf.plane(index)));
        Self::leaf_with_planes(
            Box::new(make(leaves.map(Self::block))),
            (0..count).map(plane).collect(),
        )
    }

    pub(crate) fn branch(level: u32, children: [Self; 4]) -> Self {
        let bounds = (0..4).filter_map(|quadrant| {
            let (dx, dy) = Self::quadrant_offset(level, quadrant);
            Some(children[quadrant].bounds()?.offset(dx, dy))
        });
        let highest_state = children.iter().map(Self::highest_state).max().unwrap_or(0);
        Self(bounds.reduce(Rect::union).map(|bounds| {
            Arc::new(Occupied {
                population: children.iter().map(Self::population).sum(),
                block_count: children.iter().map(Self::block_count).fold(0, u64::saturating_add),
                bounds,
                content: Content::Branch(children, highest_state),
            })
        }))
    }

    /// Where a child starts within a branch of `level`.
    pub(crate) fn quadrant_offset(level: u32, quadrant: usize) -> (i64, i64) {
        let half = 1 << (level - 1);
        (quadrant as i64 % 2 * half, quadrant as i64 / 2 * half)
    }

    pub(crate) fn content(&self) -> Option<&Content> {
        self.0.as_ref().map(|node| &node.content)
    }

    /// Empty for anything but a branch.
    pub(crate) fn children(&self) -> &[Self; 4] {
        static NONE: [Node; 4] = [Node::EMPTY; 4];
        if let Some(Content::Branch(children, ..)) = self.content() { children } else { &NONE }
    }

    /// Empty for anything but a leaf.
    pub(crate) fn block(&self) -> &Block {
        if let Some(Content::Leaf(block, ..)) = self.content() { block } else { &[0; 64] }
    }

    /// None for anything but a leaf with a state above 1.
    pub(crate) fn planes(&self) -> &[Block] {
        if let Some(Content::Leaf(_, planes, _)) = self.content() { planes } else { &[] }
    }

    /// Empty for a plane that is not stored.
    pub(super) fn plane(&self, index: usize) -> &Block {
        self.planes().get(index).unwrap_or(&[0; 64])
    }

    pub(crate) fn highest_state(&self) -> u8 {
        match self.content() {
            Some(Content::Leaf(.., state) | Content::Branch(_, state)) => *state,
            None => 0,
        }
    }

    /// Tells shared nodes from others, for as long as the node lives.
    pub(crate) fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())
    }

    /// Whether the node has several owners. A walk meets any other node only once.
    pub(crate) fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|node| Arc::strong_count(node) > 1)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn population(&self) -> u128 {
        self.0.as_ref().map_or(0, |node| node.population)
    }

    pub(super) fn block_count(&self) -> u64 {
        self.0.as_ref().map_or(0, |node| node.block_count)
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        self.0.as_ref().map(|node| node.bounds)
    }

    pub(super) fn equals(&self, other: &Self, compared: &mut FxHashSet<(usize, usize)>) -> bool {
        if self.population() != other.population() || self.bounds() != other.bounds() {
            return false;
        }
        if self.identity() == other.identity() {
            return true;
        }
        match self.content() {
            Some(Content::Branch(children, ..)) => {
                // A pair that was compared before was equal, or the comparison would have ended.
                !compared.insert((self.identity(), other.identity()))
                    || children.iter().zip(other.children()).all(|(a, b)| a.equals(b, compared))
            }
            _ => self.block() == other.block() && self.planes() == other.planes(),
        }
    }

    /// The memory of the nodes that are neither in `seen` nor in the same place in `other`.
    pub(super) fn bytes(&self, other: &Self, seen: &mut FxHashSet<usize>) -> usize {
        let Some(node) = &self.0 else { return 0 };
        // A node with one owner cannot be met twice, which keeps `seen` small.
        let is_shared = Arc::strong_count(node) > 1;
        if self.identity() == other.identity() || is_shared && !seen.insert(self.identity()) {
            return 0;
        }
        match &node.content {
            Content::Leaf(_, planes, _) => Self::LEAF_BYTES + size_of_val(&**planes),
            Content::Branch(children, ..) => {
                let pairs = children.iter().zip(other.children());
                Self::BRANCH_BYTES + pairs.map(|(a, b)| a.bytes(b, seen)).sum::<usize>()
            }
        }
    }
}

/// Does not descend, because a shared tree can print for ever.
impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} cells in {:?}", self.population(), self.bounds())
    }
}
