//! A whole tree in the [`Store`]: making it from [`Cells`], measuring it, and making cells of it.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::store::{EMPTY, Id, Store};
use crate::cells::{BLOCK_LEVEL, Cells, Content, Node, block_bounds};
use crate::engine::memory;
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::raster::Raster;

/// Painting lists the nodes in view. A longer list would take more memory than is set aside.
const MOST_NODES_IN_VIEW: usize = 1 << 16;

/// A square around the same centre as the root of [`Cells`].
#[derive(Clone, Copy)]
pub(super) struct Tree {
    pub(super) id: Id,
    pub(super) level: u32,
}

/// The blocks of the last export. From one generation to the next, most of them come again.
#[derive(Default)]
pub(super) struct ExportedBlocks {
    nodes: FxHashMap<Id, Node>,
    /// What [`Store::compactions`] was. The numbers hold only while it stays so.
    compactions: usize,
}

impl ExportedBlocks {
    pub(super) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }
}

impl Tree {
    /// Whatever was on the stack is dropped.
    pub(super) fn import(cells: &Cells, store: &mut Store<impl Leaf>) -> Result<Self, Limit> {
        let (node, level) = cells.root();
        store.stack = vec![EMPTY];
        let place = import(node, store, &mut FxHashMap::default())?;
        Ok(Self { id: store.stack[place], level })
    }

    /// The same cells in a square of twice the side.
    pub(super) fn padded(self, store: &mut Store<impl Leaf>) -> Self {
        let [nw, ne, sw, se] = store.children(self.id);
        let o = EMPTY;
        let quads = [[o, o, o, nw], [o, o, ne, o], [o, sw, o, o], [se, o, o, o]];
        let children = quads.map(|quad| store.branch(quad));
        Self { id: store.branch(children), level: self.level + 1 }
    }

    /// The same cells in the smallest square.
    pub(super) fn trimmed(mut self, store: &mut Store<impl Leaf>) -> Self {
        while self.level > BLOCK_LEVEL + 1 {
            let mut sixteenths = store.children(self.id).map(|child| store.children(child));
            let middle = [0, 1, 2, 3]
                .map(|quadrant| std::mem::take(&mut sixteenths[quadrant][3 - quadrant]));
            if sixteenths != [[EMPTY; 4]; 4] {
                break;
            }
            self = Self { id: store.branch(middle), level: self.level - 1 };
        }
        self
    }

    pub(super) fn export<L: Leaf>(self, store: &Store<L>, kept: &mut ExportedBlocks) -> Cells {
        let mut earlier = std::mem::take(&mut kept.nodes);
        if kept.compactions != store.compactions {
            earlier.clear();
            kept.compactions = store.compactions;
        }
        let of_block = |id| {
            if L::HAS_TWO_STATES {
                return L::node(id, store);
            }
            let node = earlier.remove(&id).unwrap_or_else(|| L::node(id, store));
            kept.nodes.insert(id, node.clone());
            node
        };
        let root = fold(&[self.id], self.level, store, of_block, Node::branch).remove(0);
        Cells::from_root(root, self.level)
    }

    pub(super) fn population<L: Leaf>(self, store: &Store<L>) -> u128 {
        populations(&[self.id], self.level, store)[0]
    }

    /// Shows every state but 0 as alive. Tells whether it did, or there was too much in view.
    pub(super) fn try_paint<L: Leaf>(self, store: &Store<L>, raster: &mut Raster) -> bool {
        // The root itself is not aligned to its own size; its children are.
        let level = raster.viewport.shift.clamp(BLOCK_LEVEL, self.level - 1);
        let Some(nodes) = self.nodes_crossing(raster.viewport.area(), level, store) else {
            return false;
        };
        if raster.viewport.shift < BLOCK_LEVEL {
            for (corner, id) in nodes {
                raster.add_block(corner, &L::block(id, store));
            }
        } else {
            let (corners, ids): (Vec<_>, Vec<_>) = nodes.into_iter().unzip();
            for (corner, population) in corners.into_iter().zip(populations(&ids, level, store)) {
                raster.add_population(corner, population);
            }
        }
        true
    }

    /// The nodes of `level` that cross `area` and are not empty, each with its corner.
    fn nodes_crossing(
        self,
        area: Rect,
        level: u32,
        store: &Store<impl Leaf>,
    ) -> Option<Vec<(Point, Id)>> {
        let mut found = Vec::new();
        let mut waiting = vec![(Cells::square(self.level).corner(), self)];
        while let Some((corner, node)) = waiting.pop() {
            if found.len() > MOST_NODES_IN_VIEW {
                return None;
            }
            let side = 1 << node.level;
            if node.id == EMPTY || Rect::at(corner, side, side).intersection(area).is_none() {
                continue;
            }
            if node.level == level {
                found.push((corner, node.id));
                continue;
            }
            for (quadrant, id) in store.children(node.id).into_iter().enumerate() {
                let (dx, dy) = Node::quadrant_offset(node.level, quadrant);
                waiting.push((corner.offset(dx, dy), Self { id, level: node.level - 1 }));
            }
        }
        Some(found)
    }

