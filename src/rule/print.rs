//! Writes a transition as Golly does. Hexagonal letters, which Golly lacks, are LifeViewer's.

use std::fmt;

use super::base::Base;
use super::map::{self, Dialect};
use super::neighbourhood::{CENTRE, Neighbourhood};
use super::transition::{Family, Transition};
use super::{letters, wolfram};

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = self.file() {
            return f.write_str(file.name());
        }
        if let Some(larger) = self.larger() {
            return larger.fmt(f);
        }
        let base = self.births_and_survivals();
        let states = self.states();
        let shape = match self.neighbourhood() {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        };
        match (lists(base), self.family()) {
            _ if self.has_marks() && self.base() == Self::LIFE => f.write_str("Life"),
            (Some((birth, survival)), Family::Generations) => {
                write!(f, "{survival}/{birth}/{states}{shape}")
            }
            (Some((birth, survival)), _) => write!(f, "B{birth}/S{survival}{shape}"),
            (None, Family::TwoStates) => match wolfram::number_of(base) {
                Some(number) => write!(f, "W{number}"),
                None => write!(f, "MAP{}", map::write(base, Dialect::TwoStates)),
            },
            (None, Family::Generations) => {
                write!(f, "MAP{}/{states}", map::write(base, Dialect::MoreStates))
            }
            (None, _) => write!(f, "MAP{}", map::write(base, Dialect::MoreStates)),
        }?;
        match self.family() {
            Family::History => f.write_str("History"),
            Family::Super => f.write_str("Super"),
            _ => Ok(()),
        }
    }
}

/// The lists for birth and for survival, if the rule is the same in every direction.
fn lists(base: &Base) -> Option<(String, String)> {
    let list = |centre| letters::write(base.neighbourhood(), |square| base.next(square | centre));
    Some((list(0)?, list(CENTRE)?))
}
