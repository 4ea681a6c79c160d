//! `lifescope list`

use super::console::{print, say};
use super::outcome::Outcome;
use crate::library::{self, Entry};
use crate::text;

/// List the patterns in the library
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lifescope list
  lifescope list spaceship diagonal")]
pub(super) struct Args {
    /// Only the patterns whose name or description holds all of these
    words: Vec<String>,
}

pub(super) fn list(args: &Args) -> Outcome {
    let matches = |entry: &Entry| {
        let all = format!("{} {} {}", entry.name, entry.category, entry.description).to_lowercase();
        args.words
            .iter()
            .flat_map(|words| words.split_whitespace())
            .all(|word| all.contains(&word.to_lowercase()))
    };
    let entries: Vec<_> =
        library::entries(&library::usual_folders()).into_iter().filter(matches).collect();
    if entries.is_empty() {
        say("no pattern matches; `lifescope list` alone shows them all");
    }
    let widest = entries.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0).min(32);
    let line = |entry: &Entry| {
        format!(
            "{:widest$}  {}\n",
            entry.name,
            entry.path().map_or(entry.summary().to_owned(), text::path)
        )
    };
    print(entries.iter().map(line).collect::<String>())
}
