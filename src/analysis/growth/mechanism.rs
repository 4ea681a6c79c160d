//! Cells that return, in place or further on, and make objects each time.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::object::Object;
use super::parting::gliding_box;
use crate::analysis::objects::census::tallies;
use crate::analysis::objects::motion::Motion;
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::objects::stepper::{self, Cell};
use crate::analysis::verdict::identity::{Growth, GrowthKind};
use crate::analysis::verdict::repeats::divisors;
use crate::arithmetic::lcm;
use crate::cells::Cells;
use crate::geometry::Rect;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

/// It includes the nearest part of its own output.
pub(super) struct Mechanism {
    pub(super) start: Pattern,
    pub(super) motion: Motion,
    /// What there is besides the mechanism after one period. Its time is counted from then.
    pub(super) output: Vec<Object>,
    /// It holds the output too, until the end of the period that makes it.
    pub(super) gliding_box: Rect,
}

impl Mechanism {
    /// `None` unless `start`, alone, returns as `motion` says and leaves only objects that repeat.
    pub(super) fn of(
        start: Pattern,
        motion: Motion,
        settings: Settings,
        interrupt: &Interrupt,
    ) -> Option<Self> {
        let mut universe = Universe::with_settings(&start, settings).ok()?;
        let mut bounds = vec![start.bounds()?];
        for _ in 0..motion.period {
            interrupt.spend(start.population());
            if interrupt.is_due() {
                return None;
            }
            universe.advance(1).ok()?;
            bounds.push(universe.bounds()?);
        }
        let later = universe.into_pattern();
        let returned = start.cells.moved(motion.dx, motion.dy).ok()?;
        let cells = without(&later.cells, &returned.points_with_states())?;
        let output = Object::all_of(&Pattern { cells, ..later }, interrupt)?;
        let gliding_box = gliding_box(bounds.into_iter(), motion)?;
        Some(Self { start, motion, output, gliding_box })
    }

    /// The same cells with their least period, if that is less than this one.
    pub(super) fn with_shorter_period(
        &self,
        settings: Settings,
        interrupt: &Interrupt,
    ) -> Option<Self> {
        let Motion { period, dx, dy } = self.motion;
        let alternates = self.start.rule.transition().alternates();
        let with_period = |shorter: u64| {
            let shorter = shorter as i64;
            let times = period / shorter;
            let divides = [dx, dy, self.output.len() as i64].iter().all(|whole| whole % times == 0);
            if times == 1 || !divides || (alternates && shorter % 2 == 1) {
                return None;
            }
            let motion = Motion { period: shorter, dx: dx / times, dy: dy / times };
            Self::of(self.start.clone(), motion, settings, interrupt)
                .filter(|found| found.output.len() * times as usize == self.output.len())
        };
        divisors(period as u64).find_map(with_period)
    }

    /// The cells, at `time`, of the copy of `object` that is made after `periods`. For 0 and less,
    /// where earlier copies would be.
    pub(super) fn copy_at(
        &self,
        object: &Object,
        periods: i64,
        time: i64,
    ) -> impl Iterator<Item = Cell> {
        let Motion { period, dx, dy } = self.motion;
        let cells = object.cells_at(time - periods * period);
        cells.map(move |cell| stepper::moved(cell, (periods - 1) * dx, (periods - 1) * dy))
    }

    /// Where the copies of `object` start from, if that place glides along with the mechanism.
    pub(super) fn outlet(&self, object: &Object) -> Rect {
        object.gliding_box.offset(-self.motion.dx, -self.motion.dy)
    }

    pub(super) fn growth(&self, bystanders: &[Object]) -> Growth {
        let Motion { period, dx, dy } = self.motion;
        let area =
            bystanders.iter().map(|each| each.gliding_box).fold(self.gliding_box, Rect::union);
        let cycle =
            bystanders.iter().map(|each| each.motion().period as u64).fold(period as u64, lcm);
        let mut by_heading = BTreeMap::<(i64, i64), Vec<&Orbit>>::new();
        for Object { orbit, .. } in &self.output {
            by_heading.entry((orbit.dx.signum(), orbit.dy.signum())).or_default().push(orbit);
        }
        let kind = if (dx, dy) == (0, 0) {
            GrowthKind::Gun
        } else if by_heading.contains_key(&(0, 0)) {
            GrowthKind::Puffer
        } else {
            GrowthKind::Rake
        };
        Growth {
            place: (self.start.generation, area),
            periods_to_loop: cycle / period as u64,
            kind,
            period: period as u64,
            displacement: (dx, dy),
            output: tallies(self.output.iter().map(|object| &*object.orbit)),
            output_by_heading: by_heading
                .into_iter()
                .map(|(heading, orbits)| (heading, tallies(orbits)))
                .collect(),
        }
    }
}

/// `None` unless `whole` has every cell of `part`.
pub(super) fn without(whole: &Cells, part: &[Cell]) -> Option<Cells> {
    let mut left: FxHashSet<Cell> = whole.points_with_states().into_iter().collect();
    part.iter().all(|cell| left.remove(cell)).then(|| left.into_iter().collect())
}
