//! The arguments that make a universe, which most subcommands share.

use std::path::Path;

use anyhow::{Context, anyhow};
use clap::ValueEnum;

use super::console::Failure;
use super::console::warn;
use super::source::{file_of, read, rules_beside, source_name};
use super::values::{edges_parser, parse_density, parse_memory, parse_size};
use crate::cells::Cells;
use crate::config::EdgeChoice;
use crate::document::derived::{derived_from, is_other_rule};
use crate::document::saving::files::{PatternFile, Version};
use crate::document::saving::recovery::own_names::OwnNames;
use crate::drawing::lettering;
use crate::folders;
use crate::format::{Format, Imposed, Notation, Reading};
use crate::geometry::Rect;
use crate::library::rules::RuleFinder;
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid, Rule};
use crate::soup::{Soup, Symmetry};
use crate::universe::{EngineKind, Settings, Universe};

/// The size of a soup where there is no screen to fill.
const DEFAULT_SOUP_SIZE: (u64, u64) = (80, 44);

#[derive(clap::Args)]
#[command(next_help_heading = "Universe")]
pub(super) struct Setup {
    /// Start from this text, written in cells, in place of a PATTERN
    #[arg(long, conflicts_with = "pattern", value_parser = lettering)]
    text: Option<Cells>,
    /// The rule, such as B36/S23, HighLife, B3/S23:T80,40, WireWorld or the path of a .rule file
    #[arg(long)]
    rule: Option<String>,
    /// The size of the grid, or of the soup
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    size: Option<(u64, u64)>,
    /// What lies beyond the edges [default: dead for a soup or a 0/1 grid, else none]
    #[arg(long, value_parser = edges_parser())]
    edges: Option<EdgeChoice>,
    /// The share of a soup's cells that are alive
    #[arg(long, value_name = "0..1", default_value_t = Soup::DEFAULT_DENSITY, value_parser = parse_density)]
    density: f64,
    /// The seed of the soup; the same seed and size always give the same soup
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The symmetry of a soup, by Catagolue's name, such as C2_4, D4_+1 or D8_1 [default: C1]
    #[arg(long, value_name = "NAME")]
    symmetry: Option<Symmetry>,
    /// The engine; it changes the speed, never the result
    #[arg(long, value_enum, default_value = "auto", value_name = "NAME")]
    engine: EngineName,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory for the cells, their history and their file, such as 512MiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_memory)]
    memory: usize,
}

#[derive(ValueEnum, Clone, Copy)]
enum EngineName {
    Auto,
    Counting,
    Dense,
    Tiles,
    Patches,
    Hashlife,
}

/// A universe, and where it came from.
pub(super) struct Start {
    pub(super) universe: Universe,
    pub(super) format: Option<Format>,
    /// How it was spelled, if it is a board.
    pub(super) notation: Option<Notation>,
    /// The file that the argument named, if it named one.
    pub(super) file: Option<PatternFile>,
    pub(super) warnings: Vec<String>,
    /// What its source holds that writing it back would drop.
    pub(super) lost_on_rewriting: Vec<String>,
    pub(super) imposed: Imposed,
}

impl Start {
    fn from_flags(universe: Universe) -> Self {
        let rule = universe.rule();
        Self {
            universe,
            format: None,
            notation: None,
            file: None,
            warnings: Vec::new(),
            lost_on_rewriting: Vec::new(),
            imposed: Imposed { transition: Some(rule.transition()), grid: rule.grid() },
        }
    }
}

impl Setup {
    /// As with no flag but `--memory`.
    pub(super) fn within(memory: usize) -> Self {
        Self {
            text: None,
            rule: None,
            size: None,
            edges: None,
            density: Soup::DEFAULT_DENSITY,
            seed: None,
            symmetry: None,
            engine: EngineName::Auto,
            threads: None,
            memory,
        }
    }

    pub(super) fn settings(&self) -> Settings {
        let engine = match self.engine {
            EngineName::Auto => EngineKind::Auto,
            EngineName::Counting => EngineKind::Counting,
            EngineName::Dense => EngineKind::Dense,
            EngineName::Tiles => EngineKind::Tiles,
            EngineName::Patches => EngineKind::Patches,
            EngineName::Hashlife => EngineKind::HashLife,
        };
        let settings = Settings { engine, ..Settings::default() }.memory(self.memory);
        self.threads.map_or(settings, |threads| settings.threads(threads.into()))
    }

