//! A pattern that is listed by name, and read when it is wanted.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::lifewiki;
use super::rules::RuleFinder;
use crate::format::{self, ReadError, Reading};
use crate::limits::DEFAULT_MEMORY;
use crate::pattern::About;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) category: &'static str,
    /// The name that a built-in pattern gives itself.
    pub(crate) title: Option<String>,
    /// Empty for a file, which is not read until it is wanted.
    pub(crate) description: String,
    pub(crate) source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    BuiltIn(&'static [u8]),
    File(PathBuf),
    Zipped {
        archive: PathBuf,
        member: String,
    },
    LifeWiki(&'static lifewiki::NamedObject),
    /// Text that stands for a pattern, such as the address of a soup.
    Text(String),
}

impl Entry {
    pub(crate) fn file(path: PathBuf, category: &'static str) -> Self {
        Self {
            name: format::stem(&path),
            category,
            title: None,
            description: String::new(),
            source: Source::File(path),
        }
    }

    pub(super) fn object(object: &'static lifewiki::NamedObject) -> Self {
        Self {
            name: object.slug.clone(),
            category: "LifeWiki",
            title: Some(object.name.to_owned()),
            description: object.description(),
            source: Source::LifeWiki(object),
        }
    }

    pub(crate) fn read(&self) -> Result<Reading, ReadError> {
        self.read_within(DEFAULT_MEMORY)
    }

    pub(crate) fn read_within(&self, memory: usize) -> Result<Reading, ReadError> {
        self.read_with(&RuleFinder::new(), memory)
    }

    pub(crate) fn read_with(
        &self,
        rules: &RuleFinder,
        memory: usize,
    ) -> Result<Reading, ReadError> {
        match &self.source {
            // A rule file of the user's must not change what a built-in pattern does.
            Source::BuiltIn(bytes) => read_built_in(bytes, memory),
            Source::File(path) => rules.read_file(path, None, memory),
            Source::Zipped { archive, member } => rules.read_file(archive, Some(member), memory),
            Source::LifeWiki(object) => read_object(object, memory),
            Source::Text(text) => rules.read(text.as_bytes(), memory),
        }
    }

    /// The description's first sentence, which says what the pattern does.
    pub(crate) fn summary(&self) -> &str {
        self.description.split('.').next().unwrap_or_default()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &self.source { Some(path) } else { None }
    }
}

pub(super) fn read_built_in(bytes: &[u8], memory: usize) -> Result<Reading, ReadError> {
    RuleFinder::searching(Vec::new(), Vec::new()).read(bytes, memory)
}

pub(super) fn read_object(
    object: &lifewiki::NamedObject,
    memory: usize,
) -> Result<Reading, ReadError> {
    let mut reading = read_built_in(object.apgcode.as_bytes(), memory)?;
    let name = Some(object.name.to_owned());
    let comments = vec![object.description()];
    reading.pattern.about = Arc::new(About { name, author: None, comments });
    Ok(reading)
}
