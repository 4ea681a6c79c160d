//! What stamping the ghost would lead to, as far as that has been worked out.

use super::ghost::Ghost;
use crate::analysis::forecast::Forecast;
use crate::cells::PasteMode;
use crate::geometry::Point;
use crate::pattern::Pattern;

/// A stamp that has not been made.
#[derive(Clone, PartialEq)]
pub(in crate::tui) struct Stamp {
    pub(in crate::tui) at: Point,
    pub(in crate::tui) mode: PasteMode,
    pub(in crate::tui) ghost: Ghost,
    pub(in crate::tui) pattern: Pattern,
}

#[derive(Default)]
pub(in crate::tui) struct Forecasting {
    stamp: Option<Stamp>,
    forecast: Option<Forecast>,
}

impl Forecasting {
    /// Tells whether that is a change, which leaves no forecast until the next is received.
    pub(in crate::tui) fn set_stamp(&mut self, stamp: Option<&Stamp>) -> bool {
        if self.stamp.as_ref() == stamp {
            return false;
        }
        *self = Self { stamp: stamp.cloned(), forecast: None };
        true
    }

    pub(in crate::tui) fn receive(&mut self, forecast: Forecast) {
        self.forecast = Some(forecast);
    }

    /// `None` if nothing has been asked.
    pub(in crate::tui) fn in_words(&self) -> Option<String> {
        self.stamp.as_ref()?;
        Some(self.forecast.as_ref().map_or("…".to_owned(), Forecast::to_string))
    }
}
