//! Files with more than two states, through the command line.

use crate::Home;

/// A blinker, with marks far to its right.
const MARKED: &str = "x = 30, y = 1, rule = LifeHistory\nACE25.BD!\n";

#[test]
fn marks_are_saved_but_not_counted() {
    let home = Home::new();
    assert_eq!(home.run("run - -g 0", MARKED), (0, MARKED.to_owned(), String::new()));
    let (_, json, _) = home.run("run - -g 0 --format json", MARKED);
    assert!(json.contains(r#""population":3,"#) && json.contains(r#""width":3,"#), "{json}");
}

#[test]
fn a_grid_must_hold_the_marks_unless_the_rule_drops_them() {
    let home = Home::new();
    let (status, _, errors) = home.run("run - -g 0 --size 5x5", MARKED);
    assert!(status == 1 && errors.contains("30x1"), "{errors}");
    let (_, rows, warnings) = home.run("run - -g 0 --size 5x1 --rule Life --format grid", MARKED);
    assert_eq!(rows, "01110\n");
    assert!(warnings.contains("drops the marks"), "{warnings}");
}

#[test]
fn an_apgcode_takes_the_meaning_of_its_states_from_the_flag() {
    let rle = Home::new().output("run xq1_03_3 --rule /2/3 -g 0");
    assert!(rle.ends_with("rule = /2/3\nBA$BA!\n"), "{rle}");
}
