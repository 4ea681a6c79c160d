//! Reading and writing lines, as several formats do alike.

use std::io::{self, Write};

use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;

/// The lines without their indentation, numbered from 1.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim))
}

/// Whether a line is words rather than cells, in a format whose cells are `is_cell`. A line of
/// cells with a typo in it is not, so that the typo is reported.
pub(crate) fn is_prose(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let (mut letters, mut cells) = (0, 0);
    for c in line.chars().take(400) {
        cells += usize::from(is_cell(c));
        letters += usize::from(!is_cell(c) && c.is_alphabetic());
    }
    letters >= cells.max(2)
}

/// The `#N`, `#O` and `#C` lines of RLE and macrocell.
pub(crate) fn write_notes(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    if let Some(name) = pattern.name() {
        writeln!(out, "#N {name}")?;
    }
    if let Some(author) = pattern.author() {
        writeln!(out, "#O {author}")?;
    }
    for comment in pattern.comments() {
        // In macrocell, `#C #N` is how Golly writes a name.
        let mark =
            if comment.starts_with("#N ") || comment.starts_with("#O ") { "#D" } else { "#C" };
        writeln!(out, "{}", format!("{mark} {comment}").trim_end())?;
    }
    Ok(())
}

/// Every cell of `area`, which holds all the live ones, as one of two characters.
pub(crate) fn write_rows(
    cells: &Cells,
    area: Rect,
    [dead, alive]: [u8; 2],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut at = area.corner();
    let mut fill_to = |end: Point, symbol: u8| -> io::Result<()> {
        while at.y < end.y {
            write_repeated(symbol, area.right + 1 - at.x, out)?;
            out.write_all(b"\n")?;
            at = Point::new(area.left, at.y + 1);
        }
        write_repeated(symbol, end.x - at.x, out)?;
        at.x = end.x;
        Ok(())
    };
    cells.try_for_each_run(|run| {
        fill_to(run.start, dead)?;
        fill_to(run.start.offset(run.length as i64, 0), alive)
    })?;
    fill_to(Point::new(area.left, area.bottom + 1), dead)
}

fn write_repeated(symbol: u8, count: i64, out: &mut dyn Write) -> io::Result<()> {
    for done in (0..count).step_by(64) {
        let length = (count - done).min(64) as usize;
        out.write_all(&[symbol; 64][..length])?;
    }
    Ok(())
}
