//! Real pixels: what the user wishes, what the terminal offers, and a picture to show.

use std::fmt;
use std::str::FromStr;

use ratatui::layout::{Rect, Size};

use crate::render::bitmap::Bitmap;

/// How the user wants the cells drawn when they are smaller than half a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Graphics {
    #[default]
    Auto,
    Kitty,
    Sixel,
    Text,
}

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

impl Graphics {
    const ALL: [Self; 4] = [Self::Auto, Self::Kitty, Self::Sixel, Self::Text];
    pub(crate) const NAMES: [&str; 4] = ["auto", "kitty", "sixel", "text"];

    /// `None` means text.
    pub(super) fn protocol(self, offer: Offer) -> Option<Protocol> {
        match self {
            Self::Kitty => Some(Protocol::Kitty),
            Self::Sixel => Some(Protocol::Sixel),
            Self::Auto if offer.character.is_none() => None,
            Self::Auto if offer.has_kitty => Some(Protocol::Kitty),
            Self::Auto if offer.has_sixel => Some(Protocol::Sixel),
            Self::Auto | Self::Text => None,
        }
    }
}

impl FromStr for Graphics {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let index = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        index
            .map(|index| Self::ALL[index])
            .ok_or_else(|| format!("graphics must be one of {}", Self::NAMES.join(", ")))
    }
}

impl fmt::Display for Graphics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(Self::NAMES[*self as usize])
    }
}
