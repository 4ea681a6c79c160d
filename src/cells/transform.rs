//! New sets of cells from old ones: moved, turned, cut and joined.
//!
//! Each operation remembers what it made of a node, so that shared nodes stay shared.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::{BLOCK_LEVEL, Block, Cells, Node, ones};
use crate::geometry::{Point, Rect};
use crate::limits::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    Anticlockwise,
    LeftRight,
    UpsideDown,
}

impl Turn {
    /// Where [`Cells::turned`] takes the cells of `rect`.
    pub(crate) fn rect(self, rect: Rect) -> Rect {
        let turned = |x: i64, y: i64| match self {
            Self::Clockwise => Point::new(-y, x + 1),
            Self::Anticlockwise => Point::new(y - 1, -x),
            Self::LeftRight => Point::new(-1 - x, y),
            Self::UpsideDown => Point::new(x, 1 - y),
        };
        Rect::spanning(turned(rect.left, rect.top), turned(rect.right, rect.bottom))
    }

    /// What becomes of the way from one cell to another.
    pub(crate) fn offset(self, dx: i64, dy: i64) -> (i64, i64) {
        match self {
            Self::Clockwise => (-dy, dx),
            Self::Anticlockwise => (dy, -dx),
            Self::LeftRight => (-dx, dy),
            Self::UpsideDown => (dx, -dy),
        }
    }

    /// Where `(x, y)` goes in a square whose last row and column are `last`.
    fn apply(self, x: usize, y: usize, last: usize) -> (usize, usize) {
        match self {
            Self::Clockwise => (last - y, x),
            Self::Anticlockwise => (y, last - x),
            Self::LeftRight => (last - x, y),
            Self::UpsideDown => (x, last - y),
        }
    }
}

/// Which side of a rectangle a cut keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    Inside,
    Outside,
}

/// Moving a shared tree can multiply its nodes. This many take about a gibibyte.
const MOST_MOVED_NODES: usize = 1 << 21;

impl Cells {
    pub(crate) fn moved(&self, dx: i64, dy: i64) -> Result<Self, Limit> {
        let Some(bounds) = self.bounds() else { return Ok(self.clone()) };
        if dx == 0 && dy == 0 {
            return Ok(self.clone());
        }
        let target = bounds.offset(dx, dy);
        let level =
            (self.level..=super::WORLD_LEVEL).find(|&level| Self::square(level).encloses(target));
        let level = level.ok_or(Limit::Coordinates)?;
        // The result is a window on four squares, of which one is the root.
        let root = self.root_at(level);
        let mut squares = [&Node::EMPTY; 4];
        squares[usize::from(dy > 0) * 2 + usize::from(dx > 0)] = &root;
        let start = (dx.wrapping_neg() as u64, dy.wrapping_neg() as u64);
        Ok(Self::from_root(window(squares, level, start, &mut FxHashMap::default())?, level))
    }

    /// Moved so that the top left of the bounds is `corner`.
    pub(crate) fn placed_at(&self, corner: Point) -> Result<Self, Limit> {
        let from = self.bounds().map_or(corner, Rect::corner);
        self.moved(corner.x.saturating_sub(from.x), corner.y.saturating_sub(from.y))
    }

    /// Moved so that the centre of the bounds is `centre`.
    pub(crate) fn centred_on(&self, centre: Point) -> Result<Self, Limit> {
        let from = self.bounds().map_or(centre, Rect::centre);
        self.moved(centre.x.saturating_sub(from.x), centre.y.saturating_sub(from.y))
    }

    /// Turned about the centre of the tree, the top left corner of cell (0, 1).
    pub(crate) fn turned(&self, turn: Turn) -> Self {
        Self {
            root: turned(&self.root, self.level, turn, &mut FxHashMap::default()),
            level: self.level,
        }
    }

    pub(crate) fn within(&self, rect: Rect) -> Self {
        self.cut(rect, Keep::Inside)
    }

    pub(crate) fn without(&self, rect: Rect) -> Self {
        self.cut(rect, Keep::Outside)
    }

    fn cut(&self, rect: Rect, keep: Keep) -> Self {
        let square = Self::square(self.level);
        let rect = rect.offset(-square.left, -square.top);
        Self::from_root(
            cut(&self.root, self.level, rect, keep, &mut FxHashMap::default()),
            self.level,
        )
    }

    /// Where both have a cell that is not in state 0, `other` gives its state.
    pub(crate) fn union(&self, other: &Self) -> Self {
        let level = self.level.max(other.level);
        let root =
            union(&self.root_at(level), &other.root_at(level), level, &mut FxHashMap::default());
        Self { root, level }
    }
}

