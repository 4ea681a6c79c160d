//! Life, and the rules like it: all that matters is how many of the eight neighbours are alive.

/// Bit `n` of each set stands for `n` live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Counts {
    pub(super) birth: u16,
    pub(super) survival: u16,
}

impl Counts {
    /// Born with three neighbours; survives with two or three.
    pub(crate) const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell is alive in the next generation.
    pub(crate) fn next(self, alive: bool, neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours & 1 == 1
    }
}
