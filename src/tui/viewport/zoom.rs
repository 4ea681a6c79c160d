//! How large cells are, and the shapes that draw them at each size.

use std::fmt;

use ratatui::layout::Size;

use crate::raster::Viewport;
use crate::tui::exchange::graphics::Protocol;

/// A scale. Above 0, a cell is that many rows high. At 0 it is one column wide, and each step
/// below halves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Zoom(i8);

impl Zoom {
    pub(super) const CLOSEST: Self = Self(4);
    pub(super) const TWO_ROWS: Self = Self(2);
    pub(crate) const ONE_ROW: Self = Self(1);
    pub(crate) const HALF_ROW: Self = Self(0);
    pub(super) const FARTHEST: Self = Self(-1 - Viewport::MAX_SHIFT as i8);

    /// The nearest to so many pixels a cell, where a column is taken to be eight pixels wide.
    pub(crate) fn of_pixels(pixels: f64) -> Self {
        let columns = pixels / 8.0;
        let steps = if columns > 2.0 { columns / 2.0 } else { columns.log2() };
        Self::HALF_ROW.by(steps.round() as i8)
    }

    /// Closer by `steps`, or further out if that is negative.
    pub(crate) fn by(self, steps: i8) -> Self {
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

/// What the terminal can draw on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surface {
    /// `None` for text alone.
    pub(crate) protocol: Option<Protocol>,
    /// In pixels.
    pub(crate) character: Size,
}

impl Default for Surface {
    /// The size is a VT340's, for a terminal that does not say its own.
    fn default() -> Self {
        Self { protocol: None, character: Size::new(10, 20) }
    }
}

/// The shape that a dot of the viewport takes on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DotShape {
    /// This many rows high, and twice as many columns wide.
    Block(u16),
    /// A block whose row lies half a cell to the left of the row above, so that it touches six others.
    Hexagon(u16),
    HalfBlock,
    Braille,
    /// A square of `scale` pixels on a side.
    Pixels {
        scale: u16,
        character: Size,
        protocol: Protocol,
    },
}

impl DotShape {
    /// The largest shape that is no larger than a cell at `zoom`, or else the smallest there is.
    pub(crate) fn at(zoom: Zoom, surface: Surface, is_hexagonal: bool) -> Self {
        match (zoom.0, surface.protocol) {
            (1.., _) if is_hexagonal => Self::Hexagon(zoom.0 as u16),
            (1.., _) => Self::Block(zoom.0 as u16),
            (0, _) => Self::HalfBlock,
            (_, None) => Self::Braille,
            (_, Some(protocol)) => {
                let Surface { character, .. } = surface;
                let halvings = u32::from(zoom.0.unsigned_abs());
                let scale = u64::from(character.width).div_ceil(1 << halvings) as u16;
                Self::Pixels { scale, character, protocol }
            }
        }
    }

    /// At `zoom`, a dot of this shape is `2^shift` cells on a side.
    pub(crate) fn shift(self, zoom: Zoom) -> u32 {
        match self {
            Self::Block(_) | Self::Hexagon(_) | Self::HalfBlock => 0,
            Self::Braille => (-1 - zoom.0).max(0) as u32,
            Self::Pixels { character, .. } => {
                let halvings_to_a_pixel = u32::from(character.width).next_power_of_two().ilog2();
                u32::from(zoom.0.unsigned_abs())
                    .saturating_sub(halvings_to_a_pixel)
                    .min(Viewport::MAX_SHIFT)
            }
        }
    }

    /// How many columns of a row of characters lie beyond the left edge of the canvas.
    pub(crate) fn columns_cut_off(self, row: u16) -> u16 {
        if let Self::Hexagon(size) = self { row / size * size } else { 0 }
    }

    /// The dots that so many columns and rows of characters hold, with any fraction.
    pub(super) fn dots_in(self, columns: f64, rows: f64) -> (f64, f64) {
        let per_column = match self {
            Self::Block(size) | Self::Hexagon(size) => 0.5 / f64::from(size),
            Self::HalfBlock => 1.0,
            Self::Braille => 2.0,
            Self::Pixels { scale, character, .. } => {
                let dots = |characters: f64, pixels: u16| {
                    characters * f64::from(pixels) / f64::from(scale)
                };
                return (dots(columns, character.width), dots(rows, character.height));
            }
        };
        (columns * per_column, rows * per_column * 2.0)
    }
}
