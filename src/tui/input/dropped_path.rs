//! The path in the text that a terminal types when a file is dropped on it.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;

use crate::folders;

const LONGEST_PATH: usize = 4096;

/// The file that `text` names: as it stands, in a shell's quoting, or as a `file://` address.
pub(crate) fn file_named_by(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    if text.len() >= LONGEST_PATH {
        return None;
    }
    let unquoted = shlex::split(text).filter(|words| words.len() == 1).unwrap_or_default();
    std::iter::once(text)
        .chain(unquoted.first().map(String::as_str))
        .map(|text| from_address(text).unwrap_or_else(|| folders::expand(text)))
        .find(|path| path.is_file())
}

/// Any host's name in the address is passed over.
fn from_address(address: &str) -> Option<PathBuf> {
    let host_and_path = address.strip_prefix("file://")?;
    let bytes: Vec<u8> = percent_decode_str(&host_and_path[host_and_path.find('/')?..]).collect();
    #[cfg(unix)]
    let path = <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes);
    // The slash before the drive's letter is no part of the path.
    #[cfg(not(unix))]
    let path = String::from_utf8(bytes).ok()?.trim_start_matches('/').to_owned();
    Some(path.into())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn every_quoting_names_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let drops = [
            ("my (2).rle", r"DIR/my\ \(2\).rle "),
            ("it's.rle", r"'DIR/it'\''s.rle'"),
            ("it's.rle", "DIR/it's.rle"),
            ("a $b.rle", r#""DIR/a \$b.rle""#),
            (r"my life\a.rle", r#""DIR/my life\a.rle""#),
            ("café 1.rle", "file://DIR/caf%C3%A9%201.rle\r\n"),
            ("50%.rle", "'file://localhostDIR/50%25.rle'"),
        ];
        for (name, typed) in drops {
            let path = folder.path().join(name);
            std::fs::write(&path, "o!").unwrap();
            let typed = typed.replace("DIR", folder.path().to_str().unwrap());
            assert_eq!(file_named_by(&typed), Some(path), "{typed}");
        }
        assert_eq!(file_named_by("bo$2bo$3o!"), None);
    }
}
