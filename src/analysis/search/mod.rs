//! Runs Catagolue's soups until they settle, and tallies what they leave.
//!
//! Each thread has a [`worker`], which runs one soup after another. When a soup's population has
//! held for a while, [`settled`] takes it apart, and [`shapes`] remembers what each part was
//! found to be. The census is the one that `identify` gives.

mod behaviour;
mod findings;
mod settled;
mod shapes;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::{Mutex, PoisonError};
use std::thread;

pub(crate) use behaviour::Behaviour;
use findings::{Candidate, Totals};
pub(crate) use findings::{Find, Findings, LongLived};
use rand::RngExt;
use rand::distr::Alphanumeric;
use worker::Worker;

use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::rule::{Rule, Transition};
use crate::soup::{self, SoupKind};
use crate::universe::Settings;

/// The search goes beyond these first soups only if most of them settle.
const TRIAL_SOUPS: u64 = 16;

/// The patterns that a search runs, numbered from 0. Each is on the plane, in generation 0.
pub(crate) trait Soups: Sync {
    fn transition(&self) -> Transition;

    fn count(&self) -> u64;

    fn soup(&self, number: u64) -> Pattern;

    /// The kind of Catagolue's soups that they are, if they are. The first few then speak for all.
    fn kind(&self) -> Option<SoupKind>;
}

/// Which of Catagolue's soups to run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    pub(crate) transition: Transition,
    pub(crate) symmetry: SoupKind,
    /// A soup's id is this, followed by its number.
    pub(crate) prefix: String,
    pub(crate) soups: u64,
}

impl Plan {
    pub(crate) fn id(&self, soup: u64) -> String {
        format!("{}{soup}", self.prefix)
    }

    /// A PATTERN argument that opens the soup.
    pub(crate) fn address(&self, soup: u64) -> String {
        soup::address(&self.id(soup), self.symmetry, self.transition)
    }

    pub(crate) fn pattern(&self, soup: u64) -> Pattern {
        let mut pattern = self.soup(soup);
        let name = format!("soup {} {}", crate::text::printable(&self.id(soup)), self.symmetry);
        std::sync::Arc::make_mut(&mut pattern.about).name = Some(name);
        pattern
    }
}

impl Soups for Plan {
    fn transition(&self) -> Transition {
        self.transition
    }

    fn count(&self) -> u64 {
        self.soups
    }

    fn kind(&self) -> Option<SoupKind> {
        Some(self.symmetry)
    }

    fn soup(&self, number: u64) -> Pattern {
        let cells = soup::hashsoup(&self.id(number), self.symmetry, self.transition);
        Pattern { cells, rule: Rule::LIFE.with_transition(self.transition), ..Pattern::default() }
    }
}

/// One that no other search is likely to have used, in Catagolue's style.
pub(crate) fn fresh_prefix() -> String {
    let letters = rand::rng().sample_iter(Alphanumeric).take(12).map(char::from);
    format!("k_{}", letters.collect::<String>())
}

pub(crate) struct Search<S = Plan> {
    plan: S,
    workers: Vec<Worker>,
    queue: Mutex<Queue>,
    totals: Totals,
}

/// The soups that no worker has taken.
#[derive(Default)]
struct Queue {
    next: u64,
    /// Those that were interrupted.
    returned: Vec<u64>,
}

impl Queue {
    fn take(&mut self, end: u64) -> Option<u64> {
        if self.returned.is_empty() && self.next < end {
            self.next += 1;
            return Some(self.next - 1);
        }
        self.returned.pop()
    }
}

impl<S: Soups> Search<S> {
    pub(crate) fn new(plan: S, settings: Settings) -> Result<Self, String> {
        if plan.transition().states() > 2 {
            return Err(format!(
                "a search needs a rule with two states, and {} has {}",
                plan.transition(),
                plan.transition().states()
            ));
        }
        if let Some(kind) = plan.kind() {
            soup::check_hashsoup(kind, plan.transition())?;
        }
        let threads = settings.resources.threads;
        let own_share = settings.threads(1).memory(settings.resources.memory / threads);
        let workers = (0..threads).map(|_| Worker::new(plan.transition(), own_share));
        let workers = workers.collect::<Result<_, _>>().map_err(|limit| limit.to_string())?;
        Ok(Self { plan, workers, queue: Mutex::default(), totals: Totals::default() })
    }

    pub(crate) fn plan(&self) -> &S {
        &self.plan
    }

    pub(crate) fn soups_done(&self) -> u64 {
        self.totals.soups
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.totals.soups == self.plan.count() || self.explodes()
    }

    fn explodes(&self) -> bool {
        let trial = TRIAL_SOUPS.min(self.plan.count());
        self.plan.kind().is_some()
            && self.totals.soups == trial
            && 2 * self.totals.unsettled > trial
    }

    /// Until finished or interrupted. A deadline lets the soups in hand be finished, so that
    /// repeated calls always get on.
    pub(crate) fn run(&mut self, interrupt: &Interrupt) {
        while !self.is_finished() {
            let is_on_trial = self.totals.soups < TRIAL_SOUPS;
            let end = self.plan.count().min(if is_on_trial { TRIAL_SOUPS } else { u64::MAX });
            self.run_up_to(end, interrupt);
            if interrupt.is_due() {
                break;
            }
        }
    }

    fn run_up_to(&mut self, end: u64, interrupt: &Interrupt) {
        let Self { plan, workers, totals, .. } = self;
        let queue = || self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || queue().take(end);
        let work = |worker: &mut Worker| {
            let cancel = interrupt.without_deadline();
            while let Some(soup) = take() {
                if !worker.tally(soup, &plan.soup(soup), &cancel) {
                    queue().returned.push(soup);
                }
                if interrupt.is_due() {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            let Some((own, others)) = workers.split_first_mut() else { return };
            for worker in others {
                // If no thread can be had, the others take its share.
                drop(thread::Builder::new().spawn_scoped(scope, || work(worker)));
            }
            work(own);
        });
        for worker in workers {
            totals.add(worker.take_totals());
        }
    }

    pub(crate) fn findings(&mut self) -> Findings {
        for Candidate { soup, settles_at, .. } in &mut self.totals.longest {
            if settles_at.is_none() {
                *settles_at = self.workers[0].settles_at(&self.plan.soup(*soup));
            }
        }
        self.totals.work_out_behaviours(self.plan.transition());
        self.totals.findings(self.explodes())
    }
}
