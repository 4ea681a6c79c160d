//! Prints the copies as each pattern is done, so that a long list is never held.

use std::io::{self, BufWriter, IsTerminal, Write};

use serde::Serialize;

use crate::analysis::find::Copies;
use crate::cli::console::{print, say};
use crate::cli::progress::Progress;
use crate::text::{counted, grouped};

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    x: i64,
    y: i64,
    width: u64,
    height: u64,
    turn: String,
    phase: u32,
}

pub(super) struct Report<'a> {
    is_json: bool,
    progress: &'a Progress,
    /// Whether a PLACE was neither a file nor a pattern.
    pub(super) has_bad_argument: bool,
    searched: u64,
    skipped: u64,
    listed: u128,
    unlisted: u128,
}

impl<'a> Report<'a> {
    pub(super) fn begin(is_json: bool, progress: &'a Progress) -> anyhow::Result<Self> {
        if is_json {
            // A bar would be drawn over a line that is not yet ended.
            if io::stdout().is_terminal() {
                progress.hide();
            }
            print(r#"{"matches":["#)?;
        }
        let (searched, skipped, listed, unlisted) = (0, 0, 0, 0);
        Ok(Self { is_json, progress, has_bad_argument: false, searched, skipped, listed, unlisted })
    }

    /// An error names its own file.
    pub(super) fn add(&mut self, file: &str, found: anyhow::Result<Copies>) -> anyhow::Result<()> {
        let matches = match found {
            Ok(matches) => matches,
            Err(_) if self.progress.interrupt.is_due() => return Ok(()),
            Err(error) => {
                self.skipped += 1;
                self.progress.suspend(|| say(format_args!("skipped {error:#}")));
                return Ok(());
            }
        };
        self.searched += 1;
        if matches.count > 0 {
            self.progress.suspend(|| self.print(file, &matches))?;
        }
        Ok(())
    }

    fn print(&mut self, file: &str, matches: &Copies) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        for copy in &matches.listed {
            let (bounds, turn, phase) = (copy.bounds, copy.turn, copy.phase);
            let (x, y, width, height) = (bounds.left, bounds.top, bounds.width(), bounds.height());
            if self.is_json {
                out.write_all(if self.listed == 0 { b"" } else { b"," })?;
                let row = Row { file, x, y, width, height, turn: turn.to_string(), phase };
                serde_json::to_writer(&mut out, &row)?;
            } else {
                writeln!(out, "{file}: {width}x{height} at {x},{y}, {turn}, phase {phase}")?;
            }
            self.listed += 1;
        }
        out.flush()?;
        let listed = matches.listed.len() as u128;
        if listed < matches.count {
            self.unlisted = self.unlisted.saturating_add(matches.count - listed);
            let (all, listed) = (grouped(matches.count), grouped(listed));
            say(format_args!("{file} has {all} copies, of which only {listed} are listed"));
        }
        Ok(())
    }

    /// Whether the search is a success: every argument meant something, and not all were skipped.
    pub(super) fn end(self) -> anyhow::Result<bool> {
        self.progress.clear();
        match (self.is_json, self.unlisted) {
            (true, 0) => _ = print("]}\n")?,
            (true, unlisted) => _ = print(format!("],\"unlisted\":{unlisted}}}\n"))?,
            (false, _) if self.listed == 0 => {
                say(format_args!("no copy in {}", counted(self.searched, "pattern")));
            }
            (false, _) => {}
        }
        Ok(!self.has_bad_argument && (self.searched > 0 || self.skipped == 0))
    }
}
