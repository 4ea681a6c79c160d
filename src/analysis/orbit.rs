//! One small object, followed alone on the plane until it returns.

use rustc_hash::FxHashMap;

use crate::format::apgcode;
use crate::geometry::{Point, Rect};
use crate::rule::Transition;

/// Larger objects get no apgcode: it would be pages long.
const LARGEST_SIDE: u64 = 1000;

#[derive(Debug)]
pub(super) struct Orbit {
    /// The cells in each generation of one period, in reading order.
    pub(super) phases: Vec<Vec<Point>>,
    pub(super) dx: i64,
    pub(super) dy: i64,
    /// Empty space is alive in odd generations (B0), so the apgcode uses only the even ones.
    alternates: bool,
    starts_odd: bool,
}

impl Orbit {
    /// `None` if `cells`, in reading order, do not return within `longest` generations.
    pub(super) fn of(
        cells: Vec<Point>,
        transition: Transition,
        generation: u64,
        longest: u64,
    ) -> Option<Self> {
        let transitions = [transition.at(generation), transition.at(generation ^ 1)];
        let alternates = transition.alternates();
        let start = *cells.first()?;
        let mut phases = vec![cells];
        for period in 1..=longest as usize {
            let next = step(&phases[period - 1], transitions[(period - 1) % 2]);
            let (dx, dy) = next.first().map(|first| (first.x - start.x, first.y - start.y))?;
            let returned =
                phases[0].iter().map(|cell| cell.offset(dx, dy)).eq(next.iter().copied());
            if returned && !(alternates && period % 2 == 1) {
                return Some(Self { phases, dx, dy, alternates, starts_odd: generation % 2 == 1 });
            }
            // Give up on an explosion, which is slow to run. No known object grows this much and returns.
            if next.len() > 400 + 40 * phases[0].len() {
                return None;
            }
            phases.push(next);
        }
        None
    }

    pub(super) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// The bounds of all its phases.
    pub(super) fn envelope(&self) -> Rect {
        Rect::around(self.phases.iter().flatten().copied()).unwrap_or(Rect::centred(1, 1))
    }

    /// The cells after `time` generations, which may be negative.
    pub(super) fn cells_at(&self, time: i64) -> impl ExactSizeIterator<Item = Point> {
        let periods = time.div_euclid(self.period());
        self.phases[time.rem_euclid(self.period()) as usize]
            .iter()
            .map(move |cell| cell.offset(periods * self.dx, periods * self.dy))
    }

    pub(super) fn apgcode(&self) -> Option<String> {
        let envelope = self.envelope();
        if envelope.width().max(envelope.height()) > LARGEST_SIDE {
            return None;
        }
        let prefix = match (self.period(), self.dx, self.dy) {
            (1, 0, 0) => format!("xs{}", self.phases[0].len()),
            (period, 0, 0) => format!("xp{period}"),
            (period, ..) => format!("xq{period}"),
        };
        let (skipped, stride) = if self.alternates { (self.starts_odd.into(), 2) } else { (0, 1) };
        Some(format!(
            "{prefix}_{}",
            apgcode::canonical_form(self.phases.iter().skip(skipped).step_by(stride))
        ))
    }
}

fn step(cells: &[Point], transition: Transition) -> Vec<Point> {
    let mut states = FxHashMap::<Point, (bool, u8)>::default();
    for &cell in cells {
        states.entry(cell).or_default().0 = true;
        for neighbour in cell.neighbours() {
            states.entry(neighbour).or_default().1 += 1;
        }
    }
    let mut next: Vec<_> = states
        .into_iter()
        .filter(|&(_, (alive, count))| {
            transition.counts().is_some_and(|counts| counts.next(alive, count))
        })
        .map(|(cell, _)| cell)
        .collect();
    next.sort_unstable_by_key(|cell| (cell.y, cell.x));
    next
}
