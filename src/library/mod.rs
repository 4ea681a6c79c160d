//! Patterns by name: the built-in ones, `./assets`, the user's own folder, and LifeWiki's objects.

pub(crate) mod lifewiki;
pub(crate) mod own_objects;
mod read;
pub(crate) mod rules;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lifewiki::slug;
pub(crate) use read::read_within;
pub use read::{read, read_file};
use rules::RuleFinder;

use crate::format::{self, ReadError, Reading};
use crate::limits::DEFAULT_MEMORY;
use crate::pattern::{About, Pattern};
use crate::{folders, text};

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Built-in patterns in the order in which they teach Life: what stays, what blinks, what moves,
/// what makes more, and what takes long to settle.
const TOUR: [&str; 10] = [
    "block",
    "blinker",
    "glider",
    "pulsar",
    "lwss",
    "gosper-glider-gun",
    "r-pentomino",
    "diehard",
    "acorn",
    "puffer-train",
];

/// In the order in which they are listed. A built-in pattern's first comment starts with one of these.
const CATEGORIES: [&str; 10] = [
    "gun",
    "spaceship",
    "oscillator",
    "methuselah",
    "puffer",
    "breeder",
    "growth",
    "other rule",
    "still life",
    "example",
];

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
    LifeWiki(&'static lifewiki::Object),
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

    fn object(object: &'static lifewiki::Object) -> Self {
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

    /// Its place in the tour, counted from 1.
    pub(crate) fn tour_step(&self) -> Option<usize> {
        let index = TOUR.iter().position(|&name| name == self.name)?;
        matches!(self.source, Source::BuiltIn(_)).then_some(index + 1)
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &self.source { Some(path) } else { None }
    }
}

fn read_built_in(bytes: &[u8], memory: usize) -> Result<Reading, ReadError> {
    RuleFinder::searching(Vec::new(), Vec::new()).read(bytes, memory)
}

fn read_object(object: &lifewiki::Object, memory: usize) -> Result<Reading, ReadError> {
    let mut reading = read_built_in(object.apgcode.as_bytes(), memory)?;
    let name = Some(object.name.to_owned());
    let comments = vec![object.description()];
    reading.pattern.about = Arc::new(About { name, author: None, comments });
    Ok(reading)
}

/// The patterns in a zip archive, each named with its folders there.
pub(crate) fn zip_entries(archive: &Path) -> Result<Vec<Entry>, ReadError> {
    let mut members = format::zipped_patterns(archive)?;
    members.sort();
    let entry = |member: String| Entry {
        name: text::printable(&member),
        category: "",
        title: None,
        description: String::new(),
        source: Source::Zipped { archive: archive.to_owned(), member },
    };
    Ok(members.into_iter().map(entry).collect())
}

pub(crate) fn built_in() -> Vec<Entry> {
    let entry = |&(file, bytes): &(&str, &'static [u8])| {
        let reading = read_built_in(bytes, DEFAULT_MEMORY);
        let pattern = reading.map(|reading| reading.pattern).unwrap_or_default();
        let description = pattern.comments().join(" ");
        let category = CATEGORIES
            .into_iter()
            .find(|category| description.to_lowercase().starts_with(category));
        Entry {
            name: format::stem(Path::new(file)),
            category: category.unwrap_or("assets"),
            title: pattern.name().map(str::to_owned),
            description,
            source: Source::BuiltIn(bytes),
        }
    };
    let mut entries: Vec<Entry> = BUILT_IN.iter().map(entry).collect();
    entries.sort_by_key(|entry| CATEGORIES.iter().position(|&category| category == entry.category));
    entries
}

/// The built-in pattern that has exactly this name, author and comments.
pub(crate) fn built_in_described_as(about: &About) -> Option<Pattern> {
    let name = about.name.as_deref()?;
    let has_name = |bytes: &[u8]| {
        let text = str::from_utf8(bytes).unwrap_or_default();
        text.lines().any(|line| line.strip_prefix("#N ") == Some(name))
    };
    let is_described = |reading: &Reading| *reading.pattern.about == *about;
    let file = BUILT_IN.iter().find(|(_, bytes)| has_name(bytes));
    let reading = file.and_then(|(_, bytes)| read_built_in(bytes, DEFAULT_MEMORY).ok());
    if let Some(reading) = reading.filter(is_described) {
        return Some(reading.pattern);
    }
    if !about.comments.first()?.ends_with(lifewiki::CREDIT) {
        return None;
    }
    let reading = read_object(lifewiki::find(name)?, DEFAULT_MEMORY).ok()?;
    is_described(&reading).then_some(reading.pattern)
}

/// The folders that are looked in, each with the category that its files are shown under.
pub(crate) fn usual_folders() -> Vec<(PathBuf, &'static str)> {
    let own = folders::patterns().map(|folder| (folder, "yours"));
    [("assets".into(), "assets")].into_iter().chain(own).collect()
}

/// Every pattern. Files that merely repeat a built-in one are left out.
pub(crate) fn entries(folders: &[(PathBuf, &'static str)]) -> Vec<Entry> {
    let originals: BTreeMap<&str, &[u8]> = BUILT_IN.iter().copied().collect();
    let is_copy = |path: &Path| {
        let original = path.file_name().and_then(|name| originals.get(name.to_str()?));
        original.is_some_and(|original| fs::read(path).is_ok_and(|bytes| bytes == *original))
    };
    let mut entries = built_in();
    for (folder, category) in folders {
        let files = folders::files_in(folder)
            .into_iter()
            .filter(|(path, is_folder)| !is_folder && !is_copy(path));
        entries.extend(files.map(|(path, _)| Entry::file(path, category)));
    }
    entries
}

/// LifeWiki's objects, but for those whose names are among `listed`.
pub(crate) fn lifewiki_entries(listed: &[Entry]) -> Vec<Entry> {
    let names = listed.iter().flat_map(|entry| entry.title.iter().chain([&entry.name]));
    let taken: BTreeSet<String> = names.map(|name| slug(name)).collect();
    let objects = lifewiki::objects().iter().filter(|object| !taken.contains(&object.slug));
    objects.map(Entry::object).collect()
}

/// The pattern of that name. A file hides a built-in pattern, and that hides one of LifeWiki's.
pub(crate) fn find(name: &str) -> Option<Entry> {
    let entries = entries(&usual_folders());
    let as_spelled = entries.iter().rfind(|entry| entry.name.eq_ignore_ascii_case(name));
    let listed =
        as_spelled.or_else(|| entries.iter().rfind(|entry| slug(&entry.name) == slug(name)));
    listed.cloned().or_else(|| lifewiki::find(name).map(Entry::object))
}

/// A name that may have been meant.
pub(crate) struct Suggestion {
    pub(crate) name: String,
    /// Whether what was typed is at most a letter in five away from it.
    pub(crate) is_close: bool,
}

/// The name that comes nearest, if any is near.
pub(crate) fn suggest(typed: &str) -> Option<Suggestion> {
    let wanted = slug(&format::stem(Path::new(typed)));
    let similarity = |name: &str| strsim::normalized_damerau_levenshtein(name, &wanted);
    let scored = |name: String, bonus_for_part: f64| {
        let plain = slug(&name);
        let is_part = wanted.len() > 2 && plain.contains(&wanted);
        (similarity(&plain) + if is_part { bonus_for_part } else { 0.0 }, name)
    };
    // LifeWiki has so many names that one of them resembles nearly anything.
    let objects = lifewiki::objects().iter().map(|object| scored(object.slug.clone(), 0.2));
    let objects = objects.filter(|(score, _)| *score > 0.7);
    let listed = entries(&usual_folders()).into_iter().map(|entry| scored(entry.name, 0.4));
    let (score, name) = objects.chain(listed).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score > 0.5).then(|| Suggestion { is_close: similarity(&slug(&name)) >= 0.8, name })
}

#[cfg(test)]
mod tests;
