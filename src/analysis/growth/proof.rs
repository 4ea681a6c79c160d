//! Shows that mechanisms, their output and all other objects never affect each other.
//!
//! Things with different velocities have to part for good. Objects with the same velocity can be
//! near each other only if they were when the younger was made, beside its mechanism. So once
//! everything has parted, the future holds no meeting that has not been seen, and it is enough
//! that the pattern has run as the sum of its parts until then.

use rustc_hash::FxHashSet;

use super::mechanism::{Mechanism, without};
use super::object::{Object, WINDOWS};
use super::parting::{Drift, parting_time};
use crate::analysis::objects::motion::Motion;
use crate::analysis::objects::stepper::Cell;
use crate::cells::Cells;
use crate::geometry::Rect;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

/// What it takes to work out when two things part.
const WORK_PER_PAIR: u128 = 32;

pub(super) struct Proof {
    /// At least one, and all of one period.
    pub(super) mechanisms: Vec<Mechanism>,
    /// All else, including what the mechanisms have made so far.
    objects: Vec<Object>,
    /// The generations that were run.
    pub(super) horizon: u64,
}

impl Proof {
    /// `None` if it does not hold, or would take more than `longest_run` generations.
    pub(super) fn of(
        now: &Pattern,
        mechanisms: Vec<Mechanism>,
        longest_run: u64,
        settings: Settings,
        interrupt: &Interrupt,
    ) -> Option<Self> {
        let period = mechanisms.first()?.motion.period as u64;
        let taken: Vec<Cell> =
            mechanisms.iter().flat_map(|each| each.start.cells.points_with_states()).collect();
        let rest = Pattern { cells: without(&now.cells, &taken)?, ..now.clone() };
        let proof = Self { mechanisms, objects: Object::all_of(&rest, interrupt)?, horizon: 0 };

        let parted = proof.mechanisms_part(interrupt)?.max(proof.objects_part(interrupt)?);
        if parted > longest_run {
            return None;
        }
        // The first output takes a period to appear, and neighbours must meet in all their phases.
        let periods = (parted + WINDOWS[1]).div_ceil(period) + 2;
        interrupt.spend(now.population() * u128::from(periods * period) / 8);
        let mut universe = Universe::with_settings(now, settings).ok()?;
        let ran = universe.advance_until(periods * period, interrupt).ok()?;
        let holds = ran == periods * period
            && universe.into_pattern().cells == proof.sum_after(periods as i64)?;
        holds.then_some(Self { horizon: ran, ..proof })
    }

    /// When the mechanisms and their streams have all parted from each other.
    fn mechanisms_part(&self, interrupt: &Interrupt) -> Option<u64> {
        let streams: u128 = self.mechanisms.iter().map(|each| each.output.len() as u128).sum();
        interrupt.spend(streams * streams * WORK_PER_PAIR / 2);
        let mut latest = 0;
        for (index, mechanism) in self.mechanisms.iter().enumerate() {
            if interrupt.is_due() {
                return None;
            }
            latest = latest.max(own_output_parts(mechanism)?);
            for other in &self.mechanisms[..index] {
                for track in tracks(mechanism) {
                    for other_track in tracks(other) {
                        latest = latest.max(track.parts_from(other_track)?);
                    }
                }
            }
        }
        Some(latest)
    }

    /// When the objects have parted from the mechanisms, their streams and each other.
    fn objects_part(&self, interrupt: &Interrupt) -> Option<u64> {
        let mut latest = 0;
        for object in &self.objects {
            if interrupt.is_due() {
                return None;
            }
            let motion = object.motion();
            let own = Track::of(object.gliding_box, motion);
            for mechanism in &self.mechanisms {
                latest = latest.max(own.parts_from(body(mechanism))?);
                for stream in streams(mechanism) {
                    if !stream.motions[1].has_same_velocity(motion) {
                        latest = latest.max(own.parts_from(stream)?);
                    }
                }
            }
            if !motion.is_moving() {
                continue;
            }
            let mut pairs = 0;
            for other in &self.objects {
                if !other.motion().has_same_velocity(motion) {
                    let drift = Drift::of(motion, other.motion());
                    latest = latest.max(parting_time(own.start, other.gliding_box, &[drift])?);
                    pairs += 1;
                }
            }
            interrupt.spend(self.objects.len() as u128 + pairs * WORK_PER_PAIR / 4);
        }
        Some(latest)
    }

