//! Finds out what the terminal can do with pixels.

use std::env;
use std::process::{Command, Stdio};

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Size};

use super::pixels::{kitty, sixel};
use crate::tui::exchange::event::Answer;
use crate::tui::exchange::graphics::Offer;

const ASK_CHARACTER_SIZE: &str = "\x1b[16t";
const ASK_SIXEL_LIMITS: &str = "\x1b[?1;1;0S\x1b[?2;1;0S";
const ASK_PIXEL_MOUSE: &str = "\x1b[?1016$p";
const START_PIXEL_MOUSE: &str = "\x1b[?1016h";
/// A terminal may print a question that it does not know.
const CLEAR: &str = "\x1b[2J";
/// Only a confused terminal says that a character is more pixels wide or high than this.
const LARGEST_CHARACTER: u16 = 512;

/// What the environment says is at the other end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TerminalKind {
    /// Known to have no pixels, and to print questions about them.
    TextOnly,
    /// tmux or GNU Screen. They take kitty's question for a title.
    Multiplexer,
    Other,
}

impl TerminalKind {
    pub(super) fn of_environment() -> Self {
        let variable = |name| env::var(name).unwrap_or_default();
        let term = variable("TERM");
        if !variable("TMUX").is_empty() || term.starts_with("tmux") || term.starts_with("screen") {
            Self::Multiplexer
        } else if term.starts_with("linux") || variable("TERM_PROGRAM") == "Apple_Terminal" {
            Self::TextOnly
        } else {
            Self::Other
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PixelMouse {
    Unknown,
    Off,
    /// Reports are in characters until the terminal confirms the switch.
    Requested,
    On,
}

pub(super) struct Features {
    kind: TerminalKind,
    has_kitty: bool,
    /// `None` until the terminal has given its attributes.
    has_sixel: Option<bool>,
    sixel_limits: sixel::Limits,
    answered_character: Option<Size>,
    /// From the size of the window, which may include a margin.
    estimated_character: Option<Size>,
    mouse: PixelMouse,
}

impl Features {
    pub(super) fn new(kind: TerminalKind, estimated_character: Option<Size>) -> Self {
        Self {
            kind,
            has_kitty: false,
            has_sixel: None,
            sixel_limits: sixel::Limits::default(),
            answered_character: None,
            estimated_character,
            mouse: PixelMouse::Unknown,
        }
    }

    /// To be sent before the first frame.
    pub(super) fn first_questions(&self) -> String {
        let kitty = match self.kind {
            TerminalKind::TextOnly => return String::new(),
            TerminalKind::Multiplexer => "",
            TerminalKind::Other => kitty::QUESTION,
        };
        [kitty, ASK_CHARACTER_SIZE, ASK_SIXEL_LIMITS, ASK_PIXEL_MOUSE, CLEAR].concat()
    }

    /// The font may have changed. Gives the question to ask, if the terminal is known to answer it.
    pub(super) fn measure_again(&mut self, estimate: Option<Size>) -> Option<&'static str> {
        self.estimated_character = estimate;
        self.answered_character.map(|_| ASK_CHARACTER_SIZE)
    }

    pub(super) fn note(&mut self, answer: Answer) {
        match answer {
            Answer::DeviceAttributes { has_sixel } if self.has_sixel.is_none() => {
                let is_direct = self.kind != TerminalKind::Multiplexer;
                self.has_sixel = Some(has_sixel && (is_direct || tmux_client_has_sixel()));
            }
            Answer::KittyGraphics => self.has_kitty = true,
            Answer::CharacterSize(size) => self.answered_character = Some(size),
            Answer::SixelColours(colours) => self.sixel_limits.colours = colours.into(),
            Answer::LargestSixel(size) => self.sixel_limits.size = size,
            Answer::PixelMouse { is_on } => {
                self.mouse = match self.mouse {
                    _ if is_on => PixelMouse::On,
                    PixelMouse::Unknown => PixelMouse::Off,
                    unchanged => unchanged,
                }
            }
            Answer::DeviceAttributes { .. } | Answer::Background(_) => {}
        }
    }

    pub(super) fn offer(&self) -> Offer {
        let is_plausible = |size: &Size| {
            [size.width, size.height].iter().all(|side| (1..=LARGEST_CHARACTER).contains(side))
        };
        let sizes = [self.answered_character, self.estimated_character];
        Offer {
            has_kitty: self.has_kitty,
            has_sixel: self.has_sixel == Some(true),
            character: sizes.into_iter().flatten().find(is_plausible),
        }
    }

    pub(super) fn sixel_limits(&self) -> sixel::Limits {
        self.sixel_limits
    }

    /// What switches the mouse to pixels, once that is possible. It ends with a question, whose
    /// answer parts the reports in characters from those in pixels.
    pub(super) fn take_mouse_request(&mut self) -> Option<String> {
        if self.mouse != PixelMouse::Off || self.offer().character.is_none() {
            return None;
        }
        self.mouse = PixelMouse::Requested;
        Some([START_PIXEL_MOUSE, ASK_PIXEL_MOUSE].concat())
    }

    /// Giving the terminal back has switched the mouse to characters.
    pub(super) fn note_given_back(&mut self) {
        if self.mouse != PixelMouse::Unknown {
            self.mouse = PixelMouse::Off;
        }
    }

    /// Splits a report in pixels into a character and a pixel of it. `None` if it is in characters.
    pub(super) fn locate(&self, report: MouseEvent) -> Option<(MouseEvent, Position)> {
        let character = self.offer().character.filter(|_| self.mouse == PixelMouse::On)?;
        // Reports are read as counting from one, as xterm's do. kitty counts pixels from zero.
        let x = report.column.saturating_add(self.has_kitty.into());
        let y = report.row.saturating_add(self.has_kitty.into());
        let event = MouseEvent { column: x / character.width, row: y / character.height, ..report };
        Some((event, Position::new(x % character.width, y % character.height)))
    }
}

/// tmux claims sixel whatever terminal it is shown in, and draws a placeholder where that has none.
fn tmux_client_has_sixel() -> bool {
    if env::var_os("TMUX").is_none() {
        return false;
    }
    let mut tmux = Command::new("tmux");
    tmux.args(["display-message", "-p", "#{client_termfeatures}"]).stdin(Stdio::null());
    tmux.output().is_ok_and(|output| String::from_utf8_lossy(&output.stdout).contains("sixel"))
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyModifiers, MouseEventKind};

    use super::*;

    #[test]
    fn a_terminal_is_not_asked_what_it_would_show() {
        let questions = |kind| Features::new(kind, None).first_questions();
        assert_eq!(questions(TerminalKind::TextOnly), "");
        assert!(!questions(TerminalKind::Multiplexer).contains("\x1b_"));
        assert!(questions(TerminalKind::Other).contains("\x1b_G"));
    }

    #[test]
    fn an_answered_size_wins_over_an_estimate_unless_it_is_absurd() {
        let mut features = Features::new(TerminalKind::Other, Some(Size::new(9, 17)));
        for (answer, believed) in [((8, 16), (8, 16)), ((0, 0), (9, 17)), ((8, 9999), (9, 17))] {
            features.note(Answer::CharacterSize(answer.into()));
            assert_eq!(features.offer().character, Some(believed.into()));
        }
    }

    #[test]
    fn the_mouse_is_in_pixels_only_from_the_terminals_confirmation() {
        let kind = MouseEventKind::Moved;
        let report = MouseEvent { kind, column: 19, row: 50, modifiers: KeyModifiers::NONE };
        let mut features = Features::new(TerminalKind::Other, None);
        features.note(Answer::PixelMouse { is_on: false });
        assert_eq!(features.take_mouse_request(), None);
        features.note(Answer::CharacterSize(Size::new(8, 16)));
        for _ in 0..2 {
            assert!(features.take_mouse_request().is_some());
            assert_eq!((features.take_mouse_request(), features.locate(report)), (None, None));
            features.note(Answer::PixelMouse { is_on: true });
            let in_characters = MouseEvent { column: 2, row: 3, ..report };
            assert_eq!(features.locate(report), Some((in_characters, Position::new(3, 2))));
            features.note_given_back();
        }
    }
}
