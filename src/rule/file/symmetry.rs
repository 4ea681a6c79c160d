//! The cells that a line of a table lists, and the other orders in which it also matches them.

use crate::rule::neighbourhood::Neighbourhood;

/// A table's `neighborhood`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stencil {
    Moore,
    VonNeumann,
    Hexagonal,
    OneDimensional,
}

impl Stencil {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "moore" => Some(Self::Moore),
            "vonneumann" => Some(Self::VonNeumann),
            "hexagonal" => Some(Self::Hexagonal),
            "onedimensional" => Some(Self::OneDimensional),
            _ => None,
        }
    }

    /// The centre and then the ring of neighbours, as indices in reading order.
    pub(super) fn cells(self) -> &'static [usize] {
        match self {
            Self::Moore => &[4, 1, 2, 5, 8, 7, 6, 3, 0],
            Self::VonNeumann => &[4, 1, 5, 7, 3],
            Self::Hexagonal => &[4, 1, 5, 8, 7, 3, 0],
            Self::OneDimensional => &[4, 3, 5],
        }
    }

    /// The smallest neighbourhood that holds the cells.
    pub(super) fn neighbourhood(self) -> Neighbourhood {
        match self {
            Self::Moore => Neighbourhood::Moore,
            Self::Hexagonal => Neighbourhood::Hexagonal,
            Self::VonNeumann | Self::OneDimensional => Neighbourhood::VonNeumann,
        }
    }
}

/// A table's `symmetries`.
pub(super) enum Symmetry {
    /// Each order gives, for each of [`Stencil::cells`], the entry of the line that it must match.
    Orders(Vec<Vec<usize>>),
    AnyOrder,
}

impl Symmetry {
    pub(super) fn named(name: &str, stencil: Stencil) -> Option<Self> {
        use Stencil::{Hexagonal, Moore, OneDimensional, VonNeumann};
        let (turns, reflects) = match (name, stencil) {
            ("permute", _) => return Some(Self::AnyOrder),
            ("none", _) => (1, false),
            ("reflect_horizontal", Moore | VonNeumann) => (1, true),
            ("rotate2", Hexagonal) | ("reflect", OneDimensional) => (2, false),
            ("rotate3", Hexagonal) => (3, false),
            ("rotate4", Moore | VonNeumann) => (4, false),
            ("rotate4reflect", Moore | VonNeumann) => (4, true),
            ("rotate6", Hexagonal) => (6, false),
            ("rotate6reflect", Hexagonal) => (6, true),
            ("rotate8", Moore) => (8, false),
            ("rotate8reflect", Moore) => (8, true),
            _ => return None,
        };
        let ring = stencil.cells().len() - 1;
        let order = |start: usize, step: usize| {
            let neighbours = (0..ring).map(|place| 1 + (start + place * step) % ring);
            std::iter::once(0).chain(neighbours).collect()
        };
        let mut orders = Vec::new();
        for start in (0..ring).step_by(ring / turns) {
            orders.push(order(start, 1));
            if reflects {
                orders.push(order(start, ring - 1));
            }
        }
        Some(Self::Orders(orders))
    }

    pub(super) fn allows(&self, order: &[usize]) -> bool {
        match self {
            Self::Orders(orders) => orders.iter().any(|allowed| allowed == order),
            Self::AnyOrder => true,
        }
    }
}
