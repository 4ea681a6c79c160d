//! The one place that decides which engine runs a pattern: [`choose`].

use super::auto::Auto;
use super::auto_grid::AutoGrid;
use crate::cells::Cells;
use crate::engine::bounded::bounded_plane::BoundedPlane;
use crate::engine::bounded::byte_grid::ByteGrid;
use crate::engine::bounded::dense::Dense;
use crate::engine::counting::Counting;
use crate::engine::plane::hashlife;
use crate::engine::plane::larger::LargerTiles;
use crate::engine::plane::patches::Patches;
use crate::engine::plane::state_tiles::StateTiles;
use crate::engine::plane::tiles::Tiles;
use crate::engine::reference::Reference;
use crate::engine::{Engine, Resources};
use crate::limits::Limit;
use crate::rule::{Grid, Larger, Rule, Transition};

/// The engine that the caller asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EngineKind {
    /// Whichever suits the pattern.
    #[default]
    Auto,
    /// Whichever suits a caller that advances one generation at a time.
    AutoForSingleSteps,
    Counting,
    Dense,
    Tiles,
    Patches,
    HashLife,
}

impl EngineKind {
    /// Where an engine cannot run a rule, [`choose`] takes `auto` instead.
    pub(crate) fn can_run(self, rule: Rule) -> bool {
        match self {
            Self::Counting | Self::Dense => rule.finite_grid().is_some(),
            _ => true,
        }
    }
}

/// What the engine will start with.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    Cells(&'a Cells),
    /// Random cells all over the rule's grid.
    FullGrid,
}

/// The engine that will run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Counting(Grid),
    Reference,
    Dense(Grid),
    /// Switches between `Dense` and `Auto` as it runs.
    AutoGrid(Grid),
    Tiles,
    Patches,
    HashLife,
    /// Switches between tiles and `HashLife` as it runs.
    Auto,
    StateTiles,
    /// `StateTiles`, keeping the edges of a finite grid itself.
    StateGrid(Grid),
    Larger(&'static Larger),
    ByteGrid(Grid),
}

/// By default, a finite grid runs on `dense` unless it is nearly empty, and all else on `auto`.
pub(crate) fn choose(wanted: EngineKind, rule: Rule, start: Start, resources: Resources) -> Choice {
    if rule.transition().file().is_some() {
        return choose_for_rule_file(wanted, rule, resources);
    }
    if let Some(larger) = rule.transition().larger() {
        return match wanted {
            EngineKind::Counting => Choice::Reference,
            _ => Choice::Larger(larger),
        };
    }
    if rule.states() > 2 {
        return choose_for_more_states(wanted, rule, start, resources);
    }
    let transition = rule.transition();
    match (wanted, rule.finite_grid()) {
        (EngineKind::Counting, _) if transition.counts().is_none() => Choice::Reference,
        (EngineKind::Tiles, _) => Choice::Tiles,
        (EngineKind::Patches, _) => Choice::Patches,
        (EngineKind::HashLife, _) => Choice::HashLife,
        (EngineKind::Counting, Some(grid)) => Choice::Counting(grid),
        (EngineKind::Dense, Some(grid)) => Choice::Dense(grid),
        (_, Some(grid)) if AutoGrid::suits(grid, resources) => Choice::AutoGrid(grid),
        (_, Some(grid)) if suits_dense(grid, start, resources) => Choice::Dense(grid),
        // `hashlife` gains only over long jumps.
        (EngineKind::AutoForSingleSteps, None) => Choice::Patches,
        _ => Choice::Auto,
    }
}

/// A rule file has no circuit, so only the engines that step bytes can run it.
fn choose_for_rule_file(wanted: EngineKind, rule: Rule, resources: Resources) -> Choice {
    match (wanted, rule.finite_grid()) {
        (EngineKind::Counting, _) => Choice::Reference,
        (EngineKind::HashLife, _) => Choice::HashLife,
        (_, Some(grid)) if ByteGrid::fits(grid, resources) => Choice::ByteGrid(grid),
        _ => Choice::HashLife,
    }
}

