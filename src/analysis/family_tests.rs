//! The analysis in rules other than Life.

use proptest::prelude::*;

use super::explain::{Counts, Fate};
use super::objects::separate::{separate, widened};
use super::objects::stepper::{self, Cell};
use super::verdict::marks;
use super::{Identity, Kind, identify, object_at};
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::testing::{rule, seeded};
use crate::universe::{Settings, Universe};

/// Rows of states from the origin on, with slashes between: `.` is 0, and a digit in base 36 the rest.
fn drawn(rule_text: &str, picture: &str) -> Pattern {
    let cells = picture.split('/').zip(0..).flat_map(|(row, y)| {
        let cell =
            move |(digit, x): (char, i64)| Some((Point::new(x, y), digit.to_digit(36)? as u8));
        row.chars().zip(0..).filter_map(cell)
    });
    Pattern { cells: cells.collect(), rule: rule(rule_text), ..Pattern::default() }
}

fn identified(rule: &str, picture: &str) -> Identity {
    identify(&drawn(rule, picture), 100, Settings::default(), &Interrupt::default()).unwrap()
}

/// The report on one line.
fn report(rule: &str, picture: &str) -> String {
    identified(rule, picture).report().join(" |").split_whitespace().collect::<Vec<_>>().join(" ")
}

const TLIFE: &str = "B3/S2-i34q";
const GLIDER: &str = ".1/..1/111";

#[test]
fn each_family_has_its_known_objects() {
    let objects = [
        (TLIFE, "111/.1", "xq5_27", "spaceship, period 5, c/5 orthogonal"),
        ("B2-a/S12", "1/1", "xs2_3", "still life of 2 cells"),
        ("B2/S34H", "11", "xp2_3", "oscillator, period 2"),
        ("B2/SV", "1/.1", "xp2_12", "oscillator, period 2"),
        ("/2/3", "21/21", "xq1_03_3", "spaceship, period 1, c orthogonal"),
        ("345/2/4", "11/22/33", "xq1_11_66_22", "spaceship, period 1, c orthogonal"),
        ("LifeHistory", ".3/221/151", "xq4_153", "glider: spaceship, period 4, c/4 diagonal"),
        ("LifeSuper", "9dfi", "xp2_7", "blinker: oscillator, period 2"),
    ];
    for (rule, picture, apgcode, sentence) in objects {
        let identity = identified(rule, picture);
        assert_eq!(identity.apgcode.as_deref(), Some(apgcode), "{rule}");
        assert!(identity.to_string().ends_with(sentence), "{rule}: {identity}");
        let universe = Universe::new(&drawn(rule, picture)).unwrap();
        let label = identity.name.or(identity.apgcode);
        assert_eq!(object_at(&universe, Point::new(0, 0)), label, "{rule}");
    }
}

#[test]
fn an_apgcode_uses_only_the_rules_own_symmetries() {
    let apgcode = |rule, picture| identified(rule, picture).apgcode.unwrap();
    // On hexagons a pair along x = y touches, and one across it does not.
    assert_eq!(["1/1", "1/.1"].map(|pair| apgcode("B/S01H", pair)), ["xs2_3", "xs2_3"]);
    assert_eq!(apgcode("B/S01", "1/.1"), apgcode("B/S01", ".1/1"));
    assert_ne!(apgcode("B/S01H", "1/.1"), apgcode("B/S01H", ".1/1"));
    // A Wolfram rule draws downwards, so it tells a row from a column.
    assert_eq!(["11", "1/1"].map(|pair| apgcode("W128", pair)), ["xs2_11", "xs2_3"]);
}

#[test]
fn a_name_from_life_needs_the_same_phases() {
    let name = |rule, picture| identified(rule, picture).name;
    assert_eq!(name(TLIFE, GLIDER).as_deref(), Some("glider"));
    assert_eq!(name("345/3/4", "11/11").as_deref(), Some("block"));
    assert_eq!(name("B/S23H", "11/11"), None);
    assert_eq!(name("B/S12", "111"), None, "a blinker that does not blink");
}

#[test]
fn hexagonal_directions_have_their_own_names() {
    let ship = |displacement| {
        let still = identified("B/S01H", "1");
        let period = Some(6);
        Identity { kind: Kind::Spaceship, period, displacement: Some(displacement), ..still }
            .to_string()
    };
    for along_a_row in [(2, 0), (0, -2), (2, 2)] {
        assert_eq!(ship(along_a_row), "spaceship, period 6, c/3 orthogonal");
    }
    for between_rows in [(2, 1), (-1, -2), (1, -1)] {
        assert_eq!(ship(between_rows), "spaceship, period 6, (2,1)c/6 diagonal");
    }
    assert_eq!(ship((1, -2)), "spaceship, period 6, (3,1)c/6 oblique");
}

#[test]
fn dying_cells_count() {
    assert_eq!(report("/2/40", "1"), "dies at generation 39");
    let leaving = identified("/2/3", "12....21/12....21");
    assert_eq!((leaving.settles_at, leaving.population), (Some(0), Some(8)));
    assert_eq!(leaving.census.iter().map(|tally| tally.count).collect::<Vec<_>>(), [2]);
    assert_eq!(identified("345/3/30", "11....2/11").settles_at, Some(28));
}

#[test]
fn a_bounded_grid_has_a_period_in_every_family() {
    assert_eq!(identified("/2/3:T12,12", "21/21").displacement, Some((1, 0)));
    assert_eq!(identified("/2/3:K12*,12", "21/21").period, Some(12));
    assert_eq!(
        identified("LifeHistory:K12*,12", GLIDER).period,
        identified("Life:K12*,12", GLIDER).period
    );
    assert_eq!(identified("B2/S34H:P12,12", "11..1").period, Some(2));
}