    pub(super) fn bounds(self, store: &Store<impl Leaf>) -> Option<Rect> {
        let within = Rect {
            left: self.edge(store, [[0, 2], [1, 3]], |block| block.left)?,
            top: self.edge(store, [[0, 1], [2, 3]], |block| block.top)?,
            right: -self.edge(store, [[1, 3], [0, 2]], |block| 63 - block.right)?,
            bottom: -self.edge(store, [[2, 3], [0, 1]], |block| 63 - block.bottom)?,
        };
        let square = Cells::square(self.level);
        Some(Rect {
            left: square.left + within.left,
            top: square.top + within.top,
            right: square.right + within.right,
            bottom: square.bottom + within.bottom,
        })
    }

    /// The distance from one side of the square to its nearest live cell. Only the nodes along
    /// that edge of the pattern are visited.
    fn edge<L: Leaf>(
        self,
        store: &Store<L>,
        [near, far]: [[usize; 2]; 2],
        gap: fn(Rect) -> i64,
    ) -> Option<i64> {
        let mut nodes = vec![self.id];
        let mut distance = 0;
        for level in (BLOCK_LEVEL..self.level).rev() {
            let half = |quadrants: [usize; 2]| -> Vec<Id> {
                let children =
                    nodes.iter().flat_map(|&id| quadrants.map(|q| store.children(id)[q]));
                children.filter(|&child| child != EMPTY).collect()
            };
            let mut nearest = half(near);
            if nearest.is_empty() {
                distance += 1 << level;
                nearest = half(far);
            }
            nodes = nearest;
            nodes.sort_unstable();
            nodes.dedup();
        }
        let gaps = nodes.into_iter().filter_map(|id| block_bounds(&L::block(id, store)).map(gap));
        Some(distance + gaps.min()?)
    }
}

fn populations<L: Leaf>(nodes: &[Id], level: u32, store: &Store<L>) -> Vec<u128> {
    let of_block = |id| L::population(id, store).into();
    fold(nodes, level, store, of_block, |_, quadrants| quadrants.iter().sum())
}

/// A value for each of `nodes`, which are of `level`. Makes one of each distinct block, and of each
/// distinct branch from those of its children.
fn fold<T: Clone + Default>(
    nodes: &[Id],
    level: u32,
    store: &Store<impl Leaf>,
    of_block: impl FnMut(Id) -> T,
    of_branch: impl Fn(u32, [T; 4]) -> T,
) -> Vec<T> {
    // For each branch, its place among the values of its level. Going a level at a time lets the
    // cache misses overlap.
    let mut places = vec![0; store.branch_count()];
    let mut levels = vec![list_distinct(nodes.iter().copied(), &mut places)];
    for above in 0..(level - BLOCK_LEVEL) as usize {
        let children = levels[above].iter().flat_map(|&id| store.children(id));
        levels.push(list_distinct(children, &mut places));
    }
    let blocks = levels.pop().unwrap_or_default();
    let mut values: Vec<T> = blocks.into_iter().map(of_block).collect();
    let value = |values: &[T], id: Id| values[places[id as usize] as usize].clone();
    for (level, ids) in (BLOCK_LEVEL + 1..).zip(levels.into_iter().rev()) {
        let branch = |id| of_branch(level, store.children(id).map(|child| value(&values, child)));
        values = ids.into_iter().map(branch).collect();
    }
    nodes.iter().map(|&id| value(&values, id)).collect()
}

/// Starts with [`EMPTY`], and notes the place of each other one.
fn list_distinct(ids: impl Iterator<Item = Id>, places: &mut [u32]) -> Vec<Id> {
    let mut distinct = vec![EMPTY];
    for id in ids {
        if id != EMPTY && places[id as usize] == 0 {
            places[id as usize] = distinct.len() as u32;
            distinct.push(id);
        }
    }
    distinct
}

/// Gives the node's place on the stack, where it is safe from the collector.
fn import(
    node: &Node,
    store: &mut Store<impl Leaf>,
    places: &mut FxHashMap<usize, usize>,
) -> Result<usize, Limit> {
    let Some(content) = node.content() else { return Ok(0) };
    let is_shared = node.is_shared();
    if is_shared && let Some(&place) = places.get(&node.identity()) {
        return Ok(place);
    }
    match content {
        Content::Leaf(..) => push_block(node, store)?,
        Content::Branch(nodes, _) => {
            nodes.iter().for_each(prefetch);
            let mut children = [0; 4];
            for (child, node) in children.iter_mut().zip(nodes) {
                *child = import(node, store, places)?;
            }
            store.make_room()?;
            store.push_branches(&[children.map(|place| store.stack[place])]);
        }
    }
    if is_shared {
        places.insert(node.identity(), store.stack.len() - 1);
    }
    Ok(store.stack.len() - 1)
}

/// The nodes of a large pattern lie all over the heap, and waiting for them is most of an import.
fn prefetch(node: &Node) {
    match node.content() {
        Some(Content::Leaf(block, ..)) => block.iter().step_by(8).for_each(memory::prefetch),
        Some(Content::Branch(children, _)) => {
            children.iter().filter_map(Node::content).for_each(memory::prefetch);
        }
        None => {}
    }
}

/// Pushes the branch for a leaf of [`Cells`], joining its own leaves a level at a time.
fn push_block<L: Leaf>(node: &Node, store: &mut Store<L>) -> Result<(), Limit> {
    store.make_room()?;
    let start = store.stack.len();
    store.push_leaves(|_, leaves| L::split(node, leaves));
    for _ in L::LEVEL..BLOCK_LEVEL {
        let children = store.stack.split_off(start);
        store.push_branches(children.as_chunks().0);
    }
    Ok(())
}
