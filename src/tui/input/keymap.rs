//! The action that each key stands for.

use super::action::{ACTIONS, Action};
use super::key::Key;
use crate::config::{Binding, ConfigError};
use crate::text::quoted;

#[derive(Debug)]
pub(crate) struct Keymap(Vec<(Key, Action)>);

impl Default for Keymap {
    fn default() -> Self {
        let bindings = ACTIONS.iter().flat_map(|entry| {
            entry.keys.iter().filter_map(|key| Some((key.parse().ok()?, entry.action)))
        });
        Self(bindings.collect())
    }
}

impl Keymap {
    /// Each binding replaces its action's usual keys, and takes its own from whatever had them.
    /// A key that a terminal cannot send as such gives a warning, and if the binding has no other,
    /// the action keeps its usual keys.
    pub(crate) fn with(bindings: &[Binding]) -> Result<(Self, Vec<String>), ConfigError> {
        let mut usual = Self::default().0;
        // Each with the key as it was written.
        let mut chosen: Vec<(Key, Action, Key)> = Vec::new();
        let mut warnings = Vec::new();
        for binding in bindings {
            let error = |cause| ConfigError { place: binding.place.clone(), cause };
            let action = action_named(&binding.action).map_err(error)?;
            let mut is_bound = binding.keys.is_empty();
            for name in &binding.keys {
                let written = Key::as_written(name).map_err(error)?;
                let key = written.as_sent();
                if chosen.iter().any(|&(_, _, other)| other == written)
                    || (key.is_control('c') && action != Action::Quit)
                {
                    return Err(error(format!(
                        "the key {written} is taken already; choose another"
                    )));
                }
                let place = &binding.place;
                if !key.can_be_sent() {
                    warnings.push(format!("{place}: terminals cannot send {written}"));
                } else if let Some((_, _, other)) = chosen.iter().find(|(taken, ..)| *taken == key)
                {
                    warnings.push(format!("{place}: terminals cannot tell {written} from {other}"));
                } else {
                    chosen.push((key, action, written));
                    is_bound = true;
                }
            }
            if is_bound {
                usual.retain(|&(_, other)| other != action);
            }
        }
        usual.retain(|(key, _)| chosen.iter().all(|(taken, ..)| taken != key));
        let chosen = chosen.into_iter().map(|(key, action, _)| (key, action));
        Ok((Self(chosen.chain(usual).collect()), warnings))
    }

    pub(crate) fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|&&(bound, _)| bound == key).map(|&(_, action)| action)
    }

    pub(crate) fn keys(&self, action: Action) -> impl Iterator<Item = String> {
        self.0.iter().filter(move |&&(_, bound)| bound == action).map(|(key, _)| key.to_string())
    }

    /// The key to mention for an action. One that has none is reached through the palette.
    pub(crate) fn key(&self, action: Action) -> String {
        self.keys(action).chain(self.keys(Action::Palette)).next().unwrap_or_default()
    }

    /// What to type for an action: its key, or else the palette's and its name.
    pub(crate) fn way_to(&self, action: Action) -> String {
        if let Some(key) = self.keys(action).next() {
            return key;
        }
        let entry = ACTIONS.iter().find(|entry| entry.action == action);
        format!("{}{}", self.key(Action::Palette), entry.map_or("", |entry| entry.name))
    }
}

pub(crate) fn action_named(name: &str) -> Result<Action, String> {
    match ACTIONS.iter().find(|entry| entry.name == name) {
        Some(entry) => Ok(entry.action),
        None => {
            let names: Vec<_> = ACTIONS.iter().map(|entry| entry.name).collect();
            Err(format!("there is no action {}; choose from {}", quoted(name), names.join(", ")))
        }
    }
}
