//! An oscillator that has been identified, and where in the document's history it was found.

use crate::document::saving::files::TimelineId;
use crate::pattern::Pattern;

#[derive(Clone)]
pub(super) struct Oscillator {
    pub(super) pattern: Pattern,
    pub(super) period: u64,
    pub(super) timeline: TimelineId,
    /// The start or the latest edit at that time.
    pub(super) keyframe: Pattern,
}
