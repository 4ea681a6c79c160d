//! Proposes mechanisms, by comparing the clusters of two generations.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::mechanism::Mechanism;
use crate::analysis::objects::clusters::clusters;
use crate::analysis::objects::motion::Motion;
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::objects::stepper::{self, Cell};
use crate::geometry::Rect;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

const MOST_GROUPS: usize = 16;
/// A cluster is idle if it is this small, and alone repeats this soon. All others are busy.
const MOST_IDLE_CELLS: usize = 100;
const LONGEST_IDLE_PERIOD: u64 = 16;

/// What it takes to find a cell's cluster, and to look for it somewhere else.
const WORK_TO_CLUSTER: u128 = 64;
const WORK_TO_LOOK_UP: u128 = 4;

/// In reading order, and never empty.
type Cluster = Vec<Cell>;

pub(super) struct Survey<'a> {
    now: &'a Pattern,
    idle: Vec<Cluster>,
    /// The largest first.
    busy: Vec<Cluster>,
    later: Universe,
    later_clusters: FxHashSet<Cluster>,
    interrupt: &'a Interrupt,
}

/// Busy clusters that all return the same distance away.
pub(super) struct Group {
    motion: Motion,
    cells: Vec<Cell>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(
        now: &'a Pattern,
        settings: Settings,
        interrupt: &'a Interrupt,
    ) -> Option<Self> {
        let mut known = FxHashMap::default();
        let is_idle = |cluster: &Cluster| {
            let repeats = |shape: &Cluster| {
                let transition = now.rule.transition();
                Orbit::of(shape.clone(), transition, now.generation, LONGEST_IDLE_PERIOD).is_some()
            };
            cluster.len() <= MOST_IDLE_CELLS
                && *known.entry(stepper::shape(cluster)).or_insert_with_key(repeats)
        };
        let (idle, mut busy): (Vec<_>, Vec<_>) = clusters_of(now).into_iter().partition(is_idle);
        busy.sort_by_key(|cluster| Reverse(cluster.len()));
        let later = Universe::with_settings(now, settings).ok()?;
        Some(Self { now, idle, busy, later, later_clusters: FxHashSet::default(), interrupt })
    }

    /// `None` unless every busy cluster is found again after `period`, which must rise from call
    /// to call.
    pub(super) fn returning_groups(&mut self, period: u64) -> Option<Vec<Group>> {
        self.interrupt.spend(self.now.population() * (WORK_TO_CLUSTER + u128::from(period) / 8));
        if self.interrupt.is_due() {
            return None;
        }
        let more = self.now.generation.checked_add(period)? - self.later.generation();
        if self.later.advance_until(more, self.interrupt).ok()? < more {
            return None;
        }
        self.later_clusters = clusters_of(&self.later.pattern()).into_iter().collect();
        let mut groups = Vec::new();
        let mut left: Vec<&Cluster> = self.busy.iter().collect();
        while let Some(largest) = left.first() {
            if groups.len() == MOST_GROUPS {
                return None;
            }
            let merit = |&motion: &Motion| {
                let returning = left.iter().filter(|cluster| self.returns(cluster, motion));
                let cells: usize = returning.map(|cluster| cluster.len()).sum();
                (cells, Reverse(motion.dx.abs() + motion.dy.abs()), motion)
            };
            let motion = self.motions_of(largest, period as i64).max_by_key(merit)?;
            let members = left.extract_if(.., |cluster| self.returns(cluster, motion));
            groups.push(Group { motion, cells: members.flatten().copied().collect() });
        }
        Some(groups)
    }

    /// Each way in which `cluster` may have moved.
    fn motions_of(&self, cluster: &Cluster, period: i64) -> impl Iterator<Item = Motion> {
        let (from, _) = cluster[0];
        let alike = self.later_clusters.iter().filter(|later| later.len() == cluster.len());
        alike
            .map(move |later| Motion {
                period,
                dx: later[0].0.x - from.x,
                dy: later[0].0.y - from.y,
            })
            .filter(move |motion| motion.distance() <= period)
            .take_while(|_| !self.interrupt.is_due())
            .filter(|&motion| self.returns(cluster, motion))
    }

    fn returns(&self, cluster: &Cluster, Motion { dx, dy, .. }: Motion) -> bool {
        self.interrupt.spend(cluster.len() as u128 * WORK_TO_LOOK_UP);
        let moved: Cluster = cluster.iter().map(|&cell| stepper::moved(cell, dx, dy)).collect();
        self.later_clusters.contains(&moved)
    }

    /// Each group with the idle clusters within `margin` that return with it, if it then works
    /// alone. A group that makes nothing is an ordinary object, and is left out.
    pub(super) fn mechanisms(&self, groups: &[Group], margin: i64) -> Option<Vec<Mechanism>> {
        let mut mechanisms = Vec::new();
        for Group { motion, cells } in groups {
            let area = Rect::around(cells.iter().map(|&(place, _)| place))?.grown(margin);
            let belongs =
                |cluster: &&Cluster| area.contains(cluster[0].0) && self.returns(cluster, *motion);
            let idle = self.idle.iter().filter(belongs).flatten();
            let cells = cells.iter().chain(idle).copied().collect();
            let start = Pattern { cells, ..self.now.clone() };
            let mechanism = Mechanism::of(start, *motion, self.later.settings(), self.interrupt)?;
            if !mechanism.output.is_empty() {
                mechanisms.push(mechanism);
            }
        }
        (!mechanisms.is_empty()).then_some(mechanisms)
    }
}

fn clusters_of(pattern: &Pattern) -> Vec<Cluster> {
    // Looking a state up in the tree is slow.
    let has_two_states = pattern.rule.states() == 2;
    let state = |place| if has_two_states { 1 } else { pattern.cells.state(place) };
    let with_states = |places: Vec<_>| places.into_iter().map(|at| (at, state(at))).collect();
    clusters(&pattern.cells.points(), 2).into_iter().map(with_states).collect()
}
