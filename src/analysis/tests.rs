use std::time::Duration;

use proptest::prelude::*;

use super::explain::{Counts, Fate};
use super::*;
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::soup::Soup;
use crate::testing::{classic, naive_step, pattern, rule, seeded};
use crate::universe::{Settings, Universe};

fn identified(pattern: &Pattern, limit: u64) -> Identity {
    identify(pattern, limit, Settings::default(), &Interrupt::default()).unwrap()
}

fn census(pattern: &Pattern) -> String {
    let line = |tally: Tally| format!("{} {}", tally.count, tally.name.unwrap_or_default());
    identified(pattern, DEFAULT_LIMIT).census.into_iter().map(line).collect::<Vec<_>>().join(", ")
}

#[test]
fn objects_get_their_apgcodes_names_and_speeds() {
    let objects = [
        ("2o$2o!", "xs4_33", "block: still life of 4 cells"),
        ("o$o$o!", "xp2_7", "blinker: oscillator, period 2"),
        ("3o$o$bo!", "xq4_153", "glider: spaceship, period 4, c/4 diagonal"),
        ("2ob2o$2ob2o!", "xs8_rr", "bi-block: still life of 8 cells"),
    ];
    for (text, apgcode, sentence) in objects {
        let identity = identified(&pattern(text), 100);
        assert_eq!(
            (identity.apgcode.as_deref(), &*identity.to_string()),
            (Some(apgcode), sentence)
        );
    }
    assert_eq!(identified(&pattern("3o$o$bo!"), 100).displacement, Some((-1, -1)));
}

#[test]
fn methuselahs_leave_their_known_ash() {
    assert_eq!(
        census(&classic("r-pentomino")),
        "8 block, 6 glider, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship"
    );
    assert_eq!(
        census(&classic("acorn")),
        "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango"
    );
}

#[test]
fn near_objects_count_apart_and_a_pulsar_is_one() {
    assert_eq!(census(&pattern("2ob2o$2ob2o!")), "2 block");
    let pulsar = classic("pulsar");
    let block = classic("block").cells.moved(30, 0).unwrap();
    assert_eq!(
        census(&Pattern { cells: pulsar.cells.union(&block), ..pulsar }),
        "1 block, 1 pulsar"
    );
}

#[test]
fn it_never_guesses() {
    let (glider, block) = (classic("glider"), classic("block").cells);
    let doomed = Pattern { cells: glider.cells.union(&block.moved(500, 500).unwrap()), ..glider };
    assert_eq!(identified(&doomed, 1000).to_string(), "not settled after 1,000 generations");
    assert!(identified(&doomed, 5000).settles_at > Some(1900));

    let at_once = Interrupt::default().or_after(Duration::ZERO);
    let cancelled = identify(&classic("acorn"), 9000, Settings::default(), &at_once).unwrap();
    assert_eq!((cancelled.kind, cancelled.unsettled_after), (Kind::Unsettled, Some(0)));
}

#[test]
fn edges_count() {
    let boxed = classic("glider").with_rule(rule("Life:P12,12")).unwrap();
    assert_eq!((identified(&boxed, 100).kind, &*census(&boxed)), (Kind::Settles, "1 block"));
}

#[test]
fn an_object_is_named_only_while_nothing_disturbs_it() {
    let name = |text, x| object_at(&Universe::new(&pattern(text)).unwrap(), Point::new(x, 0));
    assert_eq!(name("2o8b3o$2o!", 11).as_deref(), Some("blinker"));
    assert_eq!((name("2o8b3o$2o!", 5), name("b2o$2o$bo!", 1)), (None, None));
}

#[test]
fn an_object_is_named_only_if_no_edge_disturbs_it() {
    let cases = [
        ("P3,3", "3o!", None),
        ("P3,3", "$3o!", Some("blinker")),
        ("P2,2", "2o$2o!", Some("block")),
        ("P3,3", "bo$2bo$3o!", None),
        ("P7,7", "$2bo$3bo$b3o!", Some("glider")),
        ("T3,3", "$3o!", None),
        ("T4,4", "$3o!", None),
        ("T9,9", "3o!", Some("blinker")),
        ("K3*,3", "$3o!", None),
        ("K9*,9", "3$3b3o!", Some("blinker")),
        ("C9,9", "2o$2o!", None),
        ("S9", "2o$2o!", None),
    ];
    for (grid, cells, name) in cases {
        let universe =
            Universe::new(&pattern(&format!("x = 0, y = 0, rule = Life:{grid}\n{cells}"))).unwrap();
        let cell = universe.bounds().unwrap().points().find(|&cell| universe.get(cell)).unwrap();
        assert_eq!(object_at(&universe, cell).as_deref(), name, "{grid} {cells}");
    }
}

#[test]
fn explanations_cite_the_four_rules() {
    let universe = Universe::new(&pattern("3o$3o2bo!")).unwrap();
    let sentences = [
        ((5, 1), "Alive with 0 live neighbours: dies (loneliness: fewer than 2)."),
        ((0, 0), "Alive with 3 live neighbours: lives on (survival: 2 or 3)."),
        ((1, 0), "Alive with 5 live neighbours: dies (crowding: more than 3)."),
        ((1, 2), "Dead with 3 live neighbours: born (birth: exactly 3)."),
    ];
    let counts = Counts::of(&universe, Rect::centred(20, 20));
    for ((x, y), sentence) in sentences {
        assert_eq!(counts.sentence(Point::new(x, y)).unwrap(), sentence);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn explanations_come_true(
        transition in prop::sample::select(&["Life", "B36/S125", "B2/S"][..]),
        grid in prop::sample::select(&["", ":P8,8", ":T8,8", ":K8*,8", ":C8,8", ":S8"][..]),
        seed: u64,
    ) {
        let (rule, area) = (rule(&format!("{transition}{grid}")), Rect::centred(8, 8));
        let cells = Soup::new(seed, 0.4).cells(area, usize::MAX).unwrap();
        let next = naive_step(&cells.points(), rule, 0);
        let counts = Counts::of(&Universe::new(&Pattern { cells, rule, ..Pattern::default() }).unwrap(), area);
        for cell in area.points() {
            prop_assert_eq!(matches!(counts.fate(cell), Some(Fate::Born | Fate::Survives)), next.contains(&cell));
        }
    }
}

#[test]
fn the_least_period_is_found_after_any_gap() {
    let torus = classic("glider").with_rule(rule("Life:T8,8")).unwrap();
    for gap in [32, 96, 32 * 1_000_003, 1 << 62] {
        let (mut repeats, later) = (
            super::verdict::repeats::Repeats::default(),
            Pattern { generation: gap, ..torus.clone() },
        );
        assert_eq!(repeats.observe(&Universe::new(&torus).unwrap(), 5, Settings::default()), None);
        assert_eq!(
            repeats.observe(&Universe::new(&later).unwrap(), 5, Settings::default()),
            Some(32)
        );
    }
}

#[test]
fn each_cell_of_an_oscillator_has_its_own_period() {
    let pulsar = classic("pulsar");
    let blinker = pattern("3o!").cells.moved(40, 0).unwrap();
    let both = Pattern { cells: pulsar.cells.union(&blinker), ..pulsar };
    let groups = cell_periods(&both, 6, Settings::default(), &Interrupt::default()).unwrap();
    let sizes: Vec<_> =
        groups.iter().map(|(period, cells)| (*period, cells.population())).collect();
    assert_eq!(sizes, [(1, 24 + 1), (2, 4), (3, 64)]);
}
