//! Whose pattern it is, and what is written about it.

use std::fs;

use tempfile::tempdir;

use super::User;
use super::recovery::with_recovery;
use crate::library::read_file;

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

#[test]
fn an_edited_file_gives_up_anothers_name_and_loses_no_word() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("theirs.rle");
    fs::write(&file, "#N Bar\n#O Ann\n#C Found in May.\nx = 3, y = 1\n3o!").unwrap();
    let mut user = User::opening("glider");
    assert_eq!(user.pastes(file.to_str().unwrap()).presses("n").pattern().name(), Some("Bar"));
    user.presses("0 I Enter Down Down Down").types("My note.").presses("Enter");
    user.presses("Enter l Enter s Enter").sees("saved");
    let saved = read_file(&file).unwrap().pattern;
    assert_eq!((saved.name(), saved.author()), (None, None));
    assert_eq!(saved.comments(), ["Derived from Bar (Ann).", "Found in May.", "My note."]);
    assert_eq!(user.presses("u u").pattern().author(), Some("Ann"));
}

#[test]
fn a_typed_name_stays_through_edits_when_its_file_is_opened_another_day() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("mine.rle").to_str().unwrap().to_owned();
    let (mut user, _) = with_recovery(&folder.path().join("my recovery"));
    user.presses("c Enter I Enter")
        .types("Dot")
        .presses("Tab")
        .types("Me")
        .presses("Enter l Enter");
    user.presses("s").pastes(&file).presses("Enter q");

    for (recovery, author) in [("my recovery", Some("Me")), ("another's recovery", None)] {
        let (mut user, _) = with_recovery(&folder.path().join(recovery));
        assert_eq!(user.pastes(&file).presses("j Enter").pattern().author(), author);
    }
}

#[test]
fn a_long_line_is_pasted_whole() {
    let long = "word ".repeat(500) + "end";
    let mut user = User::opening("3o!");
    user.presses("I Enter Tab Tab").pastes(&long).presses("Down Down Enter");
    assert_eq!(user.pattern().comments(), [long]);
}
