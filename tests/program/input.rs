//! What is not a key never runs as keys.

use std::thread;
use std::time::Duration;

use crate::Home;
use crate::terminal::Terminal;

fn paused_glider(home: &Home) -> Terminal {
    let mut terminal = Terminal::running(home, "exec lifescope glider --paused");
    terminal.shows("pop 5");
    terminal
}

#[test]
fn an_unmarked_paste_becomes_a_ghost() {
    let commented = format!("{}x = 3, y = 1\r3o!\r", "#C save, clear and quit\r".repeat(400));
    for text in [&commented, "0 1 1\r1 1 0\r", "[[0,1,1],[1,1,0]]", "xq4_153", "3o!"] {
        let home = Home::new();
        let mut terminal = paused_glider(&home);
        terminal.sends(text.as_bytes()).shows("Enter stamp").shows("gen 0  pop 5");
        assert_eq!(terminal.types("\x03").exit_status(), 0);
    }
}

#[test]
fn an_unmarked_path_opens() {
    let home = Home::new();
    home.write("row.rle", "7o!");
    let mut terminal = paused_glider(&home);
    terminal.sends(home.path("row.rle").to_str().unwrap().as_bytes()).shows("pop 7");
    assert_eq!(terminal.types("q").exit_status(), 0);
}

#[test]
fn keys_that_come_together_are_keys() {
    let home = Home::new();
    let mut terminal = paused_glider(&home);
    terminal.sends(b"nnn").shows("gen 3").sends(b"g50\r").shows("gen 50");
    assert_eq!(terminal.types("q").exit_status(), 0);
}

#[test]
fn answers_and_a_click_that_come_in_pieces_run_no_commands() {
    let home = Home::new();
    let mut terminal = paused_glider(&home);
    for byte in b"\x1b[?62;4c\x1bP>|q\x1b\\\x1b\x1b[<0;3;3M\x1b[<0;3;3m".chunks(1) {
        terminal.sends(byte);
        thread::sleep(Duration::from_millis(1));
    }
    terminal.shows("gen 0  pop 6");
    assert_eq!(terminal.types("\x03").exit_status(), 0);
}

#[test]
fn one_ctrl_c_is_enough_after_a_flood_and_within_a_paste() {
    for before in ["\x1b[<35;9;9M".repeat(20_000), format!("\x1b[200~{}", "bo$".repeat(20_000))] {
        let home = Home::new();
        let mut terminal = paused_glider(&home);
        assert_eq!(terminal.sends(before.as_bytes()).types("\x03").exit_status(), 0);
    }
}
