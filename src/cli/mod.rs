//! The command line: one file for each subcommand.

mod identify;
mod info;
mod list;
mod output;
mod progress;
mod record;
mod reference;
mod run;
mod setup;
mod source;
mod usage;
mod values;
mod watch;

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::format::WriteError;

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
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    watch: watch::Args,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Info(info::Args),
    Identify(identify::Args),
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

/// The failures that have an exit status of their own. Any other is input that cannot be used.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("interrupted; nothing was written")]
    Interrupted,
}

/// Runs the program.
pub fn main() -> ExitCode {
    let outcome = usage::parse().and_then(|cli| match cli.command {
        None => watch::watch(cli.watch),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Info(args)) => info::info(&args),
        Some(Command::Identify(args)) => identify::identify(&args),
        Some(Command::Record(args)) => record::record(&args),
        Some(Command::List(args)) => list::list(&args),
        Some(Command::Completions { shell }) => reference::completions(shell),
        Some(Command::Man) => reference::manual(),
    });
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            say(format_args!("{error:#}"));
            ExitCode::from(match error.downcast_ref() {
                Some(Failure::Usage(_)) => 2,
                Some(Failure::Interrupted) => 130,
                None => 1,
            })
        }
        Ok(status) => status,
        Err(_) => ExitCode::SUCCESS,
    }
}

type Outcome = anyhow::Result<ExitCode>;

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io_error = if let Some(WriteError::Io(error)) = error.downcast_ref() {
        Some(error)
    } else {
        error.downcast_ref()
    };
    io_error.is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Unlike `eprintln!`, this does not panic when the terminal is gone.
fn say(message: impl fmt::Display) {
    let _ = writeln!(io::stderr(), "lifescope: {message}");
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
}

fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref())?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
