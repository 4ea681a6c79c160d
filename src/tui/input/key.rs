//! Keys, by name and as terminals send them.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) code: KeyCode,
    pub(crate) modifiers: KeyModifiers,
}

const MODIFIERS: [(&str, KeyModifiers); 3] =
    [("Ctrl", KeyModifiers::CONTROL), ("Alt", KeyModifiers::ALT), ("Shift", KeyModifiers::SHIFT)];

const NAMED: [(&str, KeyCode); 15] = [
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
];

impl Key {
    /// A character carries its own Shift, and terminals cannot tell Ctrl-a from Ctrl-A.
    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let KeyCode::Char(c) = code else { return Self { code, modifiers } };
        let c = match modifiers {
            _ if modifiers.contains(KeyModifiers::CONTROL) => c.to_ascii_lowercase(),
            _ if modifiers.contains(KeyModifiers::SHIFT) => c.to_ascii_uppercase(),
            _ => c,
        };
        Self { code: KeyCode::Char(c), modifiers: modifiers - KeyModifiers::SHIFT }
    }

    /// Several keys share one control character, and only one name is kept for each.
    pub(super) fn as_sent(self) -> Self {
        let without_control = self.modifiers - KeyModifiers::CONTROL;
        let (code, modifiers) = match self.code {
            KeyCode::BackTab => (KeyCode::Tab, self.modifiers | KeyModifiers::SHIFT),
            _ if self.modifiers == without_control => return self,
            KeyCode::Char('i') => (KeyCode::Tab, without_control),
            KeyCode::Char('m') => (KeyCode::Enter, without_control),
            KeyCode::Char('[' | '3') => (KeyCode::Esc, without_control),
            KeyCode::Char('?' | '8') => (KeyCode::Backspace, without_control),
            KeyCode::Char('@' | '2') => (KeyCode::Char(' '), self.modifiers),
            KeyCode::Char('4') => (KeyCode::Char('\\'), self.modifiers),
            KeyCode::Char('5') => (KeyCode::Char(']'), self.modifiers),
            KeyCode::Char('6') => (KeyCode::Char('^'), self.modifiers),
            KeyCode::Char('7' | '/') => (KeyCode::Char('_'), self.modifiers),
            KeyCode::Backspace => (KeyCode::Char('h'), self.modifiers),
            _ => return self,
        };
        Self { code, modifiers }
    }

    /// For a key [as it is sent](Key::as_sent). The Windows console sends them all.
    pub(super) fn can_be_sent(self) -> bool {
        let modifiers = self.modifiers - KeyModifiers::ALT;
        match self.code {
            _ if modifiers.is_empty() || cfg!(windows) => true,
            KeyCode::Char(c) => c.is_ascii_lowercase() || " \\]^_".contains(c),
            KeyCode::Tab => modifiers == KeyModifiers::SHIFT,
            KeyCode::Enter | KeyCode::Esc | KeyCode::Backspace => false,
            _ => true,
        }
    }

    pub(crate) fn is_control(self, letter: char) -> bool {
        self == Self::new(KeyCode::Char(letter), KeyModifiers::CONTROL)
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        Self::new(event.code, event.modifiers).as_sent()
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::as_written(text).map(Self::as_sent)
    }
}

impl Key {
    /// The key that `text` names, whether or not a terminal can send it.
    pub(super) fn as_written(text: &str) -> Result<Self, String> {
        let mut name = text;
        let mut modifiers = KeyModifiers::NONE;
        while let Some((prefix, rest)) = name.split_once(['-', '+'])
            && let Some((_, modifier)) =
                MODIFIERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(prefix))
        {
            name = rest;
            modifiers |= *modifier;
        }
        let named =
            NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, code)| code);
        let function = name
            .strip_prefix(['F', 'f'])
            .and_then(|number| number.parse().ok())
            .filter(|number| (1..=12).contains(number));
        let character = name.parse().ok().filter(|c: &char| !c.is_control());
        let code = named.or(function.map(KeyCode::F)).or(character.map(KeyCode::Char)).ok_or_else(|| {
            let names = NAMED.map(|(name, _)| name).join(", ");
            format!("there is no key {}; use one character, F1 to F12, {names}, with Ctrl-, Alt- or Shift- in front", quoted(text))
        })?;
        Ok(Self::new(code, modifiers))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        MODIFIERS
            .iter()
            .filter(|(_, modifier)| self.modifiers.contains(*modifier))
            .try_for_each(|(name, _)| write!(f, "{name}-"))?;
        match (NAMED.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (_, KeyCode::Char(c)) if self.modifiers.contains(KeyModifiers::CONTROL) => {
                write!(f, "{}", c.to_ascii_uppercase())
            }
            (_, code) => write!(f, "{code}"),
        }
    }
}
