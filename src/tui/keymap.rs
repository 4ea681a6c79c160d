//! Keys by name, and the action that each stands for.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::action::{ACTIONS, Action};
use crate::config::{Binding, ConfigError};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    pub(super) code: KeyCode,
    pub(super) modifiers: KeyModifiers,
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

    pub(super) fn is_control(self, letter: char) -> bool {
        self == Self::new(KeyCode::Char(letter), KeyModifiers::CONTROL)
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        Self::new(event.code, event.modifiers)
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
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

#[derive(Debug)]
pub(crate) struct Keymap(Vec<(Key, Action)>);

impl Default for Keymap {
    fn default() -> Self {
        Self(
            ACTIONS
                .iter()
                .flat_map(|entry| {
                    entry.keys.iter().filter_map(|key| Some((key.parse().ok()?, entry.action)))
                })
                .collect(),
        )
    }
}

impl Keymap {
    /// Each binding replaces its action's usual keys, and takes its own from whatever had them.
    pub(crate) fn with(bindings: &[Binding]) -> Result<Self, ConfigError> {
        let mut usual = Self::default().0;
        let mut chosen: Vec<(Key, Action)> = Vec::new();
        for binding in bindings {
            let error = |cause| ConfigError { place: binding.place.clone(), cause };
            let entry =
                ACTIONS.iter().find(|entry| entry.name == binding.action).ok_or_else(|| {
                    let names: Vec<_> = ACTIONS.iter().map(|entry| entry.name).collect();
                    error(format!(
                        "there is no action {}; choose from {}",
                        quoted(&binding.action),
                        names.join(", ")
                    ))
                })?;
            usual.retain(|&(_, action)| action != entry.action);
            for key in &binding.keys {
                let key: Key = key.parse().map_err(error)?;
                if chosen.iter().any(|&(taken, _)| taken == key)
                    || (key.is_control('c') && entry.action != Action::Quit)
                {
                    return Err(error(format!("the key {key} is taken already; choose another")));
                }
                usual.retain(|&(taken, _)| taken != key);
                chosen.push((key, entry.action));
            }
        }
        Ok(Self([chosen, usual].concat()))
    }

    pub(super) fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|&&(bound, _)| bound == key).map(|&(_, action)| action)
    }

    pub(super) fn keys(&self, action: Action) -> impl Iterator<Item = String> {
        self.0.iter().filter(move |&&(_, bound)| bound == action).map(|(key, _)| key.to_string())
    }

    /// The key to mention for an action. One that has none is reached through the palette.
    pub(super) fn key(&self, action: Action) -> String {
        self.keys(action).chain(self.keys(Action::Palette)).next().unwrap_or_default()
    }
}
