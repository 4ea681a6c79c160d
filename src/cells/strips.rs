//! Builds cells from whole rows, with one look-up for each block rather than for each word.

use super::{Block, Builder, Cells};
use crate::geometry::{Point, Rect};

/// Takes the rows of an area from the top, and passes them on a strip of blocks at a time.
pub(crate) struct StripBuilder {
    builder: Builder,
    area: Rect,
    /// The row that comes next.
    y: i64,
    /// The words of the rows since the last multiple of 64.
    strip: Vec<u64>,
}

impl StripBuilder {
    pub(crate) fn new(area: Rect) -> Self {
        Self { builder: Builder::default(), area, y: area.top, strip: Vec::new() }
    }

    fn words_per_row(&self) -> usize {
        self.area.width().div_ceil(64) as usize
    }

    /// `words` must cover the area's width, with the leftmost cell in the lowest bit.
    pub(crate) fn push_row(&mut self, words: impl Iterator<Item = u64>) {
        self.strip.extend(words.take(self.words_per_row()));
        self.y += 1;
        if self.y % 64 == 0 {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let words = self.words_per_row();
        let top = self.y - (self.strip.len() / words) as i64;
        for column in 0..words {
            let mut block: Block = [0; 64];
            for (bits, row) in block.iter_mut().zip(self.strip.chunks_exact(words)) {
                *bits = row[column];
            }
            self.builder.add_block(Point::new(self.area.left + 64 * column as i64, top), &block);
        }
        self.strip.clear();
    }

    pub(crate) fn finish(mut self) -> Cells {
        self.flush();
        self.builder.finish()
    }
}
