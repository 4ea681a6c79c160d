//! The optional configuration file.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::{fs, io};

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::render::Theme;
use crate::rule::Edges;
use crate::rule::Transition;
use crate::soup::{Soup, Symmetry};
use crate::speed::Speed;
use crate::{folders, text};

/// What `--edges` and the `edges` setting can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeChoice {
    Dead,
    Wrap,
    None,
}

impl EdgeChoice {
    pub(crate) const NAMES: [&str; 3] = ["dead", "wrap", "none"];

    pub(crate) fn edges(self) -> Option<Edges> {
        match self {
            Self::Dead => Some(Edges::Dead),
            Self::Wrap => Some(Edges::WRAP),
            Self::None => None,
        }
    }
}

impl FromStr for EdgeChoice {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "dead" => Ok(Self::Dead),
            "wrap" => Ok(Self::Wrap),
            "none" => Ok(Self::None),
            _ => Err(format!(
                "there are no {} edges; choose from {}",
                text::quoted(name),
                Self::NAMES.join(", ")
            )),
        }
    }
}

/// How the user wants the cells drawn when they are smaller than half a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Graphics {
    #[default]
    Auto,
    Kitty,
    Sixel,
    Text,
}

impl Graphics {
    const ALL: [Self; 4] = [Self::Auto, Self::Kitty, Self::Sixel, Self::Text];
    pub(crate) const NAMES: [&str; 4] = ["auto", "kitty", "sixel", "text"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl FromStr for Graphics {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|graphics| graphics.name() == name).ok_or_else(|| {
            format!(
                "there are no {} graphics; choose from {}",
                text::quoted(name),
                Self::NAMES.join(", ")
            )
        })
    }
}

/// The symmetry that new soups are to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SymmetryChoice {
    /// A different one each time.
    Any,
    Always(Symmetry),
}

impl SymmetryChoice {
    pub(crate) fn suits(self, transition: Transition) -> bool {
        match self {
            Self::Any => true,
            Self::Always(symmetry) => symmetry.suits(transition),
        }
    }

    /// Where any will do, the seed picks it, so that one seed still gives one series of soups.
    pub(crate) fn applied_to(self, soup: Soup, transition: Transition) -> Soup {
        /// One soup in about this many is plain.
        const PLAIN_ONE_IN: u64 = 4;
        let plain = Symmetry::default();
        let symmetry = match self {
            Self::Always(symmetry) => symmetry,
            Self::Any if soup.symmetry != plain && soup.seed.is_multiple_of(PLAIN_ONE_IN) => plain,
            Self::Any => {
                let mut others = Symmetry::ALL.to_vec();
                others.retain(|&other| other != soup.symmetry && other.suits(transition));
                let index = (soup.seed / PLAIN_ONE_IN).checked_rem(others.len() as u64);
                index.map_or(plain, |index| others[index as usize])
            }
        };
        Soup { symmetry, ..soup }
    }
}

