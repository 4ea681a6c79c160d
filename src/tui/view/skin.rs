//! A theme in the colours that this terminal has.

use std::env;

use ratatui::style::{Color, Modifier, Style};

use super::dots::{Dot, Mark};
use crate::analysis::explain::Fate;
use crate::render::{Rgb, Shade, THEMES, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

impl Depth {
    pub(in crate::tui) fn of_terminal() -> Self {
        let variable = |name| env::var(name).unwrap_or_default();
        let term = variable("TERM");
        if !variable("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt") {
            Self::None
        } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit")
            || term.ends_with("direct")
            || cfg!(windows)
        {
            Self::True
        } else if term.contains("256") {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }
}

pub(in crate::tui) struct Skin {
    pub(in crate::tui) theme: &'static Theme,
    depth: Depth,
    /// No colours at all: glyphs carry the cursor and the selection.
    pub(super) is_plain: bool,
    shades: Vec<Color>,
    pub(super) background: Color,
    /// For each mark: its colour on a dead cell, and on a live one.
    outside: Color,
    selected: [Color; 2],
    ghost: [Color; 2],
    cursor: [Color; 2],
    /// Born, survives, dies.
    fates: [Color; 3],
    pub(super) text: Style,
    pub(super) faint: Style,
    pub(super) speck: Style,
    pub(super) accent: Style,
    pub(super) warning: Style,
    pub(super) bar: Style,
    pub(super) chosen: Style,
}

impl Skin {
    /// With no theme named, a terminal that says it is light gets the light one.
    pub(in crate::tui) fn new(theme: Option<&'static Theme>, depth: Depth) -> Self {
        let is_light = env::var("COLORFGBG")
            .is_ok_and(|colours| colours.ends_with(";15") || colours.ends_with(";7"));
        let theme = theme
            .or(THEMES.iter().find(|theme| is_light && theme.background.is_light()))
            .unwrap_or(&THEMES[0]);
        let is_plain = depth == Depth::None || theme.is_plain();
        let (back, light) = (theme.background, theme.background.is_light());
        // Sixteen colours are too few to find a nearest one, so each use names its own.
        let colour = |rgb: Rgb, on_dark: Color, on_light: Color| match depth {
            _ if is_plain => Color::Reset,
            Depth::True => Color::Rgb(rgb.0[0], rgb.0[1], rgb.0[2]),
            Depth::Indexed => Color::Indexed(
                anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(rgb.0[0], rgb.0[1], rgb.0[2])).0,
            ),
            _ if light => on_light,
            _ => on_dark,
        };
        let warm = theme.young.0[0] > theme.young.0[2];
        let (young, old) = if warm {
            (Color::LightYellow, Color::Yellow)
        } else {
            (Color::LightCyan, Color::Cyan)
        };
        let shade = |shade| match shade {
            Shade::Trail(2..) => colour(theme.colour(shade), Color::Black, Color::White),
            Shade::Trail(_) => colour(theme.colour(shade), Color::Blue, Color::Gray),
            Shade::Alive(0) | Shade::Crowd(9..) => {
                colour(theme.colour(shade), Color::White, Color::Green)
            }
            Shade::Alive(..6) | Shade::Crowd(5..) => {
                colour(theme.colour(shade), young, Color::Blue)
            }
            _ => colour(theme.colour(shade), old, Color::Black),
        };
        let tint = |rgb, part| back.towards(rgb, part);
        let (background, text) =
            (shade(Shade::EMPTY), colour(theme.text, Color::White, Color::Black));
        let style = |foreground| Style::new().fg(foreground).bg(background);
        let raised = |part, modifier| {
            let style = style(text).bg(colour(tint(theme.old, part), Color::Blue, Color::Gray));
            if is_plain { style.add_modifier(modifier) } else { style }
        };
        let [green, blue, red] = if light {
            [[0x2b, 0xa0, 0x3f], [0x2a, 0x5c, 0xc8], [0xd0, 0x35, 0x35]]
        } else {
            [[0x5c, 0xe0, 0x6a], [0x74, 0xa8, 0xff], [0xff, 0x6b, 0x6b]]
        };
        Self {
            theme,
            depth,
            is_plain,
            shades: Shade::all().map(shade).collect(),
            background,
            outside: colour(tint(theme.text, 0.11), Color::DarkGray, Color::DarkGray),
            selected: [
                colour(tint(theme.cursor, 0.22), Color::Magenta, Color::LightYellow),
                colour(theme.cursor.towards(theme.text, 0.6), Color::LightMagenta, Color::Magenta),
            ],
            ghost: [
                colour(tint(theme.cursor, 0.75), Color::LightMagenta, Color::Magenta),
                colour(theme.text, Color::White, Color::Black),
            ],
            cursor: [
                colour(tint(theme.cursor, 0.55), Color::Red, Color::LightRed),
                colour(theme.cursor, Color::LightRed, Color::Red),
            ],
            fates: [
                colour(Rgb(green), Color::LightGreen, Color::Green),
                colour(Rgb(blue), Color::LightCyan, Color::Blue),
                colour(Rgb(red), Color::LightMagenta, Color::Magenta),
            ],
            text: style(text),
            faint: style(colour(tint(theme.text, 0.62), Color::Gray, Color::DarkGray)),
            speck: Style::new().fg(colour(tint(theme.text, 0.2), Color::DarkGray, Color::Gray)),
            accent: Style::new()
                .fg(colour(theme.young, young, Color::Blue))
                .add_modifier(Modifier::BOLD),
            warning: style(colour(theme.cursor, Color::LightRed, Color::Red))
                .add_modifier(Modifier::BOLD),
            bar: raised(0.16, Modifier::REVERSED),
            chosen: raised(0.3, Modifier::REVERSED).add_modifier(Modifier::BOLD),
        }
    }

    pub(in crate::tui) fn next(&self) -> Self {
        Self::new(Some(self.theme.next()), self.depth)
    }

    pub(in crate::tui) fn description(&self) -> String {
        let aside =
            if self.depth == Depth::None { " (this terminal shows no colours)" } else { "" };
        format!("theme: {}{aside}", self.theme.name)
    }

    pub(super) fn fate(&self, fate: Fate) -> Color {
        match fate {
            Fate::Born => self.fates[0],
            Fate::Survives => self.fates[1],
            Fate::Dies => self.fates[2],
            Fate::StaysDead => self.background,
        }
    }

    pub(super) fn cursor(&self) -> Color {
        self.cursor[1]
    }

    #[inline]
    pub(super) fn colour(&self, dot: Dot) -> Color {
        let alive = usize::from(dot.shade.is_alive());
        match dot.mark {
            Mark::None => self.shades[usize::from(dot.shade.index())],
            Mark::Outside => self.outside,
            Mark::Selected => self.selected[alive],
            Mark::Ghost => self.ghost[alive],
            Mark::Cursor => self.cursor[alive],
            Mark::Fate(fate) => self.fate(fate),
        }
    }
}
