//! The cells of shapes, fills and text. They are in state 1, unless they are copies.

mod flood;
mod lettering;
#[cfg(test)]
mod tests;

pub(crate) use flood::flood;
pub(crate) use lettering::lettering;

use crate::cells::{Builder, Cells, PasteMode};
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::text::quoted;

/// Of anything that is drawn at once. Work of this size takes a fraction of a second.
const LONGEST_SIDE: u64 = 4096;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum NotDrawn {
    #[error("that is too large to draw: the limit is {LONGEST_SIDE} cells on a side")]
    TooLarge,
    #[error("that space is not enclosed, so the fill would never end")]
    NotEnclosed,
    #[error("there are no live cells to tile with")]
    NoTile,
    #[error("there is no room for a second copy; select more space around the cells")]
    NoRoom,
    #[error("there is no text to draw")]
    NoText,
    #[error("the font has no {} (U+{:04X}); it has A to Z, digits and punctuation", quoted(&.0.to_string()), u32::from(*.0))]
    NotInFont(char),
    #[error(transparent)]
    Limit(#[from] Limit),
}

fn check_size(area: Rect) -> Result<(), NotDrawn> {
    if area.longer_side() <= LONGEST_SIDE { Ok(()) } else { Err(NotDrawn::TooLarge) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Line,
    Rectangle,
    Ellipse,
}

impl Figure {
    /// Between two ends, or two corners of its box.
    pub(crate) fn outline(self, from: Point, to: Point) -> Result<Cells, NotDrawn> {
        let area = Rect::spanning(from, to);
        check_size(area)?;
        Ok(match self {
            Self::Line => from.line_to(to).collect(),
            Self::Rectangle => area.sides().into_iter().flat_map(Rect::points).collect(),
            Self::Ellipse => ellipse(area),
        })
    }
}

fn ellipse(area: Rect) -> Cells {
    let (width, height) = (area.width() as i64, area.height() as i64);
    // The cells between a side of the box and the ellipse, at one place along that side.
    let inset = |place: i64, length: i64, depth: i64| {
        let sine = (2 * place + 1 - length) as f64 / length as f64;
        let inset = (1.0 - (1.0 - sine * sine).sqrt()) * depth as f64 / 2.0;
        (inset.round() as i64).min((depth - 1) / 2)
    };
    // The ends of the rows leave gaps where it is flat, and those of the columns where it is steep.
    let rows = (0..height).map(|y| (inset(y, height, width), y));
    let columns = (0..width).map(|x| (x, inset(x, width, height)));
    let with_opposite = |(x, y)| [(x, y), (width - 1 - x, height - 1 - y)];
    rows.chain(columns).flat_map(with_opposite).map(|(x, y)| area.corner().offset(x, y)).collect()
}

/// The cells of `area` that are empty.
pub(crate) fn inverse(cells: &Cells, area: Rect) -> Result<Cells, NotDrawn> {
    check_size(area)?;
    let mut full = Builder::default();
    for y in area.top..=area.bottom {
        full.add_run(Point::new(area.left, y), area.width());
    }
    Ok(full.finish().pasted(&cells.within(area).map_states(|_| 1), PasteMode::Xor))
}

/// The cells in `area`, and as many whole copies around them as fit it, `gap` cells apart.
pub(crate) fn tiling(cells: &Cells, area: Rect, gap: u16) -> Result<Cells, NotDrawn> {
    check_size(area)?;
    let tile = cells.within(area);
    let bounds = tile.bounds().ok_or(NotDrawn::NoTile)?;
    let dx = bounds.width() as i64 + i64::from(gap);
    let dy = bounds.height() as i64 + i64::from(gap);
    let (left, above) = ((bounds.left - area.left) / dx, (bounds.top - area.top) / dy);
    let columns = left + 1 + (area.right - bounds.right) / dx;
    let rows = above + 1 + (area.bottom - bounds.bottom) / dy;
    if (columns, rows) == (1, 1) {
        return Err(NotDrawn::NoRoom);
    }
    let first = tile.moved(-left * dx, -above * dy)?;
    Ok(repeated(repeated(first, columns, dx, 0)?, rows, 0, dy)?)
}

/// By doubling. Of an odd number, the middle copy is made twice.
fn repeated(cells: Cells, copies: i64, dx: i64, dy: i64) -> Result<Cells, Limit> {
    if copies == 1 {
        return Ok(cells);
    }
    let shift = copies / 2;
    let half = repeated(cells, copies - shift, dx, dy)?;
    Ok(half.union(&half.moved(shift * dx, shift * dy)?))
}
