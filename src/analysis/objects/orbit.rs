//! One small object, followed alone on the plane until it returns.

use super::motion::Motion;
use super::stepper::{self, Cell};
use crate::analysis::verdict::marks;
use crate::format::codecs::apgcode;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::{Larger, Rule, Transition};
use crate::universe::{Settings, Universe};

/// Larger objects get no apgcode: it would be pages long.
const LARGEST_SIDE: u64 = 1000;

#[derive(Debug)]
pub(crate) struct Orbit {
    /// The cells in each generation of one period, in reading order.
    pub(crate) phases: Vec<Vec<Cell>>,
    pub(crate) dx: i64,
    pub(crate) dy: i64,
    pub(crate) transition: Transition,
    starts_odd: bool,
}

impl Orbit {
    /// `None` if `cells`, in reading order, do not return within `longest` generations.
    pub(crate) fn of(
        cells: Vec<Cell>,
        transition: Transition,
        generation: u64,
        longest: u64,
    ) -> Option<Self> {
        let alternates = transition.alternates();
        let (start, _) = *cells.first()?;
        let mut stepper = Stepper::new(&cells, transition, generation)?;
        let mut phases = vec![cells];
        for period in 1..=longest as usize {
            let next = stepper.next(&phases[period - 1])?;
            let (dx, dy) = next.first().map(|(first, _)| (first.x - start.x, first.y - start.y))?;
            let returned =
                phases[0].iter().map(|&cell| stepper::moved(cell, dx, dy)).eq(next.iter().copied());
            if returned && !(alternates && period % 2 == 1) && !flips(transition, dx, dy) {
                return Some(Self { phases, dx, dy, transition, starts_odd: generation % 2 == 1 });
            }
            // Give up on an explosion, which is slow to run. No known object grows this much and returns.
            if next.len() > 400 + 40 * phases[0].len() {
                return None;
            }
            phases.push(next);
        }
        None
    }

    pub(crate) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub(crate) fn motion(&self) -> Motion {
        Motion { period: self.period(), dx: self.dx, dy: self.dy }
    }

    /// The bounds of all its phases.
    pub(crate) fn envelope(&self) -> Rect {
        let places = self.phases.iter().flatten().map(|&(place, _)| place);
        Rect::around(places).unwrap_or(Rect::centred(1, 1))
    }

    /// The cells after `time` generations, which may be negative.
    pub(crate) fn cells_at(&self, time: i64) -> impl ExactSizeIterator<Item = Cell> {
        let periods = time.div_euclid(self.period());
        self.phases[time.rem_euclid(self.period()) as usize]
            .iter()
            .map(move |&cell| stepper::moved(cell, periods * self.dx, periods * self.dy))
    }

    /// How many of its cells belong to a boundary, and so to no population. It is the same in every phase.
    pub(crate) fn boundary_cells(&self) -> usize {
        let is_boundary = |&&(_, state): &&Cell| marks::is_boundary(state, self.transition);
        self.phases[0].iter().filter(is_boundary).count()
    }

    /// `None` if it is very large, or holds part of a boundary.
    pub(crate) fn apgcode(&self) -> Option<String> {
        // An apgcode could not say which way the triangles point.
        if self.transition.larger().is_some_and(Larger::is_triangular) {
            return None;
        }
        let envelope = self.envelope();
        if envelope.longer_side() > LARGEST_SIDE || self.boundary_cells() > 0 {
            return None;
        }
        let prefix = match (self.period(), self.dx, self.dy) {
            (1, 0, 0) => format!("xs{}", self.phases[0].len()),
            (period, 0, 0) => format!("xp{period}"),
            (period, ..) => format!("xq{period}"),
        };
        // Where empty space is alive in odd generations (B0), only the even ones count.
        let (skipped, stride) =
            if self.transition.alternates() { (self.starts_odd.into(), 2) } else { (0, 1) };
        let phases = self.phases.iter().skip(skipped).step_by(stride);
        Some(format!(
            "{prefix}_{}",
            apgcode::encode(phases, marks::plain_transition(self.transition))
        ))
    }
}

/// Whether a move takes triangles to ones that point the other way, where they act differently.
pub(crate) fn flips(transition: Transition, dx: i64, dy: i64) -> bool {
    transition.larger().is_some_and(|larger| larger.is_flipped(Point::new(dx, dy), None))
}

/// Gives one phase after another.
enum Stepper {
    /// The transitions for this generation and the next.
    Lists([Transition; 2]),
    /// Lists of cells are stepped only at range 1.
    Engine(Universe),
}

impl Stepper {
    fn new(cells: &[Cell], transition: Transition, generation: u64) -> Option<Self> {
        if transition.larger().is_none() {
            return Some(Self::Lists([transition.at(generation), transition.at(generation ^ 1)]));
        }
        let pattern = Pattern {
            cells: cells.iter().copied().collect(),
            rule: Rule::LIFE.with_transition(transition),
            generation: generation % 2,
            ..Pattern::default()
        };
        let settings = Settings::default().for_single_steps();
        Universe::with_settings(&pattern, settings).ok().map(Self::Engine)
    }

    /// `phase` is the one that was last given, or the start.
    fn next(&mut self, phase: &[Cell]) -> Option<Vec<Cell>> {
        match self {
            Self::Lists(transitions) => {
                let next = stepper::step(phase, transitions[0]);
                transitions.reverse();
                Some(next)
            }
            Self::Engine(universe) => {
                universe.advance(1).ok()?;
                Some(universe.pattern().cells.points_with_states())
            }
        }
    }
}
