//! Drawing, selecting and pasting.

use crossterm::event::Event as Input;
use crossterm::event::MouseButton::Left;
use crossterm::event::MouseEventKind::{Down, Drag, Up};

use super::User;

const GLIDER: &str = ".O./..O/OOO";

#[test]
fn enter_toggles_the_cell_under_the_cursor() {
    let mut user = User::opening("glider");
    assert_eq!(user.presses("Enter Left Up Enter").sees("*unsaved").cells(), "OO./.OO/OOO");
    assert_eq!(user.presses("u u").does_not_see("*unsaved").cells(), GLIDER);
}

#[test]
fn a_click_changes_exactly_the_cell_that_the_cursor_then_marks() {
    for zoom in ["] ]", "", "[", "[ [", "[ [ ["] {
        for (column, row) in [(0, 0), (17, 6), (79, 21)] {
            let mut user = User::opening("o!");
            user.presses("Enter").presses(zoom);
            user.points(Down(Left), column, row).points(Up(Left), column, row);
            assert_eq!(user.pattern().cells.points(), [user.app.viewing.cursor()], "{zoom}");
        }
    }
}

#[test]
fn a_fast_drag_has_no_gaps_and_is_one_undo_step() {
    let mut user = User::opening("o!");
    user.presses("c");
    let stroke = |user: &mut User, end| {
        user.points(Down(Left), 0, 0).points(Drag(Left), end, 0).points(Up(Left), end, 0).cells()
    };
    assert_eq!(stroke(&mut user, 39), "OOOOOOOOOO");
    assert_eq!(stroke(user.presses("_"), 11), "OOOOOOO");
    assert_eq!(user.presses("u").cells(), "OOOOOOOOOO");
    assert_eq!(user.presses("u").cells(), "");
}

#[test]
fn a_selection_is_edited_alone() {
    // The cursor starts in the middle, and these keys select the top two rows.
    let edits = [
        ("x", "OOO"),
        ("d", "OOO"),
        ("C", "O./.O"),
        ("X", ".O./O../OOO"),
        ("Y", "..O/.O./OOO"),
        ("m k k Enter", ".O./..O/.../.../OOO"),
    ];
    for (keys, expected) in edits {
        let mut user = User::opening("glider");
        assert_eq!(user.presses("h v k l l").presses(keys).cells(), expected, "{keys}");
        assert_eq!(user.presses("u").cells(), GLIDER, "{keys}");
    }
}

#[test]
fn rotating_four_times_changes_nothing() {
    let mut user = User::opening("lwss");
    let start = user.pattern();
    assert_ne!(user.presses("Ctrl-A >").pattern(), start);
    assert_eq!(user.presses("> > >").pattern().cells, start.cells);
}

#[test]
fn filling_stays_inside_the_selection() {
    let mut user = User::opening("o!");
    user.presses("v l l l l l l j j j j j z");
    let (area, filled) = (user.app.selected().unwrap(), user.pattern());
    assert!(filled.population() > 5 && filled.cells.fits(area));
}

#[test]
fn a_ghost_is_turned_advanced_and_stamped_as_often_as_wanted() {
    let mut user = User::opening("3o!");
    user.presses("y");
    assert_eq!(user.script.copied, ["x = 3, y = 1, rule = B3/S23\n3o!\n"]);
    assert_eq!(user.presses("p l l l").cells(), "OOO");
    user.presses("> Enter l l l a Enter Esc");
    assert_eq!(user.cells(), "....O..../OOO.O.OOO/....O....");
}

#[test]
fn pasted_rle_becomes_a_ghost_with_any_line_ending() {
    let text = "#C quite a crowd\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    for ending in ["\n", "\r", "\r\n"] {
        let inputs = vec![Input::Paste(text.replace('\n', ending))];
        let mut user = User::opening("o!");
        assert_eq!(user.presses("Enter").sends(inputs).sees("Enter stamp").cells(), "");
        assert_eq!(user.presses("Enter").cells(), GLIDER);
    }
}

#[test]
fn rubbish_and_what_does_not_fit_are_refused() {
    let mut user = User::opening("example-1");
    let start = user.pattern();
    user.pastes("quit, clear and run").sees("the pasted text").presses("Esc");
    user.pastes("11o!").sees("does not fit the 10x5 grid; O opens it").does_not_see("stamp");
    assert_eq!(user.pattern(), start);
    assert_eq!(user.presses("O").pattern().population(), 11);
}

#[test]
fn the_edges_go_round_and_never_drop_a_cell() {
    let mut user = User::opening("000000\n001000\n000100\n011100\n000000\n");
    user.presses("w").sees("wrap").presses("w").sees("unbounded").answers("g", "4000");
    assert_eq!(user.presses("w").sees("dead edges").cells(), GLIDER);
}

#[test]
fn the_rule_picker_lists_families_and_offers_a_nearby_rule() {
    let mut user = User::opening("glider");
    user.presses("R").sees("Conway's own").presses("Tab Tab").sees("Rule: isotropic");
    assert_eq!(user.presses("Enter").pattern().rule.to_string(), "B3/S2-i34q");
    let nearby = user.presses("R Ctrl-R").sees("one small change").presses("Enter").pattern().rule;
    assert_ne!(nearby.to_string(), "B3/S2-i34q");
    assert_eq!(user.presses("u").pattern().rule.to_string(), "B3/S2-i34q");
}

#[test]
fn the_rule_is_chosen_by_name_or_typed() {
    let mut user = User::opening("glider");
    user.answers("R", "highl").sees("B36/S23").answers("R", "B2/S7").sees("B2/S7");
    user.answers("R", "NoSuchRule").sees("cannot run the rule").presses("Esc");
    assert_eq!(user.pattern().rule.to_string(), "B2/S7");
    assert_eq!(user.presses("u u").pattern().rule.to_string(), "B3/S23");
}

#[test]
fn a_move_ends_with_the_pattern_that_it_began_in() {
    let mut user = User::opening("glider");
    user.presses("Ctrl-A m").sees("put down").presses("r").does_not_see("put down");
}
