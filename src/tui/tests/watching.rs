//! What is on the screen, and the ways of looking at it.

use crossterm::event::{Event as Input, MouseEventKind};
use insta::assert_snapshot;
use ratatui::layout::Position;

use super::{ColourDepth, Launch, User, launch};
use crate::config::Config;
use crate::render::THEMES;
use crate::tui::input::keymap::Keymap;
use crate::tui::launch::Mode;

#[test]
fn a_small_pattern_is_centred_and_large() {
    let mut user = User::opening("glider");
    assert_snapshot!("glider", user.screen());
    assert_snapshot!("glider_a_step_later", user.presses("n").screen());
}

#[test]
fn the_panels_and_overlays() {
    assert_snapshot!("help", User::opening("glider").presses("?").screen());
    assert_snapshot!("explain", User::opening("glider").presses("e").screen());
    assert_snapshot!("census", User::opening("r-pentomino").presses("i").screen());
    assert_snapshot!("bounded_grid", User::opening("example-1").screen());
}

#[test]
fn a_paused_screen_waits_for_ever_and_draws_nothing() {
    let mut user = User::opening("glider");
    let frames = user.points(MouseEventKind::Moved, 4, 3).script.frames;
    user.points(MouseEventKind::Moved, 5, 3).sends([]);
    assert_eq!((user.app.deadline(), user.script.frames), (None, frames));
}

#[test]
fn no_size_panics_or_changes_a_cell() {
    for keys in [
        "", "e G", "?", "o", ":", "R", "g", "i", "y p", "y p T", "I Enter", "'", "9 9 l", "v l l",
        "[ [ [ [", "] ] ]",
    ] {
        let mut user = User::opening("example-1");
        let before = user.presses(keys).pattern();
        for width in [1, 2, 3, 9, 40, 57, 200] {
            user.sends([1, 2, 3, 4, 8, 12, 50].map(|height| Input::Resize(width, height)));
        }
        assert_eq!(user.pattern(), before, "after {keys}");
    }
}

#[test]
fn the_cursor_shows_on_live_and_dead_cells_in_every_theme_depth_and_zoom() {
    for depth in [ColourDepth::None, ColourDepth::Sixteen, ColourDepth::Indexed, ColourDepth::True]
    {
        for (theme, source) in THEMES.iter().flat_map(|theme| [(theme, "o!"), (theme, "obo!")]) {
            let mut user = User::launching(Launch { theme: Some(theme), ..launch(source) }, depth);
            for _ in 0..5 {
                let canvas = |user: &User| {
                    user.script.terminal.backend().buffer().content[..80 * 22].to_vec()
                };
                let with_cursor = canvas(&user);
                let cursor = user.app.viewing.cursor();
                user.app.viewing.place_cursor(cursor.offset(1000, 0));
                assert_ne!(canvas(user.sends([])), with_cursor, "{depth:?} {}", theme.name);
                user.app.viewing.place_cursor(cursor);
                user.presses("[");
            }
        }
    }
}

#[test]
fn a_lone_glider_never_vanishes() {
    let mut user = User::opening("glider");
    user.app.viewing.place_cursor(crate::geometry::Point::new(1 << 60, 0));
    user.presses("[ [ [");
    for _ in 0..40 {
        assert!(user.presses("[").screen().contains(|c| ('⠁'..='⣿').contains(&c)));
    }
}

#[test]
fn the_wheel_zooms_at_the_pointer() {
    let (mut user, at) = (User::opening("gosper-glider-gun"), Position::new(12, 4));
    let cell = user.app.viewing.camera().cell_at(at.into());
    user.points(MouseEventKind::ScrollUp, at.x, at.y).sees("zoom 4:1");
    assert_eq!(user.app.viewing.camera().cell_at(at.into()), cell);
}

#[test]
fn fit_finds_a_pattern_and_follow_keeps_it_without_going_back_and_forth() {
    let mut user = User::opening("lwss");
    user.presses("L").answers("g", "1000").sees("f find the pattern");
    user.presses("f").does_not_see("find the pattern").presses("F");
    let mut centres = Vec::new();
    for _ in 0..120 {
        let bounds = user.presses("n").pattern().bounds().unwrap();
        assert!(user.app.viewing.camera().visible().encloses(bounds));
        centres.push(user.app.viewing.camera().centre);
    }
    assert!(centres.is_sorted_by_key(|at| at.x) || centres.is_sorted_by_key(|at| -at.x));
    assert!(centres.iter().all(|at| at.y == centres[0].y));
}

#[test]
fn explain_follows_edits() {
    let mut user = User::opening("3o!");
    user.presses("e k").sees("Dead with 3 live neighbours: born (birth: exactly 3).");
    user.presses("Enter").sees("Alive with 3 live neighbours: lives on");
}

#[test]
fn the_status_line_names_the_object_under_the_cursor_and_tells_of_settling() {
    User::opening("b2o$o2bo$b2o!").sees("pop 6  cursor on beehive");
    User::opening("000\n111\n000\n").presses("n n n").sees("settled, period 2");
    User::opening("example-2").presses("n n").sees("died out");
}

#[test]
fn identify_takes_the_selection_alone() {
    let mut user = User::opening("2o8b3o$2o!");
    user.presses("l l v l l l l l l k k i").sees("blinker: oscillator, period 2").sees("xp2_7");
}

#[test]
fn the_graph_follows_going_back() {
    let mut user = User::opening("acorn");
    user.presses("G").answers("g", "1e6").sees("generation 0 to 1,000,000");
    user.answers("g", "50").sees("generation 0 to 50");
}

#[test]
fn the_palette_performs_actions() {
    let mut user = User::opening("glider");
    user.presses(":").types("clea").sees("clear").presses("Enter").sees("pop 0");
}

#[test]
fn the_screensaver_shows_only_cells() {
    let user =
        User::launching(Launch { mode: Mode::Screensaver, ..launch("glider") }, ColourDepth::None);
    assert!(user.screen().chars().all(|c| " \n█".contains(c)), "{}", user.screen());
}

#[test]
fn configured_keys_work_and_show() {
    let keymap = |source| Keymap::with(&Config::parse(source, "c").unwrap().bindings);
    let keys = keymap("[keys]\nstep = '.'\nquit = 'Ctrl-Q'").unwrap().0;
    let mut user = User::launching(Launch { keymap: keys, ..launch("glider") }, ColourDepth::None);
    user.presses("n q").sees("gen 0").presses(".").sees("gen 1").sees("Ctrl-Q quit");
    user.presses("?").sees(". b  ").presses("PageDown").sees(".          one step forward");

    for (source, choice) in
        [("[keys]\nstpe = 'x'", "step-back"), ("[keys]\nstep = 'Entr'", "Enter")]
    {
        let message = keymap(source).unwrap_err().to_string();
        assert!(message.starts_with("c: line 2: ") && message.contains(choice), "{message}");
    }
}

#[test]
fn explain_speaks_of_a_cell_that_is_in_view() {
    let mut user = User::opening("glider");
    let viewing = &user.presses("F").answers("g", "400").presses("e").app.viewing;
    assert!(
        viewing.camera().centre.x > 50 && viewing.camera().visible().contains(viewing.cursor())
    );
}
