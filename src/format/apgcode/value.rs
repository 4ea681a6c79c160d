//! The number that stands for a state in an apgcode.

use crate::rule::Transition;

/// No value has more bits: that of state 2 among 256 generations is 1014.
pub(super) const MOST_PLANES: usize = 10;

/// Dying cells count down, in the bits above the lowest two. Any other state is its own value.
pub(super) fn value_of(state: u8, transition: Transition) -> u16 {
    let state = u16::from(state);
    if transition.decays() && (2..transition.states()).contains(&state) {
        4 * (transition.states() - state) - 2
    } else {
        state
    }
}

/// `None` if no state of the rule has this value.
pub(super) fn state_of(value: u16, transition: Transition) -> Option<u8> {
    let mut states = (1..=u8::MAX).take_while(|&state| u16::from(state) < transition.states());
    states.find(|&state| value_of(state, transition) == value)
}
