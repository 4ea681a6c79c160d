//! Writing a pattern: in which format, and within what length.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::bytes::replace::replace_file;
use super::codecs::{board, life106, macrocell, plaintext, rle};
use super::dropped::{Dropped, dropped};
use super::kind::{Format, extension};
use super::parsing::carried_rule;
use super::parsing::notation::Notation;
use super::read::read_with;
use super::size::is_too_long;
use crate::geometry::Rect;
use crate::limits::{DEFAULT_MEMORY, MAX_FILE_BYTES};
use crate::pattern::Pattern;
use crate::rule::built_in;

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file would be too large to read again.
    #[error("as {} the pattern would take more than 512 MiB; {}", .0.name(), smaller_than(*.0))]
    TooLarge(Format),
    /// The format can only be read.
    #[error("the {} format can be read but not written; use RLE", .0.name())]
    ReadOnly(Format),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn smaller_than(format: Format) -> &'static str {
    match format {
        Format::Macrocell => "RLE (.rle) is smaller for a soup",
        Format::Rle => "macrocell (.mc) is smaller only if the pattern repeats itself",
        _ => {
            "RLE (.rle) is smaller for a soup, and macrocell (.mc) for a pattern that repeats itself"
        }
    }
}

/// Writes a pattern, and returns a warning for each part of its rule or its states that the format
/// drops, and one if Golly would misread the file.
///
/// # Errors
/// If the output fails, the format cannot be written, or the result would pass 512 MiB.
pub fn write(
    pattern: &Pattern,
    format: Format,
    out: impl Write,
) -> Result<Vec<String>, WriteError> {
    write_named(pattern, format, Path::new(""), out)
}

/// Like [`write()`], in the dialect of `format` that a file of this name should hold.
pub(crate) fn write_named(
    pattern: &Pattern,
    format: Format,
    name: &Path,
    out: impl Write,
) -> Result<Vec<String>, WriteError> {
    let write = match format {
        Format::Grid if extension(name).as_deref() == Some("csv") => board::write_csv,
        Format::Grid => board::write,
        Format::Plaintext => plaintext::write,
        Format::Rle => rle::write,
        Format::Life106 => life106::write,
        Format::Macrocell => macrocell::write,
        Format::Life105
        | Format::Apgcode
        | Format::CellList
        | Format::MCell
        | Format::Hashsoup
        | Format::Png => {
            return Err(WriteError::ReadOnly(format));
        }
    };
    write_with(pattern, format, None, out, write)
}

/// Runs a writer of `format` within the limit on a file's length, and gives the warnings.
/// A format with no room for states is handed the live cells.
pub(super) fn write_with(
    pattern: &Pattern,
    format: Format,
    notation: Option<&Notation>,
    out: impl Write,
    write: impl FnOnce(&Pattern, &mut dyn Write) -> io::Result<()>,
) -> Result<Vec<String>, WriteError> {
    if is_too_long(pattern, format) {
        return Err(WriteError::TooLarge(format));
    }
    let mut out = BufWriter::with_capacity(1 << 16, Capped { out, room: MAX_FILE_BYTES });
    let cells = if format.keeps_states() { pattern.cells.clone() } else { pattern.live_cells() };
    let written = write(&Pattern { cells, ..pattern.clone() }, &mut out)
        .and_then(|()| carried_rule::write(pattern.rule, format, &mut out))
        .and_then(|()| out.flush());
    match written {
        Err(_) if out.get_ref().room == 0 => Err(WriteError::TooLarge(format)),
        Err(error) => Err(error.into()),
        Ok(()) => {
            let parts = dropped(pattern, format, notation).into_iter();
            let parts = parts.filter(|&part| part != Dropped::Description);
            let mut warnings: Vec<String> = parts.map(|part| part.by(format)).collect();
            warnings.extend(misreading_by_golly(pattern, format).map(str::to_owned));
            Ok(warnings)
        }
    }
}

/// Like [`write()`], in gzip if the name ends in `.gz`. A grid in a `.csv` file gets commas.
/// The file is replaced whole or not at all.
///
/// # Errors
/// As for [`write()`].
pub fn write_file(
    pattern: &Pattern,
    format: Format,
    path: impl AsRef<Path>,
) -> Result<Vec<String>, WriteError> {
    replace_file(path.as_ref(), |out| write_named(pattern, format, path.as_ref(), out))
}

/// The file is whole, but the program that most people would open it in gets it wrong.
fn misreading_by_golly(pattern: &Pattern, format: Format) -> Option<&'static str> {
    let fits_32_bits = |bounds: Rect| {
        let edges = [bounds.left, bounds.top, bounds.right, bounds.bottom];
        edges.into_iter().all(|edge| i32::try_from(edge).is_ok())
            && i32::try_from(bounds.longer_side()).is_ok()
    };
    match format {
        Format::Rle if !pattern.cells.bounds().is_none_or(fits_32_bits) => Some(
            "Golly misreads RLE with a position or count past 2^31; macrocell (.mc) has no such limit",
        ),
        Format::Macrocell if pattern.rule.transition().alternates() => {
            Some("Golly misreads macrocell under a rule with B0 and without S8; use RLE for Golly")
        }
        _ => None,
    }
}

/// Fails rather than write a file that is too long to read again.
struct Capped<W> {
    out: W,
    room: usize,
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(&bytes[..bytes.len().min(self.room)])?;
        self.room -= written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A larger board takes too long to check, and has cells enough to show its notation.
const MOST_CELLS_CHECKED: u64 = 1 << 16;

/// Like [`write`](crate::format::write()) for [`Format::Grid`], in the given notation.
pub(crate) fn write_board(
    pattern: &Pattern,
    notation: &Notation,
    out: impl Write,
) -> Result<Vec<String>, WriteError> {
    write_with(pattern, Format::Grid, Some(notation), out, |pattern, out| {
        notation.write(pattern, board::area(pattern), out)
    })
}

/// Not every board can be told from its text: an empty one drawn with spaces is no text at all.
pub(crate) fn reads_back(pattern: &Pattern, notation: &Notation) -> bool {
    let area = board::area(pattern);
    if area.width().saturating_mul(area.height()) > MOST_CELLS_CHECKED {
        return pattern.bounds().is_some() && notation.dead != " ";
    }
    let mut text = Vec::new();
    if write_board(pattern, notation, &mut text).is_err() {
        return false;
    }
    let Ok(reading) = read_with(&text[..], DEFAULT_MEMORY, &built_in) else { return false };
    let read_area = board::area(&reading.pattern);
    reading.format == Format::Grid
        && (read_area.width(), read_area.height()) == (area.width(), area.height())
        && reading.pattern.population() == pattern.population()
}
