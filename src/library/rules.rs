//! Rule files by name: where they are looked for, and in which order.

use std::env;
use std::path::{Path, PathBuf};

use crate::format::rule_file::{self, EXTENSIONS};
use crate::rule::{self, Rule, Transition, could_be_name};
use crate::{folders, text};

#[derive(Clone, Debug)]
pub(crate) struct RuleFinder {
    /// A rule that the user has named, and so means wherever its name occurs.
    chosen: Option<Transition>,
    /// These come before the built-in rules.
    own_folders: Vec<PathBuf>,
    golly_folders: Vec<PathBuf>,
}

impl RuleFinder {
    pub(crate) fn new() -> Self {
        let listed = env::var_os("LIFESCOPE_RULES").unwrap_or_default();
        let listed = env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
        Self::searching(listed.chain(folders::rules()).collect(), folders::golly_rules())
    }

    pub(super) fn searching(own_folders: Vec<PathBuf>, golly_folders: Vec<PathBuf>) -> Self {
        Self { chosen: None, own_folders, golly_folders }
    }

    /// Looks in the folder of `file` before the others.
    pub(super) fn beside(&self, file: &Path) -> Self {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut finder = self.clone();
        finder.own_folders.insert(0, folder.unwrap_or(Path::new(".")).to_owned());
        finder
    }

    /// Takes `chosen` for its own name, without looking in any folder.
    pub(crate) fn preferring(self, chosen: Option<Transition>) -> Self {
        Self { chosen, ..self }
    }

    /// What the user typed: a notation, a name or the path of a rule file, with any grid suffix.
    /// Text from a pattern must not come here, as it could name any path.
    pub(crate) fn parse(&self, typed: &str) -> Result<Rule, String> {
        let typed = typed.trim();
        let (path, grid) = match typed.rsplit_once(':') {
            Some((path, grid)) if !is_rule_file(Path::new(typed)) => (path, grid),
            _ => (typed, ""),
        };
        let rule = if is_rule_file(Path::new(path)) {
            let transition = rule_file::read_file(&folders::expand(path))?;
            rule_file::on_grid(transition, grid)
        } else {
            Rule::parse_with(typed, &|name| self.find(name))
        };
        rule.map_err(|error| error.to_string())
    }

    pub(super) fn find(&self, name: &str) -> Result<Transition, String> {
        if let Some(chosen) = self.chosen
            && chosen.file().is_some_and(|file| file.name() == name)
        {
            return Ok(chosen);
        }
        if !could_be_name(name) {
            return Err("this cannot be the name of a rule file".to_owned());
        }
        if let Some(path) = first_file(&self.own_folders, name) {
            return rule_file::read_file(&path);
        }
        if let Some(built_in) = rule::built_in_file(name) {
            return Ok(built_in);
        }
        if let Some(path) = first_file(&self.golly_folders, name) {
            return rule_file::read_file(&path);
        }
        let searched: Vec<String> = self.folders().map(|folder| text::path(folder)).collect();
        Err(format!(
            "it is not a rule such as B3/S23, and there is no {name}.rule in {}",
            searched.join(", ")
        ))
    }

    /// The names of the rule files in the folders, in order.
    pub(super) fn names(&self) -> Vec<String> {
        let files = self.folders().flat_map(|folder| folders::files_in(folder));
        let mut names: Vec<String> = files
            .filter(|(path, is_folder)| !is_folder && is_rule_file(path))
            .filter_map(|(path, _)| Some(path.file_stem()?.to_str()?.to_owned()))
            // A name that is also a notation would never lead to its file.
            .filter(|name| could_be_name(name) && !is_notation(name))
            .collect();
        names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
        names.dedup();
        names
    }

    fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.own_folders.iter().chain(&self.golly_folders)
    }
}

/// The names of the rule files that can be found on this machine.
pub(crate) fn installed() -> Vec<String> {
    RuleFinder::new().names()
}

fn is_notation(name: &str) -> bool {
    Rule::parse_with(name, &|_| Err(String::new()))
        .is_ok_and(|rule| rule.transition().file().is_none())
}

fn is_rule_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|&known| extension == known))
}

/// Passes over devices and pipes, which could block or never end.
fn first_file(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    let paths_in =
        |folder: &PathBuf| EXTENSIONS.map(|ending| folder.join(format!("{name}.{ending}")));
    folders.iter().flat_map(paths_in).find(|path| path.is_file())
}
