//! The analysis under Larger than Life.

use super::explain::{Counts, Fate};
use super::{identify, object_at};
use crate::geometry::{Point, Rect};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::testing::{naive_states, pattern, rule};
use crate::universe::{Settings, Universe};

const LIFE: &str = "R1,C0,S2-3,B3";

fn drawn(rule: &str, rle: &str) -> Pattern {
    pattern(&format!("x = 0, y = 0, rule = {rule}\n{rle}!"))
}

fn report(rule: &str, rle: &str) -> Vec<String> {
    identify(&drawn(rule, rle), 40, Settings::default(), &Interrupt::default()).unwrap().report()
}

#[test]
fn a_whole_pattern_gets_its_period_speed_and_apgcode() {
    let glider = report(LIFE, "bo$2bo$3o");
    assert_eq!(
        glider,
        [
            "glider: spaceship, period 4, c/4 diagonal",
            "xq4_153",
            "5 cells, heat 4.0, mod 2, symmetry C1"
        ]
    );
    // At range 1 these two would be separate, and die.
    assert_eq!(report("R3,C0,S1,B", "o2bo"), ["still life of 2 cells", "xs2_9"]);
    assert_eq!(report("R1,C3,S,B2", "2A$2B")[0], "spaceship, period 1, c orthogonal");
}

#[test]
fn what_settles_gets_its_census() {
    for grid in ["", ":P60,60"] {
        let report = report(&format!("R3,C0,S1,B{grid}"), "9$9bo2bo9bo");
        assert!(report[0].starts_with("settles at generation 1 with 2 cells"), "{report:?}");
        assert_eq!(report[1..], ["     1  unnamed  xs2_9"]);
    }
    assert_eq!(report(LIFE, "2o9bo$2o10bo$10b3o")[0], "settles at generation 0 with 9 cells");
    let universe = Universe::new(&drawn("R3,C0,S1,B", "o2bo")).unwrap();
    assert_eq!(object_at(&universe, Point::new(0, 0)).as_deref(), Some("xs2_9"));
}

#[test]
fn every_fate_is_what_happens() {
    for text in ["R3,C0,S8-20,B9-14,NC:T12,10", "R2,C3,S5-12,B6-9,NL", "R2,C0,S3-9,B0-7:P12,10"] {
        let soup = Rect::centred(12, 10).points().filter(|at| (at.x * at.x + 7 * at.y) % 3 == 0);
        let cells = soup.map(|at| (at, 1)).collect();
        let start = Pattern { cells, rule: rule(text), ..Pattern::default() };
        let mut universe = Universe::new(&start).unwrap();
        for generation in 0..3 {
            let now = universe.pattern().cells.points_with_states();
            let next = naive_states(&now, start.rule, generation);
            let background = start.rule.transition().background(generation + 1);
            let counts = Counts::of(&universe, Rect::centred(12, 10));
            for cell in Rect::centred(12, 10).points() {
                let will_live = matches!(counts.fate(cell).unwrap(), Fate::Born | Fate::Survives);
                assert_eq!(will_live, next.contains(&(cell, 1)) != background, "{text}");
            }
            universe.advance(1).unwrap();
            assert_eq!(universe.pattern().cells.points_with_states(), next, "{text}");
        }
    }
}

#[test]
fn a_count_above_9_is_given_in_the_sentence() {
    let universe = Universe::new(&drawn("R3,C0,M1,S12..20,B30..31,NM", "4o$4o$4o")).unwrap();
    let cell = Point::new(0, 0);
    let counts = Counts::of(&universe, Rect::at(cell, 1, 1));
    assert_eq!(counts.neighbours(cell), None);
    assert_eq!(
        counts.sentence(cell).unwrap(),
        "Alive with 11 live neighbours: lives on (it counts itself too, and the rule has S12)."
    );
}
