//! Real pixels: what the terminal offers, and a picture to show.

use ratatui::layout::{Rect, Size};

use crate::config::Graphics;
use crate::render::bitmap::Bitmap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Kitty,
    Sixel,
}

/// What the terminal has said so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offer {
    pub(crate) has_kitty: bool,
    pub(crate) has_sixel: bool,
    /// In pixels, and never zero.
    pub(crate) character: Option<Size>,
}

/// Pixels to show over an area of the screen.
pub(crate) struct Picture {
    pub(crate) protocol: Protocol,
    pub(crate) area: Rect,
    /// In pixels.
    pub(crate) character: Size,
    /// For each character of the area in reading order, `false` where text covers it.
    pub(crate) is_shown: Vec<bool>,
    /// Fills the area exactly. It is called off the loop's thread.
    pub(crate) paint: Box<dyn FnOnce() -> Bitmap + Send>,
}

impl Offer {
    /// `None` means text.
    pub(crate) fn protocol_for(self, wish: Graphics) -> Option<Protocol> {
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
