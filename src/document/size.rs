//! How large a pattern may be, given that the history must hold copies of it.
//!
//! The engine and the history get half of `--memory` each. The copies that are being made at any
//! moment come on top, and so must be small beside either.

use rustc_hash::FxHashSet;

use super::saving::files::Origin;
use crate::cells::{Cells, Node};
use crate::geometry::Rect;
use crate::limits::{Limit, MIB};
use crate::universe::Universe;

/// The most memory that one copy of the cells may take.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimit(usize);

impl SizeLimit {
    /// The last undo step and the last keyframe always stay, so two copies must fit with ease.
    pub(crate) fn for_history(memory: usize) -> Self {
        Self((memory / 5 * 2).max(4 * MIB))
    }

    pub(super) fn check(self, bytes: usize) -> Result<(), Limit> {
        if bytes <= self.0 { Ok(()) } else { Err(Limit::Memory) }
    }

    /// For the universe that a document is to start with. A soup is judged without being copied.
    pub(crate) fn check_start(self, universe: &Universe, origin: &Origin) -> Result<(), Limit> {
        let if_full = self.check(universe.bounds().map_or(0, bytes_if_full));
        if if_full.is_ok() || *origin == Origin::Soup {
            return if_full;
        }
        self.check(bytes_of(&universe.pattern().cells))
    }
}

pub(super) fn bytes_of(cells: &Cells) -> usize {
    cells.bytes(&mut FxHashSet::default())
}

/// The memory of cells that fill `area` without repeating themselves.
pub(super) fn bytes_if_full(area: Rect) -> usize {
    let blocks = u128::from(area.width() / 64 + 2) * u128::from(area.height() / 64 + 2);
    bytes_of_blocks(blocks)
}

/// A full tree has a third as many branches as leaves.
pub(super) fn bytes_of_blocks(blocks: u128) -> usize {
    let blocks = usize::try_from(blocks).unwrap_or(usize::MAX);
    blocks.saturating_mul(Node::LEAF_BYTES + Node::BRANCH_BYTES / 3)
}
