//! One direction of the universe: where its edges are, and where its tiles meet.

use super::tile::ORIGIN;
use crate::geometry::Rect;
use crate::rule::{Edges, Grid};

#[derive(Clone, Copy)]
pub(super) struct Axis {
    first: i64,
    last: i64,
    wraps: bool,
    tile_origin: i64,
    /// A power of two.
    tile_side: i64,
}

/// Columns or rows next to each other, within one tile.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: i64,
    pub(super) length: usize,
    /// Otherwise they lie beyond a dead edge.
    pub(super) exists: bool,
}

impl Axis {
    /// The columns and the rows. An infinite side runs on past the world, so that a cell born
    /// there is noticed.
    pub(super) fn both(grid: Option<Grid>, tile_side: usize) -> [Self; 2] {
        let area = grid.map_or(Rect::WORLD, Grid::rect);
        let is_joined = grid.is_some_and(|grid| grid.edges != Edges::Dead);
        let tile_side = tile_side as i64;
        let axis = |length: u32, first, last, tile_origin| match length {
            0 => Self { first: i64::MIN, last: i64::MAX, wraps: false, tile_origin, tile_side },
            _ => Self { first, last, wraps: is_joined, tile_origin, tile_side },
        };
        [
            axis(grid.map_or(0, |grid| grid.width), area.left, area.right, ORIGIN.x),
            axis(grid.map_or(0, |grid| grid.height), area.top, area.bottom, ORIGIN.y),
        ]
    }

    /// What the places from `from` to `to` stand for, in order.
    #[inline(always)]
    pub(super) fn spans(self, mut from: i64, to: i64) -> impl Iterator<Item = Span> {
        std::iter::from_fn(move || {
            if from > to {
                return None;
            }
            let span = self.span(from, to - from + 1);
            from += span.length as i64;
            Some(span)
        })
    }

    /// Like [`Axis::spans`], but only those that exist, and at most once around a torus.
    #[inline(always)]
    pub(super) fn distinct_spans(self, from: i64, to: i64) -> impl Iterator<Item = Span> {
        let to = if self.wraps { to.min(from + (self.last - self.first)) } else { to };
        self.spans(from, to).filter(|span| span.exists)
    }

    #[inline(always)]
    fn span(self, mut start: i64, most: i64) -> Span {
        if start < self.first || start > self.last {
            if !self.wraps {
                let length = if start < self.first { most.min(self.first - start) } else { most };
                return Span { start, length: length as usize, exists: false };
            }
            start = self.first + (start - self.first).rem_euclid(self.last - self.first + 1);
        }
        let end_of_tile = ((start - self.tile_origin) | (self.tile_side - 1)) + self.tile_origin;
        let length = most.min(end_of_tile.min(self.last) - start + 1);
        Span { start, length: length as usize, exists: true }
    }
}
