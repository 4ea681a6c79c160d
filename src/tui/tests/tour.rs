//! The tour, and lessons from files.

use std::fs;

use super::{ColourDepth, Launch, User, launch};
use crate::limits::DEFAULT_MEMORY;
use crate::testing::picture;
use crate::tui::lesson::Lesson;

fn at_stop(number: usize) -> User {
    let mut user = User::opening("glider");
    user.presses(&"Tab ".repeat(number));
    user
}

fn lesson(source: &str) -> Result<Lesson, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.toml");
    fs::write(&path, source).unwrap();
    Lesson::read(&path, DEFAULT_MEMORY).map_err(|error| error.to_string())
}

#[test]
fn each_rule_has_a_board_with_the_cursor_on_a_cell_that_it_decides() {
    let mut user = User::opening("glider");
    user.presses("Tab").sees("1 of 12").sees("dies (loneliness").sees("Esc leave");
    user.presses("Tab").sees("2 of 12").sees("lives on (survival");
    user.presses("Tab").sees("3 of 12").sees("dies (crowding");
    user.presses("Tab").sees("4 of 12").sees("born (birth");
    user.presses("Shift-Tab").sees("3 of 12").presses("u").sees("4 of 12");
}

#[test]
fn what_the_captions_promise_happens() {
    assert_eq!(at_stop(1).presses("n").pattern().population(), 0);
    assert_ne!(at_stop(5).presses("n").cells(), at_stop(5).cells());
    assert_eq!(at_stop(5).presses("l Enter n").cells(), ".OO./O..O/.OO.");
    assert_eq!(at_stop(8).presses("Enter").cells(), ".OO/OO./.O.");
    let gun = at_stop(9).pattern();
    assert_eq!(
        at_stop(9).waits(1000).presses("Enter").waits(1000).presses("0").cells(),
        picture(&gun.cells)
    );
    assert_eq!(at_stop(10).answers("g", "60").pattern().population(), 0);
}

#[test]
fn leaving_brings_back_the_users_cells_and_the_tour_goes_on_from_there() {
    let mut user = User::opening("glider");
    let (own, camera) = (user.presses("4 l Enter n ]").pattern(), user.app.viewing.camera());
    user.presses("Tab n Enter Tab Tab Esc").does_not_see("of 12").does_not_see("survival");
    assert_eq!((user.pattern(), user.app.viewing.camera()), (own, camera));
    user.presses("Tab").sees("3 of 12");

    let drawn = user.presses("c Enter").pattern();
    assert_eq!(user.presses("Esc").does_not_see("of 12").pattern(), drawn);
}

#[test]
fn every_stop_opens_and_the_last_ends_the_tour() {
    let mut user = User::opening("glider");
    let own = user.pattern();
    for number in 1..=12 {
        user.presses("Tab").sees(&format!(" {number} of 12"));
    }
    assert_eq!(user.sees("Tab finish").presses("Tab").sees("that was the tour").pattern(), own);
    user.presses("Tab").sees(" 1 of 12");
}

#[test]
fn the_manuals_lesson_plays_as_windows_saves_it() {
    let manual = include_str!("../../../docs/lessons.md");
    let source = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let lesson = lesson(&format!("\u{feff}{}", source.replace('\n', "\r\n"))).ok();
    let mut user = User::launching(Launch { lesson, ..launch("block") }, ColourDepth::None);
    assert_eq!(user.sees("1 of 2").sees("Press n").cells(), "OOO");
}

#[test]
fn a_mistake_in_a_lesson_is_named_with_its_place() {
    let long = format!("text = '{}'\npattern = 'block'", "word ".repeat(200));
    for (rest, expected) in [
        ("text = ''", "line 2: a stop needs either `pattern` or `cells`"),
        ("text = ''\npattern = 'no-such-thing'", "line 2: \"no-such-thing\" is neither a file"),
        ("text = ''\npattern = '../a.rle'", "outside the lesson's folder"),
        ("text = '{jump}'\npattern = 'block'", "there is no action \"jump\""),
        ("text = ''\nsped = 3", "line 5: unknown field `sped`"),
        ("text = ''\npattern = 'block'\nspeed = 0", "at least 1"),
        ("text = ''\ncells = 'x = 3, y = 1, rule = Nope\\n'", "the pattern of stop 1"),
        (&long, "share it between two stops"),
    ] {
        let error = lesson(&format!("\n[[stop]]\ntitle = 'A'\n{rest}")).err().unwrap();
        assert!(error.contains(expected), "{error}");
    }
    assert!(lesson("").err().unwrap().contains("at least one [[stop]]"));
}
