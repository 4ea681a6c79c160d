//! `lifescope search`

mod given;
mod report;

use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::Context;
use given::Given;
use report::Source;

use super::console::{CommandResult, Failure, INTERRUPTED_STATUS};
use super::console::{print, say};
use super::progress::Progress;
use super::signals::HangUp;
use crate::analysis::search::{self, Plan, Search, Soups};
use crate::folders;
use crate::library::rules::{RuleFinder, is_rule_file};
use crate::rule::Rule;
use crate::soup::SoupKind;
use crate::text::{self, counted, grouped};
use crate::universe::Settings;

const UPDATE_INTERVAL: Duration = Duration::from_millis(300);

/// Run random soups until they settle, and count the objects that they leave
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lifescope search
  lifescope search --soups 1e6 --symmetry D8_1
  lifescope search --rule HighLife --prefix k_mine --json
  cat *.rle | lifescope search -")]
pub(super) struct Args {
    /// Run the patterns on standard input instead of soups
    #[arg(value_name = "-", value_parser = ["-"], hide_possible_values = true, conflicts_with_all = ["soups", "symmetry", "prefix"])]
    input: Option<String>,
    /// How many soups to run; Ctrl-C prints what has been found so far
    #[arg(long, value_name = "N", default_value = "10000", value_parser = text::parse_count)]
    soups: u64,
    /// The symmetry of the soups, as on Catagolue: C1, C2_4, D4_+1, D8_1, 8x32 and so on
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: SoupKind,
    /// Each soup's id is this, followed by its number [default: a new one each time]
    #[arg(long, value_name = "TEXT")]
    prefix: Option<String>,
    /// A rule with two states [default: B3/S23, or that of the patterns]
    #[arg(long)]
    rule: Option<String>,
    /// The most threads to use; the result is the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn search(args: Args) -> CommandResult {
    let rule = args.rule.as_deref().map(|typed| RuleFinder::new().parse(typed));
    let rule = rule.transpose().map_err(Failure::Usage)?;
    if rule.and_then(Rule::grid).is_some() {
        return Err(Failure::Usage(
            "soups are searched on the plane; give the rule without a grid".into(),
        )
        .into());
    }
    let mut settings = Settings::default();
    if let Some(threads) = args.threads {
        settings = settings.threads(threads.into());
    }
    if args.input.is_some() {
        let given = Given::read(rule, settings.resources.memory)?;
        return run(&given, &Source::Input(&given), settings, args.json);
    }
    let plan = Plan {
        transition: rule.unwrap_or_default().transition(),
        symmetry: args.symmetry,
        prefix: args.prefix.unwrap_or_else(search::fresh_prefix),
        soups: args.soups,
    };
    let rule_path = args.rule.as_deref().and_then(whole_path);
    run(plan.clone(), &Source::Catagolue { plan, rule_path }, settings, args.json)
}

/// The path of a rule file that was given by one, as it holds in any folder.
fn whole_path(rule: &str) -> Option<String> {
    let typed = rule.trim();
    let whole = path::absolute(folders::expand(typed)).ok();
    let whole = whole.as_deref().and_then(Path::to_str).unwrap_or(typed);
    is_rule_file(Path::new(typed)).then(|| whole.to_owned())
}

fn run(soups: impl Soups, source: &Source, settings: Settings, is_json: bool) -> CommandResult {
    let mut search = Search::new(soups, settings).map_err(Failure::Usage)?;
    let is_interrupted = run_with_progress(&mut search)?;

    let findings = search.findings();
    let report = if is_json { source.json(&findings)? } else { source.table(&findings) };
    if let Err(error) = print(&report) {
        // A reader that has left, like `head`, has all that it wants, unless a signal ended both.
        let is_closed = |error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe;
        if (is_interrupted || !error.downcast_ref().is_some_and(is_closed))
            && let Ok(path) = keep(&report)
        {
            say(format_args!("the findings are kept in {}", text::path(&path)));
        }
        if !is_interrupted {
            return Err(error);
        }
    }
    if let Some(limit) = findings.limit {
        say(format_args!("stopped after {}: {limit}", counted(findings.soups, source.noun())));
        return Ok(ExitCode::FAILURE);
    }
    if findings.explodes {
        say(format_args!(
            "{} explodes: most of the first {} did not settle",
            search.plan().transition(),
            counted(findings.soups, "soup")
        ));
        return Ok(ExitCode::FAILURE);
    }
    if is_interrupted {
        say(format_args!("interrupted after {}", counted(findings.soups, source.noun())));
        return Ok(ExitCode::from(INTERRUPTED_STATUS));
    }
    Ok(ExitCode::SUCCESS)
}

/// Puts a report that could not be printed into a new file.
fn keep(report: &str) -> anyhow::Result<PathBuf> {
    let folder = folders::searches().context("there is no home folder")?;
    fs::create_dir_all(&folder)?;
    let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let path = folder.join(format!("{seconds}-{}.txt", std::process::id()));
    fs::write(&path, report)?;
    Ok(path)
}

/// Tells whether it was interrupted.
fn run_with_progress(search: &mut Search<impl Soups>) -> anyhow::Result<bool> {
    let progress = Progress::start_with(HangUp::Interrupts)?;
    let start = Instant::now();
    while !search.is_finished() && !progress.interrupt.is_due() {
        search.run(&progress.interrupt.or_after(UPDATE_INTERVAL));
        let done = search.soups_done();
        let rate = (done as f64 / start.elapsed().as_secs_f64()) as u64;
        progress.show(done as f64 / search.plan().count() as f64, || {
            format!("{}, {} a second", counted(done, "soup"), grouped(rate))
        });
    }
    Ok(!search.is_finished())
}
