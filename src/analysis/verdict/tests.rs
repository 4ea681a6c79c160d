//! The watcher, held to brute force.

use proptest::prelude::*;

use super::budget::Budget;
use super::identify::identify;
use super::identity::{Identity, Kind};
use super::watcher::{Fate, Watcher};
use crate::analysis::objects::settled::settled;
use crate::analysis::objects::shapes::{Known, Shapes};
use crate::analysis::objects::stepper::{self, Cell};
use crate::cells::Cells;
use crate::geometry::Point;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::testing::{classic, pattern, rule, seeded};
use crate::universe::{Settings, Universe};

fn identified(pattern: &Pattern) -> Identity {
    identify(pattern, 1000, Settings::default(), &Interrupt::default()).unwrap()
}

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn beside(pattern: &Pattern, other: &Cells, x: i64, y: i64) -> Pattern {
    let placed = other.placed_at(Point::new(x, y)).unwrap();
    Pattern { cells: pattern.cells.union(&placed), ..pattern.clone() }
}

fn rows(identity: &Identity) -> Vec<(&str, Vec<(i64, i64)>)> {
    let rows = identity.census.iter().map(|tally| {
        (tally.apgcode.as_deref().unwrap(), tally.at.iter().map(|at| (at.x, at.y)).collect())
    });
    rows.collect()
}

fn apgcodes_in(pattern: &Pattern, longest: u64) -> Option<Vec<String>> {
    let Pattern { cells, rule, generation, .. } = pattern;
    let (known, interrupt) = (&mut Known::default(), &Interrupt::default());
    let (transition, generation) = (rule.transition(), *generation);
    let mut shapes = Shapes { known, transition, generation, longest, interrupt };
    let ash = settled(cells.points_with_states(), &mut shapes)?;
    Some(ash.objects().map(|(orbit, _)| orbit.census_code().unwrap().to_owned()).collect())
}

#[test]
fn an_object_in_several_pieces_is_one_in_every_phase() {
    for (name, period) in [("beacon", 2), ("pulsar", 3), ("lwss", 4), ("pentadecathlon", 15)] {
        for phase in 0..period {
            let codes = apgcodes_in(&after(&classic(name), phase), 120);
            assert_eq!(codes.map(|codes| codes.len()), Some(1), "{name}");
        }
    }
}

#[test]
fn near_objects_are_told_apart_unless_they_meet() {
    for longest in [24, 48] {
        let of = |text| apgcodes_in(&pattern(text), longest);
        assert_eq!(of("2ob2o$2ob2o!").unwrap(), ["xs4_33", "xs4_33"]);
        assert_eq!(of("3o2$3o!"), None);
        assert_eq!(of("bo$2bo$3o20$21b2o$21b2o!"), None);
        assert_eq!(of("bo$2bo$3o20$2o$2o!").unwrap().len(), 2);
    }
}

#[test]
fn an_oversized_object_gets_the_code_that_catagolue_gives_it() {
    let diagonal = |length| Pattern {
        cells: (0..length).map(|at| Point::new(at, at)).collect(),
        rule: rule("B/S12"),
        ..Pattern::default()
    };
    assert!(apgcodes_in(&diagonal(198), 12).unwrap()[0].starts_with("xs198_"));
    assert_eq!(apgcodes_in(&diagonal(199), 12).unwrap(), ["ov_s199"]);
}

#[test]
fn a_period_longer_than_the_populations_is_still_the_period() {
    let turning = identified(&pattern("x = 0, y = 0, rule = B2e3-a/S23\n2o$2bo$bo!"));
    assert_eq!((turning.kind, turning.period), (Kind::Oscillator, Some(100)));
}

#[test]
fn objects_are_placed_where_they_are_when_all_has_settled() {
    // The lone cell dies at once, and the blinker has then turned.
    for grid in ["", ":P60,60", ":T60,60"] {
        let empty = Pattern { rule: rule(&format!("Life{grid}")), ..Pattern::default() };
        let start = beside(&empty, &pattern("3o5b2o$8b2o4$o!").cells, 0, 0);
        let found = identified(&start);
        assert_eq!(rows(&found), [("xp2_7", vec![(1, -1)]), ("xs4_33", vec![(8, 0)])], "{grid}");
    }
    let leaving = beside(&Pattern::default(), &pattern("2o9bo$2o10bo$10b3o!").cells, 0, 0);
    assert_eq!(rows(&identified(&leaving)), [("xs4_33", vec![(0, 0)]), ("xq4_153", vec![(10, 0)])]);
}

