//! How fast a pattern is asked to run.

use std::fmt;
use std::str::FromStr;

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Speed {
    /// Steps a second; at least 1.
    PerSecond(u64),
    Max,
}

impl Speed {
    fn ladder() -> impl DoubleEndedIterator<Item = Self> {
        let watchable = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500];
        watchable
            .into_iter()
            .chain([3, 4, 5, 6, 7, 8, 9, 12, 15].map(|power| 10u64.pow(power)))
            .map(Self::PerSecond)
    }

    pub(crate) fn faster(self) -> Self {
        Self::ladder().find(|&speed| speed > self).unwrap_or(Self::Max)
    }

    pub(crate) fn slower(self) -> Self {
        Self::ladder().rfind(|&speed| speed < self).unwrap_or(self)
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::PerSecond(15)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text::parse_count(text) {
            Ok(rate @ 1..) => Ok(Self::PerSecond(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => {
                Err("a speed is a whole number of generations a second, from 1, or \"max\""
                    .to_owned())
            }
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Max => f.write_str("max speed"),
            Self::PerSecond(rate @ 1_000_000..) if rate == 10u64.pow(rate.ilog10()) => {
                write!(f, "1e{}/s", rate.ilog10())
            }
            Self::PerSecond(rate) => write!(f, "{}/s", text::grouped(rate)),
        }
    }
}
