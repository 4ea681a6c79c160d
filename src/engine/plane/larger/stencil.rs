//! A neighbourhood, in the form that counting needs.

use crate::geometry::{Point, Rect};
use crate::rule::{Grid, Larger};

pub(super) struct Stencil {
    /// How far it reaches to either side. For triangles that is more than the range.
    pub(super) reach: usize,
    /// How far it reaches up and down.
    pub(super) range: usize,
    /// Its cells, with the centre: the highest count.
    pub(super) size: u32,
    pub(super) is_square: bool,
    pub(super) spans: Vec<Span>,
    /// For triangles whose x + y is odd.
    pub(super) flipped_spans: Option<Vec<Span>>,
}

/// Neighbours side by side, counted from the top left of [`Stencil::around`] a cell.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) row: u16,
    pub(super) start: u16,
    /// The column after the last.
    pub(super) end: u16,
}

impl Stencil {
    pub(super) fn of(rule: &Larger, grid: Option<Grid>) -> Self {
        let range = rule.range() as i32;
        let reach = rule.range_across() as i32;
        let spans_of = |is_flipped| {
            let mut spans = Vec::new();
            for dy in -range..=range {
                spans.extend(rule.spans(dy, is_flipped).iter().map(|&(first, last)| Span {
                    row: (dy + range) as u16,
                    start: (first + reach) as u16,
                    end: (last + reach + 1) as u16,
                }));
            }
            spans
        };
        let is_origin_flipped = rule.is_flipped(Point::default(), grid);
        let spans = spans_of(is_origin_flipped);
        Self {
            reach: reach as usize,
            range: range as usize,
            size: rule.size(),
            is_square: rule.is_square(),
            spans,
            flipped_spans: rule.is_triangular().then(|| spans_of(!is_origin_flipped)),
        }
    }

    /// Holds the neighbours of the cells in `rect`, and the cells whose neighbours they are.
    #[inline(always)]
    pub(super) fn around(&self, rect: Rect) -> Rect {
        Rect {
            left: rect.left - self.reach as i64,
            top: rect.top - self.range as i64,
            right: rect.right + self.reach as i64,
            bottom: rect.bottom + self.range as i64,
        }
    }

    /// Tiles grow with the range, so that their surroundings stay in proportion to them.
    pub(super) fn tile_side(&self) -> usize {
        (4 * self.range).next_power_of_two().clamp(64, 512)
    }

    #[inline(always)]
    pub(super) fn bytes_per_count(&self) -> usize {
        match self.size {
            0..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        }
    }
}
