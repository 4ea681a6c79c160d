//! A copy of a rectangle of the universe, without tiles or edges: 1 for a live cell, else 0.

use super::axis::Axis;
use super::stencil::Stencil;
use super::tile::{ByteTileMap, STRIP};
use crate::geometry::{Point, Rect};

#[derive(Default)]
pub(super) struct Window {
    cells: Vec<u8>,
    pub(super) width: usize,
    pub(super) height: usize,
    /// From one row to the next. It leaves room for a strip that starts in the last column.
    pub(super) stride: usize,
}

impl Window {
    /// The size of the window around a whole tile.
    pub(super) fn most_cells(tile_side: usize, stencil: &Stencil) -> usize {
        (tile_side + 2 * stencil.reach + 2 * STRIP) * (tile_side + 2 * stencil.range)
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &[u8] {
        &self.cells[..self.stride * self.height]
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, area: Rect, tiles: &ByteTileMap, [columns, rows]: [Axis; 2]) {
        self.width = area.width() as usize;
        self.height = area.height() as usize;
        self.stride = self.width.next_multiple_of(STRIP) + STRIP;
        if self.cells.len() < self.stride * self.height {
            self.cells.resize(self.stride * self.height, 0);
        }
        let mut y = 0;
        for rows in rows.spans(area.top, area.bottom) {
            let mut x = 0;
            // Whole strips are copied. What sticks out is overwritten by the next span.
            for columns in columns.spans(area.left, area.right) {
                let corner = Point::new(columns.start, rows.start);
                let states =
                    if rows.exists && columns.exists { tiles.states_from(corner) } else { None };
                for strip in 0..columns.length.div_ceil(STRIP) {
                    let target = &mut self.cells[y * self.stride + x + strip * STRIP..];
                    let (source, source_stride) = match states {
                        Some(states) => (&states[strip * STRIP..], tiles.side()),
                        None => (&[0; STRIP][..], 0),
                    };
                    for row in 0..rows.length {
                        let mut live = strip_at(source, row * source_stride);
                        for cell in &mut live {
                            *cell = u8::from(*cell == 1);
                        }
                        set_strip(target, row * self.stride, live);
                    }
                }
                x += columns.length;
            }
            y += rows.length;
        }
    }
}

#[inline(always)]
pub(super) fn strip_at<T: Copy>(items: &[T], start: usize) -> [T; STRIP] {
    items[start..start + STRIP].try_into().expect("the slice is as long as a strip")
}

#[inline(always)]
pub(super) fn set_strip(items: &mut [u8], start: usize, strip: [u8; STRIP]) {
    // `copy_from_slice` can become a call, which costs more than the copy.
    let target: &mut [u8; STRIP] =
        (&mut items[start..start + STRIP]).try_into().expect("the slice is as long as a strip");
    *target = strip;
}
