//! Writes RLE as Golly does.

use std::io::{self, Write};

use super::letters::letters_of;
use crate::format::parsing::lines::write_notes;
use crate::geometry::Point;
use crate::pattern::Pattern;

const LINE_LENGTH: usize = 70;

pub(crate) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let Pattern { cells, rule, generation, .. } = pattern;
    let bounds = cells.bounds();
    let corner = bounds.map_or(Point::default(), |bounds| bounds.corner());
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    // Golly only looks for this on the first line.
    if *generation != 0 {
        writeln!(out, "#CXRLE Pos={corner} Gen={generation}")?;
    } else if corner != Point::default() || rule.grid().is_some() {
        writeln!(out, "#CXRLE Pos={corner}")?;
    }
    write_notes(pattern, out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;

    let mut body = Body { out, line: Vec::new(), left: corner.x, at: corner };
    if rule.states() == 2 {
        cells.try_for_each_run(|run| {
            body.move_to(run.start, b'b')?;
            body.push_cells(run.length, b"o")
        })?;
    } else {
        cells.try_for_each_state_run(|run, state| {
            body.move_to(run.start, b'.')?;
            match letters_of(state) {
                (Some(prefix), capital) => body.push_cells(run.length, &[prefix, capital]),
                (None, capital) => body.push_cells(run.length, &[capital]),
            }
        })?;
    }
    body.push(1, b"!")?;
    body.end_line(body.line.len())
}

struct Body<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
    /// Where each row starts.
    left: i64,
    /// The next cell.
    at: Point,
}

impl Body<'_> {
    #[inline]
    fn move_to(&mut self, cell: Point, dead: u8) -> io::Result<()> {
        if cell.y != self.at.y {
            self.push(cell.y.abs_diff(self.at.y), b"$")?;
            self.at.x = self.left;
        }
        self.push(cell.x.abs_diff(self.at.x), &[dead])?;
        self.at = cell;
        Ok(())
    }

    #[inline]
    fn push_cells<const N: usize>(&mut self, count: u64, tag: &[u8; N]) -> io::Result<()> {
        self.at = self.at.offset(count as i64, 0);
        self.push(count, tag)
    }

    fn push<const N: usize>(&mut self, count: u64, tag: &[u8; N]) -> io::Result<()> {
        let start = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..10 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        // Copying a slice would cost a call for each run.
        for &letter in tag {
            self.line.push(letter);
        }
        if self.line.len() > LINE_LENGTH { self.end_line(start) } else { Ok(()) }
    }

    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(self.line.drain(..length).as_slice())?;
        self.out.write_all(b"\n")
    }
}
