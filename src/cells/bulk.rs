//! Telling the bulk of a pattern from the few cells that lie far from it, such as escaped gliders.

use super::Cells;
use crate::geometry::{Point, Rect};

/// The objects of thin ash can lie this far apart.
const LEAST_GAP: u64 = 64;

impl Cells {
    /// The bounds of a cluster that holds most of the cells, if there is one. A cluster ends at a
    /// gap that is wide for its size, so finding it takes few cuts of the tree.
    pub(crate) fn bulk(&self) -> Option<Rect> {
        let bounds = self.bounds()?;
        let holds_most = |area| self.within(area).population() > self.population() / 2;
        // Any rectangle that holds most of the cells holds their median too.
        let x = first(bounds.left, bounds.right, |right| holds_most(Rect { right, ..bounds }));
        let y = first(bounds.top, bounds.bottom, |bottom| holds_most(Rect { bottom, ..bounds }));
        let mut cluster = Rect::at(self.nearest_to(Point::new(x, y))?, 1, 1);
        loop {
            let gap = LEAST_GAP + cluster.longer_side() / 2;
            let grown = self.within(cluster.grown(gap as i64).intersection(bounds)?).bounds()?;
            if grown == cluster {
                return holds_most(cluster).then_some(cluster);
            }
            cluster = grown;
        }
    }
}

/// The number in `low..=high` from which on `is_enough` holds.
fn first(mut low: i64, mut high: i64, is_enough: impl Fn(i64) -> bool) -> i64 {
    while low < high {
        let middle = low + (high - low) / 2;
        if is_enough(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bulk_is_a_cluster_of_most_cells() {
        let world = Rect::WORLD;
        let corners = [world.corner(), Point::new(world.right, world.bottom)];
        let square = Rect::at(Point::new(-900, 70), 3, 3);
        assert_eq!(Cells::from_iter(square.points().chain(corners)).bulk(), Some(square));
        assert_eq!(Cells::from_iter(corners).bulk(), None);
        assert_eq!(Cells::default().bulk(), None);
        let stream: Cells = (0..500).map(|n| Point::new(30 * n, 30 * n)).collect();
        assert_eq!(stream.bulk(), stream.bounds());
    }
}
