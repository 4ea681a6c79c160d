//! A ghost held over a world.

use crate::cells::{Cells, PasteMode};
use crate::geometry::Point;
use crate::pattern::Pattern;

/// A ghost, and where and how it would be stamped.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placement {
    /// Without the ghost.
    pub(crate) world: Pattern,
    /// Around the origin.
    pub(crate) ghost: Cells,
    /// The ghost is moved by this.
    pub(crate) at: Point,
    pub(crate) mode: PasteMode,
}
