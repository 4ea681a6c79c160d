//! Input that waits its turn.

use std::collections::VecDeque;
use std::time::Instant;

use crossterm::event::Event as Input;
use ratatui::layout::Position;

pub(in crate::tui) struct Arrival {
    pub(in crate::tui) input: Input,
    /// The mouse's pixel within its character, where that is known.
    pub(in crate::tui) pixel: Option<Position>,
    pub(in crate::tui) time: Instant,
}

#[derive(Default)]
pub(in crate::tui) struct Inbox {
    /// Oldest first.
    waiting: VecDeque<Arrival>,
    typed_ahead: usize,
}

impl Inbox {
    pub(in crate::tui) fn push(&mut self, arrival: Arrival) {
        self.waiting.push_back(arrival);
    }

    /// It will be the next to be taken.
    pub(in crate::tui) fn put_back(&mut self, input: Input, time: Instant) {
        self.waiting.push_front(Arrival { input, pixel: None, time });
        self.typed_ahead += 1;
    }

    pub(in crate::tui) fn first(&self) -> Option<&Arrival> {
        self.waiting.front()
    }

    pub(in crate::tui) fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.waiting.iter().map(|arrival| &arrival.input)
    }

    /// How many had already come when the work under way was asked for.
    pub(in crate::tui) fn typed_ahead(&self) -> usize {
        self.typed_ahead
    }

    pub(in crate::tui) fn take_first(&mut self) -> Option<Arrival> {
        let first = self.waiting.pop_front();
        self.typed_ahead = self.waiting.len();
        first
    }

    /// Leaves the others waiting.
    pub(in crate::tui) fn take_out_of_turn(&mut self, index: usize) -> Option<Arrival> {
        self.typed_ahead -= usize::from(index < self.typed_ahead);
        self.waiting.remove(index)
    }

    /// Drops all that came before it.
    pub(in crate::tui) fn skip_to(&mut self, index: usize) -> Option<Arrival> {
        self.waiting.drain(..index);
        self.take_first()
    }
}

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
