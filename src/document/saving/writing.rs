//! Writing a pattern to a file while another thread watches how far it has come.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use crate::format::{self, Format, Notation, WriteError};
use crate::pattern::Pattern;

/// Clones share one figure.
#[derive(Clone, Default)]
pub(crate) struct Progress(Arc<AtomicU8>);

impl Progress {
    pub(crate) fn percent(&self) -> u8 {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn set_percent(&self, percent: u8) {
        self.0.store(percent, Ordering::Relaxed);
    }
}

/// Like [`format::write_file`], and in `notation` if there is one.
pub(super) fn write_file(
    pattern: &Pattern,
    format: Format,
    notation: Option<&Notation>,
    path: &Path,
    progress: &Progress,
) -> Result<Vec<String>, WriteError> {
    progress.set_percent(0);
    let expected = format::estimated_bytes(pattern, format).max(1);
    format::replace_file(path, |out| {
        let out = Counting { out, written: 0, expected, progress };
        match notation {
            Some(notation) => format::write_board(pattern, notation, out),
            None => format::write_named(pattern, format, path, out),
        }
    })
}

struct Counting<'a> {
    out: &'a mut dyn Write,
    written: u128,
    expected: u128,
    progress: &'a Progress,
}

impl Write for Counting<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.out.write(bytes)?;
        self.written += count as u128;
        self.progress.set_percent((100 * self.written / self.expected).min(99) as u8);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
