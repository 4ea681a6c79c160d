//! Where the user's files are kept, by each platform's custom.

use std::path::PathBuf;

use etcetera::BaseStrategy;

const APP: &str = "lifescope";

pub(crate) fn config_file() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join(APP).join("config.toml"))
}

pub(crate) fn patterns() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join(APP).join("patterns"))
}

pub(crate) fn recovery() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join(APP).join("recovery"))
}

/// A path as it was typed, with a leading `~` standing for the home folder.
pub(crate) fn expand(typed: &str) -> PathBuf {
    let in_home =
        typed.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
    in_home.unwrap_or_else(|| typed.into())
}
