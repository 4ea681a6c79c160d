//! The least and the greatest isotropic rule that agree with a rule on some squares.

use super::base::Base;
use super::letters::{self, Class};
use super::neighbourhood::{CENTRE, FULL_SQUARE, Neighbourhood, squares};
use super::transition::Transition;

/// The rules that have every birth and survival of `least`, and none that `greatest` lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RuleSpan {
    pub(crate) least: Transition,
    pub(crate) greatest: Transition,
}

impl Transition {
    /// Whether it has two states, looks one cell far, and is the same however it is turned.
    pub(crate) fn is_isotropic(self) -> bool {
        let has_letters =
            |centre| letters::write(self.lettered(), |square| self.next(square | centre)).is_some();
        self.states() == 2 && self.larger().is_none() && has_letters(0) && has_letters(CENTRE)
    }

    /// For an isotropic rule. The rules of the span also have its background.
    pub(crate) fn span(self, occurs: impl Fn(u16) -> bool) -> RuleSpan {
        let neighbourhood = self.lettered();
        let class = |square: u16| (square & CENTRE, Class::of(square, neighbourhood));
        let is_background = |square| square == 0 || (square == FULL_SQUARE && self.next(0));
        let matters = |&square: &u16| occurs(square) || is_background(square);
        let fixed: Vec<_> = squares().filter(matters).map(class).collect();
        let with_others = |lives: bool| {
            Self::two_states(Base::from_fn(neighbourhood, |square| {
                if fixed.contains(&class(square)) { self.next(square) } else { lives }
            }))
        };
        RuleSpan { least: with_others(false), greatest: with_others(true) }
    }

    /// Von Neumann's neighbourhood has no letters of its own, but Moore's can spell its rules.
    fn lettered(self) -> Neighbourhood {
        match self.neighbourhood() {
            Neighbourhood::Hexagonal => Neighbourhood::Hexagonal,
            _ => Neighbourhood::Moore,
        }
    }
}

#[cfg(test)]
impl Transition {
    /// Each rule that differs in one letter, and whether it has gained that letter.
    pub(crate) fn one_letter_away(self) -> Vec<(Self, bool)> {
        let neighbourhood = self.lettered();
        let class = |square: u16| (square & CENTRE, Class::of(square, neighbourhood));
        let is_first = |&square: &u16| (0..square).all(|other| class(other) != class(square));
        let changed = |changed: u16| {
            let lives = |square| self.next(square) != (class(square) == class(changed));
            (Self::two_states(Base::from_fn(neighbourhood, lives)), !self.next(changed))
        };
        squares().filter(is_first).map(changed).collect()
    }
}
