//! The findings of a search, as a table and as JSON.

use serde::Serialize;

use super::given::Given;
use crate::analysis::Kind;
use crate::analysis::search::{Behaviour, Find, Findings, Plan, Soups};
use crate::cli::json::json_line;
use crate::format::{self, Format};
use crate::rule::Transition;
use crate::soup;
use crate::text::{self, counted, grouped};

/// An object is rare if there is less than one in so many soups.
const SOUPS_PER_RARE_OBJECT: u64 = 100;
/// The columns are not widened for longer names and apgcodes.
const WIDEST_COLUMN: usize = 26;

/// Where the soups came from.
pub(super) enum Source<'a> {
    /// The name of a rule that was given by its path would lead to no rule, or to another.
    Catagolue {
        plan: Plan,
        rule_path: Option<String>,
    },
    Input(&'a Given),
}

impl Source<'_> {
    pub(super) fn noun(&self) -> &'static str {
        match self {
            Self::Catagolue { .. } => "soup",
            Self::Input(_) => "pattern",
        }
    }

    fn transition(&self) -> Transition {
        match self {
            Self::Catagolue { plan, .. } => plan.transition,
            Self::Input(given) => given.rule.transition(),
        }
    }

    fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Catagolue { plan, .. } => Some(plan),
            Self::Input(_) => None,
        }
    }

    /// One line that tells a reader which soup it is.
    fn label(&self, soup: u64) -> String {
        match self {
            Self::Catagolue { plan, rule_path: None } => plan.address(soup),
            Self::Catagolue { plan, rule_path: Some(path) } => {
                soup::address_with(&plan.id(soup), plan.symmetry, path)
            }
            Self::Input(given) => given.label(soup).to_owned(),
        }
    }

    /// A PATTERN argument that opens the soup.
    fn sample(&self, soup: u64) -> anyhow::Result<String> {
        let Self::Input(given) = self else { return Ok(self.label(soup)) };
        let mut rle = Vec::new();
        format::write(&given.soup(soup), Format::Rle, &mut rle)?;
        Ok(String::from_utf8(rle)?)
    }

    pub(super) fn table(&self, findings: &Findings) -> String {
        let mut text = format!("{} of {}", counted(findings.soups, self.noun()), self.transition());
        if let Some(Plan { symmetry, prefix, .. }) = self.plan() {
            text += &format!(", symmetry {symmetry}, prefix {}", text::printable(prefix));
        }
        let objects: u64 = findings.census.iter().map(|find| find.count).sum();
        text += &format!(": {}\n", counted(objects, "object"));
        let name = |find: &Find| find.name.clone().unwrap_or_default();
        let behaviour = |find: &Find| find.behaviour.iter().map(ToString::to_string).collect();
        let width = |column: &dyn Fn(&Find) -> String| {
            let widths = findings.census.iter().map(|find| column(find).chars().count());
            widths.max().unwrap_or(0).min(WIDEST_COLUMN)
        };
        let counts = width(&|find| grouped(find.count));
        let names = width(&name);
        let behaviours = width(&behaviour);
        let apgcodes = width(&|find| find.apgcode.clone());
        for find in &findings.census {
            let is_rare = find.count == 1 || find.count < findings.soups / SOUPS_PER_RARE_OBJECT;
            let has_sample = is_rare || self.plan().is_none();
            let line = format!(
                "{:>counts$}  {:names$}  {:behaviours$}  {:apgcodes$}  {}",
                grouped(find.count),
                name(find),
                behaviour(find),
                find.apgcode,
                if has_sample { self.label(find.soup) } else { String::new() }
            );
            text += &format!("\n{}", line.trim_end());
        }
        if let Some(longest) = findings.longest.first() {
            text += &format!("\n\nThe longest-lived {}s, and when they settle:\n", self.noun());
            let generations = grouped(longest.settles_at).len().max(counts);
            for long in &findings.longest {
                let settles_at = grouped(long.settles_at);
                text += &format!("\n{settles_at:>generations$}  {}", self.label(long.soup));
            }
            if self.plan().is_some() {
                text += &format!("\n\nTo watch one: lifescope {}", self.label(longest.soup));
            }
        }
        text + "\n"
    }

    pub(super) fn json(&self, findings: &Findings) -> anyhow::Result<String> {
        let number = |soup: u64| self.plan().is_none().then_some(soup + 1);
        let mut census = Vec::new();
        for find in &findings.census {
            let behaviour = find.behaviour.as_ref();
            census.push(CensusLine {
                apgcode: &find.apgcode,
                name: find.name.as_deref(),
                count: find.count,
                sample: self.sample(find.soup)?,
                pattern: number(find.soup),
                kind: behaviour.map(kind_name),
                period: behaviour.map(|behaviour| behaviour.period),
                speed: behaviour.and_then(|behaviour| behaviour.speed.as_deref()),
            });
        }
        let mut longest = Vec::new();
        for long in &findings.longest {
            let (soup, pattern) = (self.sample(long.soup)?, number(long.soup));
            longest.push(LongLived { soup, settles_at: long.settles_at, pattern });
        }
        json_line(&Report {
            rule: self.transition().to_string(),
            symmetry: self.plan().map(|plan| plan.symmetry.to_string()),
            prefix: self.plan().map(|plan| &*plan.prefix),
            soups: findings.soups,
            census,
            longest,
        })
    }
}

fn kind_name(behaviour: &Behaviour) -> &'static str {
    match behaviour.kind {
        Kind::StillLife => "still-life",
        Kind::Oscillator => "oscillator",
        _ => "spaceship",
    }
}

#[derive(Serialize)]
struct Report<'a> {
    rule: String,
    symmetry: Option<String>,
    prefix: Option<&'a str>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<u64>,
    kind: Option<&'static str>,
    period: Option<u64>,
    speed: Option<&'a str>,
}

#[derive(Serialize)]
struct LongLived {
    soup: String,
    settles_at: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<u64>,
}
