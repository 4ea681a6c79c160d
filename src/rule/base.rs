//! The two-state rule that every family is built on.

use super::file::RuleFile;
use super::larger::Larger;
use super::neighbourhood::{CENTRE, FULL_SQUARE, Neighbourhood, squares, turned};

/// Which cells are born and which survive. A rule that counts can express is never a table, so
/// that equal rules compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Base {
    Counts(Counts),
    /// A bit for each of the 512 squares.
    Table(Neighbourhood, [u8; 64]),
    /// A rule file, which has no two-state rule underneath and stands for itself.
    File(&'static RuleFile),
    /// Looks beyond the square, and so has no answer for one.
    Larger(&'static Larger),
}

impl Base {
    /// `lives` is asked only about squares with no cells outside the neighbourhood.
    pub(super) fn from_fn(neighbourhood: Neighbourhood, lives: impl Fn(u16) -> bool) -> Self {
        let seen = neighbourhood.mask() | CENTRE;
        let mut table = [0; 64];
        let mut counts = Counts { birth: 0, survival: 0 };
        for square in squares().filter(|square| lives(square & seen)) {
            table[usize::from(square / 8)] |= 1 << (square % 8);
            let set = if square & CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
            *set |= 1 << (square & !CENTRE).count_ones();
        }
        let table = Self::Table(neighbourhood, table);
        let counts = Self::Counts(counts);
        let only_counts_matter = neighbourhood == Neighbourhood::Moore
            && squares().all(|square| counts.next(square) == table.next(square));
        if only_counts_matter { counts } else { table }
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        match self {
            Self::Counts(_) => Neighbourhood::Moore,
            Self::Table(neighbourhood, _) => *neighbourhood,
            Self::File(file) => file.neighbourhood(),
            Self::Larger(larger) => larger.neighbourhood(),
        }
    }

    /// Whether the centre of `square` is alive in the next generation.
    #[inline]
    pub(super) fn next(&self, square: u16) -> bool {
        match self {
            Self::Counts(counts) => {
                counts.next(square & CENTRE != 0, (square & !CENTRE).count_ones() as u8)
            }
            Self::Table(_, table) => table[usize::from(square / 8)] >> (square % 8) & 1 == 1,
            Self::File(file) => file.next(square),
            Self::Larger(_) => false,
        }
    }

    pub(super) fn background(&self, generation: u64) -> bool {
        if let Self::Larger(larger) = self {
            return larger.background(generation);
        }
        let empty_space_fills = self.next(0);
        let full_space_stays = self.next(FULL_SQUARE);
        empty_space_fills && (full_space_stays || generation % 2 == 1)
    }

    pub(super) fn at(self, generation: u64) -> Self {
        if let Self::Larger(larger) = self {
            return Self::Larger(larger.at(generation));
        }
        if !self.next(0) {
            return self;
        }
        // On a live background, the stored cells are the dead ones.
        let inversion = if self.background(generation) { FULL_SQUARE } else { 0 };
        let next_background = self.background(generation ^ 1);
        Self::from_fn(self.neighbourhood(), |stored| {
            self.next(stored ^ inversion) != next_background
        })
    }

    pub(super) fn respects(&self, turn: impl Fn(i64, i64) -> (i64, i64)) -> bool {
        if let Self::File(file) = self {
            return file.respects(turn);
        }
        if let Self::Larger(larger) = self {
            return larger.respects(turn);
        }
        let seen = self.neighbourhood().mask() | CENTRE;
        turned(seen, &turn) == Some(seen)
            && squares().filter(|square| square & !seen == 0).all(|square| {
                turned(square, &turn).is_some_and(|image| self.next(image) == self.next(square))
            })
    }
}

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
