//! Reading a pattern in whichever format it is.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::decode::Decoded;
use super::error::ReadError;
use super::kind::Format;
use super::partial::{PartialPattern, Reading};
use super::{
    apgcode, cell_list, decode, detect, grid, life105, life106, macrocell, mcell, mentioned_rule,
    plaintext, rle,
};
use crate::limits::{DEFAULT_MEMORY, peak_memory};
use crate::pattern::Pattern;
use crate::text;

/// Reads a pattern in any [`Format`] and usual encoding, plain, in gzip or alone in a zip archive.
///
/// # Errors
/// If the input is no pattern, is damaged, names a rule that is not supported, is longer than
/// 512 MiB, or describes cells that would take more than 2 GiB.
pub fn read(input: impl Read) -> Result<Reading, ReadError> {
    read_within(input, DEFAULT_MEMORY)
}

/// Like [`read`], and its errors name the file.
///
/// # Errors
/// As for [`read`], or if the file cannot be opened.
pub fn read_file(path: impl AsRef<Path>) -> Result<Reading, ReadError> {
    read_file_within(path.as_ref(), DEFAULT_MEMORY)
}

impl Pattern {
    /// Reads a pattern from text in any [`Format`], and passes over any warnings.
    ///
    /// # Errors
    /// As for [`read`].
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        read(text.as_bytes()).map(|reading| reading.pattern)
    }
}

pub(crate) fn read_file_within(path: &Path, memory: usize) -> Result<Reading, ReadError> {
    let reading = if path.is_dir() {
        Err(ReadError::new("this is a folder; name a pattern file in it"))
    } else {
        File::open(path).map_err(ReadError::new).and_then(|file| {
            let length = file.metadata().map_or(0, |metadata| metadata.len());
            decode::check_length(length, peak_memory(memory))?;
            read_within(file, memory)
        })
    };
    reading.map_err(|error| error.in_source(text::path(path)))
}

pub(crate) fn read_within(input: impl Read, memory: usize) -> Result<Reading, ReadError> {
    let Decoded { text, is_from_archive } = decode::text(input, peak_memory(memory))?;
    let format = detect::format(&text)?;
    // The text is held to the end, and a tree takes a quarter more while it is being built.
    let beside_text = peak_memory(memory).saturating_sub(text.len()) / 5 * 4;
    let mut partial = PartialPattern::new(memory.min(beside_text));
    let read = match format {
        Format::Grid => grid::read,
        Format::Plaintext => plaintext::read,
        Format::Rle => rle::read,
        Format::Life105 => life105::read,
        Format::Life106 => life106::read,
        Format::Macrocell => macrocell::read,
        Format::Apgcode => apgcode::read,
        Format::CellList => cell_list::read,
        Format::MCell => mcell::read,
    };
    let mut cells =
        read(&text, &mut partial).map_err(|error| error.in_format(format.description()))?;
    if !partial.has_stated_rule {
        cells = mentioned_rule::apply(&text, format, cells, &mut partial)?;
    }
    if format == Format::Grid {
        cell_list::warn_if_ambiguous(&text, &mut partial);
    }
    if is_from_archive {
        partial.losses.add("the zip archive and all else in it");
    }
    partial.finish(cells, format)
}
