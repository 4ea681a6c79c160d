//! Why something that the user asked for was not done.

use crate::drawing::NotDrawn;
use crate::limits::Limit;

/// In words for the user. Whatever was refused has changed nothing.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refusal(String);

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self(reason)
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self(reason.to_owned())
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Self(limit.to_string())
    }
}

impl From<NotDrawn> for Refusal {
    fn from(reason: NotDrawn) -> Self {
        Self(reason.to_string())
    }
}
