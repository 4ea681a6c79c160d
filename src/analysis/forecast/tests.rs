use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::nearby::try_within;
use super::outcome::Outcome;
use super::run::forecast_within;
use super::{Forecast, Placement, forecast, try_nearby};
use crate::analysis::verdict::identify::identify;
use crate::analysis::verdict::identity::Kind;
use crate::cells::{Cells, PasteMode};
use crate::geometry::Point;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::testing::{classic, pattern, rule};
use crate::universe::{Settings, Universe};

/// A built-in pattern with its top left corner at the origin.
fn shape(name: &str) -> Cells {
    classic(name).cells.placed_at(Point::default()).unwrap()
}

fn placed(world: Cells, ghost: Cells, x: i64, y: i64) -> Placement {
    let world = Pattern { cells: world, ..Pattern::default() };
    Placement { world, ghost, at: Point::new(x, y), mode: PasteMode::Or }
}

fn under(text: &str, mut placement: Placement) -> Placement {
    placement.world = placement.world.with_rule(rule(text)).unwrap();
    placement
}

fn foreseen(placement: &Placement) -> Forecast {
    forecast(placement, Settings::default(), &Interrupt::default())
}

fn told(placement: &Placement) -> String {
    foreseen(placement).to_string()
}

fn stamped(Placement { world, ghost, at, mode }: &Placement) -> Pattern {
    let cells = world.cells.pasted(&ghost.moved(at.x, at.y).unwrap(), *mode);
    Pattern { cells, ..world.clone() }
}

fn after(cells: &Cells, generations: u64) -> Cells {
    let mut universe =
        Universe::new(&Pattern { cells: cells.clone(), ..Pattern::default() }).unwrap();
    universe.advance(generations).unwrap();
    universe.pattern().cells
}

fn half_turned(cells: &Cells) -> Cells {
    cells.points().into_iter().map(|place| Point::new(-place.x, -place.y)).collect()
}

/// With a small budget, for what would use up any.
fn foreseen_briefly(placement: &Placement) -> Forecast {
    forecast_within(placement, &mut 5_000_000, Settings::default(), &Interrupt::default())
}

#[test]
fn simple_placements_are_told_in_a_few_words() {
    let cases = [
        ("block", "glider", -10, -10, "all gone at gen 30"),
        ("block", "glider", 30, -10, "no contact"),
        ("block", "block", 3, 0, "no contact"),
        ("eater", "glider", -10, -10, "target unharmed at gen 30"),
        ("glider", "eater", 10, 10, "ghost unharmed at gen 30"),
        ("gosper-glider-gun", "eater", 40, 26, "oscillator, period 30"),
        ("gosper-glider-gun", "eater", 124, 110, "oscillator, period 30"),
    ];
    for (world, ghost, x, y, text) in cases {
        assert_eq!(told(&placed(shape(world), shape(ghost), x, y)), text, "{ghost} at {x},{y}");
    }
    assert_eq!(told(&placed(Cells::default(), shape("glider"), 0, 0)), "glider");
}

#[test]
fn two_guns_annihilate() {
    let gun = shape("gosper-glider-gun");
    assert_eq!(told(&placed(gun.clone(), half_turned(&gun), 90, 62)), "oscillator, period 30");
}

#[test]
fn gliders_that_are_past_the_eater_escape() {
    let gun = after(&shape("gosper-glider-gun"), 180);
    let late = placed(gun, shape("eater"), 39, 25);
    assert_eq!(foreseen_briefly(&late).to_string(), "oscillator, period 30 + 3 gliders");
    let early = placed(shape("gosper-glider-gun"), shape("eater"), 39, 25);
    let population = |placement| after(&stamped(placement).cells, 300).population();
    assert_eq!(population(&late), population(&early) + 3 * 5);
}

#[test]
fn generations_count_on_from_the_worlds() {
    let mut placement = placed(shape("block"), shape("glider"), -10, -10);
    placement.world.generation = 1000;
    assert_eq!(told(&placement), "all gone at gen 1,030");
    placement.world.generation = u64::MAX - 3;
    assert_eq!(told(&placement), "cannot tell: too large");
}

#[test]
fn the_paste_mode_counts() {
    let placement = placed(shape("block"), shape("block"), 0, 0);
    assert_eq!(told(&Placement { mode: PasteMode::Xor, ..placement }), "all gone");
}

#[test]
fn two_glider_collisions_agree_with_identify() {
    let glider = shape("glider");
    let mut compared = 0;
    for x in 9..=18 {
        for phase in 0..2 {
            let placement = placed(glider.clone(), half_turned(&after(&glider, phase)), x, 14);
            let Forecast { outcome, generation } = foreseen(&placement);
            let identity =
                identify(&stamped(&placement), 2000, Settings::default(), &Interrupt::default());
            let identity = identity.unwrap();
            match outcome {
                Outcome::AllGone => assert_eq!(identity.kind, Kind::Dies),
                Outcome::NoContact => assert_eq!(identity.settles_at, Some(0)),
                Outcome::Leaves { objects, .. } => {
                    let mut ours: Vec<_> =
                        objects.into_iter().map(|(species, count)| (species.name, count)).collect();
                    let mut theirs: Vec<_> = identity
                        .census
                        .into_iter()
                        .map(|tally| (tally.name, tally.count))
                        .collect();
                    ours.sort();
                    theirs.sort();
                    assert_eq!(ours, theirs);
                    compared += 1;
                }
                other => panic!("{other:?} at {x}"),
            }
            assert_eq!(generation.unwrap_or(0), identity.settles_at.unwrap());
        }
    }
    assert!(compared >= 3);
}

