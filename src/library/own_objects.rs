//! The small patterns in the user's folder, which lend their names to objects.
//!
//! Nobody asked for these files to be opened, so the work is bounded and faults are passed over.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use rustc_hash::FxHashMap;

use super::rules::RuleFinder;
use crate::format;
use crate::geometry::Point;
use crate::limits::MIB;
use crate::rule::{FindError, Transition};

const MOST_FILES: usize = 5000;
const LARGEST_FILE: usize = 64 * 1024;
const MOST_BYTES_IN_ALL: usize = 4 * MIB;
const MOST_CELLS: u128 = 5000;
const MOST_CELLS_IN_ALL: usize = 500_000;
const LONGEST_SIDE: u64 = 1000;
const MOST_RULE_FILES: usize = 8;
const LONGEST_NAME: usize = 60;

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK";

pub(crate) struct OwnObject {
    /// Printable, and short.
    pub(crate) name: String,
    /// In reading order.
    pub(crate) cells: Vec<(Point, u8)>,
    pub(crate) transition: Transition,
    pub(crate) generation: u64,
}

/// In the order of their files' names.
pub(crate) fn in_folder(folder: &Path) -> Vec<OwnObject> {
    let finder = RuleFinder::new().beside(&folder.join("pattern"));
    let rules = RefCell::new(FxHashMap::<String, Result<Transition, FindError>>::default());
    let find_rule = |name: &str| {
        let mut rules = rules.borrow_mut();
        if rules.len() == MOST_RULE_FILES && !rules.contains_key(name) {
            return Err(FindError::Refused("too many rule files".to_owned()));
        }
        rules.entry(name.to_owned()).or_insert_with(|| finder.find(name)).clone()
    };
    let mut objects = Vec::new();
    let mut bytes_read = 0;
    let mut cells_kept = 0;
    for path in small_files(folder) {
        if bytes_read > MOST_BYTES_IN_ALL || cells_kept > MOST_CELLS_IN_ALL {
            break;
        }
        let Some(bytes) = start_of(&path) else { continue };
        bytes_read += bytes.len();
        if bytes.len() > LARGEST_FILE || bytes.starts_with(GZIP) || bytes.starts_with(ZIP) {
            continue;
        }
        let Ok(reading) = format::read_with(&bytes[..], MIB, &find_rule) else { continue };
        let pattern = reading.pattern;
        let Some(bounds) = pattern.cells.bounds() else { continue };
        let transition = pattern.rule.transition();
        if pattern.cells.population() > MOST_CELLS
            || bounds.longer_side() > LONGEST_SIDE
            || transition.has_marks()
        {
            continue;
        }
        // Many files give their own file's name, or an apgcode, as the pattern's.
        let title = pattern.name().filter(|&name| {
            path.file_name() != Some(name.as_ref())
                && !format::codecs::apgcode::is_code_or_address(name)
        });
        let name = title.map_or_else(|| format::stem(&path), str::to_owned);
        let Ok(cells) = pattern.cells.placed_at(Point::default()) else { continue };
        let cells = cells.points_with_states();
        cells_kept += cells.len();
        objects.push(OwnObject {
            name: name.chars().take(LONGEST_NAME).collect(),
            cells,
            transition,
            generation: pattern.generation % 2,
        });
    }
    objects
}

/// Leaves out hidden files, and devices and pipes, which could block.
fn small_files(folder: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder).into_iter().flatten().take(MOST_FILES).flatten();
    let visible = listing.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let is_small = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_FILE as u64)
    };
    let mut files: Vec<_> = visible.map(|entry| entry.path()).filter(is_small).collect();
    files.sort();
    files
}

/// Out of its gzip, and cut off one byte after the most that is wanted.
fn start_of(path: &Path) -> Option<Vec<u8>> {
    let read = |input: &mut dyn Read| {
        let mut bytes = Vec::new();
        input.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    };
    let bytes = read(&mut File::open(path).ok()?)?;
    if bytes.starts_with(GZIP) { read(&mut MultiGzDecoder::new(&bytes[..])) } else { Some(bytes) }
}
