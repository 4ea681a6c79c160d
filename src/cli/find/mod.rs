//! `lifescope find`

mod places;
mod replace;
mod report;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use places::Place;
use report::Report;

use super::console::{CommandResult, INTERRUPTED_STATUS, say, warn};
use super::output::FormatName;
use super::progress::Progress;
use super::source::{self, PATTERN_HELP, source_name};
use super::values::parse_memory;
use crate::analysis::find::{self, Copies, Match, Part, Unfinished};
use crate::format::Reading;
use crate::library::rules::RuleFinder;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::rule::{Rule, Transition};
use crate::text;
use crate::universe::Settings;

/// So many files are searched side by side, before their copies are printed in order.
const BATCH: usize = 256;
/// The part is kept under so many rules at a time.
const MOST_RULES: usize = 8;

/// List every copy of a part, in any phase and orientation, or replace them all
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lifescope find block                                 Every block in the library
  lifescope find mine.rle all.zip downloads/           Is this known?
  lifescope find block a.rle --replace tub -o b.rle    A tub in the place of each block")]
pub(super) struct Args {
    #[arg(help = PATTERN_HELP)]
    part: PathBuf,
    /// Patterns, folders and zip archives to look in [default: the library]
    #[arg(value_name = "PLACE")]
    places: Vec<PathBuf>,
    /// Print the copies as JSON
    #[arg(long)]
    json: bool,
    /// Put this pattern in the place of each copy, with the same turn, shift and phase
    #[arg(long, value_name = "WITH", requires = "output")]
    replace: Option<PathBuf>,
    /// The file to write after replacing, or - for standard output
    #[arg(short, long, value_name = "FILE", requires = "replace")]
    output: Option<PathBuf>,
    /// The format to write [default: by the file's extension, else the input's, else rle]
    #[arg(long, value_enum, requires = "output")]
    format: Option<FormatName>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory to use, such as 512MiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_memory)]
    memory: usize,
}

impl Args {
    /// PART or WITH, on the plane.
    fn read(&self, argument: &Path) -> anyhow::Result<Pattern> {
        let Reading { pattern, warnings, .. } = source::read(argument, None, None, self.memory)?;
        let named = |warning| format!("{}: {warning}", source_name(argument));
        warn(&Vec::from_iter(warnings.iter().map(named)));
        Ok(Pattern { rule: pattern.rule.on(None), ..pattern })
    }
}

