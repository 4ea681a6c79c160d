//! The still lifes, oscillators and spaceships that LifeWiki names. Nothing is read until asked for.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

const TABLE: &str = include_str!("lifewiki.tsv");

/// Ends each description.
pub(super) const CREDIT: &str = "The name is LifeWiki's.";

/// An object of Life, under one of its names.
#[derive(Debug, PartialEq)]
pub(crate) struct NamedObject {
    pub(super) name: &'static str,
    /// The name as it is typed.
    pub(super) slug: String,
    pub(super) apgcode: &'static str,
}

impl NamedObject {
    pub(super) fn description(&self) -> String {
        let prefix = self.apgcode.split('_').next().unwrap_or_default();
        let kind = match prefix.split_at(2) {
            ("xs", _) => "Still life".to_owned(),
            ("xp", period) => format!("Oscillator, period {period}"),
            (_, period) => format!("Spaceship, period {period}"),
        };
        format!("{kind}. {CREDIT}")
    }
}

/// Each apgcode with its names, the best known first.
fn rows() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
    let lines = TABLE.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once('\t')).map(|(code, names)| (code, names.split('\t')))
}

/// The best-known name of this object of Life.
pub(crate) fn name_of(apgcode: &str) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        rows().filter_map(|(apgcode, mut names)| Some((apgcode, names.next()?))).collect()
    });
    NAMES.get(apgcode).copied()
}

/// In the order of their slugs.
pub(super) fn objects() -> &'static [NamedObject] {
    static OBJECTS: LazyLock<Vec<NamedObject>> = LazyLock::new(|| {
        let mut objects = Vec::new();
        for (apgcode, names) in rows() {
            objects.extend(names.map(|name| NamedObject { name, slug: slug(name), apgcode }));
        }
        objects.sort_unstable_by(|a, b| a.slug.cmp(&b.slug));
        objects
    });
    &OBJECTS
}

pub(super) fn find(name: &str) -> Option<&'static NamedObject> {
    let wanted = slug(name);
    let index = objects().binary_search_by(|object| object.slug.cmp(&wanted)).ok()?;
    objects().get(index)
}

/// A name as the built-in files spell theirs, which needs no quotes: `Kok's galaxy` as `koks-galaxy`.
pub(crate) fn slug(name: &str) -> String {
    let plain = name.to_lowercase().replace(['\'', '(', ')', ',', '!', '?', '$'], "");
    plain.replace([' ', '_', '^', '/'], "-")
}
