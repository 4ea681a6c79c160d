//! The symmetries that a soup can have, by Catagolue's names.

use std::fmt;
use std::str::FromStr;

use crate::rule::Transition;
use crate::text;

/// The turns and reflections that leave a soup the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Group {
    Identity,
    HalfTurn,
    QuarterTurns,
    /// The lower half mirrors the upper.
    Mirror,
    /// About the diagonal from the top left.
    Diagonal,
    BothMirrors,
    BothDiagonals,
    Full,
}

impl Group {
    fn suits(self, transition: Transition) -> bool {
        let half_turn = || transition.respects(|x, y| (-x, -y));
        let mirror = || transition.respects(|x, y| (x, -y));
        let diagonal = || transition.respects(|x, y| (y, x));
        match self {
            Self::Identity => true,
            Self::HalfTurn => half_turn(),
            Self::QuarterTurns => transition.respects(|x, y| (-y, x)),
            Self::Mirror => mirror(),
            Self::Diagonal => diagonal(),
            Self::BothMirrors => mirror() && half_turn(),
            Self::BothDiagonals => diagonal() && half_turn(),
            Self::Full => mirror() && diagonal(),
        }
    }
}

/// Where the centre or the mirror lies, which decides whether a side is odd or even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Centre {
    Anywhere,
    OnCell,
    OnEdge,
    OnCorner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symmetry {
    name: &'static str,
    pub(super) group: Group,
    pub(super) centre: Centre,
}

impl Symmetry {
    /// No symmetry.
    pub(crate) const C1: Self = Self::new("C1", Group::Identity, Centre::Anywhere);

    pub(crate) const ALL: [Self; 16] = [
        Self::C1,
        Self::new("C2_1", Group::HalfTurn, Centre::OnCell),
        Self::new("C2_2", Group::HalfTurn, Centre::OnEdge),
        Self::new("C2_4", Group::HalfTurn, Centre::OnCorner),
        Self::new("C4_1", Group::QuarterTurns, Centre::OnCell),
        Self::new("C4_4", Group::QuarterTurns, Centre::OnCorner),
        Self::new("D2_+1", Group::Mirror, Centre::OnCell),
        Self::new("D2_+2", Group::Mirror, Centre::OnEdge),
        Self::new("D2_x", Group::Diagonal, Centre::Anywhere),
        Self::new("D4_+1", Group::BothMirrors, Centre::OnCell),
        Self::new("D4_+2", Group::BothMirrors, Centre::OnEdge),
        Self::new("D4_+4", Group::BothMirrors, Centre::OnCorner),
        Self::new("D4_x1", Group::BothDiagonals, Centre::OnCell),
        Self::new("D4_x4", Group::BothDiagonals, Centre::OnCorner),
        Self::new("D8_1", Group::Full, Centre::OnCell),
        Self::new("D8_4", Group::Full, Centre::OnCorner),
    ];

    const fn new(name: &'static str, group: Group, centre: Centre) -> Self {
        Self { name, group, centre }
    }

    /// Whether the rule has this symmetry, so that a soup keeps it.
    pub(crate) fn suits(self, transition: Transition) -> bool {
        self.group.suits(transition)
    }

    pub(crate) fn check(self, transition: Transition) -> Result<(), String> {
        self.check_by(transition, Self::suits)
    }

    pub(super) fn check_by(
        self,
        transition: Transition,
        suits: fn(Self, Transition) -> bool,
    ) -> Result<(), String> {
        if suits(self, transition) {
            return Ok(());
        }
        let suitable = Self::ALL.into_iter().filter(|&other| suits(other, transition));
        let names: Vec<_> = suitable.map(|other| other.name).collect();
        Err(format!(
            "the symmetry {self} does not suit the rule {transition}; choose from {}",
            names.join(", ")
        ))
    }

    /// The largest size within this one that has the shape, and the odd or even sides, that the
    /// symmetry needs. A side of one cell stays.
    pub(crate) fn fit(self, width: u64, height: u64) -> (u64, u64) {
        let odd = |side: u64| side.saturating_sub(1) | 1;
        let even = |side: u64| (side & !1).max(1);
        let (width, height) = match self.group {
            Group::Identity | Group::HalfTurn | Group::Mirror | Group::BothMirrors => {
                (width, height)
            }
            _ => (width.min(height), width.min(height)),
        };
        match (self.group, self.centre) {
            (_, Centre::Anywhere) => (width, height),
            (Group::Mirror, Centre::OnCell) => (width, odd(height)),
            (Group::Mirror, _) => (width, even(height)),
            (_, Centre::OnCell) => (odd(width), odd(height)),
            (_, Centre::OnCorner) => (even(width), even(height)),
            // Either side may be the odd one.
            (_, Centre::OnEdge) if width % 2 != height % 2 => (width, height),
            (_, Centre::OnEdge) if width >= height => (width.saturating_sub(1).max(1), height),
            (_, Centre::OnEdge) => (width, height - 1),
        }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::C1
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{quoted} is not one of the symmetries {}", Symmetry::ALL.map(|known| known.name).join(", "))]
pub(crate) struct ParseSymmetryError {
    quoted: String,
}

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(name: &str) -> Result<Self, ParseSymmetryError> {
        let known = Self::ALL.into_iter().find(|known| known.name.eq_ignore_ascii_case(name));
        known.ok_or_else(|| ParseSymmetryError { quoted: text::quoted(name) })
    }
}
