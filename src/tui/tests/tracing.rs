//! Going to the birth of an object, and through the reaction that made it.

use super::User;

/// A pi-heptomino that has settled, with the cursor on a block of its ash.
fn at_a_block() -> User {
    let mut user = User::opening("3o$obo$obo!");
    user.answers("g", "200").presses("i").sees("block").presses("Down Enter");
    user
}

fn dimmed(user: &User) -> usize {
    user.screen().matches('░').count()
}

#[test]
fn a_trace_goes_to_the_birth_and_dims_the_rest_until_it_is_ended() {
    let mut user = at_a_block();
    assert_eq!(dimmed(&user), 0);
    user.presses("W").sees("born in generation").sees("from a pi-heptomino");
    let born = user.app.shown_trace().unwrap().born;
    assert_eq!(user.app.display.scene().generation, born);
    assert!(dimmed(&user) > 0, "{}", user.screen());
    user.presses("b").sees("born in generation");
    assert_eq!(user.app.display.scene().generation, born - 1);
    user.presses("Esc");
    assert!(dimmed(&user) == 0 && !user.screen().contains("born in"));
}

#[test]
fn the_predecessor_becomes_a_ghost_and_an_edit_ends_the_trace() {
    let mut user = at_a_block();
    user.presses("W y").sees("copied 7 cells").presses("p");
    assert_eq!(user.app.editor.ghost().unwrap().cells().population(), 7);
    user.presses("Enter");
    assert!(user.app.shown_trace().is_none());
}

#[test]
fn what_was_never_made_has_no_trace() {
    User::opening("2o$2o!").presses("W").sees("there from the start");
    User::opening("o!").presses("W").sees("stays for good");
}
