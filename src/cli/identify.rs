//! `lifescope identify`

use std::path::PathBuf;

use serde::Serialize;

use super::console::print;
use super::json::json_line;
use super::outcome::Outcome;
use super::progress::Progress;
use super::setup::Setup;
use super::source::PATTERN_HELP;
use crate::analysis::{self, Identity, Kind};
use crate::text;

/// Say what a pattern is: its period and speed, or when it settles and into what
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lifescope identify glider
  lifescope identify r-pentomino --json
  lifescope identify slow.rle --limit 1e6")]
pub(super) struct Args {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Give up after this many generations
    #[arg(long, value_name = "N", default_value_t = analysis::DEFAULT_LIMIT, value_parser = text::parse_count)]
    limit: u64,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn identify(args: &Args) -> Outcome {
    let pattern = args.setup.start(Some(&args.pattern))?.universe.into_pattern();
    let progress = Progress::start()?;
    let settings = args.setup.settings();
    let show = |part| progress.show(part, || "identifying".to_owned());
    let identity = analysis::identify_with_progress(
        &pattern,
        args.limit,
        settings,
        &progress.interrupt,
        &show,
    )?;
    progress.clear();
    progress.check_interrupt()?;
    if args.json {
        return print(json_line(&Report::of(&identity))?);
    }
    let mut lines = identity.report();
    if identity.kind == Kind::Unsettled {
        lines
            .push("a higher --limit looks further, but a gun or a puffer never settles".to_owned());
    }
    print(lines.join("\n") + "\n")
}

/// A field that does not apply is left out.
#[derive(Serialize)]
struct Report<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dx: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dy: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    settles_at: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    population: Option<u128>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    census: Vec<CensusLine<'a>>,
}

#[derive(Serialize)]
struct CensusLine<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: u64,
}

impl<'a> Report<'a> {
    fn of(identity: &'a Identity) -> Self {
        let kind = match identity.kind {
            Kind::StillLife => "still-life",
            Kind::Oscillator => "oscillator",
            Kind::Spaceship => "spaceship",
            Kind::Settles => "settles",
            Kind::Dies => "dies",
            Kind::Unsettled => "unsettled",
        };
        let (dx, dy) = identity.displacement.unzip();
        let census = identity.census.iter().map(|tally| CensusLine {
            apgcode: tally.apgcode.as_deref(),
            name: tally.name.as_deref(),
            count: tally.count,
        });
        let Identity { period, settles_at, population, .. } = *identity;
        Self {
            kind,
            period,
            dx,
            dy,
            apgcode: identity.apgcode.as_deref(),
            name: identity.name.as_deref(),
            settles_at,
            population,
            census: census.collect(),
        }
    }
}