#[test]
fn other_rules_and_grids_are_run_as_they_are() {
    for text in ["B3/S23:T40,40", "B3/S23:P40,40", "B3/S23:K40*,40", "LifeHistory"] {
        let placement = under(text, placed(shape("block"), shape("glider"), -10, -10));
        assert_eq!(told(&placement), "all gone at gen 30", "{text}");
    }
}

#[test]
fn a_gun_is_shown_to_miss_or_to_go_on() {
    let gun = || shape("gosper-glider-gun");
    assert_eq!(told(&placed(gun(), shape("block"), 0, 40)), "no contact");
    let on_its_own_block = placed(gun(), shape("block"), 0, 4);
    assert_eq!(told(&on_its_own_block), "p30 gun, growing for ever");
}

#[test]
fn what_cannot_be_told_is_said_so() {
    let far_off = placed(shape("gosper-glider-gun"), shape("block"), 50_014, 50_000);
    assert!(foreseen_briefly(&far_off).to_string().starts_with("no contact by gen "));
    let explosion = under("B2/S", placed(shape("block"), shape("glider"), -10, -10));
    assert!(foreseen_briefly(&explosion).to_string().starts_with("cannot tell: still changing at"));
    let outside = under("B3/S23:P40,40", placed(shape("block"), shape("glider"), 19, 0));
    assert_eq!(told(&outside), "cannot tell: the ghost does not fit");
    let vast = under("B3/S23:T100000,100000", placed(shape("block"), shape("glider"), 9, 9));
    assert_eq!(told(&vast), "cannot tell: too large");
}

#[test]
fn an_interrupt_gives_no_verdict() {
    let placement = placed(shape("block"), shape("glider"), -10, -10);
    let interrupt = Interrupt::on_flag(Arc::new(AtomicBool::new(true)));
    assert_eq!(forecast(&placement, Settings::default(), &interrupt).outcome, Outcome::Interrupted);
    assert_eq!(try_nearby(&placement, Settings::default(), &interrupt).outcomes, []);
}

#[test]
fn trials_are_the_same_on_any_number_of_threads_and_can_be_repeated() {
    let placement = placed(shape("eater"), shape("glider"), -9, -10);
    let on = |threads| {
        let settings = Settings::default().threads(threads);
        try_within(&placement, 20_000_000, settings, &Interrupt::default())
    };
    let trials = on(1);
    assert_eq!(trials, on(3));
    assert_eq!(trials.tried, trials.planned);
    assert!(trials.outcomes.iter().any(|trial| trial.forecast.to_string().contains("unharmed")));
    for trial in trials.outcomes.iter().filter(|trial| trial.forecast.outcome.rank().0 <= 2) {
        let ghost = after(&placement.ghost, trial.phase);
        assert_eq!(
            foreseen(&Placement { ghost, at: trial.at, ..placement.clone() }),
            trial.forecast
        );
    }
}

#[test]
fn trials_put_an_eater_on_the_lane() {
    let placement = placed(shape("gosper-glider-gun"), shape("eater"), 41, 26);
    let trials = try_within(&placement, 10_000_000, Settings::default(), &Interrupt::default());
    assert_eq!(trials.outcomes[0].forecast.to_string(), "oscillator, period 30");
}

#[test]
fn contact_between_two_looks_that_keeps_the_population_is_contact() {
    // A toad is two blinkers in every other generation, and always has their six cells.
    let blinker = pattern("3o!").cells.placed_at(Point::default()).unwrap();
    for (x, y) in [(1, 1), (-1, 1), (1, -1)] {
        let placement = placed(blinker.clone(), blinker.clone(), x, y);
        let alone = after(&blinker, 1).union(&after(&blinker.moved(x, y).unwrap(), 1));
        assert_ne!(after(&stamped(&placement).cells, 1), alone);
        assert!(told(&placement).starts_with("toad"), "{}", told(&placement));
    }
}

#[test]
fn a_glider_in_a_gap_of_a_stream_meets_the_eater() {
    let eater = shape("eater").moved(124, 110).unwrap();
    let full = after(&shape("gosper-glider-gun").union(&eater), 600);
    let is_in_gap = |place: &Point| (50..57).contains(&place.x);
    let (glider, rest): (Vec<_>, Vec<_>) = full.points().into_iter().partition(is_in_gap);
    assert_eq!(glider.len(), 5);
    let placement = placed(rest.into_iter().collect(), glider.into_iter().collect(), 0, 0);
    assert_eq!(told(&placement), "target unharmed");
}
