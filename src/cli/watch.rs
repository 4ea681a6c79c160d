//! `lifescope` with no subcommand: the screen.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::say_before_exit;
use super::console::{CommandResult, Failure};
use super::setup::Setup;
use super::source::PATTERN_HELP;
use super::values::theme_parser;
use crate::config::{Config, Graphics, SymmetryChoice};
use crate::document::saving::files::Origin;
use crate::document::saving::recovery::Recovery;
use crate::document::size::SizeLimit;
use crate::format::Format;
use crate::render::Theme;
use crate::speed::Speed;
use crate::text::parse_step_size;
use crate::tui::exchange::capabilities::is_dumb_terminal;
use crate::tui::input::keymap::Keymap;
use crate::tui::launch::{Launch, Mode};
use crate::tui::lesson::Lesson;
use crate::tui::own_files::OwnFiles;
use crate::{folders, library, tui};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = format!("{PATTERN_HELP} [default: a soup]"))]
    pattern: Option<PathBuf>,
    /// Steps a second [default: 15]
    #[arg(long, value_name = "N|max")]
    speed: Option<Speed>,
    /// The generations in one step [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_step_size)]
    step: Option<u64>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// The colours
    #[arg(long, value_name = "NAME", value_parser = theme_parser())]
    theme: Option<&'static Theme>,
    /// How to draw cells that are smaller than half a character [default: auto]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Graphics::NAMES).try_map(|name| name.parse::<Graphics>()))]
    graphics: Option<Graphics>,
    /// Take a five-minute tour of Life, or the lesson in this file
    #[arg(long, value_name = "LESSON", conflicts_with_all = ["screensaver", "resume", "text"])]
    tour: Option<Option<PathBuf>>,
    /// Reopen the latest unsaved edits
    #[arg(long, conflicts_with_all = ["pattern", "text"])]
    resume: bool,
    /// Show only the cells, and start a new soup whenever the last has settled; any key quits
    #[arg(long)]
    screensaver: bool,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn watch(args: Args) -> CommandResult {
    if !io::stdout().is_terminal() || is_dumb_terminal() {
        let advice = "the screen needs a terminal that can move its cursor; without one, use `lifescope run`";
        return Err(Failure::Usage(advice.to_owned()).into());
    }
    let config = Config::load()?;
    let (keymap, key_warnings) = Keymap::with(&config.bindings)?;
    let recovery = Recovery::new(folders::recovery());
    let mode = if args.screensaver { Mode::Screensaver } else { Mode::Interactive };
    let (setup, history_memory) = args.setup.leaving_room_for_history();
    let transition = setup.rule(args.pattern.as_deref())?.unwrap_or_default().transition();
    let usual_symmetry = config.symmetry.filter(|symmetry| symmetry.suits(transition));
    let symmetry = setup.symmetry().map(SymmetryChoice::Always).or(usual_symmetry);
    let soup = symmetry.map_or(setup.soup(), |choice| choice.applied_to(setup.soup(), transition));
    let mut pattern = args.pattern;
    if args.resume {
        pattern = Some(recovery.latest().context("there are no unsaved edits to resume")?);
    }
    let text = setup.text()?;
    let is_text = text.is_some();
    let (start, origin) = if let Some(pattern) = &pattern {
        let start = setup.open(pattern)?;
        let origin = start.file.clone().map_or(Origin::Other, Origin::File);
        (start, origin)
    } else if let Some(start) = text {
        (start, Origin::Other)
    } else {
        (setup.soup_universe(soup, tui::soup_size(mode), config.edges)?, Origin::Soup)
    };
    SizeLimit::for_history(history_memory).check_start(&start.universe, &origin)?;
    let lesson = match args.tour {
        Some(Some(path)) => Some(Lesson::read(&path, start.universe.settings().resources.memory)?),
        Some(None) => Some(Lesson::tour()?),
        None => None,
    };
    let own_files =
        OwnFiles { recent_list: folders::recent_list(), current_folder: env::current_dir().ok() };
    if let Some(file) = start.file.as_ref().filter(|file| !recovery.holds(&file.path)) {
        own_files.note_use(&file.path);
    }
    let waits_to_be_seen = is_text || start.format.is_some_and(Format::opens_paused);
    let exit = tui::run(Launch {
        universe: start.universe,
        soups_follow_screen: origin != Origin::Soup || !setup.fixes_size(),
        has_default_edges: origin == Origin::Soup
            && !setup.asks_for_edges()
            && config.edges.is_none(),
        origin,
        imposed: start.imposed,
        warnings: [start.warnings, key_warnings].concat(),
        soup,
        symmetry,
        history_memory,
        speed: args.speed.or(config.speed).unwrap_or_default(),
        is_speed_chosen: args.speed.is_some(),
        step: args.step,
        theme: args.theme.or(config.theme),
        graphics: args.graphics.or(config.graphics).unwrap_or_default(),
        paused: args.paused || args.resume || (waits_to_be_seen && !args.screensaver),
        lesson,
        mode,
        keymap,
        recovery,
        own_files,
        folders: library::usual_folders(),
    });
    if let Some(note) = exit.note {
        say_before_exit(note);
    }
    Ok(ExitCode::from(exit.status.context("the screen failed")?))
}
