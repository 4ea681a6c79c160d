//! Whether small cells are drawn in pixels or in braille.

use crate::config::Graphics;
use crate::tui::exchange::graphics::{Offer, Protocol};
use crate::tui::viewport::zoom::Surface;

pub(in crate::tui) struct PixelChoice {
    wish: Graphics,
    offer: Offer,
    is_link_slow: bool,
}

impl PixelChoice {
    pub(in crate::tui) fn new(wish: Graphics) -> Self {
        Self { wish, offer: Offer::default(), is_link_slow: false }
    }

    pub(in crate::tui) fn set_offer(&mut self, offer: Offer) {
        self.offer = offer;
    }

    pub(in crate::tui) fn set_link(&mut self, carries_pixels: bool) {
        self.is_link_slow = !carries_pixels;
    }

    /// Goes round text and the protocols on offer, from the one `in_use`. `None` if text is all there is.
    pub(in crate::tui) fn choose_next(&mut self, in_use: Option<Protocol>) -> Option<Graphics> {
        let Offer { has_kitty, has_sixel, .. } = self.offer;
        self.wish = match in_use {
            None if has_kitty => Graphics::Kitty,
            None | Some(Protocol::Kitty) if has_sixel => Graphics::Sixel,
            None => return None,
            Some(_) => Graphics::Text,
        };
        Some(self.wish)
    }

    /// Left to itself, it keeps to text on a slow link, and on a screen that is to have no colours.
    pub(in crate::tui) fn surface(&self, is_plain: bool) -> Surface {
        let prefers_text = self.wish == Graphics::Auto && (self.is_link_slow || is_plain);
        Surface {
            protocol: self.offer.protocol_for(self.wish).filter(|_| !prefers_text),
            character: self.offer.character.unwrap_or(Surface::default().character),
        }
    }
}
