//! Real pixels: what the terminal offers, and a picture to show.

use ratatui::layout::{Rect, Size};

use crate::config::Graphics;
use crate::render::bitmap::Bitmap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Kitty,
    Sixel,
}

/// What the terminal has said so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Offer {
    pub(super) has_kitty: bool,
    pub(super) has_sixel: bool,
    /// In pixels, and never zero.
    pub(super) character: Option<Size>,
}

/// Pixels to show over an area of the screen.
pub(super) struct Picture {
    pub(super) protocol: Protocol,
    pub(super) area: Rect,
    /// In pixels.
    pub(super) character: Size,
    /// For each character of the area in reading order, `false` where text covers it.
    pub(super) is_shown: Vec<bool>,
    /// Fills the area exactly. It is called off the loop's thread.
    pub(super) paint: Box<dyn FnOnce() -> Bitmap + Send>,
}

impl Offer {
    /// `None` means text.
    pub(super) fn protocol_for(self, wish: Graphics) -> Option<Protocol> {
        match wish {
            Graphics::Kitty => Some(Protocol::Kitty),
            Graphics::Sixel => Some(Protocol::Sixel),
            Graphics::Auto if self.character.is_none() => None,
            Graphics::Auto if self.has_kitty => Some(Protocol::Kitty),
            Graphics::Auto if self.has_sixel => Some(Protocol::Sixel),
            Graphics::Auto | Graphics::Text => None,
        }
    }
}
