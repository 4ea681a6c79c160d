//! Cuts a picture into rectangles of whole characters, and compares them between frames.

use ratatui::layout::{Rect, Size};

use super::sixel;
use crate::render::bitmap::Bitmap;
use crate::tui::exchange::graphics::{Picture, Protocol};

/// In pixels. Smaller tiles make a small change cheaper, but each image costs the terminal time.
const LARGEST_TILE: Size = Size::new(384, 216);

/// Rectangles that hold each shown character once. Text changes only the cuts that are near it.
pub(super) fn cut(picture: &Picture, limits: sixel::Limits) -> Vec<Rect> {
    let Picture { area, character, .. } = *picture;
    let limit = if picture.protocol == Protocol::Sixel { limits.size } else { LARGEST_TILE };
    let width = (LARGEST_TILE.width.min(limit.width) / character.width).max(1);
    let height = (LARGEST_TILE.height.min(limit.height) / character.height).max(1);
    let mut tiles = Vec::new();
    for y in (area.top()..area.bottom()).step_by(height.into()) {
        for x in (area.left()..area.right()).step_by(width.into()) {
            tiles.extend(shown_parts(picture, Rect::new(x, y, width, height).intersection(area)));
        }
    }
    tiles
}

/// Each run of shown characters extends the part above it, if that has the same ends.
fn shown_parts(picture: &Picture, block: Rect) -> Vec<Rect> {
    let area = picture.area;
    let mut parts: Vec<Rect> = Vec::new();
    for y in block.top()..block.bottom() {
        let start =
            usize::from(y - area.y) * usize::from(area.width) + usize::from(block.x - area.x);
        let mut x = block.x;
        for run in picture.is_shown[start..][..block.width.into()].chunk_by(bool::eq) {
            let width = run.len() as u16;
            if run[0] {
                let is_above = |part: &Rect| (part.x, part.width, part.bottom()) == (x, width, y);
                match parts.iter().position(is_above) {
                    Some(above) => parts[above].height += 1,
                    None => parts.push(Rect::new(x, y, width, 1)),
                }
            }
            x += width;
        }
    }
    parts
}

/// A picture with its pixels.
pub(super) struct Painted {
    pub(super) protocol: Protocol,
    pub(super) character: Size,
    pub(super) bitmap: Bitmap,
    area: Rect,
}

impl Painted {
    pub(super) fn of(picture: Picture) -> Self {
        let Picture { protocol, area, character, paint, .. } = picture;
        Self { protocol, character, bitmap: paint(), area }
    }

    /// The rows of pixels in a tile.
    pub(super) fn rows(&self, tile: Rect) -> Vec<&[u8]> {
        let across = |columns: u16| usize::from(columns) * usize::from(self.character.width);
        let down = |rows: u16| usize::from(rows) * usize::from(self.character.height);
        let rows = self.bitmap.pixels.chunks(self.bitmap.width);
        rows.skip(down(tile.y - self.area.y))
            .take(down(tile.height))
            .map(|row| &row[across(tile.x - self.area.x)..][..across(tile.width)])
            .collect()
    }

    /// Whether a tile looks the same in both, however their palettes are numbered.
    pub(super) fn matches(&self, other: &Self, tile: Rect) -> bool {
        if (self.protocol, self.area, self.character)
            != (other.protocol, other.area, other.character)
        {
            return false;
        }
        let palette = &self.bitmap.palette;
        let other_palette = &other.bitmap.palette;
        let is_same_palette = palette == other_palette;
        let is_same_colour = |(&ours, &theirs): (&u8, &u8)| {
            palette[usize::from(ours)] == other_palette[usize::from(theirs)]
        };
        self.rows(tile).into_iter().zip(other.rows(tile)).all(|(ours, theirs)| {
            (is_same_palette && ours == theirs) || ours.iter().zip(theirs).all(is_same_colour)
        })
    }
}
