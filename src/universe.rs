//! A pattern in motion: owns one engine, and chooses it.

use std::fmt;
use std::sync::Arc;

use crate::engine::auto::Auto;
use crate::engine::counting::Counting;
use crate::engine::dense::Dense;
use crate::engine::fenced::Fenced;
use crate::engine::hashlife::HashLife;
use crate::engine::tiles::Tiles;
use crate::engine::{Engine, Resources};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::pattern::{About, Pattern};
use crate::raster::{Raster, Viewport};
use crate::rule::{Grid, Rule, Transition};
use crate::soup::Soup;

/// How a [`Universe`] is run. Nothing here changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub(crate) engine: EngineKind,
    pub(crate) resources: Resources,
}

impl Settings {
    /// The most memory that the universe may take. The default is 2 GiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.resources.memory = bytes;
        self
    }

    /// The most threads that it may use. The default is one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.resources.threads = threads.clamp(1, 1024);
        self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EngineKind {
    #[default]
    Auto,
    Counting,
    Dense,
    Tiles,
    HashLife,
}

impl EngineKind {
    /// Where an engine cannot run a rule, the choice is left to `Auto`.
    pub(crate) fn can_run(self, rule: Rule) -> bool {
        !matches!(self, Self::Counting | Self::Dense) || rule.finite_grid().is_some()
    }
}

/// Cells that evolve.
///
/// ```
/// use lifescope::{Pattern, Universe};
///
/// let mut universe = Universe::new(&Pattern::parse("b2o$2o$bo!")?)?;
/// universe.advance(1103)?;
/// assert_eq!(universe.population(), 116);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Universe {
    engine: Box<dyn Engine>,
    rule: Rule,
    generation: u64,
    about: Arc<About>,
    settings: Settings,
    /// The engine stores every cell of a grid, alive or not.
    stores_grid: bool,
}

impl Universe {
    /// Starts from `pattern`, with the default [`Settings`].
    ///
    /// # Errors
    /// If the pattern does not fit in memory.
    pub fn new(pattern: &Pattern) -> Result<Self, Limit> {
        Self::with_settings(pattern, Settings::default())
    }

    /// Starts from `pattern`.
    ///
    /// # Errors
    /// If the pattern does not fit in memory.
    pub fn with_settings(pattern: &Pattern, settings: Settings) -> Result<Self, Limit> {
        let transition = pattern.rule.transition();
        let grid = pattern.rule.grid();
        let resources = settings.resources;
        let stored_grid = grid_to_store(pattern, settings);
        let mut engine: Box<dyn Engine> = match (stored_grid, grid) {
            (Some(grid), _) if settings.engine == EngineKind::Counting => {
                Box::new(Counting::new(transition, grid, resources.memory)?)
            }
            (Some(grid), _) => Box::new(Dense::new(transition, grid, resources)?),
            (None, Some(grid)) => Box::new(Fenced::new(grid, plane_engine(transition, settings))),
            (None, None) => plane_engine(transition, settings),
        };
        engine.load(&pattern.cells)?;
        let Pattern { rule, generation, about, .. } = pattern.clone();
        Ok(Self { engine, rule, generation, about, settings, stores_grid: stored_grid.is_some() })
    }

    /// Random cells in `area`, which lies within the rule's grid.
    pub(crate) fn from_soup(
        soup: Soup,
        area: Rect,
        rule: Rule,
        settings: Settings,
    ) -> Result<Self, Limit> {
        let about =
            Arc::new(About { name: Some(format!("soup {}", soup.seed)), ..About::default() });
        match rule.grid().filter(|grid| grid.rect() == area) {
            Some(grid) if matches!(settings.engine, EngineKind::Auto | EngineKind::Dense) => {
                let mut dense = Dense::new(rule.transition(), grid, settings.resources)?;
                dense.sow(soup);
                Ok(Self {
                    engine: Box::new(dense),
                    rule,
                    generation: 0,
                    about,
                    settings,
                    stores_grid: true,
                })
            }
            _ => {
                let cells = soup.cells(area, settings.resources.memory)?;
                Self::with_settings(&Pattern { cells, rule, generation: 0, about }, settings)
            }
        }
    }

