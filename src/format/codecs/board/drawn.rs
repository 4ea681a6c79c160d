//! Boards that are drawn with two symbols, such as `#` and `.`, or with one symbol and spaces.

use super::heading::{Heading, bare_sides};
use super::rows::Rows;
use super::symbols::{Symbols, split_lead_in};
use crate::format::error::ReadError;
use crate::format::parsing::notation::Notation;
use crate::format::parsing::partial::PartialPattern;
use crate::geometry::Point;

/// Gives the numbers of rows and columns.
pub(super) fn read(
    text: &str,
    symbols: Symbols,
    partial: &mut PartialPattern,
) -> Result<[u64; 2], ReadError> {
    if symbols.dead.is_alphabetic() {
        let Symbols { dead, alive } = symbols;
        partial.warn(&format!("{alive} was read as alive, and {dead} as dead"));
    }
    let mut heading = Heading::default();
    let mut rows = Rows::new(symbols);
    let mut spaced = SpacedRows::default();
    for (number, line) in (1..).zip(text.lines()) {
        let (lead_in, cells) = split_lead_in(line);
        let has_mark = line.trim_start().starts_with(['#', '!']);
        let is_divider = symbols.alive != '#' && line.trim().bytes().all(|byte| byte == b'#');
        let is_comment = has_mark && (is_divider || !symbols.is_row(cells));
        let has_only_symbols = line.trim().chars().all(|c| symbols.value(c).is_some());
        if is_comment {
            heading.read_comment(number, line, partial);
        } else if !partial.has_rows() && !has_only_symbols && bare_sides(line).is_some() {
            heading.read_bare_size(number, line);
            spaced = SpacedRows::default();
        } else if symbols.is_row(cells) {
            if symbols.dead == ' ' {
                spaced.read_line(number, line, symbols.alive, partial)?;
            } else {
                rows.read_lead_in(number, lead_in, partial);
                rows.read_line(number, cells, partial)?;
            }
        } else {
            heading.read_title(number, line, partial);
        }
    }
    let (size, notation) = if symbols.dead == ' ' {
        (spaced.finish(&heading, partial)?, Notation::unbroken(' ', symbols.alive))
    } else {
        rows.finish()?
    };
    partial.notation = Some(heading.finish(size, notation)?);
    Ok(size)
}

/// Rows in which spaces are the dead cells. Editors cut those from the ends of lines.
#[derive(Default)]
struct SpacedRows {
    /// Up to the last line that is not empty.
    height: u64,
    /// Empty lines since then.
    empty_lines: u64,
    width: u64,
    has_cells_in_even_columns: bool,
    has_cells_in_odd_columns: bool,
    first_line_with_several_cells: Option<usize>,
}

impl SpacedRows {
    fn read_line(
        &mut self,
        number: usize,
        line: &str,
        alive: char,
        partial: &mut PartialPattern,
    ) -> Result<(), ReadError> {
        if line.is_empty() {
            self.empty_lines += u64::from(self.height > 0);
            return Ok(());
        }
        let y = self.height + self.empty_lines;
        let mut length = 0;
        for c in line.chars() {
            if c == alive {
                partial.begin_row()?;
                partial.add_run(number, Point::new(length as i64, y as i64), 1)?;
                self.has_cells_in_even_columns |= length % 2 == 0;
                self.has_cells_in_odd_columns |= length % 2 == 1;
            } else if c != ' ' {
                return Err(ReadError::stray(number, c, "write . for the dead cells"));
            }
            length += 1;
        }
        if line.trim().contains(' ') {
            self.first_line_with_several_cells.get_or_insert(number);
        }
        self.width = self.width.max(length);
        self.height = y + 1;
        self.empty_lines = 0;
        Ok(())
    }

    fn finish(
        self,
        heading: &Heading,
        partial: &mut PartialPattern,
    ) -> Result<[u64; 2], ReadError> {
        let size = [self.height, self.width];
        let stated = heading.sizes();
        if stated.contains(&size) {
            return Ok(size);
        }
        if let Some(line) = self.first_line_with_several_cells
            && self.has_cells_in_even_columns != self.has_cells_in_odd_columns
        {
            return Err(ReadError::at(
                line,
                "it is unclear whether the spaces are dead cells or only part the cells; write . for the dead cells",
            ));
        }
        let fits = |&[height, width]: &[u64; 2]| height == self.height && width >= self.width;
        if let Some(size) = stated.into_iter().find(fits) {
            return Ok(size);
        }
        // Spaces cannot be seen, so nor can the edges.
        let Self { width, height, .. } = self;
        partial.warn(&format!("spaces were read as dead cells, on a {width}x{height} board"));
        Ok(size)
    }
}
