//! Writing a pattern: what fits, what is lost, and replacing a file safely.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Format, extension, grid, is_gzip_name, life106, macrocell, plaintext, rle};
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::MAX_FILE_BYTES;
use crate::pattern::Pattern;
use crate::rule::{Edges, Transition};

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file would be too large to read again.
    #[error("as {} the pattern would take more than 512 MiB; write it as macrocell (.mc)", .0.name())]
    TooLarge(Format),
    /// The format can only be read.
    #[error("the {} format can be read but not written; use RLE", .0.name())]
    ReadOnly(Format),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes a pattern, and returns a warning for each part of its rule that the format drops.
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
        Format::Grid if extension(name).as_deref() == Some("csv") => grid::write_csv,
        Format::Grid => grid::write,
        Format::Plaintext => plaintext::write,
        Format::Rle => rle::write,
        Format::Life106 => life106::write,
        Format::Macrocell => macrocell::write,
        Format::Life105 | Format::Apgcode => return Err(WriteError::ReadOnly(format)),
    };
    if least_bytes(pattern, format) > MAX_FILE_BYTES as u128 {
        return Err(WriteError::TooLarge(format));
    }
    let mut out = BufWriter::with_capacity(1 << 16, Capped { out, room: MAX_FILE_BYTES });
    match write(pattern, &mut out).and_then(|()| out.flush()) {
        Err(_) if out.get_ref().room == 0 => Err(WriteError::TooLarge(format)),
        outcome => Ok(outcome.map(|()| losses(pattern, format))?),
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

/// Gives `fill` a temporary file, which takes the place of `path` only if all goes well.
pub(crate) fn replace_file<T, E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let fill = |file: &mut dyn Write| {
        if !is_gzip_name(path) {
            return fill(file);
        }
        let mut zipped = GzEncoder::new(file, Compression::default());
        let value = fill(&mut zipped)?;
        zipped.finish()?;
        Ok(value)
    };
    match fs::metadata(path) {
        // A device or a pipe must be written to, never replaced.
        Ok(existing) if !existing.is_file() => return fill(&mut File::create(path)?),
        // Renaming over a file would ignore that it is protected.
        Ok(_) => drop(File::options().append(true).open(path)?),
        Err(_) => {}
    }
    let mut file = AtomicWriteFile::open(link_target(path))?;
    let value = fill(&mut file)?;
    file.commit()?;
    Ok(value)
}

/// Follows symbolic links, also to a file that does not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default()
}

/// Found without visiting the cells, so that a refusal comes at once.
fn least_bytes(pattern: &Pattern, format: Format) -> u128 {
    let (cells, bounds) = (&pattern.cells, pattern.bounds().unwrap_or(Rect::centred(1, 1)));
    match format {
        Format::Grid => grid::area(pattern).area(),
        Format::Plaintext => bounds.area(),
        // Walking a block takes time even if its runs are short, or merge with the next one's.
        Format::Rle => {
            cells.run_count().saturating_mul(2).max(16 * u128::from(cells.block_count()))
        }
        Format::Life106 => {
            let line = (bounds.width().ilog10() + bounds.height().ilog10()).max(2) + 2;
            cells.population().saturating_mul(line.into())
        }
        _ => 0,
    }
}

fn losses(pattern: &Pattern, format: Format) -> Vec<String> {
    let (transition, grid) = (pattern.rule.transition(), pattern.rule.grid());
    let keeps_edges = match format {
        Format::Rle | Format::Macrocell => return Vec::new(),
        Format::Grid => grid.is_some_and(|grid| grid.is_finite() && grid.edges == Edges::Dead),
        _ => grid.is_none(),
    };
    let edges = grid.map_or("unbounded plane".to_owned(), |grid| {
        format!("{} grid and its {}", grid.size(), grid.edges.description())
    });
    let lost = [
        (transition != Transition::LIFE).then(|| format!("rule {transition}")),
        (!keeps_edges).then_some(edges),
    ];
    lost.into_iter()
        .flatten()
        .map(|what| {
            format!(
                "the {} format drops the {what}; RLE keeps the rule and the edges",
                format.name()
            )
        })
        .collect()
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

/// The `#N`, `#O` and `#C` lines of RLE and macrocell.
pub(super) fn write_notes(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    pattern.name().map_or(Ok(()), |name| writeln!(out, "#N {name}"))?;
    pattern.author().map_or(Ok(()), |author| writeln!(out, "#O {author}"))?;
    pattern
        .comments()
        .iter()
        .try_for_each(|comment| writeln!(out, "{}", format!("#C {comment}").trim_end()))
}

/// Every cell of `area`, which holds all the live ones, as one of two characters.
pub(super) fn write_rows(
    cells: &Cells,
    area: Rect,
    [dead, alive]: [u8; 2],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut at = area.corner();
    let mut fill_to = |end: Point, symbol: u8| {
        let repeat = |count: i64, out: &mut dyn Write| {
            (0..count).step_by(64).try_for_each(|done| {
                out.write_all(&[symbol; 64][..(count - done).min(64) as usize])
            })
        };
        while at.y < end.y {
            repeat(area.right + 1 - at.x, out)?;
            out.write_all(b"\n")?;
            at = Point::new(area.left, at.y + 1);
        }
        repeat(end.x - std::mem::replace(&mut at.x, end.x), out)
    };
    cells.try_for_each_run(|run| {
        fill_to(run.start, dead)
            .and_then(|()| fill_to(run.start.offset(run.length as i64, 0), alive))
    })?;
    fill_to(Point::new(area.left, area.bottom + 1), dead)
}
