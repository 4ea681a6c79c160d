//! Running, going to a generation, and going back.

use super::{ColourDepth, Launch, User, launch};
use crate::pattern::Pattern;
use crate::testing::classic;
use crate::universe::Universe;

fn later(start: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(start).unwrap();
    universe.advance(generations).unwrap();
    universe.pattern()
}

#[test]
fn space_runs_and_a_step_pauses() {
    let mut user = User::opening("glider");
    user.presses("+").sees("30/s").presses("- - - - - - -").sees(" 1/s");
    user.presses("Space").sees("running").presses("n").sees("paused");
    user.presses(&"+ ".repeat(20)).sees("max speed");
}

#[test]
fn going_to_a_generation_and_back() {
    let (mut user, gun) = (User::opening("gosper-glider-gun"), classic("gosper-glider-gun"));
    user.answers("g", "10000").sees("gen 10,000  pop 1,713");
    assert_eq!(user.answers("g", "+990000").presses("b b b").pattern(), later(&gun, 999_997));
    assert_eq!(user.answers("g", "-7").answers("g", "77").pattern(), later(&gun, 77));
    assert_eq!(user.presses("0").pattern(), gun);
    user.presses("b").sees("the history starts at generation 0");
    user.answers("g", "soon").sees("is not a whole number");
}

#[test]
fn an_edit_in_the_past_starts_a_new_future() {
    let mut user = User::opening("r-pentomino");
    let edited = user.answers("g", "500").answers("g", "20").presses("Enter").pattern();
    assert_eq!(user.answers("g", "500").presses("b").pattern(), later(&edited, 479));
    assert_eq!(user.answers("g", "20").pattern(), edited);
    assert_eq!(user.presses("b").pattern(), later(&classic("r-pentomino"), 19));
}

#[test]
fn an_accident_costs_nothing() {
    for accident in ["r", "c", "w", "n", "o Enter"] {
        let mut user = User::opening("acorn");
        let work = user.presses("Enter n").pattern();
        let after = user.presses(accident).pattern();
        assert_ne!(after, work, "{accident}");
        assert_eq!(user.presses("u").pattern(), work, "{accident}");
        assert_eq!(user.presses("Ctrl-R").pattern(), after, "{accident}");
    }
}

#[test]
fn with_little_memory_the_past_is_recomputed() {
    let tight = Launch { history_memory: 20_000, ..launch("acorn") };
    let mut user = User::launching(tight, ColourDepth::None);
    user.answers("g", "3000").presses(&"b ".repeat(30));
    assert_eq!(user.pattern(), later(&classic("acorn"), 2970));
    assert_eq!(user.presses("0").pattern(), classic("acorn"));
}

#[test]
fn a_limit_stops_the_run_and_says_so() {
    let mut user = User::opening("#CXRLE Pos=4611686018427387000,0\nx = 3, y = 3\nbo$2bo$3o!");
    user.answers("g", "1e6").sees("limit of the coordinates").sees("pop 5");
}

#[test]
fn a_settled_grid_reaches_any_generation() {
    let mut user = User::opening("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!");
    let expected = later(&user.pattern(), 5).cells;
    user.presses(&"n ".repeat(40)).sees("period 32");
    assert_eq!(user.answers("g", "1000000000000000005").pattern().cells, expected);
}

#[test]
fn going_back_to_the_start_brings_the_camera_back_too() {
    let mut user = User::opening("gosper-glider-gun");
    let zoom = user.app.viewing.camera().zoom;
    assert!(user.answers("g", "1e6").presses("f").app.viewing.camera().zoom < zoom);
    assert!(user.presses("0").app.viewing.camera().zoom == zoom);
}

#[test]
fn running_keeps_to_the_speed() {
    let mut user = User::opening("glider");
    user.presses("Space");
    for _ in 0..20 {
        user.waits(101);
    }
    assert_eq!(user.sees("gen 30").pattern(), later(&classic("glider"), 30));
    user.presses("Space").waits(1000).sees("gen 30");
}

#[test]
fn a_followed_pattern_is_in_every_frame_however_fast_it_runs() {
    let mut user = User::opening("glider");
    user.presses("F").presses(&"+ ".repeat(9)).presses("Space");
    for _ in 0..5 {
        user.waits(100).sees("██");
    }
    assert!(user.pattern().generation > 10_000);
}