    /// Takes half of `--memory` from the universe for the screen's history, and returns it.
    pub(super) fn leaving_room_for_history(self) -> (Self, usize) {
        let history = self.memory / 2;
        (Self { memory: self.memory - history, ..self }, history)
    }

    pub(super) fn soup(&self) -> Soup {
        let soup = match self.seed {
            Some(seed) => Soup::new(seed, self.density),
            None => Soup::fresh(self.density),
        };
        Soup { symmetry: self.symmetry.unwrap_or_default(), ..soup }
    }

    pub(super) fn symmetry(&self) -> Option<Symmetry> {
        self.symmetry
    }

    /// `--rule`, whose file may lie beside the pattern.
    pub(super) fn rule(&self, pattern: Option<&Path>) -> Result<Option<Rule>, Failure> {
        let parse = |typed| pattern.map_or_else(RuleFinder::new, rules_beside).parse(typed);
        self.rule.as_deref().map(parse).transpose().map_err(Failure::Usage)
    }

    /// Whether the flags say how large a soup is.
    pub(super) fn fixes_size(&self) -> bool {
        self.size.is_some() || matches!(self.rule(None), Ok(Some(rule)) if rule.grid().is_some())
    }

    pub(super) fn asks_for_edges(&self) -> bool {
        self.edges.is_some() || self.fixes_size()
    }

    /// For a subcommand: the named pattern, the text or a soup, with any warnings printed.
    pub(super) fn start(&self, pattern: Option<&Path>) -> anyhow::Result<Start> {
        let start = match (pattern, self.text()?) {
            (Some(pattern), _) => self.open(pattern)?,
            (None, Some(text)) => text,
            (None, None) => self.soup_universe(self.soup(), DEFAULT_SOUP_SIZE, None)?,
        };
        warn(&start.warnings);
        Ok(start)
    }

    pub(super) fn open(&self, argument: &Path) -> anyhow::Result<Start> {
        let version = Version::of(argument);
        let rule = self.rule(Some(argument))?;
        let reading = read(argument, rule, self.symmetry, self.memory)?;
        let file = file_of(argument).map(|path| PatternFile::new(path, version, &reading));
        let Reading { pattern, format, notation, mut warnings, lost_on_rewriting } = reading;
        let own = pattern.rule;
        let name = source_name(argument);
        let pattern = Self::apply_transition(pattern, rule, &mut warnings);
        let mut pattern = self.apply_flags(pattern, rule).with_context(|| name.clone())?;
        if is_other_rule(pattern.rule, own)
            && OwnNames::in_folder(folders::recovery().as_deref()).is_anothers(&pattern.about)
        {
            pattern.about = derived_from(&pattern.about, file.is_some()).into();
        }
        self.check_engine(pattern.rule)?;
        let universe =
            Universe::with_settings(&pattern, self.settings()).with_context(|| name.clone())?;
        let is_plain_board = |grid: Grid| format == Format::Grid && grid.edges == Edges::Dead;
        let imposed = Imposed {
            transition: Some(pattern.rule.transition()).filter(|&used| used != own.transition()),
            grid: pattern
                .rule
                .grid()
                .filter(|&used| own.grid() != Some(used) || is_plain_board(used)),
        };
        Ok(Start {
            universe,
            lost_on_rewriting,
            imposed,
            format: Some(format),
            notation,
            file,
            warnings: warnings.iter().map(|warning| format!("{name}: {warning}")).collect(),
        })
    }

    /// `--text`, if it was given.
    pub(super) fn text(&self) -> anyhow::Result<Option<Start>> {
        let Some(cells) = self.text.clone() else { return Ok(None) };
        let pattern =
            self.apply_flags(Pattern { cells, ..Pattern::default() }, self.rule(None)?)?;
        self.check_engine(pattern.rule)?;
        Ok(Some(Start::from_flags(Universe::with_settings(&pattern, self.settings())?)))
    }

