//! Writes RLE as Golly does.

use std::io::{self, Write};

use crate::format::lines::write_notes;
use crate::geometry::Point;
use crate::pattern::Pattern;

const LINE_LENGTH: usize = 70;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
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

    let mut body = Body { out, line: Vec::new() };
    let mut at = corner;
    cells.try_for_each_run(|run| {
        if run.start.y != at.y {
            body.push(run.start.y.abs_diff(at.y), b'$')?;
            at.x = corner.x;
        }
        body.push(run.start.x.abs_diff(at.x), b'b')?;
        at = run.start.offset(run.length as i64, 0);
        body.push(run.length, b'o')
    })?;
    body.push(1, b'!')?;
    body.end_line(body.line.len())
}

struct Body<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl Body<'_> {
    fn push(&mut self, count: u64, tag: u8) -> io::Result<()> {
        let start = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..10 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.push(tag);
        if self.line.len() > LINE_LENGTH { self.end_line(start) } else { Ok(()) }
    }

    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(self.line.drain(..length).as_slice())?;
        self.out.write_all(b"\n")
    }
}
