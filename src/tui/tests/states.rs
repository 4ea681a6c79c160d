//! Rules with more states, and hexagonal ones, on the screen.

use crossterm::event::MouseButton::Left;
use crossterm::event::MouseEventKind::{Down, Up};
use insta::assert_snapshot;

use super::{ColourDepth, Launch, User, launch};
use crate::document::saving::recovery::Recovery;
use crate::library::read_file;

const STAR_WARS: &str = "x = 3, y = 1, rule = 345/2/4\nABC!";
const HISTORY: &str = "x = 4, y = 2, rule = LifeHistory\nABCD$EF!";

fn states(user: &mut User) -> Vec<u8> {
    user.pattern().cells.points_with_states().into_iter().map(|(_, state)| state).collect()
}

#[test]
fn each_state_has_a_glyph_where_there_is_no_colour() {
    assert_snapshot!("history_states", User::opening(HISTORY).screen());
    User::opening(STAR_WARS).presses("k [ [").sees("BC");
}

#[test]
fn the_state_to_draw_with_is_chosen_and_the_one_under_the_cursor_named() {
    let mut user = User::opening(STAR_WARS);
    user.sees("on state 2")
        .presses("B 3")
        .sees("Draw state 3")
        .presses("Enter")
        .sees("drawing state 3");
    assert_eq!(states(user.presses("Enter")), [1, 3, 3]);
    assert_eq!(states(user.presses("Enter")), [1, 3]);
    assert_eq!(states(user.presses("B B Enter Enter")), [1, 1, 3]);
    User::opening("glider").presses("B").sees("only dead and live cells");
}

#[test]
fn states_survive_turning_pasting_going_back_undo_and_recovery() {
    let folder = tempfile::tempdir().unwrap();
    let recovery = Recovery::new(Some(folder.path().to_owned()));
    let launch = Launch { recovery: recovery.clone(), ..launch(STAR_WARS) };
    let mut user = User::launching(launch, ColourDepth::True);
    assert_eq!(states(user.presses("X")), [3, 2, 1]);
    let pasted = user.presses("y p j j j X Enter Esc").pattern();
    assert_eq!(states(&mut user), [3, 2, 1, 1, 2, 3]);
    assert_eq!(user.presses("n n n 0").pattern(), pasted);
    assert_eq!(user.presses("c u").pattern(), pasted);
    recovery.write().unwrap();
    assert_eq!(read_file(recovery.latest().unwrap()).unwrap().pattern, pasted);
}

#[test]
fn a_change_of_rule_that_drops_states_says_so_and_is_undone() {
    let mut user = User::opening(HISTORY);
    let start = user.presses("y").pattern();
    assert_eq!(
        states(user.answers("R", "B3/S23").sees("drops states").sees("u undoes")),
        [1, 1, 1]
    );
    assert_eq!(states(user.presses("p j j j Enter Esc")), [1; 6]);
    assert_eq!(user.presses("u u").pattern(), start);
}

#[test]
fn a_turn_that_the_rule_does_not_respect_warns() {
    let mut user = User::opening("x = 2, y = 2, rule = B2/S34H\n2o$o!");
    user.presses(">").sees("will behave differently");
    User::opening("x = 2, y = 2, rule = B3/S2-i34q\n2o$o!")
        .presses(">")
        .does_not_see("differently");
}

#[test]
fn a_hexagonal_rule_staggers_its_rows_and_clicks_still_find_their_cell() {
    let ring = "x = 3, y = 3, rule = B2/S34H\n2o$obo$b2o!";
    assert_snapshot!("hexagonal", User::opening(ring).screen());
    for (column, row) in [(0, 0), (17, 7), (41, 12), (76, 21)] {
        let mut user = User::opening(ring);
        user.presses("c").points(Down(Left), column, row).points(Up(Left), column, row);
        let line = user.screen().lines().nth(row.into()).unwrap().to_owned();
        assert!("┏━┓┗┛".contains(line.chars().nth(column.into()).unwrap()), "{}", user.screen());
        assert_eq!(user.pattern().cells.points(), [user.app.viewing.cursor()]);
    }
}
