//! Going to counted objects, and finding and replacing copies.

use super::script::Cue;
use super::{User, key};
use crate::geometry::{Point, Rect};
use crate::testing::{pattern, picture};

/// Three blocks and a blinker.
const ASH: &str = "#CXRLE Pos=0,0\n2o8b2o8b2o$2o8b2o8b2o6$5b3o!";
/// Two boats, of which the second is a mirror image, and a block.
const BOATS: &str = "#CXRLE Pos=0,0\n2o9b2o7b2o$obo7bobo7b2o$bo9bo!";

fn block_at(x: i64) -> Option<Rect> {
    Some(Rect::at(Point::new(x, 0), 2, 2))
}

fn on(source: &str, position: &str) -> User {
    let mut user = User::opening(source);
    user.answers("@", position);
    user
}

#[track_caller]
fn assert_cells(user: &mut User, rle: &str) {
    assert_eq!(user.cells(), picture(&pattern(rle).cells));
}

#[test]
fn a_row_of_the_census_leads_to_each_of_its_objects() {
    let mut user = User::opening(ASH);
    user.presses("i").sees("colour its cells").presses("Down").sees("go to it").presses("Enter");
    for (keys, position, x) in [("", 1, 0), (";", 2, 10), ("2 ;", 1, 0), (",", 3, 20)] {
        user.presses(keys).sees(&format!("{position} of 3")).sees("cursor on block");
        assert_eq!(user.app.selected(), block_at(x));
    }
    user.presses("Esc").does_not_see("of 3").presses("i End Enter").sees("cursor on blinker");
    user.presses("Esc i Down Up Enter").sees("cells by period");
}

#[test]
fn an_object_is_shown_in_a_generation_that_has_it() {
    let mut user = User::opening("#CXRLE Pos=0,0\n2o$o6$4o!");
    user.presses("i End Enter").sees("gen 2 ").sees("1 of 1").sees("cursor on block");
    user.presses("n").does_not_see("1 of 1").presses(";").sees("gen 2 ").sees("1 of 1");
    user.presses("Enter ;").sees("has changed").does_not_see("1 of 1");
}

#[test]
fn what_a_selection_would_become_alone_is_not_looked_for_among_its_neighbours() {
    let mut user = on("#CXRLE Pos=0,0\n4o$4o!", "0,0");
    user.presses("v 3 l i").sees("beehive").does_not_see("choose");
}

#[test]
fn a_glider_that_has_gone_round_a_torus_is_shown_on_the_grid() {
    let mut user = User::opening("x = 0, y = 0, rule = B3/S23:T20,20\nbo$2bo$3o8b2o$11b2o!");
    for _ in 0..4 {
        user.presses("Esc 1 9 n i End Enter").sees("1 of 1");
        assert!(user.pattern().cells.get(user.app.viewing.cursor()));
    }
}

#[test]
fn the_object_under_the_cursor_is_selected_whole() {
    let mut user = User::opening("pentadecathlon");
    user.presses("6 n");
    let cells = user.pattern().cells;
    let Point { x, y } = cells.points()[0];
    user.answers("@", &format!("{x},{y}")).presses(".");
    assert_eq!(user.app.selected(), cells.bounds());
    assert_eq!(on(ASH, "10,0").presses(".").app.selected(), block_at(10));
    on(ASH, "15,4").presses(".").sees("no small object");
    let unsettled = on("#CXRLE Pos=0,0\nb2o$2o$bo9b2o$11b2o!", "1,1").presses(".").app.selected();
    assert_eq!(unsettled, Some(Rect::at(Point::new(0, 0), 3, 3)));
}

#[test]
fn copies_are_found_of_the_object_the_selection_or_the_ghost() {
    on(ASH, "10,0").presses("Ctrl-F").sees("2 of 3").presses(";").sees("3 of 3");
    on(BOATS, "0,0").presses("v 2 l 2 j Ctrl-F").sees("1 of 2");
    on(ASH, "0,0").pastes("o$o$o!").presses("Ctrl-F").sees("1 of 1");
    on(ASH, "0,0").pastes("bo$2bo$3o!").presses("Ctrl-F").sees("no copy");
    on(ASH, "0,0")
        .presses(";")
        .sees("find something first")
        .presses("!")
        .sees("go to a copy first");
}

#[test]
fn copies_are_looked_for_again_after_an_edit_or_a_step() {
    let mut user = on(ASH, "0,0");
    user.presses("Ctrl-F x").does_not_see("of 3").presses(";").sees("1 of 2");
    assert_eq!(user.app.selected(), block_at(10));
    user.presses("n ;").sees("gen 1 ").sees("2 of 2");
    user.pastes("3o!").presses("n");
    let before = user.pattern();
    assert_eq!(user.presses("$").sees("go to a copy first").pattern(), before);
}

#[test]
fn the_ghost_replaces_one_copy_or_all_in_one_step_of_undo() {
    let mut user = on(BOATS, "0,0");
    let before = user.pattern();
    // The ghost reaches out of the first boat's box on the left, so out of the second's elsewhere.
    user.presses("Ctrl-F").pastes("3o!").sees("replace all").presses("!").sees("replaced 1");
    assert_cells(&mut user, "3o9b2o7b2o$11bobo7b2o$12bo!");
    assert_eq!(user.presses("u").pattern(), before);

    user.presses("Esc").answers("@", "0,0").presses("Ctrl-F").pastes("o!").presses("h k $");
    assert_cells(user.sees("replaced 2"), "o13bo$21b2o$21b2o!");
    assert_eq!(user.presses("u").pattern(), before);
}

#[test]
fn esc_cancels_a_replacement() {
    let mut user = on(ASH, "0,0");
    let before = user.pattern();
    user.presses("Ctrl-F").pastes("3o!");
    user.follows([Cue::Input(key("$")), Cue::FinishJob, Cue::FinishJob]);
    user.follows([Cue::Wait(std::time::Duration::from_millis(100))]).sees("finding copies");
    user.follows([Cue::Input(key("Esc")), Cue::FinishAll]);
    assert_eq!(user.pattern(), before);
}
