//! The colours of a rule's states, in a theme.

use super::theme::{Rgb, THEMES, Theme};
use crate::rule::Transition;

/// From state 3 on. These are the hues that Golly's users know, so that a pattern's notes still apply.
const MARKS: [u32; 23] = [
    0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080, 0x40e0d0,
    0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0,
    0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
];

/// The theme on the ground that a rule file gives state 0, for which its other colours were chosen.
pub(super) fn on_own_ground(theme: &Theme, transition: Transition) -> Option<Theme> {
    let background = Rgb(transition.file()?.colour(0).filter(|_| !theme.is_plain())?);
    let suits = |theme: &&Theme| theme.background.is_light() == background.is_light();
    let theme = std::iter::once(theme).chain(&THEMES).find(suits)?;
    Some(Theme { background, ..*theme })
}

/// For a state above 0.
pub(super) fn state_colour(theme: &Theme, transition: Transition, state: u8) -> Rgb {
    let faded = theme.background.towards(theme.old, 0.35);
    if let Some(file) = transition.file() {
        let colour_of = |state: u8| {
            // Golly's colours where the file names none: from red to yellow.
            let part = f32::from(state - 1) / f32::from(transition.states() - 2).max(1.0);
            file.colour(state).map_or(Rgb::hex(0xff0000).towards(Rgb::hex(0xffff00), part), Rgb)
        };
        if file.colour(0).map(Rgb) == Some(theme.background) {
            return colour_of(state);
        }
        let all = (1..transition.states()).map(|state| colour_of(state as u8));
        return legible(theme, all.collect())[usize::from(state - 1)];
    }
    if transition.has_marks() {
        return match state {
            1 => theme.young,
            2 => faded,
            _ => legible(theme, vec![Rgb::hex(MARKS[usize::from(state - 3) % MARKS.len()])])[0],
        };
    }
    let is_light = theme.background.is_light();
    if state == 1 {
        return if is_light { theme.old } else { theme.newborn };
    }
    let part = f32::from(state - 2) / f32::from(transition.states() - 2);
    if is_light {
        theme.newborn.towards(theme.background, 0.2 + 0.65 * part)
    } else {
        theme.young.towards(theme.old, (0.35 + 2.0 * part).min(1.0)).towards(faded, part)
    }
}

/// Moves colours towards that of the text until each stands out from the background. They all move
/// alike, so that none turns into another.
fn legible(theme: &Theme, mut colours: Vec<Rgb>) -> Vec<Rgb> {
    const LEAST_CONTRAST: f32 = 45.0;
    let background = theme.background.brightness();
    while colours.iter().any(|colour| (colour.brightness() - background).abs() < LEAST_CONTRAST) {
        for colour in &mut colours {
            *colour = colour.towards(theme.text, 0.15);
        }
    }
    colours
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rule;

    #[test]
    fn black_never_turns_into_another_states_grey() {
        let colours = |ground: &str| {
            let text = format!(
                "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n\
                 @COLORS\n{ground}\n1 0 0 0\n2 60 60 60"
            );
            let transition = Transition::from_rule_text("Ink", &text).unwrap();
            let own = on_own_ground(&THEMES[0], transition);
            let theme = own.as_ref().unwrap_or(&THEMES[0]);
            let [black, grey] = [1, 2].map(|state| state_colour(theme, transition, state));
            [theme.background, black, grey]
        };
        assert_eq!(colours("0 255 255 255"), [0xffffff, 0, 0x3c3c3c].map(Rgb::hex));
        let [ground, black, grey] = colours("").map(Rgb::brightness);
        assert!(black - ground > 40.0 && grey - black > 40.0);
    }

    #[test]
    fn each_state_has_a_colour_of_its_own_that_shows_in_every_theme() {
        for theme in THEMES.iter().filter(|theme| !theme.is_plain()) {
            for transition in ["/2/3", "345/2/12", "LifeSuper"].map(|text| rule(text).transition())
            {
                let mut seen = vec![theme.background];
                for state in 1..transition.states() as u8 {
                    let colour = state_colour(theme, transition, state);
                    let contrast = (colour.brightness() - theme.background.brightness()).abs();
                    assert!(
                        contrast > 20.0 && !seen.contains(&colour),
                        "{} {transition} {state}",
                        theme.name
                    );
                    seen.push(colour);
                }
            }
        }
    }
}
