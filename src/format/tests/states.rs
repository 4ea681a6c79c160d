//! Files with more than two states.

use proptest::prelude::*;
use proptest::sample::select;

use super::random::rewritten;
use crate::cells::Cells;
use crate::format::codecs::apgcode;
use crate::format::{Format, estimated_bytes, write};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::testing::{pattern, rule, seeded};

fn states(text: &str) -> Vec<(i64, i64, u8)> {
    let cells = pattern(text).cells.points_with_states();
    cells.into_iter().map(|(cell, state)| (cell.x, cell.y, state)).collect()
}

fn written(pattern: &Pattern, format: Format) -> (String, Vec<String>) {
    let mut out = Vec::new();
    let warnings = write(pattern, format, &mut out).unwrap();
    (String::from_utf8(out).unwrap(), warnings)
}

fn apgcode_of(pattern: &Pattern) -> String {
    apgcode::encode([pattern.cells.points_with_states()], pattern.rule.transition())
}

#[test]
fn rle_spells_states_with_capitals_and_prefixes() {
    let text = "x = 5, y = 2, rule = /2/256\nA.X2pA$yO!\n";
    assert_eq!(states(text), [(0, 0, 1), (2, 0, 24), (3, 0, 25), (4, 0, 25), (0, 1, 255)]);
    assert_eq!(written(&pattern(text), Format::Rle), (text.to_owned(), Vec::new()));
}

#[test]
fn states_survive_copying() {
    let expected = [(1, 0, 2), (0, 1, 26), (1, 1, 1)];
    for text in [
        "x = 2, y = 2, rule = /2/30\nbB$pBo!",
        "x = 2, y = 2, rule = /2/30\n.B$p\nBA!",
        "x = 2, y = 2, rule = /2/30 .B$ pBA!",
        "x = 2, y = 2, rule = /2/30\n.B$\npBA\n!",
        "#C rule = /2/30\n.B$pBA!",
    ] {
        assert_eq!(states(text), expected, "{text}");
    }
}

#[test]
fn macrocell_has_nodes_of_states() {
    assert_eq!(states("[M2]\n#R /2/3\n1 0 2 1 0"), [(0, 0, 2), (-1, 1, 1)]);
    assert_eq!(states("[M2]\n#R 23/3/2\n1 0 1 1 0"), [(0, 0, 1), (-1, 1, 1)]);
    // Golly's Generations reads no 8x8 leaves, even where they would do.
    let (text, _) = written(&pattern("x = 1, y = 1, rule = /2/3\nA!"), Format::Macrocell);
    assert!(text.contains("\n1 0 0 1 0\n") && !text.contains('*'), "{text}");
}

#[test]
fn shared_nodes_with_states_stay_shared() {
    let levels = (2..40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 1));
    let text = format!("[M2] (lifescope)\n#R /2/4\n1 0 1 2 3\n{}", levels.collect::<String>());
    assert_eq!(pattern(&text).population(), 3 << 76);
    assert_eq!(written(&pattern(&text), Format::Macrocell).0, text);
}

#[test]
fn mcell_is_centred_on_its_board() {
    let text = "#MCell 4.00\n#GAME Generations\n#RULE 345/2/30\n#BOARD 10x7\n#WRAP 1\n#D mine\n#L .B2\n#L $aAA";
    assert_eq!(states(text), [(0, -1, 2), (-1, 1, 25), (0, 1, 1)]);
    assert_eq!(pattern(text).rule, rule("345/2/30:T10,7"));
    assert_eq!(pattern(text).comments(), ["mine"]);
}

#[test]
fn mcell_takes_the_first_rule_and_reads_ages_as_alive() {
    let text = "#MCell 4.20\n#GAME Rules table\n#GOLLY HighLife\n#RULE 1,0,0\n#CCOLORS 9\n#L A.C";
    assert_eq!(states(text), [(0, 0, 1), (2, 0, 1)]);
    assert_eq!(pattern(text).rule, rule("B36/S23"));
}

