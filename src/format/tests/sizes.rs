//! Estimates of a file's length, and files that are too long for the limits.

use std::fs::File;
use std::io::{self, Read};

use super::gzip;
use crate::format::{Format, WriteError, estimated_bytes, write};
use crate::geometry::Rect;
use crate::library::{read_file, read_within};
use crate::limits::MIB;
use crate::pattern::Pattern;
use crate::soup::Soup;
use crate::testing::pattern;
use crate::universe::Universe;

fn soup(density: f64) -> Pattern {
    let cells = Soup::new(1, density).cells(Rect::centred(700, 500), usize::MAX).unwrap();
    Pattern { cells, ..pattern("o!") }
}

#[test]
fn estimates_are_within_a_fifth() {
    let mut ash = Universe::new(&soup(0.4)).unwrap();
    ash.advance(200).unwrap();
    let stripes = pattern(&format!("{}$", "2o2b".repeat(200)).repeat(300));
    for pattern in [soup(0.02), soup(0.5), soup(0.9), ash.pattern(), stripes] {
        for format in [Format::Rle, Format::Macrocell] {
            let mut file = Vec::new();
            write(&pattern, format, &mut file).unwrap();
            let ratio = estimated_bytes(&pattern, format) as f64 / file.len() as f64;
            assert!((0.8..1.2).contains(&ratio), "{format:?} of {} bytes: {ratio}", file.len());
        }
    }
}

#[test]
fn the_advice_never_names_the_format_that_failed() {
    assert!(!WriteError::TooLarge(Format::Macrocell).to_string().contains(".mc"));
    assert!(!WriteError::TooLarge(Format::Rle).to_string().contains(".rle"));
}

#[test]
fn the_text_counts_against_the_memory() {
    let endless = read_within(io::repeat(b'b'), MIB).unwrap_err();
    assert!(endless.to_string().contains("more memory"));
    // Stray bytes grow as they are replaced.
    let stray = read_within(io::repeat(0xe9).take(5 * MIB as u64), 0).unwrap_err();
    assert!(stray.to_string().contains("more memory"));
}

#[test]
fn a_size_that_is_known_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    File::create(&path).unwrap().set_len(600 * MIB as u64).unwrap();
    assert!(read_file(&path).unwrap_err().to_string().contains("512 MiB"));

    // Only the stated size is too large. Unpacking would find the data damaged instead.
    let mut text = Vec::new();
    write(&soup(0.5), Format::Rle, &mut text).unwrap();
    let mut packed = gzip(&text);
    packed.truncate(packed.len() - 4);
    packed.extend((20 * MIB as u32).to_le_bytes());
    assert!(read_within(&packed[..], MIB).unwrap_err().to_string().contains("more memory"));
}