    /// What there would be if each part ran alone. `None` if two would share a cell.
    fn sum_after(&self, periods: i64) -> Option<Cells> {
        let time = periods * self.mechanisms[0].motion.period;
        let mut cells: Vec<Cell> =
            self.objects.iter().flat_map(|object| object.cells_at(time)).collect();
        for mechanism in &self.mechanisms {
            let Motion { dx, dy, .. } = mechanism.motion;
            let moved = mechanism.start.cells.moved(periods * dx, periods * dy).ok()?;
            cells.extend(moved.points_with_states());
            for object in &mechanism.output {
                cells.extend((1..=periods).flat_map(|made| mechanism.copy_at(object, made, time)));
            }
        }
        let count = cells.len() as u128;
        let sum: Cells = cells.into_iter().filter(|&(at, _)| Rect::WORLD.contains(at)).collect();
        (sum.population() == count).then_some(sum)
    }

    /// The objects that are no part of a mechanism's regular output.
    pub(super) fn debris(&self) -> impl Iterator<Item = &Object> {
        let mut regular = FxHashSet::<Vec<Cell>>::default();
        for mechanism in &self.mechanisms {
            // It has made no more copies than there are objects, but for a few that were destroyed.
            let earliest = -((self.objects.len() / mechanism.output.len()) as i64 + 16);
            for object in &mechanism.output {
                let copy = |made| mechanism.copy_at(object, made, 0).collect();
                regular.extend((earliest..=0).map(copy));
            }
        }
        self.objects.iter().filter(move |each| !regular.contains(&Vec::from_iter(each.cells_at(0))))
    }
}

/// Where something starts, and the velocities between which it may divide its time.
#[derive(Clone, Copy)]
struct Track {
    start: Rect,
    /// For a stream, that of the mechanism and then that of the objects.
    motions: [Motion; 2],
}

impl Track {
    fn of(start: Rect, motion: Motion) -> Self {
        Self { start, motions: [motion; 2] }
    }

    fn parts_from(self, other: Self) -> Option<u64> {
        let drifts = self.motions.map(|own| other.motions.map(|theirs| Drift::of(own, theirs)));
        parting_time(self.start, other.start, drifts.as_flattened())
    }
}

fn body(mechanism: &Mechanism) -> Track {
    Track::of(mechanism.gliding_box, mechanism.motion)
}

fn streams(mechanism: &Mechanism) -> impl Iterator<Item = Track> {
    mechanism.output.iter().map(|object| Track {
        start: mechanism.outlet(object),
        motions: [mechanism.motion, object.motion()],
    })
}

fn tracks(mechanism: &Mechanism) -> impl Iterator<Item = Track> {
    streams(mechanism).chain([body(mechanism)])
}

/// The age at which every object has left its mechanism, and crossed the other streams.
/// Seen from the mechanism, each stream is a ray.
fn own_output_parts(mechanism: &Mechanism) -> Option<u64> {
    let mut latest = 0;
    for (index, object) in mechanism.output.iter().enumerate() {
        let outlet = mechanism.outlet(object);
        let away = Drift::of(object.motion(), mechanism.motion);
        latest = latest.max(parting_time(outlet, mechanism.gliding_box, &[away])?);
        for other in &mechanism.output[..index] {
            if !other.motion().has_same_velocity(object.motion()) {
                let drifts = [away, Drift::of(mechanism.motion, other.motion())];
                latest = latest.max(parting_time(outlet, mechanism.outlet(other), &drifts)?);
            }
        }
    }
    Some(latest)
}