    /// Becomes `pattern`, and keeps the engine if that still suits. An error changes nothing.
    pub(crate) fn restore(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        if pattern.rule == self.rule
            && self.stores_grid == grid_to_store(pattern, self.settings).is_some()
        {
            self.engine.load(&pattern.cells)?;
            (self.generation, self.about) = (pattern.generation, pattern.about.clone());
        } else {
            *self = Self::with_settings(pattern, self.settings)?;
        }
        Ok(())
    }

    /// Runs for `generations`.
    ///
    /// # Errors
    /// If the pattern meets a [`Limit`]. The universe then holds a whole generation from before it.
    pub fn advance(&mut self, generations: u64) -> Result<(), Limit> {
        self.advance_until(generations, &Interrupt::default()).map(drop)
    }

    /// Runs for `generations`, or until interrupted, and tells how many it ran. That can be none,
    /// but the work is not lost: the next call carries on from it.
    ///
    /// # Errors
    /// If the pattern meets a [`Limit`]. The universe then holds a whole generation from before it.
    pub fn advance_until(&mut self, generations: u64, interrupt: &Interrupt) -> Result<u64, Limit> {
        let start = self.generation;
        let target = start.checked_add(generations).ok_or(Limit::Generations)?;
        if generations > 0 {
            self.engine.advance(&mut self.generation, target, interrupt)?;
        }
        Ok(self.generation - start)
    }

    /// Whether the cell at `point` is alive.
    pub fn get(&self, point: Point) -> bool {
        self.rule.area().contains(point) && self.engine.get(point)
    }

    /// Makes the cell at `point` alive or dead.
    ///
    /// # Errors
    /// If there is no such cell, or no memory for it.
    pub fn set(&mut self, point: Point, alive: bool) -> Result<(), Limit> {
        match self.rule.grid() {
            _ if self.rule.area().contains(point) => self.engine.set(point, alive),
            Some(_) => Err(Limit::Grid),
            None => Err(Limit::Coordinates),
        }
    }

    /// The rule, with the bounded grid if there is one.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.engine.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    /// The present generation, as a value.
    pub fn pattern(&self) -> Pattern {
        Pattern {
            cells: self.engine.cells(),
            rule: self.rule,
            generation: self.generation,
            about: self.about.clone(),
        }
    }

    pub(crate) fn about(&self) -> &Arc<About> {
        &self.about
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    pub(crate) fn paint(&self, viewport: Viewport) -> Raster {
        let mut raster = Raster::new(viewport);
        self.engine.paint(&mut raster);
        raster
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}

/// The grid, if its every cell is to be stored. One that is huge and almost empty is not.
fn grid_to_store(pattern: &Pattern, settings: Settings) -> Option<Grid> {
    const ALWAYS_WORTH_STORING: u128 = 1 << 14;
    let grid = pattern.rule.finite_grid()?;
    let blocks = u128::from(grid.width.div_ceil(64)) * u128::from(grid.height.div_ceil(64));
    let worth_storing =
        blocks <= ALWAYS_WORTH_STORING.max(256 * u128::from(pattern.cells.block_count()));
    match settings.engine {
        EngineKind::Counting | EngineKind::Dense => Some(grid),
        EngineKind::Auto => {
            (worth_storing && Dense::fits(grid, settings.resources)).then_some(grid)
        }
        EngineKind::Tiles | EngineKind::HashLife => None,
    }
}

fn plane_engine(transition: Transition, settings: Settings) -> Box<dyn Engine> {
    match settings.engine {
        EngineKind::Tiles => Box::new(Tiles::new(transition, settings.resources)),
        EngineKind::HashLife => Box::new(HashLife::new(transition, settings.resources)),
        _ => Box::new(Auto::new(transition, settings.resources)),
    }
}