#[test]
fn apgcodes_have_a_plane_for_each_bit() {
    let cases = [
        ("xq1_03_3/g3b2s", "x = 2, y = 2, rule = /2/3\nBA$BA!"),
        (
            "https://catagolue.hatsya.com/object/xq1_11_66_22/g4b2s345",
            "x = 2, y = 3, rule = 345/2/4\n2A$2B$2C!",
        ),
    ];
    for (code, rle) in cases {
        assert_eq!(states(code), states(rle));
        assert_eq!(pattern(code).rule, pattern(rle).rule);
        assert!(code.contains(&format!("xq1_{}/", apgcode_of(&pattern(rle)))), "{code}");
    }
}

#[test]
fn an_apgcode_uses_only_the_symmetries_of_its_rule() {
    let code = |rule, runs| apgcode_of(&pattern(&format!("x = 0, y = 0, rule = {rule}\n{runs}!")));
    assert_eq!(code("B2/S", "bo$o"), "12");
    // On hexagons, one diagonal joins neighbours and the other does not.
    assert_eq!(code("B2/SH", "o$bo"), "3");
    assert_eq!(code("B2/SH", "bo$o"), "14");
    assert_eq!(code("W110", "2o"), "11");
}

#[test]
fn a_format_without_states_writes_the_live_cells_and_warns() {
    let cases = [("LifeHistory", "O.O", "the marks"), ("/2/5", "OOOO", "the states")];
    for (rule, row, dropped) in cases {
        let pattern = pattern(&format!("x = 4, y = 1, rule = {rule}\nABCD!"));
        let (text, warnings) = written(&pattern, Format::Plaintext);
        assert_eq!(text, format!("!Rule: {rule}\n{row}\n"));
        assert!(warnings.iter().any(|warning| warning.contains(dropped)));
    }
}

#[test]
fn estimates_with_states_are_within_a_fifth() {
    for (name, one_in) in [("/2/3", 1), ("/2/3", 9), ("/2/8", 2), ("/2/256", 1), ("LifeHistory", 4)]
    {
        let rule = rule(name);
        let mut seed = 1u64;
        let mut random = |below: u64| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) % below
        };
        let mut state = || if random(one_in) == 0 { random(rule.states().into()) as u8 } else { 0 };
        let cells = Rect::centred(320, 256).points().map(|cell| (cell, state())).collect();
        let pattern = Pattern { cells, rule, ..Pattern::default() };
        for format in [Format::Rle, Format::Macrocell] {
            let length = written(&pattern, format).0.len();
            let ratio = estimated_bytes(&pattern, format) as f64 / length as f64;
            assert!((0.8..1.2).contains(&ratio), "{name}, 1 in {one_in}, {format:?}: {ratio}");
        }
    }
}

fn any_pattern() -> impl Strategy<Value = Pattern> {
    let rules = ["/2/3", "345/2/4H", "12/2-a/26:T200,20", "/2/256", "LifeHistory", "B36/S23Super"];
    let runs = prop::collection::vec((-70i64..70, -9i64..9, 1u64..4, 0u16..255), 1..60);
    (select(rules.to_vec()), runs).prop_map(|(name, runs)| {
        let rule = rule(name);
        let cells = runs.into_iter().fold(Cells::default(), |cells, (x, y, length, number)| {
            let state = (1 + number % (rule.states() - 1)) as u8;
            let run = Rect::at(Point::new(x, y), length, 1);
            cells.union(&run.points().map(|cell| (cell, state)).collect())
        });
        Pattern { cells, rule, ..Pattern::default() }
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn states_read_back(pattern in any_pattern()) {
        prop_assert_eq!(&rewritten(&pattern, Format::Rle), &pattern);
        prop_assert_eq!(&rewritten(&pattern, Format::Macrocell), &pattern);
        prop_assert_eq!(rewritten(&pattern, Format::Life106).cells, pattern.live_cells());
    }

    #[test]
    fn an_apgcode_reads_back_as_the_same_object(original in any_pattern()) {
        let code = apgcode_of(&original);
        let read = pattern(&format!("xp2_{code}/{}", original.rule.transition()));
        prop_assert_eq!(read.cells.population(), original.cells.population());
        prop_assert_eq!(read.cells.highest_state(), original.cells.highest_state());
        prop_assert_eq!(apgcode_of(&read), code);
    }
}
