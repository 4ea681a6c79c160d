//! Counts, step sizes, positions, marks and viewer scripts.

use crossterm::event::MouseEventKind;

use super::{ColourDepth, Launch, User, launch};
use crate::config::Binding;
use crate::geometry::Point;
use crate::tui::input::keymap::Keymap;
use crate::tui::viewport::zoom::Zoom;

#[test]
fn a_count_multiplies_one_move_or_step() {
    let mut user = User::opening("glider");
    let start = user.app.viewing.cursor();
    user.presses("4 5").sees("45 times the next move").presses("l j 1 0 k");
    assert_eq!(user.app.viewing.cursor(), start.offset(45, -9));
    user.presses("3 0 n").sees("gen 30 ").presses("7 b n").sees("gen 24 ");
    user.presses("5 Esc n").sees("gen 25 ").presses("0").sees("gen 0 ");
    let far = "9 ".repeat(30) + "L ";
    user.presses(&far.repeat(3)).sees("at 4611686018427387");
}

#[test]
fn a_digit_that_the_user_has_bound_is_no_count() {
    let binding = Binding { action: "step".into(), keys: vec!["5".into()], place: String::new() };
    let (keymap, _) = Keymap::with(&[binding]).unwrap();
    let mut user = User::launching(Launch { keymap, ..launch("glider") }, ColourDepth::None);
    user.presses("5").sees("gen 1 ").presses("2 0 5").sees("gen 21 ");
}

#[test]
fn stepping_and_running_keep_to_the_step_size() {
    let mut user = User::opening("gosper-glider-gun");
    user.answers("N", "0").sees("at least 1").presses("Esc").answers("N", "30").sees("step 30");
    user.presses("n").sees("gen 30 ").presses("3 n b").sees("gen 90 ").presses("Space");
    for _ in 0..10 {
        assert_eq!(user.waits(130).pattern().generation % 30, 0);
    }
    assert_eq!(user.presses("Space").pattern().generation, 90 + 19 * 30);
}

#[test]
fn marks_and_jumps_lead_back() {
    let mut user = User::opening("glider");
    let home = user.app.viewing.camera();
    user.presses("M a").answers("@", "1000, -20").sees("at 1000,-20").presses("[ M b");
    let away = user.app.viewing.camera();
    assert_eq!(away.centre, Point::new(1000, -20));
    assert_eq!(user.presses("'").sees("a b a marked view").presses("a").app.viewing.camera(), home);
    assert_eq!(user.presses("' '").app.viewing.camera(), away);
    assert_eq!(user.presses("' '").app.viewing.camera(), home);
    user.presses("' c").sees("there is no mark c").answers("@", "1,2,3").sees("not a position");
    User::opening("example-1").answers("@", "900,0").sees("outside the grid");
}

#[test]
fn undoing_an_open_brings_back_the_view() {
    let mut user = User::opening("gosper-glider-gun");
    let view = user.presses("] ] 9 l 3 J").app.viewing.view();
    assert!(user.answers("o", "pulsar").app.viewing.view() != view);
    let pulsar = user.presses("[").app.viewing.view();
    assert!(user.presses("u").app.viewing.view() == view);
    assert!(user.presses("U").app.viewing.view() == pulsar);
}

#[test]
fn the_position_follows_whatever_moved_last() {
    let mut user = User::opening("glider");
    let cursor = user.app.viewing.cursor();
    let corner = user.app.viewing.camera().visible().corner();
    user.points(MouseEventKind::Moved, 0, 0).sees(&format!("at {corner}"));
    user.presses("l").sees(&format!("at {}", cursor.offset(1, 0)));
}

#[test]
fn an_empty_view_points_to_the_nearest_live_cell() {
    let mut user = User::opening("#CXRLE Pos=0,0\nx = 1, y = 1\no999bo!");
    user.answers("@", "1300,0").presses(&"] ".repeat(8)).sees("← live cells, 30");
    user.answers("@", "-100,-100")
        .sees("↘ live cells, 14")
        .presses("f")
        .does_not_see("live cells,");
}

#[test]
fn a_viewer_script_sets_the_view_and_pace_of_its_own_pattern() {
    let mut user = User::opening("#C [[ X 100 ZOOM 8 THEME 6 GPS 4 STEP 30 ]]\nx = 3, y = 1\n3o!");
    let centre = user.pattern().cells.bounds().unwrap().centre();
    assert_eq!(user.app.viewing.camera().centre.x, centre.x + 100);
    assert_eq!(user.app.viewing.camera().zoom, Zoom::HALF_ROW);
    user.sees("step 30  4/s").presses("n").sees("gen 30 ");
    user.answers("o", "pulsar").sees("15/s").presses("n").sees("gen 1 ");
}

#[test]
fn undo_and_redo_of_an_open_bring_back_each_patterns_pace() {
    let mut user = User::opening("#C [[ GPS 4 STEP 30 ]]\nx = 3, y = 1\n3o!");
    user.answers("o", "pulsar").presses("u").sees("step 30  4/s");
    user.presses("U").sees("15/s").presses("u n").sees("gen 30 ");
}

/// Two blocks, with nothing in the middle of the view.
const FAR_APART: &str = "#CXRLE Pos=0,0\nx = 1, y = 1\n2o$2o70000$300000b2o$300000b2o!";

#[test]
fn zooming_in_from_afar_keeps_live_cells_in_view() {
    let [mut keys, mut wheel] = [FAR_APART; 2].map(User::opening);
    for _ in 0..18 {
        keys.presses("]");
        wheel.points(MouseEventKind::ScrollUp, 30, 15);
        assert!([&keys, &wheel].iter().all(|user| !user.app.display.scene().raster.is_empty()));
    }
    keys.sees("zoom 8:1");
    wheel.sees("zoom 8:1");
}

#[test]
fn zooming_in_from_close_by_reaches_an_empty_place() {
    let mut user = User::opening(FAR_APART);
    let aim = user.presses(&"] ".repeat(18)).presses("[ [ [ [ 3 0 l").app.viewing.cursor();
    user.presses("] ] ]").sees("← live cells");
    assert_eq!(user.app.viewing.cursor(), aim);
    user.presses("[ [ [").does_not_see("live cells");
    for _ in 0..3 {
        user.points(MouseEventKind::ScrollUp, 70, 10);
    }
    user.sees("← live cells");
}

#[test]
fn a_key_goes_to_the_nearest_live_cell() {
    let mut user = User::opening(FAR_APART);
    user.answers("@", "-900,-5").presses(&"] ".repeat(18)).sees("live cells");
    user.presses("^").sees("at 0,0").sees("██").presses("' '").sees("at -900,-5");
    user.presses("c ^").sees("there are no live cells");
}

#[test]
fn fit_shows_the_ash_and_then_the_gliders_too() {
    let mut user = User::opening("r-pentomino");
    let cells = user.answers("g", "20000").pattern().cells;
    let in_view = |user: &mut User| cells.within(user.app.viewing.camera().visible()).population();
    assert_eq!(in_view(user.presses("F f").sees("f again fits them all")), 116 - 6 * 5);
    assert_eq!(in_view(user.presses("f").does_not_see("again")), 116);
    assert_eq!(in_view(user.presses("f")), 116 - 6 * 5);
    User::opening(FAR_APART).presses("f").does_not_see("again");
}
