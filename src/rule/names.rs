//! The rules that people know by name.

use super::Transition;

pub(crate) struct NamedRule {
    pub(crate) name: &'static str,
    pub(crate) notation: &'static str,
    pub(crate) character: &'static str,
}

const fn named(name: &'static str, notation: &'static str, character: &'static str) -> NamedRule {
    NamedRule { name, notation, character }
}

pub(crate) const NAMED_RULES: &[NamedRule] = &[
    named("Life", "B3/S23", "Conway's own"),
    named("HighLife", "B36/S23", "like Life, with a replicator"),
    named("Seeds", "B2/S", "nothing survives, all explodes"),
    named("Day & Night", "B3678/S34678", "live and dead behave alike"),
    named("Maze", "B3/S12345", "grows corridors"),
    named("Mazectric", "B3/S1234", "grows long corridors"),
    named("Life without Death", "B3/S012345678", "ink blots and ladders"),
    named("Replicator", "B1357/S1357", "every pattern copies itself"),
    named("Fredkin", "B1357/S02468", "every pattern copies itself"),
    named("2x2", "B36/S125", "blocks act as cells"),
    named("34 Life", "B34/S34", "many small oscillators"),
    named("Diamoeba", "B35678/S5678", "restless diamonds"),
    named("Morley", "B368/S245", "slow spaceships"),
    named("Anneal", "B4678/S35678", "blobs grow smooth"),
    named("Coral", "B3/S45678", "slow, crusty growth"),
    named("Amoeba", "B357/S1358", "seething patches"),
    named("Assimilation", "B345/S4567", "lasting diamonds"),
    named("Coagulations", "B378/S235678", "spreading clots"),
    named("Gnarl", "B1/S1", "fractals from one cell"),
    named("Long Life", "B345/S5", "very long periods"),
    named("Serviettes", "B234/S", "lace"),
    named("Stains", "B3678/S235678", "blots that stop growing"),
    named("Walled Cities", "B45678/S2345", "chaos inside walls"),
    named("Live Free or Die", "B2/S0", "only lone cells survive"),
    named("Flock", "B3/S12", "settles into dominoes"),
    named("DryLife", "B37/S23", "like Life, but spreads"),
    named("Pedestrian Life", "B38/S23", "like Life, with natural guns"),
    named("EightLife", "B3/S238", "very like Life"),
    named("AntiLife", "B0123478/S01234678", "Life in negative"),
];

const ALIASES: &[(&str, &str)] = &[
    ("conway", "life"),
    ("conwayslife", "life"),
    ("conwaysgameoflife", "life"),
    ("gameoflife", "life"),
    ("dayandnight", "daynight"),
    ("move", "morley"),
];

/// Case, spaces and punctuation do not count.
pub(super) fn notation_of(name: &str) -> Option<&'static str> {
    let letters = |text: &str| -> String {
        text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
    };
    let name = letters(name);
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(&*name, |(_, usual)| usual);
    NAMED_RULES.iter().find(|rule| letters(rule.name) == name).map(|rule| rule.notation)
}

impl Transition {
    pub(crate) fn name(self) -> Option<&'static str> {
        let notation = self.to_string();
        NAMED_RULES.iter().find(|rule| rule.notation == notation).map(|rule| rule.name)
    }
}
