//! `lifescope info`

use std::path::PathBuf;

use serde::Serialize;

use super::console::CommandResult;
use super::console::print;
use super::json::{Summary, json_line};
use super::setup::{Setup, Start};
use super::source::PATTERN_HELP;
use crate::format::Format;

/// Print a pattern's name, author, comments, format, rule, size and population
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lifescope info pulsar
  lifescope info download.rle.gz --json")]
pub(super) struct Args {
    #[arg(help = PATTERN_HELP, required_unless_present = "text")]
    pattern: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Serialize)]
struct Info<'a> {
    #[serde(flatten)]
    summary: Summary,
    name: Option<&'a str>,
    author: Option<&'a str>,
    comments: &'a [String],
    format: Option<&'a str>,
}

pub(super) fn info(args: &Args) -> CommandResult {
    let Start { universe, format, .. } = args.setup.start(args.pattern.as_deref())?;
    let summary = Summary::of(&universe);
    let pattern = universe.into_pattern();
    let format = format.map(Format::name);
    if args.json {
        let info = Info {
            summary,
            name: pattern.name(),
            author: pattern.author(),
            comments: pattern.comments(),
            format,
        };
        return print(json_line(&info)?);
    }
    print(pattern.description(format).join("\n") + "\n")
}
