//! Keys act in the order typed however late the replies come, and cancelling changes nothing.

use std::time::Duration;

use crossterm::event::Event as Input;
use proptest::prelude::*;
use proptest::sample::select;

use super::script::Cue;
use super::{User, key};
use crate::testing::seeded;

const A_WHILE: Cue = Cue::Wait(Duration::from_secs(1));
const ENDLESS_JOURNEY: &str = "g 1 e 1 5 Enter";

impl User {
    /// No reply comes meanwhile.
    fn types_ahead(&mut self, keys: &str) -> &mut Self {
        self.follows(keys.split_whitespace().flat_map(|name| [Cue::Input(key(name)), A_WHILE]))
    }

    /// The worker gets through a few frames, but not to any far generation.
    fn waits_briefly(&mut self) -> &mut Self {
        self.follows(vec![Cue::InterruptJob; 6])
    }

    /// A soup that neither settles nor can be jumped ahead.
    fn with_chaos() -> Self {
        let mut user = Self::opening("x = 3, y = 3, rule = B34/S34:T64,64\nb2o$2o$bo!");
        user.presses("r");
        user
    }
}

#[test]
fn a_paste_waits_for_the_copy_before_it() {
    let [mut patient, mut hasty] = ["glider"; 2].map(User::opening);
    for user in [&mut patient, &mut hasty] {
        user.presses("y").pastes("x = 3, y = 1\n3o!").presses("O");
    }
    patient.presses("y p 9 j Enter Esc");
    hasty.types_ahead("y p 9 j Enter Esc").waits(0);
    assert_eq!(hasty.sees("pop 6").pattern(), patient.pattern());
    assert!(hasty.app.editor.ghost().is_none());
}

#[test]
fn keys_wait_for_a_pattern_to_be_read() {
    let mut user = User::opening("glider");
    user.presses("o").types("gosper-glider-gun").types_ahead("Enter n n");
    user.waits(0).sees("gen 2").sees("pop 43");
}

#[test]
fn a_key_after_identify_is_for_its_page() {
    let mut user = User::opening("pulsar");
    user.types_ahead("i Enter").waits(0).sees("pop 48");
    assert!(user.app.period_colours.periods().is_some());
}

#[test]
fn cancelling_drops_the_keys_that_waited_for_the_result() {
    let mut user = User::opening("glider");
    let before = user.pattern();
    user.presses("o").types("gosper-glider-gun").types_ahead("Enter Enter n").sees("reading");
    user.types_ahead("Esc").does_not_see("reading");
    assert_eq!(user.waits(0).pattern(), before);
    user.presses("u").sees("nothing to undo");
}

#[test]
fn a_cancelled_journey_leaves_the_cells_and_undo_and_redo_as_they_were() {
    for cancel in ["Esc", "Alt-l"] {
        let mut user = User::with_chaos();
        let first = user.pattern();
        let second = user.presses("n").pattern();
        let third = user.presses("Enter").pattern();
        user.presses("u").types_ahead(ENDLESS_JOURNEY).waits_briefly().sees("of the way");
        user.types_ahead("c").waits_briefly().types_ahead(cancel).waits_briefly();
        assert_eq!(user.sees("paused   gen 1 ").pattern(), second);
        assert_eq!(user.presses("U").pattern(), third);
        assert_eq!(user.presses("u u").pattern(), first);
    }
}

#[test]
fn a_cancelled_step_back_stays_where_it_was() {
    let mut user = User::opening("acorn");
    // Undo and redo drop the checkpoints, so the way back is long.
    let edited = user.answers("g", "3000").presses("u U Enter").pattern();
    user.types_ahead("b").follows(vec![Cue::InterruptJob; 3]).sees("is left behind");
    assert!(user.pattern().generation < 2999);
    user.types_ahead("Esc").waits(0).sees("still generation 3,000").sees("*unsaved");
    assert_eq!(user.pattern(), edited);
    assert_eq!(user.presses("u").pattern().generation, 3000);
}

#[test]
fn an_edit_waits_for_the_generation_that_was_asked_for() {
    let [mut patient, mut hasty] = ["acorn"; 2].map(User::opening);
    patient.answers("g", "3000").presses("Enter");
    hasty.types_ahead("g 3 0 0 0 Enter Enter").waits_briefly();
    assert_eq!(hasty.waits(0).pattern(), patient.pattern());
}

#[test]
fn the_view_moves_during_a_journey_and_quitting_does_not_wait_for_it() {
    for quit in ["q", "Enter q", "s Ctrl-C"] {
        let mut user = User::with_chaos();
        let zoom = user.app.viewing.camera().zoom;
        user.types_ahead(ENDLESS_JOURNEY).waits_briefly().types_ahead("]");
        assert!(user.app.viewing.camera().zoom > zoom);
        user.types_ahead(quit);
        assert!(user.app.quitting.has_begun(), "{quit}");
    }
}

#[test]
fn a_journey_tells_the_time_left_once_it_has_a_pace() {
    let mut user = User::with_chaos();
    user.types_ahead(ENDLESS_JOURNEY).waits_briefly().sees("of the way").does_not_see("this pace");
    user.follows([A_WHILE]).waits_briefly().sees("left at this pace");
    user.types_ahead("Esc").waits(0).does_not_see("this pace");
}

#[test]
fn a_name_that_is_typed_ahead_does_not_quit() {
    let mut user = User::with_chaos();
    user.types_ahead(ENDLESS_JOURNEY).waits_briefly().types_ahead("s q q");
    assert!(!user.app.quitting.has_begun());
}

#[test]
fn quitting_sees_earlier_keys_through_unless_it_is_repeated() {
    let mut user = User::opening("glider");
    user.types_ahead("y p 9 j Enter q").waits(0);
    assert!(user.app.has_quit() && user.pattern().population() == 10);

    let mut user = User::opening("glider");
    user.types_ahead("y p q q").follows([A_WHILE, A_WHILE, Cue::FinishTask]);
    assert!(user.app.has_quit());
}

#[test]
fn a_resize_does_not_wait() {
    let mut user = User::opening("glider");
    let before = user.app.viewing.areas().canvas;
    user.types_ahead("y p").follows([Cue::Input(Input::Resize(100, 40))]);
    assert_ne!(user.app.viewing.areas().canvas, before);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn late_replies_give_what_prompt_ones_do(
        script in prop::collection::vec((select(&[
            "y", "d", "p", "m", "Enter", "Ctrl-A", "v", "x", "l", "j", ">", "a", "O", "u", "U",
            "n", "b", "0", "c", "w", "E", "f", "g 3 Enter",
        ][..]), 0..4usize), 0..30),
    ) {
        let [mut patient, mut hasty] = ["glider"; 2].map(User::opening);
        for (keys, replies) in script {
            patient.presses(keys);
            hasty.types_ahead(keys).follows(vec![Cue::FinishJob; replies]);
        }
        prop_assert_eq!(hasty.waits(0).pattern(), patient.pattern());
    }
}
