//! Whatever is pressed, in any order.

use std::time::Duration;

use crossterm::event::{Event as Input, MouseButton, MouseEventKind};
use proptest::prelude::*;
use proptest::sample::select;

use super::script::Cue;
use super::{ColourDepth, Launch, User, key, launch, mouse};
use crate::testing::seeded;
use crate::tui::input::action::{ACTIONS, Action};
use crate::tui::overlay::Overlay;
use crate::tui::overlay::question::Question;

const STARTS: [&str; 4] = [
    "glider",
    "example-1",
    "x = 3, y = 3, rule = B3/S23:K9*,7\nb2o$2o$bo!",
    "#CXRLE Pos=4611686018427387890,-4611686018427387900 Gen=18446744073709551600\n3o$o!",
];

fn any_key(is_allowed: fn(Action) -> bool) -> impl Strategy<Value = Input> {
    let entries = ACTIONS.iter().filter(|entry| is_allowed(entry.action));
    select(entries.flat_map(|entry| entry.keys).map(|name| key(name)).collect::<Vec<_>>())
}

fn any_mouse() -> impl Strategy<Value = Input> {
    use MouseEventKind::*;
    let (left, right) = (MouseButton::Left, MouseButton::Right);
    let kinds = vec![Down(left), Drag(left), Up(left), Down(right), Moved, ScrollUp, ScrollDown];
    // A click on the hints is a key, which might be one that a test leaves out.
    let rows = (0u16..30).prop_map(|row| if row == 23 { 22 } else { row });
    (select(kinds), 0u16..90, rows).prop_map(|(kind, column, row)| mouse(kind, column, row))
}

fn any_rubbish() -> impl Strategy<Value = Input> {
    prop_oneof![
        "\\PC{0,20}".prop_map(Input::Paste),
        "[bo$2-9]{1,12}!".prop_map(Input::Paste),
        "[01.O\n\x1b]{0,20}".prop_map(Input::Paste),
        (1u16..120, 1u16..50).prop_map(|(width, height)| Input::Resize(width, height)),
        select(&["Tab", "Backspace", "PageDown", "End", "Ctrl-G", "é", "7"][..]).prop_map(key),
    ]
}

/// Inputs, with time passing and replies coming whenever they will.
fn out_of_step(input: impl Strategy<Value = Input> + 'static) -> impl Strategy<Value = Vec<Cue>> {
    let cue = prop_oneof![
        6 => input.prop_map(Cue::Input),
        1 => Just(Cue::Input(key("Space"))),
        6 => Just(Cue::FinishJob),
        1 => Just(Cue::FinishTask),
        3 => (0u64..150).prop_map(|milliseconds| Cue::Wait(Duration::from_millis(milliseconds))),
    ];
    prop::collection::vec(cue, 0..250)
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_actions_undone_give_the_first_state_and_redone_the_last(
        start in select(&STARTS[..]),
        inputs in prop::collection::vec(prop_oneof![8 => any_key(|action| {
            use Action::*;
            // Leaving the tour undoes it.
            !matches!(action, RunOrPause | Quit | Undo | Redo | Tour | Save | SaveSelection | Gif | Palette | Identify | TryNearby)
        }), 1 => any_mouse()], 0..60),
    ) {
        let (mut user, steps) = (User::opening(start), inputs.len() + 1);
        let first = user.pattern();
        let last = user.sends(inputs).presses("Esc").pattern();
        prop_assert_eq!(user.presses(&"u ".repeat(steps)).sees("nothing to undo").pattern(), first);
        prop_assert_eq!(user.presses(&"U ".repeat(steps)).sees("nothing to redo").pattern(), last);
    }

    #[test]
    fn editing_while_running_with_late_replies_can_all_be_undone(
        start in select(&STARTS[..]),
        cues in out_of_step(prop_oneof![8 => any_key(|action| {
            use Action::*;
            !matches!(action, Quit | Save | SaveSelection | Gif | Palette | Identify | TryNearby | Faster)
        }), 2 => any_mouse()]),
    ) {
        let mut user = User::opening(start);
        let first = user.pattern();
        // A step pauses, whether or not the pattern was running.
        let last = user.follows(cues).presses("Esc n").pattern();
        prop_assert!(last.cells.fits(last.rule.area()));
        user.sends([Input::Resize(120, 40)]).sees(&format!("pop {}", crate::text::grouped(last.population())));
        while !user.presses("u").screen().contains("nothing to undo") {}
        prop_assert_eq!(user.pattern(), first);
    }

    #[test]
    fn mashing_keys_resizing_and_pasting_rubbish_leaves_a_true_screen(
        start in select(&STARTS[..]),
        depth in select(&[ColourDepth::None, ColourDepth::True][..]),
        inputs in prop::collection::vec(prop_oneof![
            6 => any_key(|action| !matches!(action, Action::Quit | Action::RunOrPause | Action::Identify | Action::TryNearby)),
            2 => any_mouse(),
            1 => any_rubbish(),
        ], 0..200),
    ) {
        let mut user = User::launching(Launch { history_memory: 100_000, ..launch(start) }, depth);
        for input in inputs {
            // Nothing may be written into the folder that the tests run in, nor take for ever.
            let is_risky = match &user.app.overlay {
                Some(Overlay::Prompt(prompt)) => {
                    prompt.question != Question::Generation || prompt.input.value().len() > 3
                }
                overlay => matches!(overlay, Some(Overlay::Menu(_))),
            };
            if user.app.hint_keys.clicked(&input).is_some() {
                continue;
            }
            user.sends([if is_risky && input == key("Enter") { key("Esc") } else { input }]);
        }
        let pattern = user.sends([key("Esc"), Input::Resize(120, 40)]).pattern();
        prop_assert!(pattern.cells.fits(pattern.rule.area()));
        user.sees(&format!("pop {}", crate::text::grouped(pattern.population())));
    }
}