pub(super) fn find(args: &Args) -> CommandResult {
    let pattern = args.read(&args.part)?;
    let settings = Settings::default().memory(args.memory);
    let settings = args.threads.map_or(settings, |threads| settings.threads(threads.into()));
    let threads = settings.resources.threads;
    let wanted = Wanted { pattern, settings, parts: Mutex::default() };
    if let (Some(with), Some(file)) = (&args.replace, &args.output) {
        return replace::replace(args, &wanted, with, file);
    }
    let progress = Progress::start()?;
    // A fault of the part's is told once, and not for each file.
    let checked = wanted.under(Transition::LIFE, &progress.interrupt);
    checked.with_context(|| source_name(&args.part)).map_err(|e| progress.interrupt_or(e))?;

    let places = places::list(&args.places, &progress.interrupt);
    let mut report = Report::begin(args.json, &progress)?;
    let search = Search { wanted, rules: RuleFinder::new(), progress: &progress };
    search.all(&places, threads, args.memory, &mut report)?;
    let is_complete = report.end()?;
    if progress.interrupt.is_due() {
        say("interrupted; there may be more copies");
        return Ok(ExitCode::from(INTERRUPTED_STATUS));
    }
    Ok(if is_complete { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// PART, whose phases and orientations depend on the rule.
struct Wanted {
    pattern: Pattern,
    settings: Settings,
    parts: Mutex<FxHashMap<Transition, Arc<Part>>>,
}

impl Wanted {
    /// Cells that name no rule are read as Life, so a part in Life follows the rule of each pattern.
    fn under(&self, rule: Transition, interrupt: &Interrupt) -> Result<Arc<Part>, Unfinished> {
        let plain = |rule: Transition| if rule.has_marks() { rule.base() } else { rule };
        let own = plain(self.pattern.rule.transition());
        let rule = if own == Transition::LIFE { plain(rule) } else { own };
        let mut parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(part) = parts.get(&rule) {
            return Ok(part.clone());
        }
        if parts.len() == MOST_RULES {
            parts.retain(|&rule, _| rule == own);
        }
        let pattern = self.pattern.clone().with_rule(Rule::LIFE.with_transition(rule))?;
        // While it waited for an engine's threads, this one could take up a file that needs the lock.
        let part = Arc::new(Part::of(&pattern, self.settings.threads(1), interrupt)?);
        parts.insert(rule, part.clone());
        Ok(part)
    }
}

struct Search<'a> {
    wanted: Wanted,
    rules: RuleFinder,
    progress: &'a Progress,
}

impl Search<'_> {
    /// Files that are searched side by side share the memory. One that fails with its share is
    /// tried again alone, so that the threads change no result.
    fn all(
        &self,
        places: &[Place],
        threads: usize,
        memory: usize,
        report: &mut Report,
    ) -> anyhow::Result<()> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        let most_waiting = memory / 8 / BATCH / size_of::<Match>();
        let done = AtomicUsize::new(0);
        let show = |part: f64, name: &str| {
            let done = done.load(Ordering::Relaxed) as f64 + part;
            self.progress.show(done / places.len() as f64, || name.to_owned());
        };
        let with_a_share = |place: &Place| {
            let Place::Entry(name, entry) = place else { return None };
            if places.len() == 1 || self.progress.interrupt.is_due() {
                return None;
            }
            show(0.0, name);
            let reading = entry.read_with(&self.rules, memory / 2 / threads).ok()?;
            let matches = self.within(name, Ok(reading)).ok();
            let matches = matches.filter(|matches| matches.listed.len() <= most_waiting)?;
            done.fetch_add(1, Ordering::Relaxed);
            Some(matches)
        };
        for batch in places.chunks(BATCH) {
            let found: Vec<_> = pool.install(|| batch.par_iter().map(with_a_share).collect());
            for (place, found) in batch.iter().zip(found) {
                if let (Place::Entry(name, _), Some(matches)) = (place, found) {
                    report.add(name, Ok(matches))?;
                } else if self.progress.interrupt.is_due() {
                    return Ok(());
                } else {
                    self.alone(place, memory, &show, report)?;
                    done.fetch_add(1, Ordering::Relaxed);
                }
            }
        }
        Ok(())
    }

    fn alone(
        &self,
        place: &Place,
        memory: usize,
        show: &dyn Fn(f64, &str),
        report: &mut Report,
    ) -> anyhow::Result<()> {
        match place {
            Place::Entry(name, entry) => {
                show(0.0, name);
                let reading = entry.read_with(&self.rules, memory).map_err(Into::into);
                report.add(name, self.within(name, reading))
            }
            Place::Argument(argument) => {
                let name = source_name(argument);
                let reading = source::read(argument, None, None, memory);
                report.has_bad_argument |= reading.is_err();
                report.add(&name, self.within(&name, reading))
            }
            Place::Zip(path) => {
                let readings = match self.rules.read_zip(path, memory) {
                    Ok(readings) => readings,
                    Err(error) => return report.add("", Err(error.into())),
                };
                let count = readings.len();
                for (done, (name, reading)) in readings.enumerate() {
                    if self.progress.interrupt.is_due() {
                        break;
                    }
                    show(done as f64 / count as f64, &name);
                    report.add(&name, self.within(&name, reading.map_err(Into::into)))?;
                }
                Ok(())
            }
            Place::Unlisted(path, error) => {
                report.add("", Err(anyhow::anyhow!("{}: {error}", text::path(path))))
            }
        }
    }

    fn within(&self, name: &str, reading: anyhow::Result<Reading>) -> anyhow::Result<Copies> {
        let (pattern, interrupt) = (reading?.pattern, &self.progress.interrupt);
        let part = self.wanted.under(pattern.rule.transition(), interrupt);
        part.and_then(|part| find::find(&part, &pattern, interrupt)).context(name.to_owned())
    }
}
