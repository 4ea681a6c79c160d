//! Which cells are in view, how large, and where on the screen.

pub(super) mod camera;
pub(super) mod extent;
pub(super) mod layout;
pub(super) mod zoom;
