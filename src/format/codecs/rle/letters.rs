//! The letters for states: `A` to `X` are 1 to 24, and each prefix from `p` to `y` adds 24 more.

/// How many states share a prefix.
pub(crate) const CAPITALS: u8 = 24;

/// `prefixes` counts the prefixes up to the one in front of the capital; 0 is for none.
pub(crate) fn state_of(prefixes: u8, capital: u8) -> u32 {
    u32::from(prefixes) * u32::from(CAPITALS) + u32::from(capital - b'A' + 1)
}

/// The prefix, if there is one, and the capital for a state above 0.
pub(super) fn letters_of(state: u8) -> (Option<u8>, u8) {
    let prefixes = (state - 1) / CAPITALS;
    let prefix = (prefixes > 0).then_some(b'p' - 1 + prefixes);
    (prefix, b'A' + (state - 1) % CAPITALS)
}

/// The small letters in `text`, other than the prefixes of states.
pub(super) fn lone_small_letters(text: &str) -> impl Iterator<Item = u8> {
    let bytes = text.as_bytes();
    let is_lone = |&index: &usize| match bytes[index..] {
        [b'p'..=b'y', b'A'..=b'X', ..] => false,
        _ => bytes[index].is_ascii_lowercase(),
    };
    (0..bytes.len()).filter(is_lone).map(|index| bytes[index])
}
