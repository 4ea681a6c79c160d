//! The file that a pattern came from, or was saved to.

use std::path::PathBuf;

use super::timeline::TimelineId;
use crate::format::Format;

pub(super) struct OwnFile {
    /// The file is the document's own only while this timeline is the present one.
    pub(super) timeline: TimelineId,
    pub(super) path: PathBuf,
    /// What it holds, whatever its name suggests.
    pub(super) format: Format,
    pub(super) generation: u64,
}
