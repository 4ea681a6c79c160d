//! The colours of a rule's states, in a theme.

use super::theme::{Rgb, Theme};
use crate::rule::Transition;

/// From state 3 on. These are the hues that Golly's users know, so that a pattern's notes still apply.
const MARKS: [u32; 23] = [
    0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080, 0x40e0d0,
    0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0,
    0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
];

/// For a state above 0.
pub(super) fn state_colour(theme: &Theme, transition: Transition, state: u8) -> Rgb {
    let faded = theme.background.towards(theme.old, 0.35);
    if let Some(file) = transition.file() {
        // Golly's colours where the file names none: from red to yellow.
        let part = f32::from(state - 1) / f32::from(transition.states() - 2).max(1.0);
        let usual = Rgb::hex(0xff0000).towards(Rgb::hex(0xffff00), part);
        return legible(theme, file.colour(state).map_or(usual, Rgb));
    }
    if transition.has_marks() {
        return match state {
            1 => theme.young,
            2 => faded,
            _ => legible(theme, Rgb::hex(MARKS[usize::from(state - 3) % MARKS.len()])),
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

/// Moves a colour towards that of the text until it stands out from the background.
fn legible(theme: &Theme, mut colour: Rgb) -> Rgb {
    const LEAST_CONTRAST: f32 = 45.0;
    let background = theme.background.brightness();
    while (colour.brightness() - background).abs() < LEAST_CONTRAST {
        colour = colour.towards(theme.text, 0.15);
    }
    colour
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::THEMES;
    use crate::testing::rule;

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
