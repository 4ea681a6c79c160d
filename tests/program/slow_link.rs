//! A terminal that is slow to answer the queries behind the frames.

use crate::Home;
use crate::terminal::{Terminal, wait_until};

const ANSWER: &str = "\x1b[?62c";

#[test]
fn keys_work_while_frames_are_unanswered_and_the_last_state_is_drawn() {
    let home = Home::new();
    let mut terminal = Terminal::running(&home, "lifescope");
    // From here on the terminal is one that answers, and then every answer is lost.
    terminal.shows("running").types(ANSWER).shows("gen 2");
    terminal.types(" ").shows("paused").types("g500\r").shows("gen 500").types("sa.rle\r");
    wait_until(|| home.path("a.rle").exists());
    assert_eq!(terminal.shows("saved").types("q").exit_status(), 0);
}
