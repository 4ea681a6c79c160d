//! The one step from bytes to clean text, for files, pipes and pastes alike.
//!
//! It keeps every line in its place, so that errors can name the right one.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::bufread::GzDecoder;

use super::archive::{self, Archive, Member};
use super::tidy::{is_tidy, tidy};
use crate::format::error::{ReadError, check_memory};
use crate::limits::{MAX_FILE_BYTES, MAX_RULE_FILE_BYTES, MIB};

/// Deflate packs no tighter than this.
const BEST_GZIP_RATIO: u64 = 1032;

pub(crate) struct Decoded {
    pub(crate) text: String,
    /// The zip archive that the text came from, and its place there.
    pub(crate) origin: Option<(Archive, Member)>,
    /// The memory that the archive takes.
    pub(crate) archive_bytes: usize,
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
        return Ok(Decoded { text: unpacked_text(bytes, memory)?, origin: None, archive_bytes: 0 });
    }
    let (mut archive, archive_bytes) = open_archive(bytes, memory)?;
    let memory = memory - archive_bytes;
    let member = archive.pattern(member)?;
    let bytes = archive.read(&member, |file, stated_length| {
        check_length(stated_length, memory)?;
        read_limited(file, memory, archive::unreadable)
    })?;
    let text = unpacked_text(bytes, memory)?;
    Ok(Decoded { text, origin: Some((archive, member)), archive_bytes })
}

pub(crate) fn archive(input: impl Read, memory: usize) -> Result<Archive, ReadError> {
    Ok(open_archive(read_limited(input, memory, ReadError::new)?, memory)?.0)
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
    tidy(decode(bytes, usize::MAX)?, usize::MAX)
}

fn unpacked_text(mut bytes: Vec<u8>, memory: usize) -> Result<String, ReadError> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        bytes = gunzip(&bytes, memory - bytes.len())?;
    }
    let text = decode(bytes, memory)?;
    if text.trim_end_matches('\0').contains('\0') {
        return Err(ReadError::new(
            "this is a binary file, not a pattern; if it is an archive, unpack it first",
        ));
    }
    if is_tidy(text.as_bytes()) { Ok(text) } else { tidy(text, memory) }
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
    read_limited(GzipMembers(GzDecoder::new(gzip)), memory, |error| {
        ReadError::new(format!(
            "the gzip data is cut off or damaged ({error}); fetch the file again"
        ))
    })
}

/// Reads one gzip member after another, and passes over the zeros that pad some files.
struct GzipMembers<'a>(GzDecoder<&'a [u8]>);

impl Read for GzipMembers<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        loop {
            let length = self.0.read(buffer)?;
            let rest = *self.0.get_ref();
            if length > 0 || buffer.is_empty() || rest.iter().all(|&byte| byte == 0) {
                return Ok(length);
            }
            self.0 = GzDecoder::new(rest);
        }
    }
}

fn decode(bytes: Vec<u8>, memory: usize) -> Result<String, ReadError> {
    // Patterns start with ASCII, so UTF-16 shows even without a byte order mark.
    let encoding =
        Encoding::for_bom(&bytes).map(|(encoding, _)| encoding).unwrap_or(match bytes[..] {
            [1..0x80, 0, ..] => UTF_16LE,
            [0, 1..0x80, ..] => UTF_16BE,
            _ => UTF_8,
        });
    if encoding != UTF_8 {
        // Two bytes become at most three.
        check_memory(bytes.len() + bytes.len() / 2 * 3, memory)?;
        return Ok(encoding.decode(&bytes).0.into_owned());
    }
    String::from_utf8(bytes).or_else(|error| decode_mixed(error.as_bytes(), memory))
}

/// Old comments are in Latin-1, and editors mix them with UTF-8.
fn decode_mixed(bytes: &[u8], memory: usize) -> Result<String, ReadError> {
    let every_byte: Vec<u8> = (0..=u8::MAX).collect();
    let latin: Vec<char> =
        WINDOWS_1252.decode_without_bom_handling(&every_byte).0.chars().collect();
    let mut text = String::new();
    for piece in bytes.utf8_chunks() {
        check_memory(bytes.len() + text.len() + piece.valid().len(), memory)?;
        text.push_str(piece.valid());
        text.extend(piece.invalid().iter().map(|&byte| latin[usize::from(byte)]));
    }
    Ok(text)
}
