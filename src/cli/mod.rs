//! The command line: one file for each subcommand.

mod identify;
mod info;
mod list;
mod output;
mod progress;
mod record;
mod run;
mod setup;
mod watch;

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::WriteError;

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
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => watch::watch(cli.watch),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Info(args)) => info::info(&args),
        Some(Command::Identify(args)) => identify::identify(&args),
        Some(Command::Record(args)) => record::record(&args),
        Some(Command::List(args)) => list::list(&args),
        Some(Command::Completions { shell }) => completions(shell),
        Some(Command::Man) => manual(),
    };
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

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "lifescope", &mut script);
    print(script)
}

/// One page, with a section for each subcommand.
fn manual() -> Outcome {
    let (command, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    let main = clap_mangen::Man::new(command.clone());
    main.render_title(&mut page)?;
    main.render_name_section(&mut page)?;
    for command in [&command].into_iter().chain(command.get_subcommands()) {
        let is_main = command.has_subcommands();
        let name = if is_main {
            command.get_name().to_owned()
        } else {
            format!("lifescope {}", command.get_name())
        };
        let (man, mut part) = (clap_mangen::Man::new(command.clone().bin_name(&name)), Vec::new());
        man.render_synopsis_section(&mut part)?;
        man.render_description_section(&mut part)?;
        man.render_options_section(&mut part)?;
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        writeln!(
            part,
            ".SH EXAMPLES\n.nf{}\n.fi",
            examples.trim_start_matches("Examples:").replace('-', "\\-")
        )?;
        let part = String::from_utf8_lossy(&part);
        if is_main {
            write!(page, "{part}")
        } else {
            write!(page, ".SH {}\n{}", name.to_uppercase(), part.replace(".SH ", ".SS "))
        }?;
    }
    print(page)
}
