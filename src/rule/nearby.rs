//! A random small change to a rule, for exploring.

use rand::{Rng, RngExt};

use super::base::Base;
use super::letters::Class;
use super::neighbourhood::{CENTRE, Neighbourhood};
use super::transition::Transition;
use super::wolfram;

impl Transition {
    /// A rule of the same family that differs in one count, or in one shape of neighbours.
    /// A rule file has none, and gives itself.
    pub(crate) fn nearby(self, random: &mut impl Rng) -> Self {
        if self.file().is_some() {
            return self;
        }
        if let Some(larger) = self.larger() {
            return Self::larger_than_life(larger.nearby(random));
        }
        let base = self.births_and_survivals();
        if let Some(number @ 1..) = wolfram::number_of(base) {
            let number = number ^ 1 << random.random_range(1..8);
            return self.with_births_and_survivals(wolfram::with_number(number));
        }
        let neighbourhood = self.neighbourhood();
        let changed = square_to_change(neighbourhood, random);
        let class = Class::of(changed, neighbourhood);
        let changes_whole_count = random.random_bool(0.5);
        self.with_births_and_survivals(Base::from_fn(neighbourhood, |square| {
            let own = Class::of(square, neighbourhood);
            let is_alike = own == class || changes_whole_count && own.count == class.count;
            base.next(square) != (is_alike && square & CENTRE == changed & CENTRE)
        }))
    }
}

/// Births from fewer than two neighbours make nearly any rule explode, and the full square
/// decides the background, so those are left alone.
fn square_to_change(neighbourhood: Neighbourhood, random: &mut impl Rng) -> u16 {
    let full = neighbourhood.mask() | CENTRE;
    loop {
        let square = random.random::<u16>() & full;
        if square != full && (square & CENTRE != 0 || square.count_ones() >= 2) {
            return square;
        }
    }
}
