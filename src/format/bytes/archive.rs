//! Finds the patterns and the rule files in a zip archive. Nothing is unpacked to disk, or run.

use std::io::{self, Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use crate::format::error::ReadError;
use crate::format::kind::Format;
use crate::format::kind::extension;
use crate::text;

/// A generous guess at the memory that one entry of the archive's directory takes.
const ENTRY_BYTES: usize = 1024;
const MOST_NAMES_SHOWN: usize = 20;
const LONGEST_NAME_SHOWN: usize = 120;
const SCRIPT_EXTENSIONS: [&str; 3] = ["lua", "py", "pl"];
const RULE_EXTENSIONS: [&str; 5] = ["rule", "table", "tree", "colors", "icons"];

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    // The second is an archive with nothing in it.
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// The memory that it takes to hold the archive open.
pub(super) fn open_bytes(zip: &[u8]) -> usize {
    let entries = zip.windows(4).filter(|mark| mark == b"PK\x01\x02").count();
    entries.saturating_mul(ENTRY_BYTES).saturating_add(zip.len())
}

#[derive(Clone)]
pub(crate) struct Member {
    index: usize,
    /// With its folders. It is never used as a path on the disk.
    pub(crate) name: String,
}

impl Member {
    fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    fn folder(&self) -> &str {
        &self.name[..self.name.len() - self.file_name().len()]
    }

    fn has_extension(&self, extensions: &[&str]) -> bool {
        extension(Path::new(&self.name)).is_some_and(|own| extensions.contains(&own.as_str()))
    }

    fn has_pattern_name(&self) -> bool {
        Format::from_path(Path::new(&self.name)).is_some() || self.has_extension(&["mcl"])
    }

    /// Folders, hidden files such as those that macOS adds, and notes for the reader.
    fn is_clutter(&self) -> bool {
        let file_name = self.file_name().to_ascii_lowercase();
        let stem = file_name.split('.').next().unwrap_or_default();
        matches!(stem, "" | "readme" | "license" | "licence" | "copying")
    }
}

pub(crate) struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    members: Vec<Member>,
}

impl Archive {
    pub(crate) fn open(bytes: Vec<u8>) -> Result<Self, ReadError> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut members = Vec::new();
        for (index, name) in zip.file_names().enumerate() {
            members.push(Member { index, name: name.map_err(unreadable)?.into_owned() });
        }
        members.retain(|member| !member.is_clutter());
        Ok(Self { zip, members })
    }

    /// The files with a pattern's extension, or else all that may be patterns. There is at least one.
    pub(crate) fn patterns(&self) -> Result<Vec<&Member>, ReadError> {
        let is_script = |member: &Member| member.has_extension(&SCRIPT_EXTENSIONS);
        let mut patterns: Vec<&Member> = self.members.iter().collect();
        patterns.retain(|member| !is_script(member) && !member.has_extension(&RULE_EXTENSIONS));
        if patterns.iter().any(|member| member.has_pattern_name()) {
            patterns.retain(|member| member.has_pattern_name());
        }
        if !patterns.is_empty() {
            return Ok(patterns);
        }
        let is_rule = |member: &Member| member.has_extension(&RULE_EXTENSIONS);
        Err(ReadError::new(if self.members.iter().any(is_script) {
            "this zip archive holds no pattern but a script, and scripts are not run"
        } else if self.members.iter().any(is_rule) {
            "this zip archive holds a rule but no pattern; unpack the rule file, and choose it as the rule"
        } else {
            "this zip archive holds no pattern"
        }))
    }

    /// The pattern of that name, whose folders may be left out, or else the only one.
    pub(crate) fn pattern(&self, name: Option<&str>) -> Result<Member, ReadError> {
        let patterns = self.patterns()?;
        if let Some(&exact) = patterns.iter().find(|member| Some(&*member.name) == name) {
            return Ok(exact.clone());
        }
        let mut matching = patterns.clone();
        matching.retain(|member| name.is_none_or(|name| member.file_name() == name));
        match (&matching[..], name) {
            (&[only], _) => Ok(only.clone()),
            ([], Some(name)) => Err(ReadError::new(format!(
                "this zip archive has no pattern {}; it holds {}",
                text::quoted(name),
                listed(&patterns)
            ))),
            _ => Err(ReadError::new(format!(
                "this zip archive holds {} patterns ({}); open one as FILE.zip/NAME",
                matching.len(),
                listed(&matching)
            ))),
        }
    }

    /// The file of that name beside `pattern`, or else in any folder.
    pub(crate) fn nearest(&self, file_name: &str, pattern: &Member) -> Option<Member> {
        let named = self.members.iter().filter(|member| member.file_name() == file_name);
        named.min_by_key(|member| (member.folder() != pattern.folder(), member.name.len())).cloned()
    }

    /// Gives `read` the member's bytes, and the length that the archive states for them.
    pub(crate) fn read<T>(
        &mut self,
        member: &Member,
        read: impl FnOnce(&mut dyn Read, u64) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let mut file = self.zip.by_index(member.index).map_err(unreadable)?;
        let length = file.size();
        read(&mut file, length)
    }
}

pub(super) fn unreadable(error: impl Into<io::Error>) -> ReadError {
    let error = error.into();
    let cause = text::printable(&error.to_string());
    ReadError::new(if error.kind() == io::ErrorKind::Unsupported {
        format!(
            "this zip archive is packed in a way that is not built in ({cause}); unpack it first"
        )
    } else {
        format!("the zip archive is cut off or damaged ({cause}); fetch the file again")
    })
}

fn listed(members: &[&Member]) -> String {
    let shown = |member: &&Member| {
        let name: String = member.name.chars().take(LONGEST_NAME_SHOWN).collect();
        format!("\"{}\"", text::printable(&name))
    };
    let mut names: Vec<String> = members.iter().take(MOST_NAMES_SHOWN).map(shown).collect();
    if members.len() > names.len() {
        names.push(format!("and {} more", members.len() - names.len()));
    }
    names.join(", ")
}
