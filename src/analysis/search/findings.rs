//! What a search has found. The totals are the same in whatever order the soups were added.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::behaviour::{self, Behaviour};
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::rule::Transition;

const LONGEST_SHOWN: usize = 10;
/// More are kept than are shown, because they are chosen by an estimate.
const LONGEST_KEPT: usize = 14;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Findings {
    pub(crate) soups: u64,
    /// The most common first.
    pub(crate) census: Vec<Find>,
    /// The longest first.
    pub(crate) longest: Vec<LongLived>,
    /// The search gave up, because most of its first soups did not settle.
    pub(crate) explodes: bool,
    /// The search stopped, because a soup met this limit. That soup is not counted.
    pub(crate) limit: Option<Limit>,
}

/// One line of the census.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Find {
    pub(crate) apgcode: String,
    pub(crate) name: Option<String>,
    /// `None` for what is not known to repeat.
    pub(crate) behaviour: Option<Behaviour>,
    pub(crate) count: u64,
    /// The first that held it.
    pub(crate) soup: u64,
}

impl Find {
    /// The object alone, if its code spells its cells.
    pub(crate) fn object(&self, transition: Transition) -> Option<Pattern> {
        behaviour::object(&self.apgcode, transition)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LongLived {
    pub(crate) soup: u64,
    pub(crate) settles_at: u64,
}

/// A soup that may be among the longest-lived.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) soup: u64,
    /// When its population was first seen to repeat.
    pub(super) estimate: u64,
    /// Worked out only when it is to be shown.
    pub(super) settles_at: Option<u64>,
}

#[derive(Default)]
pub(super) struct Totals {
    pub(super) soups: u64,
    pub(super) unsettled: u64,
    /// By apgcode.
    finds: FxHashMap<String, Find>,
    pub(super) longest: Vec<Candidate>,
}

impl Totals {
    pub(super) fn count(&mut self, apgcode: &str, name: Option<&str>, count: u64, soup: u64) {
        if let Some(find) = self.finds.get_mut(apgcode) {
            find.count += count;
            find.soup = find.soup.min(soup);
        } else {
            let find = Find {
                apgcode: apgcode.into(),
                name: name.map(Into::into),
                behaviour: None,
                count,
                soup,
            };
            self.finds.insert(apgcode.into(), find);
        }
    }

    pub(super) fn consider(&mut self, candidate: Candidate) {
        let order = |candidate: &Candidate| (Reverse(candidate.estimate), candidate.soup);
        let place = self.longest.partition_point(|other| order(other) < order(&candidate));
        self.longest.insert(place, candidate);
        self.longest.truncate(LONGEST_KEPT);
    }

    pub(super) fn add(&mut self, other: Self) {
        self.soups += other.soups;
        self.unsettled += other.unsettled;
        for find in other.finds.into_values() {
            self.count(&find.apgcode, find.name.as_deref(), find.count, find.soup);
        }
        for candidate in other.longest {
            self.consider(candidate);
        }
    }

    /// Once for each kind of object, and only when the findings are to be shown.
    pub(super) fn work_out_behaviours(&mut self, transition: Transition) {
        for find in self.finds.values_mut().filter(|find| find.behaviour.is_none()) {
            find.behaviour = Behaviour::of(&find.apgcode, transition);
        }
    }

    pub(super) fn findings(&self, explodes: bool, limit: Option<Limit>) -> Findings {
        let mut census: Vec<_> = self.finds.values().cloned().collect();
        census.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
        let mut longest = Vec::new();
        for &Candidate { soup, settles_at, .. } in &self.longest {
            longest.extend(settles_at.map(|settles_at| LongLived { soup, settles_at }));
        }
        longest.sort_by_key(|long| (Reverse(long.settles_at), long.soup));
        longest.truncate(LONGEST_SHOWN);
        Findings { soups: self.soups, census, longest, explodes, limit }
    }
}