impl FromStr for SymmetryChoice {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if name.eq_ignore_ascii_case("any") {
            return Ok(Self::Any);
        }
        name.parse().map(Self::Always).map_err(|_| {
            let names: Vec<_> = Symmetry::ALL.iter().map(Symmetry::to_string).collect();
            let name = text::quoted(name);
            format!("there is no symmetry {name}; choose from any, {}", names.join(", "))
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Config {
    pub(crate) theme: Option<&'static Theme>,
    pub(crate) speed: Option<Speed>,
    pub(crate) edges: Option<EdgeChoice>,
    pub(crate) symmetry: Option<SymmetryChoice>,
    pub(crate) graphics: Option<Graphics>,
    /// In the order of the file. The keymap checks the names of actions and keys.
    pub(crate) bindings: Vec<Binding>,
}

#[derive(Debug)]
pub(crate) struct Binding {
    /// The file and line, for an error message.
    pub(crate) place: String,
    pub(crate) action: String,
    pub(crate) keys: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("{place}: {}", text::printable(cause))]
pub(crate) struct ConfigError {
    pub(crate) place: String,
    pub(crate) cause: String,
}

/// The file as TOML gives it. The spans are for the line numbers of errors.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConfigFile {
    theme: Option<Spanned<Value>>,
    speed: Option<Spanned<Value>>,
    edges: Option<Spanned<Value>>,
    symmetry: Option<Spanned<Value>>,
    graphics: Option<Spanned<Value>>,
    #[serde(default)]
    keys: BTreeMap<String, Spanned<Value>>,
}

impl Config {
    pub(crate) fn load() -> Result<Self, ConfigError> {
        let Some(path) = folders::config_file() else { return Ok(Self::default()) };
        match fs::read_to_string(&path) {
            Ok(source) => Self::parse(&source, &text::path(&path)),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                Ok(Self::default())
            }
            Err(error) => Err(ConfigError { place: text::path(&path), cause: error.to_string() }),
        }
    }

    pub(crate) fn parse(source: &str, name: &str) -> Result<Self, ConfigError> {
        let place = |offset| {
            format!(
                "{name}: line {}",
                1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
            )
        };
        let settings: ConfigFile = toml::from_str(source).map_err(|error| ConfigError {
            place: place(error.span().map_or(0, |span| span.start)),
            cause: error.message().to_owned(),
        })?;
        let mut keys: Vec<_> = settings.keys.into_iter().collect();
        keys.sort_by_key(|(_, value)| value.span().start);
        let binding = |(action, value): (String, Spanned<Value>)| {
            let keys = match value.get_ref() {
                Value::Array(keys) => keys.iter().map(as_text).collect(),
                key => vec![as_text(key)],
            };
            Binding { place: place(value.span().start), action, keys }
        };
        Ok(Self {
            theme: setting(settings.theme, Theme::named, place)?,
            speed: setting(settings.speed, str::parse, place)?,
            edges: setting(settings.edges, str::parse, place)?,
            symmetry: setting(settings.symmetry, str::parse, place)?,
            graphics: setting(settings.graphics, str::parse, place)?,
            bindings: keys.into_iter().map(binding).collect(),
        })
    }
}

fn setting<T>(
    value: Option<Spanned<Value>>,
    parse: impl Fn(&str) -> Result<T, String>,
    place: impl Fn(usize) -> String,
) -> Result<Option<T>, ConfigError> {
    let Some(value) = value else { return Ok(None) };
    match parse(&as_text(value.get_ref())) {
        Ok(parsed) => Ok(Some(parsed)),
        Err(cause) => Err(ConfigError { place: place(value.span().start), cause }),
    }
}

/// A value of the wrong type becomes a word that no setting takes, so its error lists the choices.
fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        _ => value.type_str().to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_are_read() {
        let config = Config::parse(
            "theme = 'ember'\nspeed = 30\nedges = 'wrap'\n[keys]\nquit = ['x', 'Ctrl-Q']",
            "c",
        )
        .unwrap();
        assert_eq!(config.theme.unwrap().name, "ember");
        assert_eq!(
            (config.speed, config.edges),
            (Some(Speed::PerSecond(30)), Some(EdgeChoice::Wrap))
        );
        assert_eq!(config.bindings[0].keys, ["x", "Ctrl-Q"]);
    }

    #[test]
    fn a_mistake_names_its_line_and_the_choices() {
        let mistakes = [
            ("theme = 'neon'", "aurora, ember"),
            ("edges = true", "dead, wrap, none"),
            ("symmetry = 'round'", "any, C1, "),
            ("graphics = 'on'", "auto, kitty, sixel, text"),
            ("speed = 0", "max"),
            ("colour = 1", "`theme`"),
        ];
        for (line, choices) in mistakes {
            let message =
                Config::parse(&format!("# mine\n\n{line}\n"), "c").unwrap_err().to_string();
            assert!(message.starts_with("c: line 3: ") && message.contains(choices), "{message}");
        }
    }
}
