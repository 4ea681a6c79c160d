//! Runs a large finite grid on `dense` or on `bounded_plane`, by timing them.
//!
//! `dense` costs the same whatever the cells, and `bounded_plane` costs what happens in them. So
//! `bounded_plane` runs until it falls behind the pace of `dense`. It is tried again at ever longer
//! intervals, if the grid is nearly empty.

use std::time::{Duration, Instant};

use super::auto::Auto;
use crate::cells::Cells;
use crate::engine::bounded::bounded_plane::BoundedPlane;
use crate::engine::bounded::dense::Dense;
use crate::engine::{Engine, Resources, read_from_active_engine};
use crate::geometry::Point;
use crate::limits::{Interrupt, Limit};
use crate::rule::{Grid, Transition};

/// On a smaller grid, a generation of `dense` costs less than keeping the edges of a plane.
const FEWEST_CELLS: u128 = 1 << 19;
/// A grid is nearly empty if it has this many cells for each live one.
const CELLS_PER_LIVE_CELL: u128 = 1024;
/// The pace of `dense`, until it has been timed.
const SECONDS_PER_CELL: f64 = 2e-11;
/// A switch costs about this many generations of `dense`.
const GENERATIONS_PER_SWITCH: f64 = 64.0;
const SHORTEST_ROUND_SECONDS: f64 = 0.002;
/// `dense` runs for the cost of this many switches before the first trial.
const SWITCHES_BEFORE_TRIAL: f64 = 16.0;

pub(crate) struct AutoGrid {
    transition: Transition,
    grid: Grid,
    resources: Resources,
    engine: Box<dyn Engine>,
    active: Active,
    dense_seconds_per_generation: f64,
    /// Doubles with each trial that is due.
    switches_before_trial: f64,
}

#[derive(Clone, Copy)]
enum Active {
    Dense { seconds_since_trial: f64 },
    Plane { seconds_behind: f64 },
}

impl Active {
    const DENSE: Self = Self::Dense { seconds_since_trial: 0.0 };
    const PLANE: Self = Self::Plane { seconds_behind: 0.0 };
}

impl AutoGrid {
    /// Both engines exist during a switch: `dense` gets a quarter of the memory, the plane half.
    pub(crate) fn suits(grid: Grid, resources: Resources) -> bool {
        grid.rect().area() >= FEWEST_CELLS
            && Dense::fits(grid, Resources { memory: resources.memory / 4, ..resources })
    }

    pub(crate) fn new(transition: Transition, grid: Grid, resources: Resources) -> Self {
        Self {
            transition,
            grid,
            resources,
            engine: new_plane(transition, grid, resources),
            active: Active::PLANE,
            dense_seconds_per_generation: grid.rect().area() as f64 * SECONDS_PER_CELL,
            switches_before_trial: SWITCHES_BEFORE_TRIAL,
        }
    }

    /// Takes over a `dense` of the same grid, with its cells.
    pub(crate) fn starting_on(self, dense: Box<Dense>) -> Self {
        Self { engine: dense, active: Active::DENSE, ..self }
    }

    fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    /// An error changes nothing.
    fn switch(&mut self, to: Active, cells: &Cells) -> Result<(), Limit> {
        let mut engine: Box<dyn Engine> = match to {
            Active::Dense { .. } => {
                Box::new(Dense::new(self.transition, self.grid, self.resources)?)
            }
            Active::Plane { .. } => new_plane(self.transition, self.grid, self.resources),
        };
        engine.load(cells)?;
        self.engine = engine;
        self.active = to;
        Ok(())
    }

    fn is_nearly_empty(&self, population: u128) -> bool {
        population <= self.grid.rect().area() / CELLS_PER_LIVE_CELL
    }

    fn seconds_per_switch(&self) -> f64 {
        (self.dense_seconds_per_generation * GENERATIONS_PER_SWITCH).max(SHORTEST_ROUND_SECONDS)
    }

    fn seconds_before_trial(&self) -> f64 {
        self.seconds_per_switch() * self.switches_before_trial
    }

    /// Takes account of a round, and switches if the other engine is due.
    fn review(&mut self, generations: u64, seconds: f64) -> Result<(), Limit> {
        match self.active {
            Active::Dense { seconds_since_trial } => {
                self.dense_seconds_per_generation = seconds / generations.max(1) as f64;
                let seconds_since_trial = seconds_since_trial + seconds;
                self.active = Active::Dense { seconds_since_trial };
                if seconds_since_trial >= self.seconds_before_trial() {
                    self.switches_before_trial *= 2.0;
                    self.active = Active::DENSE;
                    if self.is_nearly_empty(self.population()) {
                        self.switch(Active::PLANE, &self.cells())?;
                    }
                }
            }
            Active::Plane { seconds_behind } => {
                let on_dense = generations as f64 * self.dense_seconds_per_generation;
                let seconds_behind = (seconds_behind + seconds - on_dense).max(0.0);
                self.active = Active::Plane { seconds_behind };
                if seconds_behind > 2.0 * self.seconds_per_switch() {
                    self.switch(Active::DENSE, &self.cells())?;
                }
            }
        }
        Ok(())
    }
}

fn new_plane(transition: Transition, grid: Grid, resources: Resources) -> Box<dyn Engine> {
    let memory = resources.memory / 4;
    let plane = Box::new(Auto::new(transition, Resources { memory, ..resources }));
    Box::new(BoundedPlane::new(grid, plane, memory))
}

impl Engine for AutoGrid {
    read_from_active_engine!();

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            let round = Duration::from_secs_f64(self.seconds_per_switch());
            let start = Instant::now();
            let from = *generation;
            match (self.engine.advance(generation, target, &interrupt.or_after(round)), self.active)
            {
                (Ok(()), _) => self.review(*generation - from, start.elapsed().as_secs_f64())?,
                (Err(_), Active::Plane { .. }) => self.switch(Active::DENSE, &self.cells())?,
                (Err(limit), Active::Dense { .. }) => return Err(limit),
            }
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        match (self.active, self.is_nearly_empty(cells.population())) {
            (Active::Dense { .. }, true) => self.switch(Active::PLANE, cells),
            (Active::Plane { .. }, false) => self.switch(Active::DENSE, cells),
            _ => self.engine.load(cells),
        }
    }

    fn into_cells(self: Box<Self>) -> Cells {
        self.engine.into_cells()
    }

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        self.engine.set_state(point, state)
    }
}
