//! What happens to unsaved edits when they cannot be written, and to a pattern's credit.

use crate::Home;
use crate::terminal::Terminal;

const NOWHERE_TO_WRITE: &str = "TMPDIR=/dev/null/none lifescope glider --paused";

#[test]
fn quitting_offers_to_stay_and_tries_again() {
    let home = Home::new();
    home.write("lifescope/recovery", "a file where the folder should be");
    let mut terminal = Terminal::running(&home, NOWHERE_TO_WRITE);
    terminal.shows("pop 5").types("\r").shows("pop 6").types("q").shows("y yes");
    terminal.types("n").shows("autosave failed").shows("q quit");
    std::fs::remove_file(home.path("lifescope/recovery")).unwrap();
    assert_eq!(terminal.types("q").shows("--resume").exit_status(), 0);
}

#[test]
fn leaving_all_the_same_is_a_failure() {
    let home = Home::new();
    home.write("lifescope/recovery", "a file where the folder should be");
    let mut terminal = Terminal::running(&home, NOWHERE_TO_WRITE);
    terminal.shows("pop 5").types("\r").shows("pop 6").types("q").shows("y yes").types("y");
    assert_eq!(terminal.shows("were not kept").exit_status(), 1);
}

#[test]
fn another_rule_takes_anothers_name_off_a_pattern_and_leaves_the_users_own() {
    let home = Home::new();
    let notes = |arguments: &str| {
        let rle = home.output(&format!("run {arguments} --format rle"));
        let is_note = |line: &&str| line.starts_with('#') && !line.starts_with("#CXRLE");
        rle.lines().filter(is_note).collect::<Vec<_>>().join(" ")
    };
    let derived = "#C Derived from Gosper glider gun (Bill Gosper, 1970).";
    assert_eq!(notes("gosper-glider-gun --rule HighLife"), derived);
    home.write("a.rle", "#N Bar\n#O Ann\n#C Old.\nx = 3, y = 1\n3o!");
    assert_eq!(notes("a.rle --rule HighLife"), "#C Derived from Bar (Ann). #C Old.");
    assert_eq!(notes("a.rle --rule Life:T9,9"), "#N Bar #O Ann #C Old.");

    let mut terminal = Terminal::running(&home, "lifescope 3o! --paused");
    terminal.shows("pop 3").types("I").shows("Enter edit").types("\r").shows("Describe");
    terminal.types("Bar").shows("Bar").types("\t").types("Ann").shows("Ann").types("\x03");
    assert_eq!(terminal.shows("--resume").exit_status(), 0);
    assert_eq!(notes("a.rle --rule HighLife"), "#N Bar #O Ann #C Old.");
}
