//! From cells to colours, for the screen and for picture files alike.

mod glow;
mod picture;
mod record;
mod theme;

pub(crate) use glow::{Glow, Shade};
pub(crate) use picture::PictureKind;
pub(crate) use record::Recording;
pub(crate) use theme::{Rgb, THEMES, Theme};
