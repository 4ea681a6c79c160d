//! What a terminal says when it is asked something. None of it is a key.

use crate::render::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// To `CSI c`, which every terminal answers once it has dealt with all that came before.
    DeviceAttributes,
    /// To `OSC 11`.
    Background(Rgb),
}
