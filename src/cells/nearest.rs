//! Finding the cell that is nearest to a point.

use super::{Cells, Content, Node, ones};
use crate::geometry::Point;

/// Seen from afar, millions of blocks of a slanting line can be almost equally near.
const MOST_LEAVES_SEARCHED: u32 = 1024;

impl Cells {
    /// The nearest cell that is not in state 0, in a straight line. Where more than a thousand
    /// blocks could hold it, this is the nearest in those that were searched.
    pub(crate) fn nearest_to(&self, point: Point) -> Option<Point> {
        let mut search = Search { point, nearest: None, leaves_searched: 0 };
        search.visit(&self.root, Self::square(self.level).corner(), self.level);
        search.nearest.map(|(_, cell)| cell)
    }
}

struct Search {
    point: Point,
    /// With the square of its distance.
    nearest: Option<(u128, Point)>,
    leaves_searched: u32,
}

impl Search {
    fn visit(&mut self, node: &Node, corner: Point, level: u32) {
        match node.content() {
            None => {}
            Some(Content::Leaf(block, ..)) => {
                self.leaves_searched += 1;
                for (y, &row) in block.iter().enumerate() {
                    ones(row).for_each(|x| self.consider(corner.offset(x as i64, y as i64)));
                }
            }
            Some(Content::Branch(children, _)) => self.visit_nearest_first(children, corner, level),
        }
    }

    fn visit_nearest_first(&mut self, children: &[Node; 4], corner: Point, level: u32) {
        let mut candidates = [0, 1, 2, 3].map(|quadrant| {
            let (dx, dy) = Node::quadrant_offset(level, quadrant);
            let corner = corner.offset(dx, dy);
            let bounds = children[quadrant].bounds()?.offset(corner.x, corner.y);
            Some((self.squared_distance(bounds.clamp(self.point)), &children[quadrant], corner))
        });
        candidates.sort_by_key(|candidate| candidate.map(|(distance, ..)| distance));
        for (distance, child, corner) in candidates.into_iter().flatten() {
            if self.would_be_nearest(distance) && self.leaves_searched < MOST_LEAVES_SEARCHED {
                self.visit(child, corner, level - 1);
            }
        }
    }

    fn consider(&mut self, cell: Point) {
        let distance = self.squared_distance(cell);
        if self.would_be_nearest(distance) {
            self.nearest = Some((distance, cell));
        }
    }

    fn would_be_nearest(&self, distance: u128) -> bool {
        self.nearest.is_none_or(|(least, _)| distance < least)
    }

    /// Saturates only for a point far outside the world.
    fn squared_distance(&self, cell: Point) -> u128 {
        let dx = u128::from(cell.x.abs_diff(self.point.x));
        let dy = u128::from(cell.y.abs_diff(self.point.y));
        (dx * dx).saturating_add(dy * dy)
    }
}
