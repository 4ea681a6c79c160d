//! Heat, volatility, mod and symmetry, as LifeWiki defines them.
//!
//! Mod and symmetry are left out on hexagons and triangles, and for a pattern that leans on an edge.

use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::rule_span;
use super::objects::stepper::{self, Cell};
use crate::geometry::{Point, Rect};
use crate::rule::{Larger, Neighbourhood, RuleSpan, Transition};

/// Measures of a pattern that repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Figures {
    period: u64,
    /// How often a cell changes its state, in a whole period.
    changes: u64,
    /// The cells that are ever alive, and those of them that ever change.
    envelope_cells: u64,
    rotor_cells: u64,
    pub(crate) min_population: u64,
    pub(crate) max_population: u64,
    /// The generations until it has its shape again, perhaps turned or mirrored.
    pub(crate) modulus: Option<u64>,
    /// Of a single phase, by Catagolue's name.
    pub(crate) symmetry: Option<&'static str>,
    /// The isotropic rules in which it does just the same.
    pub(crate) rules: Option<RuleSpan>,
}

impl Figures {
    /// `phases` are the generations from 0 to the period, inclusive.
    pub(super) fn of(phases: &[Vec<Cell>]) -> Self {
        let period = phases.len() - 1;
        let mut envelope = FxHashSet::default();
        let mut changes = FxHashMap::<Point, u64>::default();
        for pair in phases.windows(2) {
            let mut before: FxHashMap<Point, u8> = pair[0].iter().copied().collect();
            for &(place, state) in &pair[1] {
                envelope.insert(place);
                if before.remove(&place) != Some(state) {
                    *changes.entry(place).or_default() += 1;
                }
            }
            for place in before.into_keys() {
                *changes.entry(place).or_default() += 1;
            }
        }
        let populations = || phases.iter().map(|phase| phase.len() as u64);
        Self {
            period: period as u64,
            changes: changes.values().sum(),
            envelope_cells: envelope.len() as u64,
            rotor_cells: changes.len() as u64,
            min_population: populations().min().unwrap_or(0),
            max_population: populations().max().unwrap_or(0),
            modulus: None,
            symmetry: None,
            rules: None,
        }
    }

    /// Adds what depends on the shape, for a pattern that no edge holds. Only square cells have
    /// a mod and a symmetry, and only the turns that leave the rule the same count.
    pub(super) fn with_shape(mut self, phases: &[Vec<Cell>], transition: Transition) -> Self {
        self.rules = rule_span::of(phases, transition);
        let is_triangular = transition.larger().is_some_and(Larger::is_triangular);
        if is_triangular || transition.neighbourhood() == Neighbourhood::Hexagonal {
            return self;
        }
        let images: Vec<(Turn, Vec<Cell>)> = TURNS
            .into_iter()
            .filter(|&turn| transition.respects(|x, y| apply(turn, x, y)))
            .map(|turn| (turn, shape(&phases[0], turn)))
            .collect();
        let is_an_image = |&time: &u64| {
            let phase = &phases[time as usize];
            if phase.len() != phases[0].len() || (transition.alternates() && time % 2 == 1) {
                return false;
            }
            let later = shape(phase, UNTURNED);
            images.iter().any(|(_, image)| *image == later)
        };
        let modulus = (1..=self.period).find(is_an_image);
        let own = shape(&phases[0], UNTURNED);
        let has = |turn| images.iter().any(|(each, image)| *each == turn && *image == own);
        let bounds = Rect::around(own.iter().map(|&(place, _)| place));
        Self { modulus, symmetry: bounds.map(|bounds| symmetry_name(has, bounds)), ..self }
    }

    /// The mean number of cells that change in a generation.
    pub(crate) fn heat(&self) -> f64 {
        self.changes as f64 / self.period as f64
    }

    /// The share of an oscillator's cells that ever change.
    pub(crate) fn volatility(&self) -> f64 {
        self.rotor_cells as f64 / self.envelope_cells.max(1) as f64
    }
}

/// A rotation or reflection, as the rows of its matrix.
type Turn = [[i64; 2]; 2];

const UNTURNED: Turn = [[1, 0], [0, 1]];
const QUARTER: Turn = [[0, -1], [1, 0]];
const HALF: Turn = [[-1, 0], [0, -1]];
const THREE_QUARTERS: Turn = [[0, 1], [-1, 0]];
const LEFT_RIGHT: Turn = [[-1, 0], [0, 1]];
const UPSIDE_DOWN: Turn = [[1, 0], [0, -1]];
const DIAGONAL: Turn = [[0, 1], [1, 0]];
const ANTIDIAGONAL: Turn = [[0, -1], [-1, 0]];
const TURNS: [Turn; 8] =
    [UNTURNED, QUARTER, HALF, THREE_QUARTERS, LEFT_RIGHT, UPSIDE_DOWN, DIAGONAL, ANTIDIAGONAL];

fn apply([across, down]: Turn, x: i64, y: i64) -> (i64, i64) {
    (across[0] * x + across[1] * y, down[0] * x + down[1] * y)
}

/// The turned cells, in reading order and counted from the first.
fn shape(cells: &[Cell], turn: Turn) -> Vec<Cell> {
    let turned = |&(place, state): &Cell| {
        let (x, y) = apply(turn, place.x, place.y);
        (Point::new(x, y), state)
    };
    let mut cells: Vec<Cell> = cells.iter().map(turned).collect();
    stepper::sort(&mut cells);
    stepper::shape(&cells)
}

/// The last digit tells how many cells touch the centre, or lie across the mirror.
fn symmetry_name(has: impl Fn(Turn) -> bool, bounds: Rect) -> &'static str {
    let even_width = usize::from(bounds.width().is_multiple_of(2));
    let even_height = usize::from(bounds.height().is_multiple_of(2));
    if has(QUARTER) && has(LEFT_RIGHT) {
        ["D8_1", "D8_4"][even_width]
    } else if has(QUARTER) {
        ["C4_1", "C4_4"][even_width]
    } else if has(HALF) && has(LEFT_RIGHT) {
        ["D4_+1", "D4_+2", "D4_+4"][even_width + even_height]
    } else if has(HALF) && has(DIAGONAL) {
        ["D4_x1", "D4_x4"][even_width]
    } else if has(HALF) {
        ["C2_1", "C2_2", "C2_4"][even_width + even_height]
    } else if has(LEFT_RIGHT) {
        ["D2_+1", "D2_+2"][even_width]
    } else if has(UPSIDE_DOWN) {
        ["D2_+1", "D2_+2"][even_height]
    } else if has(DIAGONAL) || has(ANTIDIAGONAL) {
        "D2_x"
    } else {
        "C1"
    }
}
