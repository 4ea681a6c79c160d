//! Random patterns, and random damage. `PROPTEST_CASES=1000000` makes a fuzzer of these.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::GLIDERS;
use crate::format::{Format, write};
use crate::geometry::Point;
use crate::library::{read, read_within};
use crate::limits::MIB;
use crate::pattern::{About, Pattern};
use crate::rule::Rule;
use crate::testing::{picture, rule, seeded};
use crate::text::quoted;

const WITH_STATES: [&str; 5] = [
    "x = 4, y = 2, rule = /2/256\n2.B2pA$yOA!\n",
    "x = 3, y = 2, rule = LifeHistory:T8,8\n2BA$F.C!\n",
    "[M2]\n#R 345/2/4\n1 0 1 2 3\n2 1 0 0 1\n3 2 2 0 2\n4 3 0 0 3\n5 4 4 4 0\n6 5 0 0 5\n7 6 6 0 6\n",
    "#MCell 4.00\n#GAME Generations\n#RULE 345/2/40\n#BOARD 9x8\n#WRAP 1\n#L 2.B2aA$\n#L CA\n",
    "xq1_11_66_22/g4b2s345",
];

pub(super) fn rewritten(pattern: &Pattern, format: Format) -> Pattern {
    let mut out = Vec::new();
    write(pattern, format, &mut out).unwrap();
    let text = String::from_utf8(out).unwrap();
    let reading = read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    assert_eq!(reading.format, format, "{text}");
    reading.pattern
}

fn any_pattern() -> impl Strategy<Value = Pattern> {
    let cells =
        prop::collection::vec((-40i64..40, -9i64..9).prop_map(|(x, y)| Point::new(x, y)), 1..90);
    let rules = ["Life", "B0/S8", "B36/S23:T100,20", "B2/S:K81*,30", "Life:T0,20", "Life:S90"];
    let words = || "[!-~]([ -~é]{0,30}[!-~])?";
    let about = (
        prop::option::of(words()),
        prop::option::of(words()),
        prop::collection::vec(words(), 0..3),
    );
    (cells, select(rules.to_vec()), prop_oneof![Just(0), any::<u64>()], about).prop_map(
        |(cells, notation, generation, (name, author, comments))| Pattern {
            generation,
            about: Arc::new(About { name, author, comments }),
            ..Pattern::new(rule(notation), cells).unwrap()
        },
    )
}

/// Bits of every format, which make for more telling damage than random bytes do.
fn any_splinter() -> impl Strategy<Value = Vec<u8>> {
    let words = [
        "\n",
        "$",
        "!",
        "#",
        "#P ",
        "#R ",
        "#G ",
        "#CXRLE Pos=",
        "[M2]",
        "x = ",
        "rule = ",
        ":T",
        ":K",
        "*",
        ",",
        "[",
        "]",
        "-",
        "0",
        "9",
        "64 1 1 1 1",
        "4611686018427387903",
        "9223372036854775807",
        "18446744073709551615",
        "é",
        "\x1b",
        "pA",
        "X",
        "_",
        "/",
        "\n#L ",
        "255",
        "LifeHistory",
        "xp2_",
        "N = ",
        "> ",
        " ",
        "y",
        "z",
    ];
    prop_oneof![
        4 => select(words.to_vec()).prop_map(Vec::from),
        1 => prop::collection::vec(any::<u8>(), 0..3),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_written_reads_back(pattern in any_pattern()) {
        prop_assert_eq!(&rewritten(&pattern, Format::Rle), &pattern);
        prop_assert_eq!(&rewritten(&pattern, Format::Macrocell), &pattern);
        prop_assert_eq!(&rewritten(&pattern, Format::Life106).cells, &pattern.cells);
        prop_assert_eq!(picture(&rewritten(&pattern, Format::Grid).cells), picture(&pattern.cells));
        let plain = rewritten(&pattern, Format::Plaintext);
        prop_assert_eq!((picture(&plain.cells), plain.about), (picture(&pattern.cells), pattern.about));
    }

    #[test]
    fn damage_gives_a_sound_pattern_or_a_printable_error(
        text in select([&GLIDERS[..], &["xq4_153", "[[0,1],[1,1]]"], &WITH_STATES].concat()),
        wounds in prop::collection::vec((any::<Index>(), 0usize..4, any_splinter()), 1..6),
    ) {
        let mut bytes = Vec::from(text);
        for (place, length, splinter) in wounds {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), splinter);
        }
        match read_within(&bytes[..], 4 * MIB) {
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            Ok(reading) => {
                let Pattern { cells, rule, generation, .. } = rewritten(&reading.pattern, Format::Macrocell);
                prop_assert_eq!(Pattern { cells, rule, generation, ..reading.pattern.clone() }, reading.pattern);
            }
        }
    }

    #[test]
    fn a_rule_is_refused_or_reads_back_as_itself(
        text in "[BSbs]?[0-9]{0,3}/?[BSé]?[0-9]{0,3}(:[PTKCS][0-9]{0,11}[*+-]{0,2}[0-9]?,?[0-9]{0,3}[*+-]{0,2}[0-9]{0,20})?",
    ) {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse(), Ok(rule)),
            Err(error) => prop_assert!(error.to_string().contains(&quoted(&text))),
        }
    }
}