#[test]
fn a_gun_with_its_eater_is_one_object_beside_the_gliders_that_got_away() {
    let gun = beside(&Pattern::default(), &classic("gosper-glider-gun").cells, 0, 0);
    let found = identified(&beside(&after(&gun, 180), &classic("eater").cells, 39, 25));
    let counts = rows(&found).into_iter().map(|(code, at)| (&code[..4], at.len()));
    assert_eq!(
        (found.kind, Vec::from_iter(counts)),
        (Kind::Settles, vec![("xq4_", 3), ("xp30", 1)])
    );
}

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o";
const COMMON: [&str; 4] = ["2o$2o", "3o", "bo$2bo$3o", "b2o$o2bo$b2o"];
const BEACON: &str = "2o$2o$2b2o$2b2o";

/// Rules of each family, with objects that live in them.
const FAMILIES: [(&str, [&str; 4]); 8] = [
    ("Life", COMMON),
    ("Life", ["2bo4bo$2ob4ob2o$2bo4bo", "bo2bo$o$o3bo$4o", BEACON, "2o$obo$2bo$2b2o"]),
    ("Life", [GUN, "2o$2o", "3o", "bo$2bo$3o"]),
    ("B3/S2-i34q", ["2o$2o", "3o$bo", "bo$2bo$3o", "b2o$o2bo$b2o"]),
    ("B2/S34H", ["2o", "o$o", "o$bo", "2o$bo"]),
    ("345/2/4", ["2A$2B$2C", "CBA$CBA", ".A$3A$.A", "2A$2A"]),
    ("B0123478/S01234678", COMMON),
    ("R1,C0,S2-3,B3", COMMON),
];

/// Which object, in which phase, whether it is turned round, and where.
type Part = (usize, u64, bool, i64, i64);

fn mixture((rule_text, objects): (&str, [&str; 4]), parts: &[Part], spread: i64) -> Pattern {
    let empty = Pattern { rule: rule(rule_text), ..Pattern::default() };
    parts.iter().fold(empty, |all, &(object, phase, is_turned, x, y)| {
        let object = pattern(&format!("x = 0, y = 0, rule = {rule_text}\n{}!", objects[object]));
        let sign = if is_turned { -1 } else { 1 };
        let cells = after(&object, phase).cells.points_with_states().into_iter();
        let cells = cells.map(|(at, state)| (Point::new(sign * at.x, sign * at.y), state));
        beside(&all, &cells.collect(), x * spread / 4, y * spread / 4)
    })
}

/// Checks all that the watcher says against a plain run. Gives the age and census if it ends.
fn checked(start: &Pattern, interval: u64) -> Option<(u64, Vec<Option<String>>)> {
    let budget = Budget { interval, generations: 360, cells: 300, ..Budget::UNLIMITED };
    let settings = Settings::default().for_single_steps().threads(1);
    let mut watcher = Watcher::new(start, budget, settings, &Interrupt::default()).unwrap();
    let fate = watcher.until_certain().unwrap()?;
    let age = watcher.age_of(&fate).unwrap();
    let at = |age| after(start, age);
    let ash = match fate {
        Fate::Dies => {
            assert!(at(age).cells.is_empty() && (age == 0 || !at(age - 1).cells.is_empty()));
            return Some((age, Vec::new()));
        }
        Fate::Grows(found) => {
            // The period of every output divides this.
            let lap = 4 * found.growth.iter().map(|growth| growth.period).max().unwrap();
            let [a, b, c] = [0, 1, 2].map(|laps| at(age + found.horizon + laps * lap).population());
            assert!(a < b && b - a == c - b, "{a} {b} {c}");
            return None;
        }
        Fate::Cycles { period, displacement } => {
            watcher.objects_of_cycle(&at(age), period, displacement).unwrap().unwrap()
        }
        Fate::Settles(ash) => ash,
    };
    // Each object is followed alone, and together they must be the pattern, however much later.
    let agrees_at = |age| {
        let mut expected: Vec<Cell> = ash.list_at(age).collect();
        stepper::sort(&mut expected);
        expected == at(age).cells.points_with_states()
    };
    assert!([0, 1, 2, 7, 64, 1001].into_iter().all(|later| agrees_at(age + later)));
    assert!(age == 0 || !agrees_at(age - 1));
    let census = ash.census(age, start.rule).into_iter();
    Some((age, census.flat_map(|tally| vec![tally.apgcode; tally.count as usize]).collect()))
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_fate_is_what_happens_however_often_it_looks(
        family in prop::sample::select(&FAMILIES[..]),
        parts in prop::collection::vec((0..4usize, 0..30u64, any::<bool>(), 0..16i64, 0..16i64), 1..5),
        spread in prop::sample::select(&[4, 8, 24][..]),
    ) {
        let start = mixture(family, &parts, spread);
        let (closely, seldom) = (checked(&start, 1), checked(&start, 24));
        if closely.is_some() && seldom.is_some() {
            prop_assert_eq!(&closely, &seldom);
        }
        // What stands still for good must not be missed.
        if after(&start, 100).cells == after(&start, 160).cells && start.population() <= 100 {
            prop_assert!(closely.is_some());
        }
    }
}
