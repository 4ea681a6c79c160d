//! Rule files by name: where they are looked for, and in which order.

use std::env;
use std::path::{Path, PathBuf};

use crate::format::parsing::rule_file::{self, Beneath, EXTENSIONS};
use crate::rule::{self, FindError, Rule, Transition, could_be_name};
use crate::{folders, format, text};

#[derive(Clone, Debug)]
pub(crate) struct RuleFinder {
    /// A rule that the user has named, and so means wherever its name occurs.
    chosen: Option<Transition>,
    /// A zip archive, and the name of the pattern in it if that was given.
    archive: Option<(PathBuf, Option<String>)>,
    /// These come before the built-in rules.
    own_folders: Vec<PathBuf>,
    golly_folders: Vec<PathBuf>,
}

impl RuleFinder {
    pub(crate) fn new() -> Self {
        let listed = env::var_os("LIFESCOPE_RULES").unwrap_or_default();
        let listed = env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
        let (own_in_golly, gollys) = folders::golly_rules();
        Self::searching(listed.chain(folders::rules()).chain(own_in_golly).collect(), gollys)
    }

    pub(super) fn searching(own_folders: Vec<PathBuf>, golly_folders: Vec<PathBuf>) -> Self {
        Self { chosen: None, archive: None, own_folders, golly_folders }
    }

    /// Looks in the folder of `file` before the others.
    pub(crate) fn beside(&self, file: &Path) -> Self {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut finder = self.clone();
        finder.own_folders.insert(0, folder.unwrap_or(Path::new(".")).to_owned());
        finder
    }

    /// Looks in this zip archive before any folder.
    pub(crate) fn within(self, archive: &Path, member: Option<String>) -> Self {
        Self { archive: Some((archive.to_owned(), member)), ..self.beside(archive) }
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
            let path = folders::expand(path);
            let name = rule_file::name_of(&path);
            let transition =
                rule_file::read_file(&path, &name, &|| self.beside(&path).find(&name))?;
            rule_file::on_grid(transition, grid)
        } else {
            Rule::parse_with(typed, &|name| self.find(name))
        };
        rule.map_err(|error| error.to_string())
    }

    pub(super) fn find(&self, name: &str) -> Result<Transition, FindError> {
        if let Some(chosen) = self.chosen
            && chosen.file().is_some_and(|file| file.name() == name)
        {
            return Ok(chosen);
        }
        let in_folders = || self.find_in_folders(name);
        match &self.archive {
            Some((path, member)) => format::zipped_rule(path, member.as_deref(), name, &in_folders),
            None => in_folders(),
        }
    }

    fn find_in_folders(&self, name: &str) -> Result<Transition, FindError> {
        let missing = || {
            let searched: Vec<_> = self.folders().map(|folder| text::path(folder)).collect();
            let no_file = |file_name| format!("there is no {file_name} in {}", searched.join(", "));
            Err(FindError::Missing(rule_file::file_names(name).first().map(no_file)))
        };
        first_rule(&files_for(name, &self.own_folders), name, &|| match rule::built_in(name) {
            Err(FindError::Missing(_)) => {
                first_rule(&files_for(name, &self.golly_folders), name, &missing)
            }
            built_in => built_in,
        })
    }

    /// The names that lead to rule files in the folders, in order.
    pub(super) fn names(&self) -> Vec<String> {
        let is_free = |name: &String| matches!(rule::built_in(name), Err(FindError::Missing(_)));
        let own = names_in(&self.own_folders).filter(|name| !rule::is_notation(name));
        let mut names: Vec<_> = own.chain(names_in(&self.golly_folders).filter(is_free)).collect();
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

fn names_in(folders: &[PathBuf]) -> impl Iterator<Item = String> {
    (folders.iter().flat_map(|folder| folders::files_in(folder)))
        .filter(|(path, is_folder)| !is_folder && is_rule_file(path))
        .filter_map(|(path, _)| Some(path.file_stem()?.to_str()?.to_owned()))
        .filter(|name| could_be_name(name))
}

pub(crate) fn is_rule_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|&known| extension == known))
}

/// Passes over devices and pipes, which could block or never end.
fn files_for(name: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
    let file_names = rule_file::file_names(name);
    let paths = folders.iter().flat_map(|folder| file_names.iter().map(|file| folder.join(file)));
    paths.filter(|path| path.is_file()).collect()
}

fn first_rule(files: &[PathBuf], name: &str, beneath: Beneath) -> Result<Transition, FindError> {
    let [file, later @ ..] = files else { return beneath() };
    rule_file::read_file(file, name, &|| first_rule(later, name, beneath))
        .map_err(FindError::Refused)
}
