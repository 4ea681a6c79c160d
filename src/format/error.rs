//! What can go wrong in reading a pattern.

use std::fmt;

use crate::limits::Limit;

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

    /// Says which format the text was taken for.
    pub(super) fn in_format(self, description: &str) -> Self {
        Self { cause: format!("{} (read as {description})", self.cause), ..self }
    }

    /// For a text that was cut from a longer one, below so many lines.
    pub(super) fn below(self, lines: usize) -> Self {
        Self { line: self.line.map(|line| line + lines), ..self }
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

pub(super) fn check_memory(bytes: usize, memory: usize) -> Result<(), ReadError> {
    if bytes > memory { Err(ReadError::new(Limit::Memory)) } else { Ok(()) }
}