#[test]
fn only_a_boundary_acts_on_live_cells() {
    const NOTE: &str =
        "the cells in state 6 act on the live ones: what they touch has no apgcode or name";
    assert_eq!(report("LifeHistory", "116/11"), format!("dies at generation 2 |{NOTE}"));
    assert_eq!(
        report("LifeHistory", "11...6/11"),
        format!("still life of 4 cells | 1 block xs4_33 |{NOTE}")
    );
    assert_eq!(
        report("LifeHistory", "6////...1/....1/..111"),
        format!("settles at generation 0 with 5 cells | 1 glider xq4_153 |{NOTE}")
    );
    // A cell that is born next to the boundary dies at once. Super's state 8 prevents one birth.
    assert_eq!(identified("B2c/S01c2cSuper", ".6/.a/1.1/.a/.6").kind, Kind::Oscillator);
    assert_eq!(identified("B2c/S01c2cSuper", ".6/.8/1.1/.a/.6").kind, Kind::Settles);
}

#[test]
fn explanations_give_the_rules_own_reason() {
    let sentences = [
        (TLIFE, "/111", "Alive with 2 live neighbours: dies (B3/S2-i34q has no S2i)."),
        (TLIFE, "111", "Dead with 3 live neighbours: born (B3/S2-i34q has B3)."),
        ("B2/S34H", "111", "Dead with 2 live neighbours: born (B2/S34H has B2)."),
        ("/2/3", "2/11", "Alive with 1 live neighbour: dies (/2/3 has no S1). State 1 becomes 2."),
        ("/2/4", "11/.2", "Dying in state 2: becomes state 3, whatever its neighbours."),
        ("/2/4", "11/.3", "Dying in state 3: becomes dead, whatever its neighbours."),
        (
            "LifeHistory",
            "135/24",
            "Dead with 3 live neighbours: born (birth: exactly 3). State 4 becomes 3.",
        ),
        (
            "LifeHistory",
            "11/61",
            "Alive with 2 live neighbours: dies (it is next to the boundary, state 6). State 1 becomes 2.",
        ),
    ];
    let middle = Point::new(1, 1);
    for (rule, picture, sentence) in sentences {
        let counts =
            Counts::of(&Universe::new(&drawn(rule, picture)).unwrap(), Rect::at(middle, 1, 1));
        assert_eq!(counts.sentence(middle).unwrap(), sentence);
        assert_eq!(counts.value(middle), None);
    }
}

const TRANSITIONS: &[&str] = &[
    TLIFE,
    "B2o/S2m34H",
    "B13/S012V",
    "B02a3/S1e2",
    "W110",
    "345/2/4",
    "23/3/9",
    "12/2-a/3",
    "LifeHistory",
    "B2/S34HHistory",
    "LifeSuper",
];

/// Any numbers, as the states of a 6x6 square that is about half empty.
fn soup(rule_text: &str, numbers: &[u8]) -> Pattern {
    let rule = rule(rule_text);
    let state = |number: u8| match number % 8 {
        0..4 => 0,
        4..7 => 1,
        _ => (u16::from(number / 8) % rule.states()) as u8,
    };
    let cells = Rect::centred(6, 6).points().zip(numbers.iter().map(|&number| state(number)));
    Pattern { cells: cells.filter(|&(_, state)| state != 0).collect(), rule, ..Pattern::default() }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn explanations_come_true(
        transition in prop::sample::select(TRANSITIONS),
        grid in prop::sample::select(&["", ":P6,6", ":T6,6", ":K6*,6", ":C6,6", ":S6"][..]),
        numbers in prop::collection::vec(any::<u8>(), 36),
    ) {
        let area = Rect::centred(6, 6);
        let mut universe = Universe::new(&soup(&format!("{transition}{grid}"), &numbers)).unwrap();
        let counts = Counts::of(&universe, area);
        universe.advance(1).unwrap();
        let transition = universe.rule().transition();
        for cell in area.points() {
            let lives = transition.is_live(universe.state(cell)) != transition.background(1);
            prop_assert_eq!(matches!(counts.fate(cell), Some(Fate::Born | Fate::Survives)), lives);
        }
    }

    #[test]
    fn groups_are_the_universes_cells_and_on_the_plane_run_alone(
        transition in prop::sample::select(TRANSITIONS),
        grid in prop::sample::select(&["", "", "", ":T6+1,6", ":K6*,6", ":C6,6", ":S6"][..]),
        numbers in prop::collection::vec(any::<u8>(), 36),
    ) {
        let mut universe = Universe::new(&soup(&format!("{transition}{grid}"), &numbers)).unwrap();
        universe.advance(2).unwrap();
        let rule = universe.rule();
        let window = widened(4, rule.transition());
        let cells = |universe: &Universe| marks::plain_pattern(universe).cells.points_with_states();
        let joined = |groups: &[Vec<Cell>]| {
            let mut all = groups.concat();
            stepper::sort(&mut all);
            all
        };
        let mut groups = separate(&cells(&universe), rule, 2, window, &Interrupt::default()).unwrap();
        universe.advance(window).unwrap();
        prop_assert_eq!(joined(&groups), cells(&universe));
        for _ in (0..window).filter(|_| grid.is_empty()) {
            for group in &mut groups {
                *group = stepper::step(group, rule.transition().at(universe.generation()));
            }
            universe.advance(1).unwrap();
            prop_assert_eq!(joined(&groups), cells(&universe));
        }
    }
}
