//! A pattern in motion: its rule, its generation, and the one engine that holds its cells.

mod recurrence;
mod skipping;

use std::fmt;
use std::sync::Arc;

use skipping::Skipping;

use crate::cells::Cells;
use crate::engine::bounded::dense::Dense;
use crate::engine::supervisor::auto_grid::AutoGrid;
pub(crate) use crate::engine::supervisor::choice::EngineKind;
use crate::engine::supervisor::choice::{Choice, Start, choose};
use crate::engine::{Engine, Resources};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit, peak_memory};
use crate::pattern::{About, Pattern};
use crate::raster::{Raster, Viewport};
use crate::rule::Rule;
use crate::soup::{Soup, Symmetry};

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

    /// For a caller that advances one generation at a time, whatever engine was asked for.
    pub(crate) fn for_single_steps(self) -> Self {
        Self { engine: EngineKind::AutoForSingleSteps, ..self }
    }

    fn choose_engine(self, rule: Rule, start: Start) -> Choice {
        choose(self.engine, rule, start, self.resources)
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
    /// Which engine `engine` is.
    choice: Choice,
    /// Made by the first advance, and dropped whenever the cells change other than by evolving.
    skipping: Option<Box<Skipping>>,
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
        pattern.rule.check_grid().map_err(|_| Limit::Edges)?;
        let choice = settings.choose_engine(pattern.rule, Start::Cells(&pattern.cells));
        if let Choice::Dense(grid) = choice
            && !Dense::fits_beside(&pattern.cells, grid, settings.resources)
        {
            return Err(Limit::Memory);
        }
        let mut engine = choice.build(pattern.rule, settings.resources)?;
        engine.load(&pattern.cells)?;
        let Pattern { rule, generation, about, .. } = pattern.clone();
        Ok(Self { engine, rule, generation, about, settings, choice, skipping: None })
    }

    /// Random cells in `area`, which lies within the rule's grid.
    pub(crate) fn from_soup(
        soup: Soup,
        area: Rect,
        rule: Rule,
        settings: Settings,
    ) -> Result<Self, Limit> {
        rule.check_grid().map_err(|_| Limit::Edges)?;
        let about = Arc::new(About { name: Some(soup.to_string()), ..About::default() });
        // A huge soup may fit in memory only once, so `dense` is filled directly.
        let choice = settings.choose_engine(rule, Start::FullGrid);
        if let Choice::Dense(grid) | Choice::AutoGrid(grid) = choice
            && grid.rect() == area
            && soup.symmetry == Symmetry::C1
        {
            let mut dense = Box::new(Dense::new(rule.transition(), grid, settings.resources)?);
            dense.fill_with_soup(soup);
            let engine: Box<dyn Engine> = if choice == Choice::Dense(grid) {
                dense
            } else {
                Box::new(
                    AutoGrid::new(rule.transition(), grid, settings.resources).starting_on(dense),
                )
            };
            return Ok(Self {
                engine,
                rule,
                generation: 0,
                about,
                settings,
                choice,
                skipping: None,
            });
        }
        let cells = soup.cells(area, settings.resources.memory)?;
        Self::with_settings(&Pattern { cells, rule, generation: 0, about }, settings)
    }

    /// Becomes `pattern`, and keeps the engine if that still suits. An error changes nothing.
    pub(crate) fn restore(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        let choice = self.settings.choose_engine(pattern.rule, Start::Cells(&pattern.cells));
        if pattern.rule == self.rule && choice == self.choice {
            self.engine.load(&pattern.cells)?;
            self.skipping = None;
            self.generation = pattern.generation;
            self.about = pattern.about.clone();
        } else {
            *self = Self::with_settings(pattern, self.settings)?;
        }
        Ok(())
    }

    /// Runs for `generations`. Once the cells are seen to repeat, whole periods cost nothing.
    ///
    /// # Errors
    /// If the pattern meets a [`Limit`]. The universe then holds a whole generation from before it.
    pub fn advance(&mut self, generations: u64) -> Result<(), Limit> {
        self.advance_until(generations, &Interrupt::default())?;
        Ok(())
    }

    /// Runs for `generations`, or until interrupted, and tells how many it ran. That can be none,
    /// but the work is not lost: the next call carries on from it.
    ///
    /// # Errors
    /// If the pattern meets a [`Limit`]. The universe then holds a whole generation from before it.
    pub fn advance_until(&mut self, generations: u64, interrupt: &Interrupt) -> Result<u64, Limit> {
        let start = self.generation;
        let target = start.checked_add(generations).ok_or(Limit::Generations)?;
        if generations == 0 {
            return Ok(0);
        }
        if self.rule.grid().is_none() && self.choice.skips_by_itself() {
            self.engine.advance(&mut self.generation, target, interrupt)?;
        } else {
            let memory = self.settings.resources.memory;
            let skipping =
                self.skipping.get_or_insert_with(|| Box::new(Skipping::new(self.rule, memory)));
            skipping.advance(&mut *self.engine, &mut self.generation, target, interrupt)?;
        }
        Ok(self.generation - start)
    }

    /// Whether the cell at `point` is alive.
    pub fn get(&self, point: Point) -> bool {
        self.rule.is_alive(self.state(point))
    }

    /// The state of the cell at `point`, from 0 up to one less than [`Rule::states`].
    pub fn state(&self, point: Point) -> u8 {
        if self.rule.area().contains(point) { self.engine.state(point) } else { 0 }
    }

    /// Makes the cell at `point` alive, in state 1, or dead.
    ///
    /// # Errors
    /// If there is no such cell, or no memory for it.
    pub fn set(&mut self, point: Point, alive: bool) -> Result<(), Limit> {
        self.set_state(point, alive.into())
    }

    /// Puts the cell at `point` in `state`.
    ///
    /// # Errors
    /// If there is no such cell or state, or no memory for it.
    pub fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        if u16::from(state) >= self.rule.states() {
            return Err(Limit::States);
        }
        if self.rule.area().contains(point) {
            self.skipping = None;
            return self.engine.set_state(point, state);
        }
        match self.rule.grid() {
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
        if self.rule.transition().has_marks() {
            self.pattern().population()
        } else {
            self.engine.population()
        }
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        if self.rule.transition().has_marks() {
            self.pattern().bounds()
        } else {
            self.engine.bounds()
        }
    }

    /// Like [`Universe::bounds`], with the marks.
    pub(crate) fn extent(&self) -> Option<Rect> {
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

    /// The cells that are not in state 0, in no order.
    pub(crate) fn points(&self) -> Vec<Point> {
        self.engine.points()
    }

    /// Like [`Universe::pattern`], without holding the cells twice.
    pub(crate) fn into_pattern(self) -> Pattern {
        let Self { engine, rule, generation, about, .. } = self;
        Pattern { cells: engine.into_cells(), rule, generation, about }
    }

    /// Fails if cells that are spread over a dense grid would not fit in memory as a [`Pattern`].
    pub(crate) fn check_room_for_pattern(&self) -> Result<(), Limit> {
        let Choice::Dense(grid) = self.choice else { return Ok(()) };
        let blocks = u128::from(grid.width / 64 + 1) * u128::from(grid.height / 64 + 1);
        let most =
            (peak_memory(self.settings.resources.memory) / Cells::PEAK_BYTES_PER_BLOCK) as u128;
        if blocks > most && self.population() > most { Err(Limit::Memory) } else { Ok(()) }
    }

    pub(crate) fn about(&self) -> &Arc<About> {
        &self.about
    }

    pub(crate) fn set_about(&mut self, about: Arc<About>) {
        self.about = about;
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    pub(crate) fn paint(&self, viewport: Viewport) -> Raster {
        // From afar, marks would be taken for a crowd of live cells.
        if self.rule.transition().has_marks() && viewport.shift > 0 {
            return Raster::of(&self.pattern().live_cells(), viewport);
        }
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

#[cfg(test)]
mod tests;
