//! The one step from bytes to clean text, for files, pipes and pastes alike.
//!
//! It keeps every line in its place, so that errors can name the right one.

use std::io::Read;

use encoding_rs::UTF_8;
use flate2::bufread::MultiGzDecoder;

use super::archive::{self, Archive, Member};
use super::picture;
use super::tidy::{is_tidy, tidy};
use crate::format::error::{ReadError, check_memory};
use crate::limits::{MAX_FILE_BYTES, MAX_RULE_FILE_BYTES, MIB};

/// Deflate packs no tighter than this.
const BEST_GZIP_RATIO: u64 = 1032;

pub(crate) struct Decoded {
    pub(crate) text: String,
    /// Whether bytes that spell no character were replaced.
    pub(crate) is_lossy: bool,
    /// The zip archive that the text came from, and its place there.
    pub(crate) origin: Option<(Archive, Member)>,
    /// The memory that the archive takes.
    pub(crate) archive_bytes: usize,
    /// If the text was made from a picture, the warnings of that.
    pub(crate) from_picture: Option<Vec<String>>,
}

/// The text, and every form that it passes through, takes no more than `memory`.
/// `member` names one of the patterns in a zip archive.
pub(crate) fn text(
    input: impl Read,
    member: Option<&str>,
    memory: usize,
) -> Result<Decoded, ReadError> {
    let bytes = read_limited(input, memory, ReadError::new)?;
    if member.is_none() && !archive::is_zip(&bytes) {
        return unpack(bytes, memory);
    }
    let (mut archive, archive_bytes) = open_archive(bytes, memory)?;
    let pattern = archive.pattern(member)?;
    let decoded = self::member(&mut archive, &pattern, memory - archive_bytes)?;
    Ok(Decoded { origin: Some((archive, pattern)), archive_bytes, ..decoded })
}

/// The text of one file of an archive that stays with the caller.
pub(crate) fn member(
    archive: &mut Archive,
    member: &Member,
    memory: usize,
) -> Result<Decoded, ReadError> {
    let bytes = archive.read(member, |file, stated_length| {
        check_length(stated_length, memory)?;
        read_limited(file, memory, archive::unreadable)
    })?;
    unpack(bytes, memory)
}

/// Also gives the memory that it takes.
pub(crate) fn archive(input: impl Read, memory: usize) -> Result<(Archive, usize), ReadError> {
    open_archive(read_limited(input, memory, ReadError::new)?, memory)
}

/// A rule file is tidied like a pattern, since it may later be read as the end of one.
pub(crate) fn rule_text(input: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    input.take(MAX_RULE_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ReadError::new)?;
    if bytes.len() > MAX_RULE_FILE_BYTES {
        let limit = MAX_RULE_FILE_BYTES / MIB;
        return Err(ReadError::new(format!(
            "it holds more than {limit} MiB, the limit for a rule"
        )));
    }
    tidy(UTF_8.decode(&bytes).0.into_owned(), usize::MAX)
}

fn unpack(mut bytes: Vec<u8>, memory: usize) -> Result<Decoded, ReadError> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        bytes = gunzip(&bytes, memory - bytes.len())?;
    }
    let mut from_picture = None;
    if picture::is_png(&bytes) {
        let (rle, warnings) = picture::to_rle(&bytes, memory.saturating_sub(bytes.len()))?;
        (bytes, from_picture) = (rle.into_bytes(), Some(warnings));
    }
    let (text, is_lossy) = decode(bytes, memory)?;
    if text.trim_end_matches('\0').contains('\0') {
        return Err(ReadError::new(
            "this is a binary file, not a pattern; unpack it if it is an archive, \
             or save it as UTF-8 if it is text",
        ));
    }
    let text = if is_tidy(text.as_bytes()) { text } else { tidy(text, memory)? };
    Ok(Decoded { text, is_lossy, origin: None, archive_bytes: 0, from_picture })
}

/// Fails if a text of `length` bytes is too long to read.
pub(crate) fn check_length(length: u64, memory: usize) -> Result<(), ReadError> {
    if length > MAX_FILE_BYTES as u64 {
        let limit = MAX_FILE_BYTES / MIB;
        return Err(ReadError::new(format!("it holds more than {limit} MiB, the limit")));
    }
    check_memory(length as usize, memory)
}

fn read_limited(
    input: impl Read,
    memory: usize,
    fault: impl Fn(std::io::Error) -> ReadError,
) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES.min(memory) as u64 + 1).read_to_end(&mut bytes).map_err(fault)?;
    check_length(bytes.len() as u64, memory)?;
    Ok(bytes)
}

/// Also gives the memory that it takes.
fn open_archive(zip: Vec<u8>, memory: usize) -> Result<(Archive, usize), ReadError> {
    if !archive::is_zip(&zip) {
        return Err(ReadError::new("this is not a zip archive"));
    }
    let bytes = archive::open_bytes(&zip);
    check_memory(bytes, memory)?;
    Ok((Archive::open(zip)?, bytes))
}

fn gunzip(gzip: &[u8], memory: usize) -> Result<Vec<u8>, ReadError> {
    // The last four bytes state the length. In a file that is cut off they are anything at all.
    let stated = gzip.last_chunk().map_or(0, |&length| u64::from(u32::from_le_bytes(length)));
    if stated / BEST_GZIP_RATIO <= gzip.len() as u64 {
        check_length(stated, memory)
            .map_err(|error| ReadError::new(format!("unless the gzip data is cut off, {error}")))?;
    }
    read_limited(MultiGzDecoder::new(gzip), memory, |error| {
        ReadError::new(format!(
            "the gzip data is cut off or damaged ({error}); fetch the file again"
        ))
    })
}

/// Also tells whether any bytes were replaced. Text that is UTF-8 already is not copied.
fn decode(bytes: Vec<u8>, memory: usize) -> Result<(String, bool), ReadError> {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Ok((text, false)),
        Err(error) => error.into_bytes(),
    };
    // A byte becomes at most three.
    check_memory(bytes.len().saturating_mul(1 + 3), memory)?;
    let (text, _, is_lossy) = UTF_8.decode(&bytes);
    Ok((text.into_owned(), is_lossy))
}
