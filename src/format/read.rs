//! Reading a pattern, and what can go wrong with it.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::draft::Draft;
use super::{
    Format, apgcode, decode, detect, grid, life105, life106, macrocell, plaintext, remarks, rle,
};
use crate::limits::DEFAULT_MEMORY;
use crate::pattern::Pattern;
use crate::text;

/// A pattern that was read, and what else there is to know about its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The pattern.
    pub pattern: Pattern,
    /// The format, as told from the content.
    pub format: Format,
    /// Doubts and losses that the reader of the file should hear of.
    pub warnings: Vec<String>,
}

/// Why a pattern could not be read. The message is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    source: Option<String>,
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { source: None, line: None, cause: cause.to_string() }
    }

    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub(super) fn stray(line: usize, character: char, expected: &str) -> Self {
        Self::at(line, format!("unexpected {character:?}; {expected}"))
    }

    /// Says where the text came from.
    pub(crate) fn in_source(self, source: impl Into<String>) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(source) = &self.source {
            write!(f, "{source}: ")?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

/// Reads a pattern in any [`Format`] and usual encoding, in gzip or not.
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
        File::open(path).map_err(ReadError::new).and_then(|file| read_within(file, memory))
    };
    reading.map_err(|error| error.in_source(text::path(path)))
}

pub(crate) fn read_within(input: impl Read, memory: usize) -> Result<Reading, ReadError> {
    let text = decode::text(input)?;
    let format = detect::format(&text)?;
    let mut draft = Draft::new(memory);
    let read = match format {
        Format::Grid => grid::read,
        Format::Plaintext => plaintext::read,
        Format::Rle => rle::read,
        Format::Life105 => life105::read,
        Format::Life106 => life106::read,
        Format::Macrocell => macrocell::read,
        Format::Apgcode => apgcode::read,
    };
    let cells = read(&text, &mut draft)?;
    if !draft.states_rule {
        remarks::heed_rule(&text, &mut draft);
    }
    draft.finish(cells, format)
}
