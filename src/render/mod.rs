//! From cells to colours, for the screen and for picture files alike.
//!
//! [`ages`] gives each dot of a viewport its shade, [`image`] lays the cursor, the selection and
//! the like over those, and [`palette`] gives each kind of [`dot`] its colour in a [`theme`].
//! A [`bitmap`] is an image in pixels, which a terminal shows or [`record`] writes to a file.

pub(crate) mod ages;
pub(crate) mod bitmap;
pub(crate) mod dot;
pub(crate) mod image;
pub(crate) mod palette;
pub(crate) mod periods;
mod record;
mod state_colours;
mod theme;

pub(crate) use record::{PictureKind, Recording, Target};
pub(crate) use theme::{Rgb, THEMES, Theme};