    /// `size` and `edges` are defaults, which the flags override.
    pub(super) fn soup_universe(
        &self,
        soup: Soup,
        size: (u64, u64),
        edges: Option<EdgeChoice>,
    ) -> anyhow::Result<Start> {
        let rule = self.rule(None)?.unwrap_or_default();
        soup.symmetry.check(rule.transition()).map_err(Failure::Usage)?;
        // A side of 0 is unbounded.
        let side_or = |side: u32, default| if side == 0 { default } else { side.into() };
        let (width, height) = match (self.size, rule.grid()) {
            (Some(asked), _) => asked,
            (None, Some(grid)) => (side_or(grid.width, size.0), side_or(grid.height, size.1)),
            (None, None) => soup.symmetry.fit(size.0, size.1),
        };
        let default_edges = edges.unwrap_or(EdgeChoice::Dead).edges();
        let default_grid = default_edges.and_then(|edges| Grid::new(width, height, edges));
        let grid = self.override_grid(rule.grid().or(default_grid), || Some((width, height)))?;
        let rule = rule.on(grid);
        self.check_engine(rule)?;
        let universe =
            Universe::from_soup(soup, Rect::centred(width, height), rule, self.settings());
        Ok(Start::from_flags(universe.with_context(|| format!("a soup of {width}x{height}"))?))
    }

    /// Comes before the grid is chosen, so that the states which `--rule` drops take no room.
    fn apply_transition(
        pattern: Pattern,
        rule: Option<Rule>,
        warnings: &mut Vec<String>,
    ) -> Pattern {
        let Some(rule) = rule else { return pattern };
        let cells = pattern.cells_under(rule);
        let changed = Pattern { cells, rule: rule.on(pattern.rule.grid()), ..pattern.clone() };
        if changed.cells != pattern.cells {
            let old = pattern.rule.transition();
            let new = rule.transition();
            let dropped =
                if old.has_marks() && !new.has_marks() { "marks" } else { "higher states" };
            warnings.push(format!("the rule {new} drops the {dropped} of {old}"));
        }
        changed
    }

    /// The flags override what the file says.
    fn apply_flags(&self, pattern: Pattern, rule: Option<Rule>) -> anyhow::Result<Pattern> {
        let rule = rule.unwrap_or(pattern.rule);
        let size_around_cells = || {
            Grid::around(pattern.cells.bounds(), Edges::Dead)
                .map(|grid| (grid.width.into(), grid.height.into()))
        };
        let rule =
            rule.on(self.override_grid(rule.grid().or(pattern.rule.grid()), size_around_cells)?);
        rule.check_grid().map_err(|cause| anyhow!("cannot run the rule {rule}: {cause}"))?;
        let (width, height) =
            pattern.cells.bounds().map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
        let is_newly_bounded = pattern.rule.grid().is_none() && rule.grid().is_some();
        let pattern = if is_newly_bounded { pattern.centred()? } else { pattern };
        pattern.fitted_to(rule).map_err(|_| {
            let grid = rule.grid().map(Grid::size).unwrap_or_default();
            anyhow!("the pattern is {width}x{height} and does not fit a {grid} grid; give a larger --size, or --edges none")
        })
    }

    /// Applies `--size` and `--edges` to `grid`. `default_size` is used if there are edges, but
    /// neither a grid nor a size.
    fn override_grid(
        &self,
        grid: Option<Grid>,
        default_size: impl Fn() -> Option<(u64, u64)>,
    ) -> anyhow::Result<Option<Grid>> {
        let edges = match (self.edges, grid) {
            (Some(choice), _) => choice.edges(),
            (None, Some(grid)) => Some(grid.edges),
            (None, None) if self.size.is_some() => Some(Edges::Dead),
            (None, None) => None,
        };
        let Some(edges) = edges else { return Ok(None) };
        if let (None, Some(grid)) = (self.size, grid) {
            return Ok(Some(Grid { edges, ..grid }));
        }
        let grid = self
            .size
            .or_else(default_size)
            .and_then(|(width, height)| Grid::new(width, height, edges));
        let grid =
            grid.context("the pattern is too large for any bounded grid; use --edges none")?;
        // Some edges need a certain size, as a sphere needs a square. The rule's parser checks that.
        Ok(Rule::LIFE.on(Some(grid)).to_string().parse::<Rule>()?.grid())
    }

    fn check_engine(&self, rule: Rule) -> Result<(), Failure> {
        let advice = "the counting and dense engines need a bounded grid; add --size WIDTHxHEIGHT or --edges dead";
        if self.settings().engine.can_run(rule) {
            Ok(())
        } else {
            Err(Failure::Usage(advice.to_owned()))
        }
    }
}
