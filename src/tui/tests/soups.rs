//! Symmetric soups.

use std::collections::HashSet;

use super::{ColourDepth, Launch, User, launch};
use crate::config::SymmetryChoice;
use crate::geometry::Point;
use crate::rule::Transition;
use crate::soup::Symmetry;
use crate::tui::launch::Mode;
use crate::tui::overlay::pickers::in_words;

fn is_same_after_half_turn(user: &mut User) -> bool {
    let cells = user.pattern().cells;
    let bounds = cells.bounds().unwrap();
    let opposite = |at: Point| {
        Point::new(bounds.left + bounds.right - at.x, bounds.top + bounds.bottom - at.y)
    };
    bounds.points().all(|at| cells.get(at) == cells.get(opposite(at)))
}

#[test]
fn a_new_soup_leads_to_the_symmetries_and_a_choice_lasts() {
    let mut user = User::opening("glider");
    user.presses("r").sees("type :symmetry");
    assert!(!is_same_after_half_turn(&mut user));
    user.answers(":", "symmetry").sees("kaleidoscope").presses("End Enter");
    assert!(is_same_after_half_turn(&mut user));
    let first = user.cells();
    user.presses("r").does_not_see("symmetry");
    assert!(is_same_after_half_turn(&mut user));
    assert_ne!(user.cells(), first);

    user.presses("c v 9 l 9 j z");
    assert!(!is_same_after_half_turn(&mut user));
}

#[test]
fn each_symmetry_has_words_of_its_own() {
    let words: HashSet<_> = Symmetry::ALL.iter().map(|&symmetry| in_words(symmetry)).collect();
    assert!(words.len() == Symmetry::ALL.len() && !words.contains(""));
}

#[test]
fn the_screensaver_varies_the_symmetry_unless_one_was_asked_for() {
    let series = |symmetry| {
        let launch = Launch { mode: Mode::Screensaver, symmetry, ..launch("glider") };
        let mut user = User::launching(launch, ColourDepth::None);
        (0..40).map(|_| user.app.soups.next(Transition::LIFE).symmetry).collect::<Vec<_>>()
    };
    let plain = Symmetry::default();
    let varied = series(None);
    assert!(varied.contains(&plain) && varied.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(series(Some(SymmetryChoice::Always(plain))), [plain; 40]);
}

#[test]
fn soups_have_only_the_symmetries_of_their_rule() {
    let mut user = User::opening("glider");
    user.answers(":", "symmetry").presses("End Enter").answers("R", "B2/S34H");
    let before = user.cells();
    user.presses("r").sees("D8_4 does not suit");
    assert_eq!(user.cells(), before);
    user.answers(":", "symmetry").sees("diagonal").does_not_see("kaleidoscope");
    user.presses("Home Enter");
    for _ in 0..8 {
        let before = user.cells();
        user.presses("r");
        assert_ne!(user.cells(), before);
    }
}
