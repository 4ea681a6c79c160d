//! Runs Catagolue's soups until they settle, and tallies what they leave.
//!
//! Each thread has a [`worker`], which has one soup after another watched. The census is the one
//! that `identify` gives.

mod behaviour;
mod findings;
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

use crate::limits::{Interrupt, Limit, MIB};
use crate::pattern::Pattern;
use crate::rule::{Rule, Transition};
use crate::soup::{self, SoupKind};
use crate::universe::Settings;

/// The search goes beyond these first soups only if most of them settle.
const TRIAL_SOUPS: u64 = 16;
/// With less memory than this for each, fewer threads are used: a proof of growth could fail for lack of it.
const LEAST_SHARE: usize = 64 * MIB;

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
    settings: Settings,
    workers: Vec<Worker>,
    queue: Mutex<Queue>,
    totals: Totals,
    /// What a soup met, though it had all the memory.
    limit: Option<Limit>,
}

/// The soups that no worker has taken.
#[derive(Default)]
struct Queue {
    next: u64,
    /// Those that were interrupted, or met a limit.
    returned: Vec<u64>,
    limit: Option<Limit>,
}

impl Queue {
    fn take(&mut self, end: u64) -> Option<u64> {
        if self.limit.is_some() {
            return None;
        }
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
        let threads = settings.resources.threads.min(settings.resources.memory / LEAST_SHARE);
        let (workers, queue, totals) = Default::default();
        let mut search = Self { plan, settings, workers, queue, totals, limit: None };
        search.share_memory(threads.max(1));
        Ok(search)
    }

    /// Starts again with so many workers, or fewer if their shares would be too small for an engine.
    fn share_memory(&mut self, workers: usize) {
        self.workers.clear();
        let share = self.settings.threads(1).memory(self.settings.resources.memory / workers);
        match (0..workers).map(|_| Worker::new(self.plan.transition(), share)).collect() {
            Ok(workers) => self.workers = workers,
            Err(limit) => self.make_room(workers, limit),
        }
    }

    /// A limit says nothing of a soup. It is run again with more memory, or the search stops.
    fn make_room(&mut self, workers: usize, limit: Limit) {
        if workers > 1 { self.share_memory(workers / 2) } else { self.limit = Some(limit) }
    }

    pub(crate) fn plan(&self) -> &S {
        &self.plan
    }

    pub(crate) fn soups_done(&self) -> u64 {
        self.totals.soups
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.totals.soups == self.plan.count() || self.explodes() || self.limit.is_some()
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
                let is_tallied = worker.tally(soup, &plan.soup(soup), &cancel);
                if is_tallied != Ok(true) {
                    let mut queue = queue();
                    queue.returned.push(soup);
                    queue.limit = queue.limit.or(is_tallied.err());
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
        let limit = queue().limit.take();
        if let Some(limit) = limit {
            self.make_room(self.workers.len(), limit);
        }
    }

    pub(crate) fn findings(&mut self) -> Findings {
        for Candidate { soup, settles_at, .. } in &mut self.totals.longest {
            if let (None, Some(worker)) = (*settles_at, self.workers.first_mut()) {
                match worker.settles_at(&self.plan.soup(*soup)) {
                    Ok(age) => *settles_at = age,
                    Err(limit) => self.limit = Some(limit),
                }
            }
        }
        self.totals.work_out_behaviours(self.plan.transition());
        self.totals.findings(self.explodes(), self.limit)
    }
}
