//! What a placement leads to, how clean that is, and how it reads on the status line.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use crate::text::{counted, grouped};

/// A list of objects is cut short to keep the whole text within this many characters.
const WIDEST: usize = 45;

/// What stamping the ghost would lead to. It prints as a few words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Forecast {
    pub(super) outcome: Outcome,
    /// When the outcome is reached, or else how far the run got. `None` if it holds from the start.
    pub(super) generation: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Outcome {
    AllGone,
    /// Objects that repeat and never meet, the most common first.
    Leaves {
        objects: Vec<(Species, u64)>,
        survivor: Option<Survivor>,
    },
    /// The kind and the period of each gun, puffer or rake.
    Grows {
        mechanisms: Vec<(&'static str, u64)>,
    },
    NoContact,
    NoContactYet,
    StillChanging,
    TooLarge,
    DoesNotFit,
    Interrupted,
}

/// What is as it was, where nothing but spaceships came or went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Survivor {
    Target,
    Ghost,
    Both,
}

/// What objects that are alike have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Species {
    pub(super) moves: bool,
    pub(super) name: Option<String>,
    pub(super) period: u64,
}

impl Species {
    fn noun(&self) -> String {
        match (&self.name, self.moves, self.period) {
            (Some(name), ..) => name.clone(),
            (None, true, period) => format!("p{period} spaceship"),
            (None, false, 1) => "still life".to_owned(),
            (None, false, period) => format!("p{period} oscillator"),
        }
    }

    fn counted(&self, count: u64) -> String {
        let noun = self.noun();
        let takes_an_s = noun.ends_with(|last: char| last.is_lowercase() && !"sxy".contains(last));
        match count {
            1 => noun,
            _ if noun == "loaf" => format!("{} loaves", grouped(count)),
            _ if takes_an_s => counted(count, &noun),
            _ => format!("{} × {noun}", grouped(count)),
        }
    }

    fn is_unnamed_oscillator(&self) -> bool {
        self.name.is_none() && !self.moves && self.period > 1
    }
}

impl Outcome {
    pub(super) fn leaving(species: Vec<Species>, survivor: Option<Survivor>) -> Self {
        let mut counts = BTreeMap::<Species, u64>::new();
        for species in species {
            *counts.entry(species).or_default() += 1;
        }
        let mut objects: Vec<_> = counts.into_iter().collect();
        objects.sort_by_key(|(species, count)| (!species.is_unnamed_oscillator(), Reverse(*count)));
        Self::Leaves { objects, survivor }
    }

    /// Lower is cleaner.
    pub(super) fn rank(&self) -> (u8, u64) {
        match self {
            Self::AllGone => (0, 0),
            Self::Leaves { objects, survivor } => {
                let count = objects.iter().map(|(_, count)| count).sum();
                (if survivor.is_some() { 1 } else { 2 }, count)
            }
            Self::Grows { .. } => (2, u64::MAX),
            Self::NoContact => (3, 0),
            Self::NoContactYet => (4, 0),
            Self::StillChanging => (5, 0),
            Self::TooLarge | Self::DoesNotFit | Self::Interrupted => (6, 0),
        }
    }
}

impl From<Outcome> for Forecast {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, generation: None }
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let generation = |word: &str| match self.generation {
            Some(generation) => format!(" {word} gen {}", grouped(generation)),
            None => String::new(),
        };
        match &self.outcome {
            Outcome::AllGone => write!(f, "all gone{}", generation("at")),
            Outcome::Leaves { objects, survivor } => {
                f.write_str(&objects_left(objects, *survivor, &generation("at")))
            }
            Outcome::Grows { mechanisms } => {
                let term = |(kind, period): &(&str, u64)| format!("p{period} {kind}");
                f.write_str(&sum(
                    &Vec::from_iter(mechanisms.iter().map(term)),
                    ", growing for ever",
                ))
            }
            Outcome::NoContact => f.write_str("no contact"),
            Outcome::NoContactYet => write!(f, "no contact{}", generation("by")),
            Outcome::StillChanging => write!(f, "cannot tell: still changing{}", generation("at")),
            Outcome::TooLarge => f.write_str("cannot tell: too large"),
            Outcome::DoesNotFit => f.write_str("cannot tell: the ghost does not fit"),
            Outcome::Interrupted => f.write_str("cannot tell: interrupted"),
        }
    }
}

fn objects_left(objects: &[(Species, u64)], survivor: Option<Survivor>, when: &str) -> String {
    let standing: Vec<_> = objects.iter().filter(|(species, _)| !species.moves).collect();
    let spaceships = objects.iter().filter(|(species, _)| species.moves);
    let term = |(species, count): &(Species, u64)| species.counted(*count);
    let with_spaceships = |first: String, when: &str| {
        let terms: Vec<_> = [first].into_iter().chain(spaceships.clone().map(term)).collect();
        sum(&terms, when)
    };
    let oscillator = match standing[..] {
        [(species, 1)] if species.is_unnamed_oscillator() => {
            Some(format!("oscillator, period {}", grouped(species.period)))
        }
        _ => None,
    };
    match (survivor, oscillator) {
        (Some(Survivor::Target), _) => with_spaceships("target unharmed".to_owned(), when),
        (Some(Survivor::Ghost), _) => with_spaceships("ghost unharmed".to_owned(), when),
        // Such as a gun and its eater: when the stream is complete matters to no one.
        (Some(Survivor::Both), Some(oscillator)) => with_spaceships(oscillator, ""),
        (Some(Survivor::Both), None) => with_spaceships("both unharmed".to_owned(), when),
        (None, Some(oscillator)) if objects.len() == 1 => format!("{oscillator}{when}"),
        (None, _) => sum(&objects.iter().map(term).collect::<Vec<_>>(), when),
    }
}

/// As many of `terms` as fit before `when`, and always the first.
fn sum(terms: &[String], when: &str) -> String {
    let with_first = |shown: usize| {
        let mut text = terms[..shown].join(" + ");
        if shown < terms.len() {
            text += &format!(" + {}", counted((terms.len() - shown) as u64, "more kind"));
        }
        text + when
    };
    let fitting =
        (2..=terms.len()).rev().map(with_first).find(|text| text.chars().count() <= WIDEST);
    fitting.unwrap_or_else(|| with_first(terms.len().min(1)))
}
