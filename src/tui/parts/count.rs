//! The number that is typed before a move, a step or a change of phase.

#[derive(Default)]
pub(in crate::tui) struct Count(Option<i64>);

impl Count {
    pub(in crate::tui) fn typed(&self) -> Option<i64> {
        self.0
    }

    /// A digit that would make the number too large is ignored.
    pub(in crate::tui) fn add_digit(&mut self, digit: u32) {
        let shifted = self.0.unwrap_or(0).checked_mul(10);
        self.0 = shifted.and_then(|number| number.checked_add(digit.into())).or(self.0);
    }

    /// Gives 1 if nothing was typed.
    pub(in crate::tui) fn take(&mut self) -> i64 {
        self.0.take().unwrap_or(1)
    }

    /// Tells whether anything had been typed.
    pub(in crate::tui) fn cancel(&mut self) -> bool {
        self.0.take().is_some()
    }
}
