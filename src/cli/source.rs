//! What a PATTERN argument stands for.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::format::{self, Reading, apgcode};
use crate::{library, text};

pub(super) const PATTERN_HELP: &str =
    "A file, - for standard input, a name from `lifescope list`, or an apgcode";

fn is_standard_input(argument: &Path) -> bool {
    argument.as_os_str() == "-"
}

pub(super) fn source_name(argument: &Path) -> String {
    if is_standard_input(argument) { "standard input".to_owned() } else { text::path(argument) }
}

/// The file that a PATTERN argument names, if it names one.
pub(super) fn file_of(argument: &Path) -> Option<PathBuf> {
    (argument.is_file() && !is_standard_input(argument)).then(|| argument.to_owned())
}

pub(super) fn read(argument: &Path, memory: usize) -> anyhow::Result<Reading> {
    let (name, typed) = (source_name(argument), argument.to_string_lossy());
    if is_standard_input(argument) {
        if io::stdin().is_terminal() {
            super::say("reading a pattern from the keyboard; end it with Ctrl-D");
        }
        return Ok(format::read_within(io::stdin().lock(), memory)
            .map_err(|error| error.in_source(name))?);
    }
    // A folder that happens to be called `glider` should not hide the glider.
    let entry =
        if argument.exists() && !argument.is_dir() { Err(None) } else { library::find(&typed) };
    match entry {
        Ok(entry) => Ok(entry.read_within(memory)?),
        Err(_) if apgcode::is_apgcode(&typed) && !argument.exists() => {
            Ok(format::read_within(typed.as_bytes(), memory)
                .map_err(|error| error.in_source(name))?)
        }
        Err(_) if !matches!(argument.try_exists(), Ok(false)) => {
            Ok(format::read_file_within(argument, memory)?)
        }
        Err(Some(nearest)) => {
            bail!("{name}: there is no such file or pattern; did you mean {nearest}?")
        }
        Err(None) => {
            bail!("{name}: there is no such file or pattern; `lifescope list` shows the library")
        }
    }
}
