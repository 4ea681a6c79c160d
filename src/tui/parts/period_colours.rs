//! The colouring of an oscillator's cells by their own period, for as long as that stays true.

use super::matches::Future;
use crate::pattern::Pattern;
use crate::render::periods::Periods;
use crate::tui::exchange::frame::Scene;

pub(in crate::tui) struct Colouring {
    pub(in crate::tui) oscillator: Oscillator,
    pub(in crate::tui) periods: Periods,
}

#[derive(Default)]
pub(in crate::tui) struct PeriodColours(Option<Colouring>);

impl PeriodColours {
    pub(in crate::tui) fn periods(&self) -> Option<&Periods> {
        self.0.as_ref().map(|colouring| &colouring.periods)
    }

    pub(in crate::tui) fn show(&mut self, colouring: Colouring) {
        self.0 = Some(colouring);
    }

    /// Tells whether there were any.
    pub(in crate::tui) fn end(&mut self) -> bool {
        self.0.take().is_some()
    }

    /// They end with an edit or another pattern, and before the generation that was identified,
    /// when the cells may not yet have been the oscillator.
    pub(in crate::tui) fn adapt_to(&mut self, scene: &Scene) {
        self.0.take_if(|Colouring { oscillator, .. }| {
            !oscillator.future.is_shown_in(scene)
                || scene.generation < oscillator.pattern.generation
        });
    }
}

#[derive(Clone)]
pub(crate) struct Oscillator {
    pub(crate) pattern: Pattern,
    pub(crate) period: u64,
    pub(crate) future: Future,
}
