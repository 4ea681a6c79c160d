//! How much of a pattern is changing.

/// What each of two engines has to step. The one that holds the cells counts its own, and
/// estimates the other's.
#[derive(Clone, Copy)]
pub(super) struct Activity {
    pub(super) tiles: f64,
    pub(super) patches: f64,
}
