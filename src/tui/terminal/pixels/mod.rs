//! Shows pictures, in the [`kitty`] graphics protocol or in [`sixel`].
//!
//! A picture is cut into [`tiles`] of whole characters, which leave out all that text covers. So no
//! image ever overlaps text, and only the tiles that have changed are sent.

pub(super) mod kitty;
pub(super) mod painter;
pub(super) mod sixel;
#[cfg(test)]
mod tests;
mod tiles;

use std::mem;

use ratatui::layout::{Rect, Size};
use tiles::Painted;

use super::encoder::{Damage, Draft};
use super::escapes::Escapes;
use crate::tui::exchange::graphics::{Picture, Protocol};

/// The images that the terminal is showing.
#[derive(Default)]
pub(super) struct Images {
    painted: Option<Painted>,
    placed: Vec<Placed>,
    kitty_ids: kitty::Ids,
}

struct Placed {
    tile: Rect,
    /// A sixel image has none: it goes when text or another image is written over it.
    kitty_id: Option<u32>,
}

impl Images {
    /// The bytes of a whole frame. They must reach the terminal, because the next builds on them.
    pub(super) fn complete(&mut self, draft: Draft, limits: sixel::Limits) -> Vec<u8> {
        let Draft { mut escapes, picture, damage, screen, caret } = draft;
        let mut outdated = mem::take(&mut self.placed);
        let earlier = self.painted.take();
        if let Some(picture) = picture {
            let tiles = tiles::cut(&picture, limits);
            let mut painted = Painted::of(picture);
            if painted.protocol == Protocol::Sixel {
                sixel::reduce_colours(&mut painted.bitmap, limits.colours);
            }
            for tile in tiles {
                let is_intact = !damage.touches(tile)
                    && earlier.as_ref().is_some_and(|earlier| painted.matches(earlier, tile));
                let placed = match outdated.iter().position(|placed| placed.tile == tile) {
                    Some(index) if is_intact => outdated.swap_remove(index),
                    _ => self.place(&painted, tile, screen, &mut escapes),
                };
                self.placed.push(placed);
            }
            self.painted = Some(painted);
        }
        // Last, so that no gap shows even in a terminal without synchronized updates.
        for id in outdated.iter().filter_map(|placed| placed.kitty_id) {
            escapes.graphics(|bytes| kitty::delete(id, bytes));
            self.kitty_ids.release(id);
        }
        if let Some(caret) = caret {
            escapes.move_to(caret);
        }
        escapes.into_frame()
    }

    fn place(&mut self, painted: &Painted, tile: Rect, screen: Size, out: &mut Escapes) -> Placed {
        let mut rows = painted.rows(tile);
        let palette = &painted.bitmap.palette;
        out.move_to(tile.as_position());
        match painted.protocol {
            Protocol::Kitty => {
                let id = self.kitty_ids.take();
                out.graphics(|bytes| kitty::show(id, tile.as_size(), &rows, palette, bytes));
                Placed { tile, kitty_id: Some(id) }
            }
            Protocol::Sixel => {
                rows.truncate(sixel::room_below(tile.y, screen, painted.character));
                out.graphics(|bytes| sixel::show(&rows, palette, bytes));
                Placed { tile, kitty_id: None }
            }
        }
    }
}

/// Paints a picture and gives the frame that shows all of it, on a screen with room to spare.
pub(in crate::tui) fn encode_afresh(picture: Picture) -> Vec<u8> {
    let draft = Draft {
        escapes: Escapes::default(),
        picture: Some(picture),
        damage: Damage::default(),
        screen: Size::new(u16::MAX, u16::MAX),
        caret: None,
    };
    Images::default().complete(draft, sixel::Limits::default())
}
