//! Tries the offsets and phases around a placement, and lists the distinct outcomes.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::outcome::{Forecast, Outcome};
use super::run::Placement;
use super::run::forecast_within;
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::verdict::budget::generation_cost;
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::universe::Settings;

/// How far the ghost is moved each way.
const REACH: i64 = 6;
/// The work that is shared out among the placements.
const MOST_WORK: u64 = 2_500_000_000;
/// Each placement is run for at least this long. If work is short, only the nearest are tried.
const FEWEST_GENERATIONS: u64 = 500;
/// A larger or slower ghost is tried in its present phase only.
const MOST_PHASED_CELLS: u128 = 500;
const LONGEST_PERIOD: u64 = 64;

/// The distinct outcomes of the placements near one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trials {
    /// The cleanest first.
    pub(crate) outcomes: Vec<Trial>,
    /// Fewer than `planned` if interrupted.
    pub(crate) tried: usize,
    pub(crate) planned: usize,
}

/// An outcome, and the nearest placement that has it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trial {
    pub(crate) forecast: Forecast,
    pub(crate) at: Point,
    /// The ghost is run alone for this many generations, and then moved by `at`.
    pub(crate) phase: u64,
    /// How many placements have this outcome.
    pub(crate) ways: usize,
}

/// A placement to try, and what is known of it so far.
struct Candidate {
    placement: Placement,
    phase: u64,
    forecast: Option<Forecast>,
    work_done: u64,
}

impl Candidate {
    fn run(&mut self, work: u64, settings: Settings, interrupt: &Interrupt) {
        if interrupt.is_due() {
            return;
        }
        let mut left = work;
        let forecast = forecast_within(&self.placement, &mut left, settings, interrupt);
        self.work_done = work - left;
        if forecast.outcome != Outcome::Interrupted {
            self.forecast = Some(forecast);
        }
    }

    fn is_undecided(&self) -> bool {
        self.forecast.as_ref().is_some_and(|forecast| {
            matches!(forecast.outcome, Outcome::NoContactYet | Outcome::StillChanging)
        })
    }
}

/// Tries the ghost at the offsets around `placement`, in each of its phases, wherever it fits and
/// covers no cell. If interrupted, gives what it has found.
pub(crate) fn try_nearby(
    placement: &Placement,
    settings: Settings,
    interrupt: &Interrupt,
) -> Trials {
    try_within(placement, MOST_WORK, settings, interrupt)
}

pub(super) fn try_within(
    placement: &Placement,
    most_work: u64,
    settings: Settings,
    interrupt: &Interrupt,
) -> Trials {
    let mut candidates = candidates(placement, most_work, interrupt);
    let planned = candidates.len();
    let pool = ThreadPoolBuilder::new().num_threads(settings.resources.threads).build();
    let run_all = |candidates: Vec<&mut Candidate>, work: u64| {
        let run = |candidate: &mut Candidate| candidate.run(work, settings, interrupt);
        match &pool {
            // `par_bridge` hands them out in order, so an interrupt leaves the nearest done.
            Ok(pool) => pool.install(|| candidates.into_iter().par_bridge().for_each(run)),
            Err(_) => candidates.into_iter().for_each(run),
        }
    };

    // Equal shares keep explosions from taking the time of the clean reactions.
    let share = most_work / planned.max(1) as u64;
    run_all(candidates.iter_mut().collect(), share);
    let work_done: u64 = candidates.iter().map(|candidate| candidate.work_done).sum();
    let undecided: Vec<_> =
        candidates.iter_mut().filter(|candidate| candidate.is_undecided()).collect();
    let second_share = (most_work - work_done) / undecided.len().max(1) as u64;
    if second_share >= 2 * share {
        run_all(undecided, second_share);
    }

    let outcomes = merged(candidates);
    Trials { tried: outcomes.iter().map(|trial| trial.ways).sum(), outcomes, planned }
}

/// The nearest first.
fn candidates(placement: &Placement, most_work: u64, interrupt: &Interrupt) -> Vec<Candidate> {
    let Placement { world, ghost, at, mode } = placement;
    let cost = generation_cost(&world.cells, world.rule)
        .saturating_add(generation_cost(ghost, world.rule));
    let affordable = (most_work / cost.saturating_mul(FEWEST_GENERATIONS)) as usize;
    if affordable == 0 {
        return vec![Candidate {
            placement: placement.clone(),
            phase: 0,
            forecast: None,
            work_done: 0,
        }];
    }
    let mut offsets: Vec<Point> = Rect::at(Point::default(), 1, 1).grown(REACH).points().collect();
    offsets.sort_by_key(|offset| offset.x.pow(2) + offset.y.pow(2));
    let phases = phases(placement);
    let live = world.live_cells();
    let mut candidates = Vec::new();
    for offset in offsets {
        let at = at.offset(offset.x, offset.y);
        for (phase, ghost) in &phases {
            if candidates.len() == affordable || interrupt.is_due() {
                return candidates;
            }
            let Ok(placed) = ghost.moved(at.x, at.y) else { continue };
            let covers_none =
                live.union(&placed).population() == live.population() + placed.population();
            if covers_none && placed.fits(world.rule.area()) {
                let placement =
                    Placement { world: world.clone(), ghost: ghost.clone(), at, mode: *mode };
                candidates.push(Candidate {
                    placement,
                    phase: *phase,
                    forecast: None,
                    work_done: 0,
                });
            }
        }
    }
    candidates
}

/// The ghost in each generation of its period, or only as it is. No two are the same shape.
fn phases(Placement { world, ghost, .. }: &Placement) -> Vec<(u64, Cells)> {
    let transition = world.rule.transition();
    if ghost.population() <= MOST_PHASED_CELLS
        && u16::from(ghost.highest_state()) < world.rule.states()
        && let Some(orbit) =
            Orbit::of(ghost.points_with_states(), transition, world.generation, LONGEST_PERIOD)
    {
        // Where empty space alternates (B0), every other phase is for the other background.
        let stride = if transition.alternates() { 2 } else { 1 };
        let phases = orbit.phases.into_iter().map(Cells::from_iter);
        return (0..).zip(phases).step_by(stride).collect();
    }
    vec![(0, ghost.clone())]
}

/// One trial for each outcome, the cleanest first, and among equals the nearest.
fn merged(candidates: Vec<Candidate>) -> Vec<Trial> {
    let mut trials = Vec::new();
    let mut indices = FxHashMap::default();
    for Candidate { placement, phase, forecast, .. } in candidates {
        let Some(forecast) = forecast else { continue };
        let index = *indices.entry(forecast.outcome.clone()).or_insert(trials.len());
        if index == trials.len() {
            trials.push(Trial { forecast, at: placement.at, phase, ways: 0 });
        }
        trials[index].ways += 1;
    }
    trials.sort_by_key(|trial| trial.forecast.outcome.rank());
    trials
}
