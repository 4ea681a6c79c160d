use crate::analysis::verdict::identify::identify;
use crate::analysis::verdict::identity::{Cutoff, Identity, Kind};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::testing::classic;
use crate::universe::Settings;

fn identified(pattern: &Pattern, limit: u64) -> Identity {
    identify(pattern, limit, Settings::default(), &Interrupt::default()).unwrap()
}

/// The Gosper gun, and a block that far from its top left corner.
fn gun_and_block(dx: i64, dy: i64) -> Pattern {
    let gun = classic("gosper-glider-gun");
    let corner = gun.bounds().unwrap().corner().offset(dx, dy);
    let block = classic("block").cells.placed_at(corner).unwrap();
    Pattern { cells: gun.cells.union(&block), ..gun }
}

#[test]
fn guns_puffers_and_rakes_say_what_they_make() {
    let sentences = [
        ("gosper-glider-gun", "gun, period 30, emits 1 glider south-east"),
        ("blinker-puffer", "puffer, period 8, c/2 orthogonal, leaves 1 blinker"),
        ("space-rake", "rake, period 20, c/2 orthogonal, emits 1 glider"),
    ];
    for (name, sentence) in sentences {
        let identity = identified(&classic(name), 1000);
        assert!(identity.to_string().starts_with(sentence), "{identity}");
        assert_eq!((identity.kind, identity.period), (Kind::Unsettled, None));
    }
}

#[test]
fn a_gun_is_not_shown_to_last_while_its_stream_may_hit_something() {
    let in_the_way = identified(&gun_and_block(5014, 5000), 300);
    assert_eq!(in_the_way.to_string(), "not settled after 300 generations");

    let aside = identified(&gun_and_block(5100, 5000), 300);
    let names: Vec<_> = aside.census.iter().filter_map(|tally| tally.name.as_deref()).collect();
    assert_eq!(names, ["block", "period-30 gun"]);
}

#[test]
fn streams_that_will_cross_prove_nothing() {
    let gun = classic("gosper-glider-gun");
    let mirrored = gun.cells.turned(crate::cells::Turn::LeftRight);
    let with_second_at = |dx| {
        let cells = gun.cells.union(&mirrored.moved(dx, 0).unwrap());
        identified(&Pattern { cells, ..gun.clone() }, 200).to_string()
    };
    assert_eq!(with_second_at(4000), "not settled after 200 generations");
    assert_eq!(
        with_second_at(-200),
        "gun, period 30, emits 1 glider south-west and 1 glider south-east"
    );
}

#[test]
fn different_guns_have_different_identities() {
    let gun = classic("gosper-glider-gun");
    let cells = gun.cells.turned(crate::cells::Turn::LeftRight);
    assert_eq!(identified(&gun, 300), identified(&gun, 300));
    assert_ne!(identified(&Pattern { cells, ..gun.clone() }, 300), identified(&gun, 300));
    assert_ne!(identified(&classic("space-rake"), 300), identified(&gun, 300));
}

#[test]
fn bystanders_are_counted_and_leave_the_period_alone() {
    let gun = classic("gosper-glider-gun");
    let corner = gun.bounds().unwrap().corner();
    // The period of a mold, 4, and of twin bees, 46, would each lengthen the gun's.
    for (name, dx, dy) in [("block", 0, -4), ("mold", 0, -9), ("twin-bees-shuttle", 0, -30)] {
        let bystander = classic(name);
        let cells = gun.cells.union(&bystander.cells.placed_at(corner.offset(dx, dy)).unwrap());
        let identity = identified(&Pattern { cells, ..gun.clone() }, 5000);
        assert_eq!(identity.to_string(), "gun, period 30, emits 1 glider south-east", "{name}");
        let apgcodes = Vec::from_iter(identity.census.iter().map(|tally| tally.apgcode.clone()));
        assert_eq!(apgcodes.len(), 2, "{name}");
        assert!(apgcodes.contains(&identified(&bystander, 100).apgcode), "{name}");
    }
}

#[test]
fn when_the_work_runs_out_it_says_what_was_seen() {
    let interrupt = Interrupt::default().or_after_work(1_000_000);
    let identity = identify(&classic("max"), 60_000, Settings::default(), &interrupt).unwrap();
    assert_eq!((identity.kind, identity.cutoff), (Kind::Unsettled, Some(Cutoff::Work)));
    let generation = identity.unsettled_after.unwrap();
    assert!((100..300).contains(&generation), "{generation}");
    let seen = format!(
        "seen, not proved: still growing at generation {generation}, about as the square of its age"
    );
    assert!(identity.report()[1].starts_with(&seen), "{:?}", identity.report());
}
