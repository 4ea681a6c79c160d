//! Whose pattern it is, and what is written about it.

use super::User;

#[test]
fn the_description_can_be_edited_and_that_undone() {
    let mut user = User::opening("3o!");
    user.presses("I").sees("Enter edit").presses("Enter").types("Bar").presses("Tab").types("Me");
    user.presses("Tab").types("One").pastes(" line\nand\rtwo").presses("Down Down Enter");
    let described = user.sees("*unsaved").sees("Bar").pattern();
    assert_eq!((described.name(), described.author()), (Some("Bar"), Some("Me")));
    assert_eq!(described.comments(), ["One line", "and", "two"]);
    assert_eq!(user.presses("u").pattern().name(), None);
}

#[test]
fn any_generation_can_become_the_first() {
    let mut user = User::opening("r-pentomino");
    let later = user.presses("5 0 n").pattern();
    let start = user.presses("I z").sees("gen 0 ").presses("9 n 0").pattern();
    assert_eq!((start.generation, start.cells), (0, later.cells));
}

#[test]
fn a_copy_of_the_whole_has_the_description_and_a_copy_of_a_part_has_none() {
    let mut user = User::opening("gosper-glider-gun");
    user.presses("y Ctrl-A y v 9 l 2 j y");
    let has_credit: Vec<_> = user.script.copied.iter().map(|rle| rle.contains("Gosper")).collect();
    assert_eq!(has_credit, [true, true, false]);
}

#[test]
fn an_edited_pattern_from_the_library_says_only_what_it_came_from() {
    let mut user = User::opening("3o!");
    let edited = user.answers("o", "gosper-glider-gun").presses("Enter").pattern();
    assert_eq!((edited.name(), edited.author()), (None, None));
    assert!(edited.comments()[0].starts_with("Derived from Gosper glider gun"));
}
