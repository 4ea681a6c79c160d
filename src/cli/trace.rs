//! `lifescope trace`

use std::path::PathBuf;

use anyhow::{Context, bail};
use serde::Serialize;

use super::console::{CommandResult, Failure, print, warn};
use super::json::json_line;
use super::output::holds;
use super::progress::Progress;
use super::setup::Setup;
use super::source::{self, PATTERN_HELP};
use crate::analysis::trace::{self, Trace, Wanted};
use crate::format::{self, Format};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::text;

/// Say when an object of a pattern's ash was born, and which few cells made it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lifescope trace r-pentomino --object ship
  lifescope trace herschel --object glider --json
  lifescope trace soup.rle --at -12,40 -o reaction.rle")]
#[command(group = clap::ArgGroup::new("which").required(true))]
pub(super) struct Args {
    #[arg(help = PATTERN_HELP, required_unless_present_any = ["seed", "text"])]
    pattern: Option<PathBuf>,
    /// Trace the first copy of this that is made; it is given like a PATTERN
    #[arg(long, group = "which")]
    object: Option<PathBuf>,
    /// Trace the object at this cell of the settled pattern
    #[arg(long, group = "which", value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_cell)]
    at: Option<Point>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the predecessor to this file, in the format that its extension names, or else as RLE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

fn parse_cell(text: &str) -> Result<Point, &'static str> {
    let cell = text
        .split_once(',')
        .and_then(|(x, y)| Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    cell.ok_or("expected X,Y, such as -12,40")
}

pub(super) fn trace(args: &Args) -> CommandResult {
    let file = args.output.as_deref().filter(|file| file.as_os_str() != "-");
    let mut inputs = args.pattern.iter().chain(&args.object);
    if let Some(file) = file.filter(|file| inputs.any(|input| holds(file, input))) {
        bail!("writing over {} would lose its pattern; give -o another name", text::path(file));
    }
    let pattern = args.setup.start(args.pattern.as_deref())?.universe.into_pattern();
    let settings = args.setup.settings();
    let wanted = match (&args.object, args.at) {
        (Some(object), _) => {
            let rule = Some(pattern.rule.on(None));
            Wanted::Like(source::read(object, rule, None, settings.resources.memory)?.pattern)
        }
        (None, Some(cell)) => Wanted::At(cell, None),
        (None, None) => return Err(Failure::Usage("give --object or --at".to_owned()).into()),
    };

    let progress = Progress::start()?;
    let show = |part| progress.show(part, || "tracing".to_owned());
    let found = trace::trace(&pattern, &wanted, settings, &progress.interrupt, &show);
    progress.clear();
    progress.check_interrupt()?;
    let found = found?;

    let predecessor = found.predecessor.as_ref().map(|predecessor| &predecessor.pattern);
    if args.output.is_some() && predecessor.is_none() {
        bail!("{found}, so there is no predecessor to write");
    }
    if let Some((file, predecessor)) = file.zip(predecessor) {
        let format = Format::from_path(file).unwrap_or(Format::Rle);
        let written = format::write_file(predecessor, format, file);
        warn(&written.with_context(|| format!("cannot write {}", text::path(file)))?);
    }
    if args.json {
        return print(json_line(&Report::of(&found)?)?);
    }
    match predecessor.zip(found.origin()) {
        None => print(format!("{found}\n")),
        Some((_, origin)) if file.is_some() => print(format!("{found}\n{origin}\n")),
        Some((predecessor, _)) if args.output.is_some() => print(rle(predecessor)?),
        Some((predecessor, origin)) => print(format!("{found}\n{origin}\n\n{}", rle(predecessor)?)),
    }
}

fn rle(pattern: &Pattern) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    warn(&format::write(pattern, Format::Rle, &mut bytes)?);
    Ok(String::from_utf8(bytes)?)
}

#[derive(Serialize)]
struct Report<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    x: i64,
    y: i64,
    born: u64,
    predecessor: Option<PredecessorReport>,
}

#[derive(Serialize)]
struct PredecessorReport {
    generation: u64,
    population: u128,
    rle: String,
}

impl<'a> Report<'a> {
    fn of(found: &'a Trace) -> anyhow::Result<Self> {
        let predecessor = match &found.predecessor {
            Some(trace::Predecessor { pattern, .. }) => Some(PredecessorReport {
                generation: pattern.generation,
                population: pattern.population(),
                rle: rle(pattern)?,
            }),
            None => None,
        };
        Ok(Self {
            apgcode: found.apgcode.as_deref(),
            name: found.name.as_deref(),
            x: found.bounds.left,
            y: found.bounds.top,
            born: found.born,
            predecessor,
        })
    }
}