/// `state_tiles` stands in for both `dense` and `tiles`.
fn choose_for_more_states(
    wanted: EngineKind,
    rule: Rule,
    start: Start,
    resources: Resources,
) -> Choice {
    let suits = |grid| {
        is_small_or_well_filled(grid, start) && StateTiles::fits(rule.transition(), grid, resources)
    };
    match (wanted, rule.finite_grid()) {
        (EngineKind::Counting, _) => Choice::Reference,
        (EngineKind::HashLife, _) => Choice::HashLife,
        (EngineKind::Dense, Some(grid)) => Choice::StateGrid(grid),
        (_, Some(grid)) if suits(grid) => Choice::StateGrid(grid),
        (EngineKind::Tiles | EngineKind::Patches, _) | (EngineKind::AutoForSingleSteps, None) => {
            Choice::StateTiles
        }
        _ => Choice::Auto,
    }
}

/// `dense` stores and steps every cell, which is a waste on a grid that is huge and almost empty.
fn suits_dense(grid: Grid, start: Start, resources: Resources) -> bool {
    is_small_or_well_filled(grid, start) && Dense::fits(grid, resources)
}

fn is_small_or_well_filled(grid: Grid, start: Start) -> bool {
    /// In blocks of 64x64 cells.
    const LARGEST_SMALL_GRID: u128 = 1 << 14;
    const MOST_BLOCKS_PER_LIVE_BLOCK: u128 = 256;

    let Start::Cells(cells) = start else { return true };
    let blocks = u128::from(grid.width.div_ceil(64)) * u128::from(grid.height.div_ceil(64));
    let is_small = blocks <= LARGEST_SMALL_GRID;
    let is_well_filled = blocks <= MOST_BLOCKS_PER_LIVE_BLOCK * u128::from(cells.block_count());
    is_small || is_well_filled
}

impl Choice {
    /// Whether the engine, on the plane, crosses any stretch of time in which the cells repeat.
    pub(crate) fn skips_by_itself(self) -> bool {
        matches!(self, Self::HashLife | Self::Auto)
    }

    /// Makes the engine, with no live cells.
    pub(crate) fn build(self, rule: Rule, resources: Resources) -> Result<Box<dyn Engine>, Limit> {
        let transition = rule.transition();
        Ok(match self {
            Self::Counting(grid) => Box::new(Counting::new(transition, grid, resources.memory)?),
            Self::Reference => Box::new(Reference::new(rule, resources.memory)),
            Self::Dense(grid) => Box::new(Dense::new(transition, grid, resources)?),
            Self::AutoGrid(grid) => Box::new(AutoGrid::new(transition, grid, resources)),
            Self::Tiles => with_edges(boxed(Tiles::new), rule, resources),
            Self::Patches => with_edges(boxed(Patches::new), rule, resources),
            Self::HashLife => with_edges(hashlife::new, rule, resources),
            Self::Auto => with_edges(boxed(Auto::new), rule, resources),
            Self::StateTiles => with_edges(boxed(StateTiles::new), rule, resources),
            Self::ByteGrid(grid) => Box::new(ByteGrid::new(transition, grid)?),
            Self::Larger(larger) => Box::new(LargerTiles::new(larger, rule.grid(), resources)),
            Self::StateGrid(grid) => Box::new(StateTiles::on_grid(transition, grid, resources)?),
        })
    }
}

fn boxed<E: Engine + 'static>(
    new: fn(Transition, Resources) -> E,
) -> impl Fn(Transition, Resources) -> Box<dyn Engine> {
    move |transition, resources| Box::new(new(transition, resources))
}

/// Gives an unbounded engine the edges of the rule's grid, if it has one.
fn with_edges(
    new_plane: impl Fn(Transition, Resources) -> Box<dyn Engine>,
    rule: Rule,
    resources: Resources,
) -> Box<dyn Engine> {
    let Some(grid) = rule.grid() else { return new_plane(rule.transition(), resources) };
    // The edges are kept on copies of the cells, which get the other half.
    let memory = resources.memory / 2;
    let plane = new_plane(rule.transition(), Resources { memory, ..resources });
    Box::new(BoundedPlane::new(grid, plane, memory))
}
