//! How a subcommand ends.

use std::process::ExitCode;

/// What a shell reports after Ctrl-C.
pub(super) const INTERRUPTED_STATUS: u8 = 130;

pub(super) type Outcome = anyhow::Result<ExitCode>;

/// The failures that have an exit status of their own. All others exit with 1.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("interrupted; nothing was written")]
    Interrupted,
    #[error("interrupted; the frames that were finished are kept")]
    InterruptedBetweenFrames,
}