/// The square of `level` that starts at `start` (modulo its side) in a 2x2 array of such squares.
fn window(
    squares: [&Node; 4],
    level: u32,
    start: (u64, u64),
    made: &mut FxHashMap<[usize; 4], Node>,
) -> Result<Node, Limit> {
    let (x, y) = (start.0 % (1 << level), start.1 % (1 << level));
    if (x, y) == (0, 0) || squares.iter().all(|node| node.is_empty()) {
        return Ok(squares[0].clone());
    }
    let key = squares.map(Node::identity);
    if let Some(node) = made.get(&key) {
        return Ok(node.clone());
    }
    if made.len() > MOST_MOVED_NODES {
        return Err(Limit::Memory);
    }
    let node = if level == BLOCK_LEVEL {
        Node::combining(squares, |blocks| {
            from_fn(|row| {
                let (west, row) = ((row + y as usize) / 64 * 2, (row + y as usize) % 64);
                ((u128::from(blocks[west + 1][row]) << 64 | u128::from(blocks[west][row])) >> x)
                    as u64
            })
        })
    } else {
        let sixteenth =
            |x: usize, y: usize| &squares[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2];
        let mut children = [Node::EMPTY; 4];
        for (quadrant, child) in children.iter_mut().enumerate() {
            let (x, y) = (
                (x >> (level - 1)) as usize + quadrant % 2,
                (y >> (level - 1)) as usize + quadrant / 2,
            );
            *child = window(from_fn(|i| sixteenth(x + i % 2, y + i / 2)), level - 1, start, made)?;
        }
        Node::branch(level, children)
    };
    made.insert(key, node.clone());
    Ok(node)
}

fn turned(node: &Node, level: u32, turn: Turn, made: &mut FxHashMap<usize, Node>) -> Node {
    if let Some(node) = made.get(&node.identity()) {
        return node.clone();
    }
    let result = if level == BLOCK_LEVEL {
        Node::combining([node], |[before]| {
            let mut block: Block = [0; 64];
            for (y, &row) in before.iter().enumerate() {
                ones(row).map(|x| turn.apply(x, y, 63)).for_each(|(x, y)| block[y] |= 1 << x);
            }
            block
        })
    } else {
        let mut children = [Node::EMPTY; 4];
        for (quadrant, child) in
            node.children().iter().enumerate().filter(|(_, child)| !child.is_empty())
        {
            let (x, y) = turn.apply(quadrant % 2, quadrant / 2, 1);
            children[y * 2 + x] = turned(child, level - 1, turn, made);
        }
        Node::branch(level, children)
    };
    made.insert(node.identity(), result.clone());
    result
}

/// `rect` is counted from the node's top left.
fn cut(
    node: &Node,
    level: u32,
    rect: Rect,
    keep: Keep,
    made: &mut FxHashMap<(usize, Rect), Node>,
) -> Node {
    let kept_if = |side| if keep == side { node.clone() } else { Node::EMPTY };
    let Some(rect) = node.bounds().and_then(|bounds| bounds.intersection(rect)) else {
        return kept_if(Keep::Outside);
    };
    if node.bounds() == Some(rect) {
        return kept_if(Keep::Inside);
    }
    if let Some(node) = made.get(&(node.identity(), rect)) {
        return node.clone();
    }
    let result = if level == BLOCK_LEVEL {
        let columns = u64::MAX >> (64 - rect.width()) << rect.left;
        Node::combining([node], |[block]| {
            from_fn(|y| {
                let inside =
                    if (rect.top..=rect.bottom).contains(&(y as i64)) { columns } else { 0 };
                block[y] & if keep == Keep::Inside { inside } else { !inside }
            })
        })
    } else {
        let child = |quadrant| {
            let (dx, dy) = Node::quadrant_offset(level, quadrant);
            cut(&node.children()[quadrant], level - 1, rect.offset(-dx, -dy), keep, made)
        };
        Node::branch(level, from_fn(child))
    };
    made.insert((node.identity(), rect), result.clone());
    result
}

fn union(a: &Node, b: &Node, level: u32, made: &mut FxHashMap<(usize, usize), Node>) -> Node {
    if a.is_empty() {
        return b.clone();
    }
    if b.is_empty() {
        return a.clone();
    }
    let key = (a.identity(), b.identity());
    if let Some(node) = made.get(&key) {
        return node.clone();
    }
    let node = if level == BLOCK_LEVEL {
        Node::combining([a, b], |[under, over]| from_fn(|y| under[y] & !b.block()[y] | over[y]))
    } else {
        Node::branch(level, from_fn(|i| union(&a.children()[i], &b.children()[i], level - 1, made)))
    };
    made.insert(key, node.clone());
    node
}
