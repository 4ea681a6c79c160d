//! Reading a pattern together with the rule file that it names.

use std::io::Read;
use std::path::Path;

use super::rules::RuleFinder;
use crate::format::{self, ReadError, Reading};
use crate::limits::DEFAULT_MEMORY;
use crate::pattern::Pattern;

/// Reads a pattern in any [`Format`](crate::Format): plain, in gzip or in a zip archive that
/// holds no other. The text is UTF-8, or UTF-16 with a byte order mark.
///
/// A rule file that the pattern names is looked for in its own text or archive, in the folders of
/// `LIFESCOPE_RULES`, in the user's `rules` folder, among the built-in ones, and in Golly's folders.
///
/// # Errors
/// If the input is no pattern, is damaged, names a rule that is not supported or not found, is
/// longer than 512 MiB, or describes cells that would take more than 2 GiB.
pub fn read(input: impl Read) -> Result<Reading, ReadError> {
    read_within(input, DEFAULT_MEMORY)
}

/// Like [`read`], but looks for a rule file beside this one first. Its errors name the file.
///
/// # Errors
/// As for [`read`], or if the file cannot be opened.
pub fn read_file(path: impl AsRef<Path>) -> Result<Reading, ReadError> {
    RuleFinder::new().read_file(path.as_ref(), None, DEFAULT_MEMORY)
}

pub(crate) fn read_within(input: impl Read, memory: usize) -> Result<Reading, ReadError> {
    RuleFinder::new().read(input, memory)
}

impl Pattern {
    /// Reads a pattern from text in any [`Format`](crate::Format), and passes over any warnings.
    /// A rule file that it names is looked for as by [`read`].
    ///
    /// # Errors
    /// As for [`read`].
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        read(text.as_bytes()).map(|reading| reading.pattern)
    }
}

impl RuleFinder {
    pub(crate) fn read(&self, input: impl Read, memory: usize) -> Result<Reading, ReadError> {
        format::read_with(input, memory, &|name| self.find(name))
    }

    /// Any number of patterns, each with a name that says where it stood.
    pub(crate) fn read_each(
        &self,
        input: impl Read,
        memory: usize,
    ) -> Result<Vec<(String, Reading)>, ReadError> {
        format::read_each(input, memory, &|name| self.find(name))
    }

    /// Each pattern of a zip archive in turn, with its name.
    pub(crate) fn read_zip(
        &self,
        path: &Path,
        memory: usize,
    ) -> Result<impl ExactSizeIterator<Item = (String, Result<Reading, ReadError>)>, ReadError>
    {
        let finder = self.beside(path);
        format::read_zip_with(path, memory, move |name| finder.find(name))
    }

    /// `member` names one of the patterns, if the file is a zip archive.
    pub(crate) fn read_file(
        &self,
        path: &Path,
        member: Option<&str>,
        memory: usize,
    ) -> Result<Reading, ReadError> {
        let finder = self.beside(path);
        format::read_file_with(path, member, memory, &|name| finder.find(name))
    }
}
