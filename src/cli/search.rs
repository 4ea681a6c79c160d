//! `lifescope search`

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::Context;
use serde::Serialize;

use super::console::{CommandResult, Failure, INTERRUPTED_STATUS};
use super::console::{print, say};
use super::json::json_line;
use super::progress::Progress;
use super::signals::HangUp;
use crate::analysis::search::{self, Find, Findings, Plan, Search};
use crate::folders;
use crate::library::rules::RuleFinder;
use crate::rule::Rule;
use crate::soup::Symmetry;
use crate::text::{self, counted, grouped};
use crate::universe::Settings;

const UPDATE_INTERVAL: Duration = Duration::from_millis(300);
/// An object is rare if there is less than one in so many soups.
const SOUPS_PER_RARE_OBJECT: u64 = 100;
/// The columns are not widened for longer names and apgcodes.
const WIDEST_COLUMN: usize = 24;

/// Run random soups until they settle, and count the objects that they leave
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lifescope search
  lifescope search --soups 1e6 --symmetry D8_1
  lifescope search --rule HighLife --prefix k_mine --json")]
pub(super) struct Args {
    /// How many soups to run; Ctrl-C prints what has been found so far
    #[arg(long, value_name = "N", default_value = "10000", value_parser = text::parse_count)]
    soups: u64,
    /// The symmetry of the soups, as on Catagolue: C1, C2_4, D4_+1, D8_1 and so on
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: Symmetry,
    /// Each soup's id is this, followed by its number [default: a new one each time]
    #[arg(long, value_name = "TEXT")]
    prefix: Option<String>,
    /// A rule with two states
    #[arg(long, default_value = "B3/S23", value_parser = |typed: &str| RuleFinder::new().parse(typed))]
    rule: Rule,
    /// The most threads to use; the result is the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn search(args: Args) -> CommandResult {
    if args.rule.grid().is_some() {
        return Err(Failure::Usage(
            "soups are searched on the plane; give the rule without a grid".into(),
        )
        .into());
    }
    let plan = Plan {
        transition: args.rule.transition(),
        symmetry: args.symmetry,
        prefix: args.prefix.unwrap_or_else(search::fresh_prefix),
        soups: args.soups,
    };
    let mut settings = Settings::default();
    if let Some(threads) = args.threads {
        settings = settings.threads(threads.into());
    }
    let mut search = Search::new(plan, settings).map_err(Failure::Usage)?;
    let is_interrupted = run_with_progress(&mut search)?;

    let findings = search.findings();
    let plan = search.plan();
    let report =
        if args.json { json_line(&Report::of(plan, &findings))? } else { table(plan, &findings) };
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
    if findings.explodes {
        say(format_args!(
            "{} explodes: most of the first {} did not settle",
            plan.transition,
            counted(findings.soups, "soup")
        ));
        return Ok(ExitCode::FAILURE);
    }
    if is_interrupted {
        say(format_args!("interrupted after {}", counted(findings.soups, "soup")));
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
fn run_with_progress(search: &mut Search) -> anyhow::Result<bool> {
    let progress = Progress::start_with(HangUp::Interrupts)?;
    let start = Instant::now();
    while !search.is_finished() && !progress.interrupt.is_due() {
        search.run(&progress.interrupt.or_after(UPDATE_INTERVAL));
        let done = search.soups_done();
        let rate = (done as f64 / start.elapsed().as_secs_f64()) as u64;
        progress.show(done as f64 / search.plan().soups as f64, || {
            format!("{}, {} a second", counted(done, "soup"), grouped(rate))
        });
    }
    Ok(!search.is_finished())
}

fn table(plan: &Plan, findings: &Findings) -> String {
    let objects: u64 = findings.census.iter().map(|find| find.count).sum();
    let mut text = format!(
        "{} of {}, symmetry {}, prefix {}: {}\n",
        counted(findings.soups, "soup"),
        plan.transition,
        plan.symmetry,
        text::printable(&plan.prefix),
        counted(objects, "object")
    );
    let name = |find: &Find| find.name.clone().unwrap_or_default();
    let width = |column: &dyn Fn(&Find) -> String| {
        let widths = findings.census.iter().map(|find| column(find).chars().count());
        widths.max().unwrap_or(0).min(WIDEST_COLUMN)
    };
    let counts = width(&|find| grouped(find.count));
    let names = width(&name);
    let apgcodes = width(&|find| find.apgcode.clone());
    for find in &findings.census {
        let is_rare = find.count == 1 || find.count < findings.soups / SOUPS_PER_RARE_OBJECT;
        let sample = if is_rare { plan.address(find.soup) } else { String::new() };
        let line = format!(
            "{:>counts$}  {:names$}  {:apgcodes$}  {sample}",
            grouped(find.count),
            name(find),
            find.apgcode
        );
        text += &format!("\n{}", line.trim_end());
    }
    if let Some(longest) = findings.longest.first() {
        text += "\n\nThe longest-lived soups, and when they settle:\n";
        let generations = grouped(longest.settles_at).len().max(counts);
        for long in &findings.longest {
            text += &format!(
                "\n{:>generations$}  {}",
                grouped(long.settles_at),
                plan.address(long.soup)
            );
        }
        text += &format!("\n\nTo watch one: lifescope {}", plan.address(longest.soup));
    }
    text + "\n"
}

#[derive(Serialize)]
struct Report<'a> {
    rule: String,
    symmetry: String,
    prefix: &'a str,
    soups: u64,
    census: Vec<CensusLine<'a>>,
    longest: Vec<LongLived>,
}

#[derive(Serialize)]
struct CensusLine<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    count: u64,
    sample: String,
}

#[derive(Serialize)]
struct LongLived {
    soup: String,
    settles_at: u64,
}

impl<'a> Report<'a> {
    fn of(plan: &'a Plan, findings: &'a Findings) -> Self {
        let census = findings.census.iter().map(|find| CensusLine {
            apgcode: &find.apgcode,
            name: find.name.as_deref(),
            count: find.count,
            sample: plan.address(find.soup),
        });
        let longest = findings
            .longest
            .iter()
            .map(|long| LongLived { soup: plan.address(long.soup), settles_at: long.settles_at });
        Self {
            rule: plan.transition.to_string(),
            symmetry: plan.symmetry.to_string(),
            prefix: &plan.prefix,
            soups: findings.soups,
            census: census.collect(),
            longest: longest.collect(),
        }
    }
}
