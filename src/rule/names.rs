//! The rules that people know by name.

use super::transition::Transition;

pub(crate) struct NamedRule {
    pub(crate) name: &'static str,
    pub(crate) notation: &'static str,
    pub(crate) character: &'static str,
}

const fn named(name: &'static str, notation: &'static str, character: &'static str) -> NamedRule {
    NamedRule { name, notation, character }
}

/// Rules of one kind, as people sort them.
pub(crate) struct RuleGroup {
    pub(crate) name: &'static str,
    pub(crate) rules: &'static [NamedRule],
}

pub(crate) const RULE_GROUPS: &[RuleGroup] = &[
    RuleGroup { name: "Life-like", rules: LIFE_LIKE },
    RuleGroup { name: "isotropic", rules: ISOTROPIC },
    RuleGroup { name: "Generations", rules: GENERATIONS },
    RuleGroup { name: "hexagonal", rules: HEXAGONAL },
    RuleGroup { name: "von Neumann", rules: VON_NEUMANN },
    RuleGroup { name: "Wolfram", rules: WOLFRAM },
    RuleGroup { name: "Larger than Life", rules: LARGER_THAN_LIFE },
    RuleGroup { name: "with marks", rules: WITH_MARKS },
    RuleGroup { name: "rule files", rules: FILES },
];

pub(super) fn named_rules() -> impl Iterator<Item = &'static NamedRule> {
    RULE_GROUPS.iter().flat_map(|group| group.rules)
}

const LIFE_LIKE: &[NamedRule] = &[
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

const ISOTROPIC: &[NamedRule] = &[
    named("tlife", "B3/S2-i34q", "a T of four cells flies"),
    named("tHighLife", "B36/S2-i34q", "tlife with HighLife's extra birth"),
    named("Just Friends", "B2-a/S12", "Seeds, tamed"),
    named("LeapLife", "B2n3/S23-q", "like Life, with a common knightship"),
    named("Salad", "B2i34c/S2-i3", "many small spaceships"),
    named("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "made for building circuits"),
];

const GENERATIONS: &[NamedRule] = &[
    named("Brian's Brain", "/2/3", "nearly everything flies"),
    named("Star Wars", "345/2/4", "ships stream between fortresses"),
    named("Banners", "2367/3457/5", "waving flags"),
    named("BelZhab", "23/23/8", "waves, as in a chemical reaction"),
    named("Bloomerang", "234/34678/24", "soft, curling shapes"),
    named("Bombers", "345/24/25", "ships with long trails"),
    named("Burst", "0235678/3468/9", "slow eruptions"),
    named("Caterpillars", "124567/378/4", "crawling ships"),
    named("Cooties", "23/2/8", "busy swarms"),
    named("Faders", "2/2/25", "fronts with fading wakes"),
    named("Fireworks", "2/13/21", "bursts of sparks"),
    named("Frogs", "12/34/3", "small hopping ships"),
    named("Lava", "12345/45678/8", "a slow, spreading flow"),
    named("Prairie on Fire", "345/34/6", "creeping lines of flame"),
    named("Spirals", "2/234/5", "square spirals"),
    named("Sticks", "3456/2/6", "grows straight twigs"),
    named("Swirl", "23/34/8", "whirlpools"),
    named("Transers", "345/26/5", "ships and puffers"),
    named("Worms", "3467/25/6", "winding threads"),
];

const HEXAGONAL: &[NamedRule] = &[
    named("Hex Life", "B2/S34H", "settles into small oscillators"),
    named("Callahan's Hex", "B2o/S2m34H", "close to Life in spirit"),
    named("Hex Replicator", "B135/S135H", "every pattern copies itself"),
    named("Packard's Snowflake", "B1/S0123456H", "a crystal from one cell"),
];

const VON_NEUMANN: &[NamedRule] = &[
    named("Ulam-Warburton", "B1/S01234V", "a branching diamond from one cell"),
    named("Cross Replicator", "B13/S13V", "every pattern copies itself"),
];

const WOLFRAM: &[NamedRule] = &[
    named("Rule 30", "W30", "disorder from one cell"),
    named("Rule 90", "W90", "Sierpinski's triangle"),
    named("Rule 110", "W110", "can compute anything"),
    named("Rule 184", "W184", "traffic on one lane"),
];

const LARGER_THAN_LIFE: &[NamedRule] = &[
    named("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", "round bugs crawl about"),
    named("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", "larger, smoother bugs"),
    named("Globe", "R8,C0,M0,S163..223,B74..252,NM", "grows a patterned ball"),
    named("Majority", "R4,C0,M1,S41..81,B41..81,NM", "a vote rounds off every patch"),
    named("Majorly", "R7,C0,M1,S113..225,B113..225,NM", "the same vote, more widely held"),
    named("Modern Art", "R10,C255,M1,S2..3,B3..3,NM", "sparse seeds paint rectangles"),
    named("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "grows a lattice of holes"),
];

const WITH_MARKS: &[NamedRule] = &[
    named("LifeHistory", "LifeHistory", "Life that shows where cells have been"),
    named("LifeSuper", "LifeSuper", "LifeHistory with more colours and labels"),
];

const FILES: &[NamedRule] = &[
    named("WireWorld", "WireWorld", "electrons run along wires"),
    named("Langton's Ant", "LangtonAnt", "wanders, then builds a road"),
    named("Toppling Sand", "TopplingSand", "heaps of grains settle into mosaics"),
    named("Sum Mod Three", "SumModThree", "every pattern copies itself, in colour"),
];

const ALIASES: &[(&str, &str)] = &[
    ("bosco", "boscosrule"),
    ("bugs", "boscosrule"),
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
    named_rules().find(|rule| letters(rule.name) == name).map(|rule| rule.notation)
}

/// The built-in rule file that goes by this name. Punctuation counts here, because Golly's
/// `Langtons-Ant` is another rule than `Langton's Ant`.
pub(super) fn file_called(name: &str) -> Option<&'static str> {
    let is_name = |known: &str| known.replace(' ', "").eq_ignore_ascii_case(name);
    FILES.iter().find(|rule| is_name(rule.name) || is_name(rule.notation)).map(|rule| rule.notation)
}

impl Transition {
    pub(crate) fn name(self) -> Option<&'static str> {
        let notation = self.to_string();
        named_rules().find(|rule| rule.notation == notation).map(|rule| rule.name)
    }
}
