//! Writing to standard output and standard error.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use super::outcome::Outcome;

/// A message on standard error. Unlike `eprintln!`, this does not panic when the terminal is gone.
pub(super) fn say(message: impl fmt::Display) {
    let _ = writeln!(io::stderr(), "lifescope: {message}");
}

pub(super) fn warn(warnings: &[String]) {
    for warning in warnings {
        say(format_args!("warning: {warning}"));
    }
}

/// A subcommand's result, on standard output.
pub(super) fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref())?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
