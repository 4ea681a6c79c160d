//! MAP rules, which list the outcome for every square in base64.

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

use super::base::Base;
use super::neighbourhood::{CENTRE, E, N, NE, NW, Neighbourhood, S, SE, SW, W, squares};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Golly reads hexagonal data one way for plain rules, and as its mirror image for rules with a
/// count of states or with marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    TwoStates,
    MoreStates,
}

/// Where the outcome of `square` is in the data.
fn position(square: u16, neighbourhood: Neighbourhood, dialect: Dialect) -> usize {
    let high_bit_first: &[u16] = match (neighbourhood, dialect) {
        (Neighbourhood::Moore, _) => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
        (Neighbourhood::VonNeumann, _) => &[N, W, CENTRE, E, S],
        (Neighbourhood::Hexagonal, Dialect::TwoStates) => &[S, SE, W, CENTRE, E, NW, N],
        (Neighbourhood::Hexagonal, Dialect::MoreStates) => &[NW, N, W, CENTRE, E, S, SE],
    };
    high_bit_first.iter().fold(0, |index, cell| index << 1 | usize::from(square & cell != 0))
}

/// The length of the data tells the neighbourhood.
pub(super) fn neighbourhood_of(data: &str) -> Option<Neighbourhood> {
    match data.trim_end_matches('=').len() {
        86 => Some(Neighbourhood::Moore),
        22 => Some(Neighbourhood::Hexagonal),
        6 => Some(Neighbourhood::VonNeumann),
        _ => None,
    }
}

pub(super) fn read(data: &str, dialect: Dialect) -> Result<Base, &'static str> {
    const MALFORMED: &str = "MAP is followed by 86, 22 or 6 characters of base64";
    let neighbourhood = neighbourhood_of(data).ok_or(MALFORMED)?;
    let bytes = BASE64.decode(data).map_err(|_| MALFORMED)?;
    Ok(Base::from_fn(neighbourhood, |square| {
        let position = position(square, neighbourhood, dialect);
        bytes[position / 8] & 0x80 >> (position % 8) != 0
    }))
}

pub(super) fn write(base: &Base, dialect: Dialect) -> String {
    let neighbourhood = base.neighbourhood();
    let outcomes = 2 << neighbourhood.ring().len();
    let mut bytes = vec![0; outcomes / 8];
    for square in squares().filter(|&square| base.next(square)) {
        let position = position(square, neighbourhood, dialect);
        bytes[position / 8] |= 0x80 >> (position % 8);
    }
    BASE64.encode(bytes)
}
