//! Which cells are neighbours.
//!
//! A *square* is the live cells among a cell and the eight around it, as bits in reading order:
//!
//! ```text
//! 0 1 2
//! 3 4 5
//! 6 7 8
//! ```

/// The cell itself, in its square.
pub(crate) const CENTRE: u16 = 1 << 4;
pub(super) const FULL_SQUARE: u16 = 0b111_111_111;

pub(super) const NW: u16 = 1 << 0;
pub(super) const N: u16 = 1 << 1;
pub(super) const NE: u16 = 1 << 2;
pub(super) const W: u16 = 1 << 3;
pub(super) const E: u16 = 1 << 5;
pub(super) const SW: u16 = 1 << 6;
pub(super) const S: u16 = 1 << 7;
pub(super) const SE: u16 = 1 << 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    Moore,
    /// A hexagonal grid, sheared so that it fits the square one.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    /// The neighbours' bits in a square.
    pub(crate) fn mask(self) -> u16 {
        self.ring().iter().sum()
    }

    /// The neighbours, clockwise from the north.
    pub(super) fn ring(self) -> &'static [u16] {
        match self {
            Self::Moore => &[N, NE, E, SE, S, SW, W, NW],
            Self::Hexagonal => &[N, E, SE, S, W, NW],
            Self::VonNeumann => &[N, E, S, W],
        }
    }
}

pub(super) fn squares() -> impl Iterator<Item = u16> {
    0..=FULL_SQUARE
}

/// `square` with each cell moved by `turn`. `None` if one leaves the square.
pub(super) fn turned(square: u16, turn: impl Fn(i64, i64) -> (i64, i64)) -> Option<u16> {
    let mut turned = 0;
    for bit in (0..9).filter(|bit| square >> bit & 1 == 1) {
        let (x, y) = turn(bit % 3 - 1, bit / 3 - 1);
        if x.abs() > 1 || y.abs() > 1 {
            return None;
        }
        turned |= 1 << (3 * (y + 1) + x + 1);
    }
    Some(turned)
}
