//! `lifescope find --replace`

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::report::Report;
use super::{Args, Wanted};
use crate::analysis::find::{Copies, MOST_LISTED, find, replaced};
use crate::cli::console::{CommandResult, Failure, say, warn};
use crate::cli::output::{Output, holds};
use crate::cli::progress::Progress;
use crate::cli::run;
use crate::cli::setup::Setup;
use crate::cli::source::source_name;
use crate::document::derived::derived_from;
use crate::document::saving::recovery::own_names::OwnNames;
use crate::render::PictureKind;
use crate::text::{self, grouped};
use crate::universe::Universe;
use crate::{folders, format};

pub(super) fn replace(args: &Args, wanted: &Wanted, with: &Path, file: &Path) -> CommandResult {
    let usage = |advice: &str| Err(Failure::Usage(advice.to_owned()).into());
    let file = Some(file).filter(|file| file.as_os_str() != "-");
    let [place] = &args.places[..] else {
        return usage("--replace writes one file, so name one pattern to look in");
    };
    if args.json && file.is_none() {
        return usage("--json needs standard output for itself; give -o a file");
    }
    if args.format.is_none() && file.and_then(PictureKind::from_path).is_some() {
        return usage("find writes pattern files; for a picture, use `lifescope record`");
    }
    if let Some(file) = file.filter(|file| holds(file, &args.part) || holds(file, with)) {
        bail!("writing over {} would lose the part in it; give -o another name", text::path(file));
    }
    let with = args.read(with)?;
    let start = Setup::within(args.memory).start(Some(place))?;
    let output = Output::choose(args.format, file, Some(place), &start)?;
    let mut pattern = start.universe.into_pattern();
    let name = source_name(place);

    let progress = Progress::start()?;
    let interrupt = &progress.interrupt;
    let mut replace_all = || -> anyhow::Result<Copies> {
        let part = wanted.under(pattern.rule.transition(), interrupt)?;
        let matches = find(&part, &pattern, interrupt)?;
        if matches.count > MOST_LISTED as u128 {
            let (all, most) = (grouped(matches.count), grouped(MOST_LISTED as u128));
            bail!("it has {all} copies, and at most {most} can be replaced");
        }
        pattern.cells = replaced(&pattern, &part, &matches.listed, &with, interrupt)?;
        Ok(matches)
    };
    let matches = replace_all().with_context(|| format!("cannot replace in {name}"));
    let matches = matches.map_err(|error| progress.interrupt_or(error))?;
    if matches.count > 0
        && OwnNames::in_folder(folders::recovery().as_deref()).is_anothers(&pattern.about)
    {
        pattern.about = derived_from(&pattern.about, start.file.is_some()).into();
    }

    let universe = Universe::with_settings(&pattern, wanted.settings)?;
    let write = |out: &mut dyn Write| {
        run::write(universe, output, file.unwrap_or(Path::new("")), progress.guard(out))
    };
    let written = match file {
        Some(file) => format::replace_file(file, write)
            .with_context(|| format!("cannot write {}", text::path(file))),
        None => write(&mut io::stdout().lock()),
    };
    warn(&written.map_err(|error| progress.interrupt_or(error))?);
    if args.json {
        let mut report = Report::begin(true, &progress)?;
        report.add(&name, Ok(matches))?;
        report.end()?;
    } else {
        let copies = if matches.count == 1 { "copy" } else { "copies" };
        say(format_args!("replaced {} {copies}", grouped(matches.count)));
    }
    Ok(ExitCode::SUCCESS)
}
