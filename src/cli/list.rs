//! `lifescope list`

use super::console::CommandResult;
use super::console::{print, say};
use crate::library::{self, Entry};
use crate::text;

/// List the patterns in the library
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lifescope list
  lifescope list spaceship diagonal
  lifescope list --all oscillator")]
pub(super) struct Args {
    /// Only the patterns whose name or description holds all of these
    words: Vec<String>,
    /// Also list every object that LifeWiki names; without this, only those whose names hold the words
    #[arg(long)]
    all: bool,
}

pub(super) fn list(args: &Args) -> CommandResult {
    let words = args.words.join(" ").to_lowercase();
    let holds_words = |text: &str| words.split_whitespace().all(|word| text.contains(word));
    let matches = |entry: &Entry| {
        let all = format!("{} {} {}", entry.name, entry.category, entry.description);
        holds_words(&all.to_lowercase())
    };
    let mut entries = library::entries(&library::usual_folders());
    if args.all || !words.trim().is_empty() {
        let objects = library::lifewiki_entries(&entries).into_iter();
        entries.extend(objects.filter(|entry| args.all || holds_words(&entry.name)));
    }
    entries.retain(matches);
    if entries.is_empty() {
        say("no pattern matches; `lifescope list` alone shows the library");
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
