//! The kind, period and speed of an object, from its apgcode.

use std::fmt;

use crate::analysis::verdict::identity::Kind;
use crate::analysis::verdict::wording;
use crate::pattern::Pattern;
use crate::rule::{Rule, Transition};
use crate::universe::{Settings, Universe};

/// It prints as `p2 oscillator` or `p4 ship, c/4 diagonal`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Behaviour {
    pub(crate) kind: Kind,
    pub(crate) period: u64,
    /// Of a spaceship whose code spells its cells.
    pub(crate) speed: Option<String>,
}

impl Behaviour {
    /// Reads codes such as `xq4_153`, and those of oversized objects, such as `ov_p30`.
    pub(crate) fn of(apgcode: &str, transition: Transition) -> Option<Self> {
        let prefix = apgcode.strip_prefix('x').or(apgcode.strip_prefix("ov_"))?;
        let (letter, number) = prefix.split('_').next()?.split_at_checked(1)?;
        let (kind, period) = match (letter, number.parse().ok()?) {
            ("s", _) => (Kind::StillLife, 1),
            ("p", period) => (Kind::Oscillator, period),
            ("q", period) => (Kind::Spaceship, period),
            _ => return None,
        };
        let speed = (kind == Kind::Spaceship).then(|| speed(apgcode, period, transition));
        Some(Self { kind, period, speed: speed.flatten() })
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.kind, &self.speed) {
            (Kind::StillLife, _) => f.write_str("still life"),
            (Kind::Oscillator, _) => write!(f, "p{} oscillator", self.period),
            (_, Some(speed)) => write!(f, "p{} ship, {speed}", self.period),
            (_, None) => write!(f, "p{} ship", self.period),
        }
    }
}

pub(super) fn object(apgcode: &str, transition: Transition) -> Option<Pattern> {
    let cells = apgcode.starts_with('x').then(|| Pattern::parse(apgcode))?.ok()?.cells;
    Some(Pattern { cells, rule: Rule::LIFE.with_transition(transition), ..Pattern::default() })
}

fn speed(apgcode: &str, period: u64, transition: Transition) -> Option<String> {
    let ship = object(apgcode, transition)?;
    let mut universe =
        Universe::with_settings(&ship, Settings::default().for_single_steps()).ok()?;
    universe.advance(period).ok()?;
    let (from, to) = (ship.bounds()?, universe.pattern().bounds()?);
    let displacement = (to.left - from.left, to.top - from.top);
    Some(wording::speed(displacement, period, transition.neighbourhood()))
}
