//! A theme's palette in the colours that this terminal has.

use std::env;

use ratatui::style::{Color, Modifier, Style};

use crate::analysis::explain::Fate;
use crate::render::dot::{Dot, Mark, Shade};
use crate::render::palette::Palette;
use crate::render::{Rgb, THEMES, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ColourDepth {
    None,
    Sixteen,
    Indexed,
    True,
}

impl ColourDepth {
    pub(super) fn of_terminal() -> Self {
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

/// Never changed: another theme gets other styles.
pub(super) struct Styles {
    theme: &'static Theme,
    depth: ColourDepth,
    /// At [`Dot::index`].
    dots: Vec<Color>,
    /// No colours at all: glyphs carry the cursor and the selection.
    pub(super) is_plain: bool,
    pub(super) background: Color,
    pub(super) grid_lines: Color,
    pub(super) text: Style,
    pub(super) faint: Style,
    pub(super) accent: Style,
    pub(super) warning: Style,
    pub(super) status: Style,
    pub(super) chosen: Style,
}

impl Styles {
    /// With no theme named, a terminal that says it is light gets the light one.
    pub(super) fn new(theme: Option<&'static Theme>, depth: ColourDepth) -> Self {
        let is_light = env::var("COLORFGBG")
            .is_ok_and(|colours| colours.ends_with(";15") || colours.ends_with(";7"));
        let theme = theme
            .or(THEMES.iter().find(|theme| is_light && theme.background.is_light()))
            .unwrap_or(&THEMES[0]);
        let palette = Palette::of(theme);
        let is_plain = depth == ColourDepth::None || theme.is_plain();
        let colour = |Rgb([red, green, blue]), (on_dark, on_light)| match depth {
            _ if is_plain => Color::Reset,
            ColourDepth::True => Color::Rgb(red, green, blue),
            ColourDepth::Indexed => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0)
            }
            _ if theme.background.is_light() => on_light,
            _ => on_dark,
        };
        let dots: Vec<_> = Dot::all()
            .zip(palette.dots())
            .map(|(dot, &rgb)| colour(rgb, among_sixteen(dot, theme)))
            .collect();
        let background = dots[usize::from(Dot::default().index())];
        let style = |rgb, sixteen| Style::new().fg(colour(rgb, sixteen)).bg(background);
        let text = style(palette.text, (Color::White, Color::Black));
        let highlighted = |rgb| {
            let style = text.bg(colour(rgb, (Color::Blue, Color::Gray)));
            if is_plain { style.add_modifier(Modifier::REVERSED) } else { style }
        };
        let accent = colour(palette.accent, among_sixteen(Dot::unmarked(Shade::Alive(1)), theme));
        Self {
            theme,
            depth,
            is_plain,
            background,
            grid_lines: colour(palette.grid_lines, (Color::DarkGray, Color::Gray)),
            text,
            faint: style(palette.faint_text, (Color::Gray, Color::DarkGray)),
            accent: Style::new().fg(accent).add_modifier(Modifier::BOLD),
            warning: style(palette.warning, (Color::LightRed, Color::Red))
                .add_modifier(Modifier::BOLD),
            status: highlighted(palette.status_background),
            chosen: highlighted(palette.chosen_background).add_modifier(Modifier::BOLD),
            dots,
        }
    }

    pub(super) fn theme(&self) -> &'static Theme {
        self.theme
    }

    pub(super) fn with_next_theme(&self) -> Self {
        Self::new(Some(self.theme.next()), self.depth)
    }

    pub(super) fn description(&self) -> String {
        let aside =
            if self.depth == ColourDepth::None { " (this terminal shows no colours)" } else { "" };
        format!("theme: {}{aside}", self.theme.name)
    }

    #[inline]
    pub(super) fn colour(&self, dot: Dot) -> Color {
        self.dots[usize::from(dot.index())]
    }

    /// The colour of a mark on a live cell.
    pub(super) fn mark(&self, mark: Mark) -> Color {
        self.colour(Dot { shade: Shade::Alive(0), mark })
    }
}

/// On a dark background, and on a light one. Sixteen colours are too few to find a nearest one.
fn among_sixteen(dot: Dot, theme: &Theme) -> (Color, Color) {
    let Rgb([red, _, blue]) = theme.young;
    let (young, old) = if red > blue {
        (Color::LightYellow, Color::Yellow)
    } else {
        (Color::LightCyan, Color::Cyan)
    };
    let is_alive = dot.shade.is_alive();
    match dot.mark {
        Mark::None => match dot.shade {
            Shade::Trail(2..) => (Color::Black, Color::White),
            Shade::Trail(_) => (Color::Blue, Color::Gray),
            Shade::Alive(0) | Shade::Crowd(9..) => (Color::White, Color::Green),
            Shade::Alive(..6) | Shade::Crowd(5..) => (young, Color::Blue),
            _ => (old, Color::Black),
        },
        Mark::Outside => (Color::DarkGray, Color::DarkGray),
        Mark::Selected if is_alive => (Color::LightMagenta, Color::Magenta),
        Mark::Selected => (Color::Magenta, Color::LightYellow),
        Mark::Ghost if is_alive => (Color::White, Color::Black),
        Mark::Ghost => (Color::LightMagenta, Color::Magenta),
        Mark::Cursor if is_alive => (Color::LightRed, Color::Red),
        Mark::Cursor => (Color::Red, Color::LightRed),
        Mark::Fate(Fate::Born) => (Color::LightGreen, Color::Green),
        Mark::Fate(Fate::Survives) => (Color::LightCyan, Color::Blue),
        Mark::Fate(Fate::Dies) => (Color::LightMagenta, Color::Magenta),
        Mark::Fate(Fate::StaysDead) => (Color::Black, Color::White),
    }
}
