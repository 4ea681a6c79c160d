//! A generation that has been asked for and not yet reached.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Destination {
    /// The generation at which the stepping began.
    pub(crate) from: u64,
    pub(crate) generation: u64,
    pub(crate) purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The pattern is running, and these generations have fallen due.
    Running,
    /// The user named a later generation.
    GoingForward,
    /// The user named an earlier generation, which is recomputed from one before it.
    GoingBack,
}

impl Destination {
    pub(crate) fn was_named(self) -> bool {
        self.purpose != Purpose::Running
    }
}
