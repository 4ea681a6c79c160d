//! Writes a rule as Golly does.

use std::fmt;

use base64::Engine;

use super::transition::{Family, Transition};

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |counts: u16| -> String {
            (0..=8).filter(|n| counts >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect()
        };
        if let Some(counts) = self.counts() {
            write!(f, "B{}/S{}", digits(counts.birth), digits(counts.survival))?;
        } else {
            let mut bytes = [0u8; 64];
            for index in (0..512u16).filter(|index| self.next(index.reverse_bits() >> 7)) {
                bytes[usize::from(index / 8)] |= 0x80 >> (index % 8);
            }
            write!(f, "MAP{}", base64::prelude::BASE64_STANDARD_NO_PAD.encode(bytes))?;
        }
        match self.family() {
            Family::TwoStates => Ok(()),
            Family::Generations => write!(f, "/{}", self.states()),
            Family::History => f.write_str("History"),
            Family::Super => f.write_str("Super"),
        }
    }
}
