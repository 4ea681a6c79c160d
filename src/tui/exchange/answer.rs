//! What a terminal says when it is asked something. None of it is a key.

use ratatui::layout::Size;

use crate::render::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) enum Answer {
    /// To `CSI c`, which every terminal answers once it has dealt with all that came before.
    DeviceAttributes { has_sixel: bool },
    /// To `OSC 11`.
    Background(Rgb),
    /// The terminal has accepted a trial image in the kitty graphics protocol.
    KittyGraphics,
    /// To `CSI 16 t`, in pixels.
    CharacterSize(Size),
    /// How many colours a sixel image may have.
    SixelColours(u16),
    /// How many pixels wide and high a sixel image may be.
    LargestSixel(Size),
    /// The terminal knows mode 1016, in which it reports the mouse in pixels.
    PixelMouse { is_on: bool },
}
