//! `lifescope record`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::console::say;
use super::console::{CommandResult, Failure};
use super::progress::Progress;
use super::setup::Setup;
use super::source::PATTERN_HELP;
use super::values::{parse_area, theme_parser};
use crate::config::Config;
use crate::geometry::Rect;
use crate::render::{Recording, THEMES, Target, Theme};
use crate::text;

/// Film a pattern as a looping GIF, or photograph it as a PNG
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lifescope record pulsar -o pulsar.gif                    One period, without a seam
  lifescope record copperhead -o ship.gif --follow         The camera moves along
  lifescope record acorn -o frame%04d.png --area -80,-45,160x90
  lifescope record acorn -o acorn.gif -g 2000 --step 10
  lifescope record acorn -o ash.png --from 5206 --theme paper")]
pub(super) struct Args {
    #[arg(help = format!("{PATTERN_HELP} [default: a soup]"))]
    pattern: Option<PathBuf>,
    /// The file to write, ending in .gif or .png; a name such as frame%04d.png gets a file for each frame
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The generations to film; a PNG shows the last [default: one period, or until it settles, up to 200 frames; PNG: 0]
    #[arg(short, long, value_name = "N", value_parser = text::parse_count)]
    generations: Option<u64>,
    /// The generations to skip first
    #[arg(long, value_name = "N", default_value = "0", value_parser = text::parse_count)]
    from: u64,
    /// The generations from one frame to the next
    #[arg(long, value_name = "N", default_value = "1", value_parser = text::parse_step_size)]
    step: u64,
    /// Move the camera with the pattern; a spaceship, gun, puffer or rake then loops
    #[arg(long)]
    follow: bool,
    /// The cells to show, from the top left one [default: all that the pattern covers]
    #[arg(long, value_name = "X,Y,WIDTHxHEIGHT", allow_hyphen_values = true, value_parser = parse_area)]
    area: Option<Rect>,
    /// Pixels to a cell [default: what makes the picture about 720 pixels]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    scale: Option<u64>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = Recording::USUAL_FPS, value_parser = clap::value_parser!(u16).range(1..=50))]
    fps: u16,
    /// The colours
    #[arg(long, value_name = "NAME", value_parser = theme_parser())]
    theme: Option<&'static Theme>,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn record(args: &Args) -> CommandResult {
    let name = text::path(&args.output);
    let target =
        Target::named(&args.output).map_err(|why| Failure::Usage(format!("{name}: {why}")))?;
    let theme = args.theme.or(Config::load()?.theme).unwrap_or(&THEMES[0]);
    let Args { generations, step, scale, fps, area, follow, .. } = *args;
    let recording = Recording { theme, generations, step, scale, fps, area, follows: follow };

    let mut universe = args.setup.start(args.pattern.as_deref())?.universe;
    let progress = Progress::start()?;
    progress.advance(&mut universe, args.from)?;
    let show = |part| progress.show(part, || name.clone());
    let settings = universe.settings();
    let frames =
        recording.save(&universe.into_pattern(), settings, &target, &progress.interrupt, &show);
    progress.clear();
    if frames.is_err() && progress.interrupt.is_due() && matches!(target, Target::Frames(_)) {
        return Err(Failure::InterruptedBetweenFrames.into());
    }
    let frames = frames
        .with_context(|| format!("cannot write {name}"))
        .map_err(|error| progress.interrupt_or(error))?;
    say(format_args!("wrote {name}, {}", text::counted(frames, "frame")));
    Ok(ExitCode::SUCCESS)
}
