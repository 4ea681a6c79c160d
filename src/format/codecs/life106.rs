//! Life 1.06: the coordinates of one live cell on each line.

use std::io::{self, Write};

use super::life105;
use crate::cells::Cells;
use crate::format::error::ReadError;
use crate::format::parsing::lines;
use crate::format::parsing::partial::{PartialPattern, parse_point};
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::text;

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    for (number, line) in lines::numbered_lines(text).filter(|(_, line)| !line.is_empty()) {
        if line.starts_with('#') {
            life105::read_note(number, line, partial)?;
        } else if let Some(cell) = parse_point(line) {
            partial.begin_row()?;
            partial.add_run(number, cell, 1)?;
        } else if lines::is_prose(line, |c| c.is_ascii_digit())
            && line.starts_with(char::is_alphabetic)
        {
            partial.skip_prose(number);
        } else {
            return Err(ReadError::at(
                number,
                format!("expected two whole numbers, x and y, not {}", text::quoted(line)),
            ));
        }
    }
    partial.cells()
}

pub(crate) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    pattern.cells.try_for_each_run(|run| {
        Rect::at(run.start, run.length, 1)
            .points()
            .try_for_each(|cell| writeln!(out, "{} {}", cell.x, cell.y))
    })
}
