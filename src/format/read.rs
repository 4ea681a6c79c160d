//! Reading a pattern in whichever format it is.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::bytes::decode;
use super::bytes::decode::Decoded;
use super::codecs::{
    apgcode, board, cell_list, hashsoup, life105, life106, macrocell, mcell, plaintext, rle,
};
use super::error::ReadError;
use super::kind::Format;
use super::parsing::partial::{PartialPattern, Reading};
use super::parsing::rule_file::{self, Beneath, FindRule};
use super::parsing::{carried_rule, mentioned_rule};
use super::{detect, label};
use crate::limits::{DEFAULT_MEMORY, peak_memory};
use crate::rule::{FindError, Transition};
use crate::text;

/// `find` is asked for a rule file that is neither in the pattern's text nor in its archive.
pub(crate) fn read_with(
    input: impl Read,
    memory: usize,
    find: FindRule,
) -> Result<Reading, ReadError> {
    read_decoded(decode::text(input, None, peak_memory(memory))?, memory, find)
}

/// Like [`read_with`], and its errors name the file. `member` names a pattern in a zip archive.
pub(crate) fn read_file_with(
    path: &Path,
    member: Option<&str>,
    memory: usize,
    find: FindRule,
) -> Result<Reading, ReadError> {
    let decoded = open(path, memory)
        .and_then(|file| decode::text(file, member, peak_memory(memory)))
        .map_err(|error| error.in_source(text::path(path)))?;
    let source = match &decoded.origin {
        Some((_, member)) => format!("{}/{}", text::path(path), text::printable(&member.name)),
        None => text::path(path),
    };
    read_decoded(decoded, memory, find).map_err(|error| error.in_source(source))
}

/// The names of the patterns in a zip archive, as they are stored.
pub(crate) fn zipped_patterns(path: &Path) -> Result<Vec<String>, ReadError> {
    let names = || -> Result<_, ReadError> {
        let (archive, _) = decode::archive(open(path, DEFAULT_MEMORY)?, DEFAULT_MEMORY)?;
        Ok(archive.patterns()?.iter().map(|member| member.name.clone()).collect())
    };
    names().map_err(|error| error.in_source(text::path(path)))
}

/// Reads each pattern of a zip archive in turn, and gives its name as `FILE.zip/NAME`, safe to print.
/// The archive is opened only once.
pub(crate) fn read_zip_with<F: Fn(&str) -> Result<Transition, FindError>>(
    path: &Path,
    memory: usize,
    find: F,
) -> Result<impl ExactSizeIterator<Item = (String, Result<Reading, ReadError>)> + use<F>, ReadError>
{
    let zip_name = text::path(path);
    let opened = || -> Result<_, ReadError> {
        let (archive, bytes) = decode::archive(open(path, memory)?, peak_memory(memory))?;
        let members = Vec::from_iter(archive.patterns()?.into_iter().cloned());
        Ok((RefCell::new(archive), bytes, members))
    };
    let (archive, archive_bytes, mut members) = opened().map_err(|e| e.in_source(&zip_name))?;
    members.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(members.into_iter().map(move |member| {
        let room = peak_memory(memory) - archive_bytes;
        let decoded = decode::member(&mut archive.borrow_mut(), &member, room);
        let find = |name: &str| {
            rule_file::zipped(&archive, &member, name, &rule_file::file_names(name), &|| find(name))
        };
        let read = |decoded| read_decoded(Decoded { archive_bytes, ..decoded }, memory, &find);
        let name = format!("{zip_name}/{}", text::printable(&member.name));
        let reading = decoded.and_then(read).map_err(|error| error.in_source(&name));
        (name, reading)
    }))
}

/// The rule of this name that lies with a pattern in a zip archive, or else the one beneath.
pub(crate) fn zipped_rule(
    path: &Path,
    member: Option<&str>,
    name: &str,
    beneath: Beneath,
) -> Result<Transition, FindError> {
    let archive = open(path, DEFAULT_MEMORY).and_then(|file| decode::archive(file, DEFAULT_MEMORY));
    // Reading the pattern reports what is wrong with the archive.
    let Ok((archive, _)) = archive else { return beneath() };
    let Ok(pattern) = archive.pattern(member) else { return beneath() };
    rule_file::zipped(&RefCell::new(archive), &pattern, name, &rule_file::file_names(name), beneath)
}

fn open(path: &Path, memory: usize) -> Result<File, ReadError> {
    if path.is_dir() {
        return Err(ReadError::new("this is a folder; name a pattern file in it"));
    }
    let file = File::open(path).map_err(ReadError::new)?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    decode::check_length(length, peak_memory(memory))?;
    Ok(file)
}

fn read_decoded(decoded: Decoded, memory: usize, find: FindRule) -> Result<Reading, ReadError> {
    let Decoded { text, is_lossy, origin, archive_bytes, from_picture } = decoded;
    // The text is held to the end, and a tree takes a quarter more while it is being built.
    let beside_text = peak_memory(memory).saturating_sub(text.len() + archive_bytes) / 5 * 4;
    let memory = memory.min(beside_text);
    let mut reading = match origin {
        None => read_text(text, memory, find)?,
        Some((archive, pattern)) => {
            let archive = RefCell::new(archive);
            let find = |name: &str| {
                let file_names = rule_file::file_names(name);
                rule_file::zipped(&archive, &pattern, name, &file_names, &|| find(name))
            };
            let mut reading = read_text(text, memory, &find)?;
            reading.lost_on_rewriting.push("the zip archive and all else in it".to_owned());
            reading
        }
    };
    if let Some(warnings) = from_picture {
        reading.format = Format::Png;
        reading.warnings.extend(warnings);
        reading.lost_on_rewriting.push("the picture".to_owned());
    }
    if is_lossy {
        reading.lost_on_rewriting.push("the characters that are not UTF-8".to_owned());
    }
    Ok(reading)
}

pub(super) fn read_text(
    mut text: String,
    memory: usize,
    find: FindRule,
) -> Result<Reading, ReadError> {
    let had_label = label::remove(&mut text)?;
    let (text, carried) = carried_rule::split(&text)?;
    let format = detect::format(text)?;
    let mut partial = PartialPattern::new(memory, carried.as_ref(), find);
    if had_label {
        partial.losses.add("the label of its first row");
    }
    let read = match format {
        Format::Grid => board::read,
        Format::Plaintext => plaintext::read,
        Format::Rle | Format::Png => rle::read,
        Format::Life105 => life105::read,
        Format::Life106 => life106::read,
        Format::Macrocell => macrocell::read,
        Format::Apgcode => apgcode::read,
        Format::CellList => cell_list::read,
        Format::MCell => mcell::read,
        Format::Hashsoup => hashsoup::read,
    };
    let mut cells =
        read(text, &mut partial).map_err(|error| error.in_format(format.description()))?;
    if !partial.has_stated_rule {
        cells = mentioned_rule::apply(text, format, cells, &mut partial)?;
    }
    if format == Format::Grid {
        cell_list::warn_if_ambiguous(text, &mut partial);
    }
    partial.finish(cells, format)
}
