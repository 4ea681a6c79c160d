//! The themes: a few colours each, from which a palette is mixed.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub(crate) [u8; 3]);

impl Rgb {
    pub(super) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// `part` of the way to `other`.
    pub(crate) fn towards(self, other: Self, part: f32) -> Self {
        Self([0, 1, 2].map(|i| {
            (f32::from(self.0[i]) * (1.0 - part) + f32::from(other.0[i]) * part).round() as u8
        }))
    }

    /// As the eye sees it, from 0 to 255.
    pub(super) fn brightness(self) -> f32 {
        let [red, green, blue] = self.0.map(f32::from);
        0.3 * red + 0.59 * green + 0.11 * blue
    }

    pub(crate) fn is_light(self) -> bool {
        self.0.map(u32::from).iter().sum::<u32>() > 3 * 128
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    pub(crate) name: &'static str,
    pub(crate) background: Rgb,
    pub(crate) text: Rgb,
    /// A live cell goes from the first of these through the second to the third.
    pub(crate) newborn: Rgb,
    pub(crate) young: Rgb,
    pub(crate) old: Rgb,
    /// A cell that has just died. It fades from here into the background.
    pub(crate) trail: Rgb,
    pub(crate) cursor: Rgb,
}

const fn theme(name: &'static str, colours: [u32; 7]) -> Theme {
    let [background, text, newborn, young, old, trail, cursor] = colours;
    Theme {
        name,
        background: Rgb::hex(background),
        text: Rgb::hex(text),
        newborn: Rgb::hex(newborn),
        young: Rgb::hex(young),
        old: Rgb::hex(old),
        trail: Rgb::hex(trail),
        cursor: Rgb::hex(cursor),
    }
}

/// The first is the default. On the screen, `plain` has the terminal's own two colours and `terminal`
/// its sixteen, so theirs are only for pictures.
pub(crate) static THEMES: [Theme; 6] = [
    theme("aurora", [0x0b0e1a, 0xd5dcf0, 0xc8ffe6, 0x3ddbb4, 0x5b8cff, 0x33285e, 0xff9f43]),
    theme("ember", [0x140c0a, 0xf0ddd0, 0xfff3c4, 0xffb03a, 0xe8553a, 0x521d22, 0x4dd2ff]),
    theme("moss", [0x0a120d, 0xd6e8d4, 0xf2ffc2, 0x9be564, 0x2fa866, 0x1a3d33, 0xff6bcb]),
    theme("paper", [0xfaf7f0, 0x2b2d3a, 0x0f9d8a, 0x1c64b8, 0x23264a, 0xd9d2ea, 0xe8590c]),
    theme("terminal", [0x000000, 0xe5e5e5, 0x5ce06a, 0x00cdcd, 0x5c7cff, 0x202048, 0xff6b6b]),
    theme("plain", [0xffffff, 0x000000, 0x000000, 0x000000, 0x000000, 0xffffff, 0x808080]),
];

impl Theme {
    pub(crate) fn named(name: &str) -> Result<&'static Self, String> {
        THEMES.iter().find(|theme| theme.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = THEMES.iter().map(|theme| theme.name).collect();
            format!(
                "there is no theme {}; choose from {}",
                crate::text::quoted(name),
                names.join(", ")
            )
        })
    }

    pub(crate) fn next(&self) -> &'static Self {
        let index = THEMES.iter().position(|theme| theme == self).unwrap_or(0);
        &THEMES[(index + 1) % THEMES.len()]
    }

    pub(crate) fn is_terminals_own(&self) -> bool {
        self.name == "terminal"
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.trail == self.background
    }
}
