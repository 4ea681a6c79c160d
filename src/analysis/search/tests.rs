use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Findings, Plan, Search};
use crate::analysis::identify;
use crate::limits::{Interrupt, Limit};
use crate::testing::rule;
use crate::universe::Settings;

fn plan(text: &str, symmetry: &str, soups: u64) -> Plan {
    let (transition, symmetry) = (rule(text).transition(), symmetry.parse().unwrap());
    Plan { transition, symmetry, prefix: "k_test".to_owned(), soups }
}

fn findings(plan: &Plan, threads: usize) -> Findings {
    let mut search = Search::new(plan.clone(), Settings::default().threads(threads)).unwrap();
    search.run(&Interrupt::default());
    search.findings()
}

#[test]
fn the_census_and_the_lifespans_are_those_of_identify() {
    let cases =
        [("Life", "C1", 12), ("Life", "D8_1", 4), ("B36/S125", "C2_4", 4), ("tlife", "C1", 6)];
    for (text, symmetry, soups) in cases {
        let plan = plan(text, symmetry, soups);
        let found = findings(&plan, 2);
        let mut census = BTreeMap::new();
        for soup in 0..soups {
            let pattern = plan.pattern(soup);
            let identity = identify(&pattern, 60_000, Settings::default(), &Interrupt::default());
            let identity = identity.unwrap();
            for tally in identity.census {
                *census.entry(tally.apgcode.unwrap()).or_insert(0) += tally.count;
            }
            if let Some(long) = found.longest.iter().find(|long| long.soup == soup) {
                assert_eq!(Some(long.settles_at), identity.settles_at, "{}", plan.address(soup));
            }
        }
        let counts = found.census.into_iter().map(|find| (find.apgcode, find.count));
        assert_eq!(counts.collect::<BTreeMap<_, _>>(), census, "{text} {symmetry}");
        assert_eq!(found.longest.len() as u64, soups.min(10));
    }
}

#[test]
fn neither_threads_nor_interruptions_change_the_findings() {
    let plan = plan("Life", "C1", 40);
    let mut search = Search::new(plan.clone(), Settings::default().threads(3)).unwrap();
    search.run(&Interrupt::on_flag(Arc::new(AtomicBool::new(true))));
    assert_eq!(search.soups_done(), 0);
    while !search.is_finished() {
        search.run(&Interrupt::default().or_after(Duration::ZERO));
    }
    assert_eq!(search.findings(), findings(&plan, 1));
}

#[test]
fn a_rule_that_explodes_is_given_up_and_one_with_more_states_refused() {
    let found = findings(&plan("B2/S", "C1", 1_000_000), 2);
    assert_eq!((found.explodes, found.soups), (true, 16));
    assert_eq!((&*found.census[0].apgcode, found.census[0].count), ("zz_EXPLOSIVE", 16));
    assert!(Search::new(plan("/2/3", "C1", 1), Settings::default()).is_err());
}

#[test]
fn a_lack_of_memory_stops_the_search_and_is_no_finding() {
    let settings = Settings::default().threads(4).memory(1 << 14);
    let mut search = Search::new(plan("B2/S", "C1", 16), settings).unwrap();
    search.run(&Interrupt::default());
    let found = search.findings();
    assert_eq!((found.limit, found.soups, found.census), (Some(Limit::Memory), 0, Vec::new()));
}
