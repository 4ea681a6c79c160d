//! How a board was spelled, so that it can be written back in the same way.

use std::io::{self, Write};
use std::sync::Arc;

use crate::geometry::{Point, Rect};
use crate::pattern::{About, Pattern};
use crate::rule::Rule;

/// A part of the lines above a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Text(String),
    Height,
    Width,
    Generation,
}

/// The titles and comments above a board, and what a reader takes from them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Remarks {
    pub(crate) text: String,
    pub(crate) about: Arc<About>,
    pub(crate) rule: Rule,
}

/// A board's heading and symbols, and what stands around and between its cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notation {
    pub(crate) remarks: Remarks,
    pub(crate) heading: Vec<Piece>,
    pub(crate) dead: String,
    pub(crate) alive: String,
    /// Before the first cell.
    pub(crate) opening: String,
    /// Between the cells of a row.
    pub(crate) separator: String,
    /// Between the last cell of a row and the first of the next.
    pub(crate) row_break: String,
    /// After the last cell.
    pub(crate) closing: String,
}

impl Notation {
    /// Whether its own heading says which generation it is.
    pub(crate) fn states_generation(&self) -> bool {
        self.heading.contains(&Piece::Generation)
    }

    pub(crate) fn has_remarks(&self) -> bool {
        !self.remarks.text.is_empty()
    }

    pub(crate) fn without_remarks(self) -> Self {
        Self { remarks: Remarks::default(), ..self }
    }

    /// One row a line, with nothing between the cells.
    pub(crate) fn unbroken(dead: char, alive: char) -> Self {
        Self {
            dead: dead.into(),
            alive: alive.into(),
            row_break: "\n".into(),
            closing: "\n".into(),
            ..Self::default()
        }
    }

    /// Every cell of `area`, which holds all the live ones.
    pub(crate) fn write(
        &self,
        pattern: &Pattern,
        area: Rect,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        out.write_all(self.remarks.text.as_bytes())?;
        for piece in &self.heading {
            match piece {
                Piece::Text(text) => write!(out, "{text}")?,
                Piece::Height => write!(out, "{}", area.height())?,
                Piece::Width => write!(out, "{}", area.width())?,
                Piece::Generation => write!(out, "{}", pattern.generation)?,
            }
        }
        let mut at = area.corner();
        let mut gap = &self.opening;
        let mut fill_to = |end: Point, symbol: &str| -> io::Result<()> {
            while (at.y, at.x) < (end.y, end.x) && at.y <= area.bottom {
                out.write_all(gap.as_bytes())?;
                out.write_all(symbol.as_bytes())?;
                if at.x < area.right {
                    at.x += 1;
                    gap = &self.separator;
                } else {
                    at = Point::new(area.left, at.y + 1);
                    gap = &self.row_break;
                }
            }
            Ok(())
        };
        pattern.cells.try_for_each_run(|run| {
            fill_to(run.start, &self.dead)?;
            fill_to(run.start.offset(run.length as i64, 0), &self.alive)
        })?;
        fill_to(Point::new(area.left, area.bottom + 1), &self.dead)?;
        out.write_all(self.closing.as_bytes())
    }
}
