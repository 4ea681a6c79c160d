//! The subcommands, as clap reads them.

use clap::{Parser, Subcommand};

use super::{identify, info, list, record, run, search, watch};

/// Conway's Game of Life in the terminal
///
/// With no arguments, a random soup fills the terminal and runs. Press ? for the keys and q to quit.
#[derive(Parser)]
#[command(
    name = "lifescope",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100
)]
#[command(after_help = "Examples:
  lifescope                        Watch a random soup
  lifescope gosper-glider-gun      Watch a pattern from the library
  lifescope mine.rle --paused      Open a file to edit it
  lifescope --resume               Reopen your last unsaved edits")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) watch: watch::Args,
}

#[derive(Subcommand)]
pub(super) enum Command {
    Run(run::Args),
    Info(info::Args),
    Identify(identify::Args),
    Search(search::Args),
    Record(record::Args),
    List(list::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:
  lifescope completions bash > ~/.local/share/bash-completion/completions/lifescope
  lifescope completions fish > ~/.config/fish/completions/lifescope.fish")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:\n  lifescope man | man -l -")]
    Man,
}
