//! What happens to unsaved edits when they cannot be written.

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
