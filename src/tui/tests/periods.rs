//! Colouring an oscillator's cells by their own period.

use std::collections::HashSet;

use ratatui::style::Color;

use super::{ColourDepth, Launch, User, launch};
use crate::render::THEMES;
use crate::render::dot::{Dot, Mark, Shade};

const LEGEND: &str = "cells by period";

fn coloured(source: &str) -> User {
    let mut user = User::opening(source);
    user.presses("i").sees("colour its cells by period").presses("Enter").sees(LEGEND);
    user
}

/// All but the legend and the two bottom lines.
fn canvas(user: &User) -> String {
    user.screen().lines().skip(1).take(21).collect()
}

#[test]
fn without_colour_each_period_has_a_letter_that_holds_while_the_pattern_runs() {
    let mut user = coloured("3o!");
    user.sees("1 (still)").sees("A: 2");
    for _ in 0..2 {
        let canvas = canvas(&user);
        assert!(canvas.contains('A'), "{canvas}");
        assert_eq!(canvas.matches('A').count(), canvas.matches('a').count());
        user.presses("n").sees(LEGEND);
    }
    user.presses("Space").waits(500).sees(LEGEND);
}

#[test]
fn only_an_oscillator_offers_it() {
    for source in ["glider", "2o$2o!"] {
        User::opening(source)
            .presses("i")
            .does_not_see("by period")
            .presses("Enter")
            .does_not_see(LEGEND);
    }
}

#[test]
fn it_ends_with_esc_an_edit_or_another_pattern() {
    for keys in ["Esc", "Enter", "n Enter", ">", "r", "c", "w"] {
        coloured("3o!").presses(keys).does_not_see(LEGEND);
    }
}

#[test]
fn it_ends_on_going_back_to_before_the_oscillator() {
    let mut user = User::opening("3o4$o!");
    user.presses("n i Enter n b").sees(LEGEND).presses("b").does_not_see(LEGEND);
}

#[test]
fn the_colours_show_in_every_theme_and_at_every_zoom() {
    for theme in THEMES.iter().filter(|theme| !theme.is_plain()) {
        let launch = Launch { theme: Some(theme), ..launch("pulsar") };
        let mut user = User::launching(launch, ColourDepth::True);
        user.presses("i Enter");
        let rotor = user.app.styles.colour(Dot { shade: Shade::Alive(0), mark: Mark::Period(1) });
        for _ in 0..5 {
            let below_legend = &user.script.terminal.backend().buffer().content[80..];
            let colours: HashSet<Color> =
                below_legend.iter().flat_map(|cell| [cell.fg, cell.bg]).collect();
            assert!(colours.contains(&rotor), "{}\n{}", theme.name, user.screen());
            user.presses("[");
        }
    }
}
