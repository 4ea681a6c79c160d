//! How large cells are, and the shapes that draw them at each size.

use std::fmt;

use crate::raster::Viewport;

/// A scale. Above 0, a cell is that many rows high. At 0 it is one column wide, and each step
/// below halves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Zoom(i8);

impl Zoom {
    pub(super) const CLOSEST: Self = Self(4);
    pub(super) const TWO_ROWS: Self = Self(2);
    pub(super) const ONE_ROW: Self = Self(1);
    pub(super) const HALF_ROW: Self = Self(0);
    pub(super) const FARTHEST: Self = Self(-1 - Viewport::MAX_SHIFT as i8);

    /// The nearest to so many pixels a cell, where a column is taken to be eight pixels wide.
    pub(super) fn of_pixels(pixels: f64) -> Self {
        let columns = pixels / 8.0;
        let steps = if columns > 2.0 { columns / 2.0 } else { columns.log2() };
        Self::HALF_ROW.by(steps.round() as i8)
    }

    /// Closer by `steps`, or further out if that is negative.
    pub(super) fn by(self, steps: i8) -> Self {
        Self(self.0 + steps).clamp(Self::FARTHEST, Self::CLOSEST)
    }
}

/// Columns of characters to cells.
impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            1.. => write!(f, "{}:1", 2 * self.0),
            -12.. => write!(f, "1:{}", 1 << -self.0),
            _ => write!(f, "1:2^{}", -self.0),
        }
    }
}

/// The shape that a dot of the viewport takes on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DotShape {
    /// This many rows high, and twice as many columns wide.
    Block(u16),
    /// A block whose row lies half a cell to the left of the row above, so that it touches six others.
    Hexagon(u16),
    HalfBlock,
    Braille,
}

impl DotShape {
    /// The largest shape that is no larger than a cell at `zoom`, or else the smallest there is.
    pub(super) fn at(zoom: Zoom, is_hexagonal: bool) -> Self {
        match zoom.0 {
            1.. if is_hexagonal => Self::Hexagon(zoom.0 as u16),
            1.. => Self::Block(zoom.0 as u16),
            0 => Self::HalfBlock,
            _ => Self::Braille,
        }
    }

    /// At `zoom`, a dot of this shape is `2^shift` cells on a side.
    pub(super) fn shift(self, zoom: Zoom) -> u32 {
        match self {
            Self::Block(_) | Self::Hexagon(_) | Self::HalfBlock => 0,
            Self::Braille => (-1 - zoom.0).max(0) as u32,
        }
    }

    /// How many columns of a row of characters lie beyond the left edge of the board.
    pub(super) fn columns_cut_off(self, row: u16) -> u16 {
        if let Self::Hexagon(size) = self { row / size * size } else { 0 }
    }

    /// The dots that so many columns and rows of characters hold, with any fraction.
    pub(super) fn dots_in(self, columns: u16, rows: u16) -> (f64, f64) {
        let per_column = match self {
            Self::Block(size) | Self::Hexagon(size) => 0.5 / f64::from(size),
            Self::HalfBlock => 1.0,
            Self::Braille => 2.0,
        };
        (f64::from(columns) * per_column, f64::from(rows) * per_column * 2.0)
    }
}
