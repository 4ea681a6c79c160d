//! What is written, and how a file is replaced.

use std::sync::Arc;
use std::{fs, io};

use crate::format::{Format, replace_file, write, write_file};
use crate::library::{read, read_file};
use crate::pattern::{About, Pattern};
use crate::rule::Rule;
use crate::testing::pattern;

const SOURCE: &str = "#CXRLE Pos=-1,-1 Gen=8\n#N flier\n#O Guy\n#C It flies.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

#[test]
fn each_format_is_written_as_others_expect() {
    let files = [
        (Format::Rle, SOURCE),
        (Format::Grid, "010\n001\n111\n"),
        (Format::Plaintext, "!Name: flier\n!Author: Guy\n! It flies.\n.O.\n..O\nOOO\n"),
        (Format::Life106, "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n"),
    ];
    for (format, expected) in files {
        let mut out = Vec::new();
        write(&pattern(SOURCE), format, &mut out).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}

#[test]
fn dropping_the_rule_or_the_edges_is_a_warning() {
    let torus = pattern("x = 1, y = 1, rule = B36/S23:T8,8\no!");
    let warnings = |format| write(&torus, format, io::sink()).unwrap().join(" ");
    for format in [Format::Grid, Format::Life106] {
        assert!(warnings(format).contains("B36/S23") && warnings(format).contains("8x8 grid"));
    }
    assert_eq!([Format::Rle, Format::Macrocell, Format::Plaintext].map(warnings).concat(), "");
}

#[test]
fn plaintext_keeps_the_rule_and_the_distance_to_the_edges() {
    for rule in ["B36/S23:P9,6", "B3/S23:K9*,6", "B3/S23:S9", "/2/3:P9,6"] {
        let start = pattern(&format!("#CXRLE Pos=1,-3\nx = 3, y = 2, rule = {rule}\n3o$o!"));
        assert_eq!(written_and_read(&start, Format::Plaintext), start, "{rule}");
    }
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle.gz");
    write_file(&pattern(SOURCE), Format::Rle, &path).unwrap();
    assert!(fs::read(&path).unwrap().starts_with(&[0x1f, 0x8b]));

    let failure = replace_file(&path, |out| {
        out.write_all(b"half")?;
        Err::<(), _>(io::Error::from(io::ErrorKind::StorageFull))
    });
    assert!(failure.is_err());
    assert_eq!(read_file(&path).unwrap().pattern, pattern(SOURCE));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_csv_file_has_commas() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.csv");
    write_file(&pattern(SOURCE), Format::Grid, &path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "0,1,0\n0,0,1\n1,1,1\n");
}

#[test]
fn what_golly_would_misread_is_a_warning_but_no_loss() {
    let cases = [
        ("#CXRLE Pos=2147483647,0\no!", Format::Rle, false),
        ("#CXRLE Pos=2147483647,0\n2o!", Format::Rle, true),
        ("#CXRLE Pos=0,-2147483649\no!", Format::Rle, true),
        ("#CXRLE Pos=-2000000000,0\no4000000000bo!", Format::Rle, true),
        ("#CXRLE Pos=2147483647,0\n2o!", Format::Macrocell, false),
        ("x = 1, y = 1, rule = B03/S23\no!", Format::Macrocell, true),
        ("x = 1, y = 1, rule = B03/S238\no!", Format::Macrocell, false),
        ("x = 1, y = 1, rule = B03/S23\no!", Format::Rle, false),
    ];
    for (text, format, is_misread) in cases {
        let warnings = write(&pattern(text), format, io::sink()).unwrap();
        assert_eq!(warnings.concat().contains("Golly"), is_misread, "{text}");
        assert!(crate::format::dropped(&pattern(text), format, None).is_empty());
    }
}

fn written_and_read(pattern: &Pattern, format: Format) -> Pattern {
    let mut out = Vec::new();
    write(pattern, format, &mut out).unwrap();
    read(&out[..]).unwrap().pattern
}

#[test]
fn a_description_never_changes_what_a_file_means() {
    let texts = [
        "Rule: HighLife",
        "rule = B3/S23:T9,9",
        "#R 23/36",
        "#r 23/36",
        "#G 5",
        "#P 4 4",
        "#CXRLE Pos=7,7 Gen=3",
        "x = 1, y = 1, rule = B2/S o!",
        "#Life 1.06",
        "#MCell 4",
        "[M2]",
        "@RULE Life",
        "#T @RULE Life",
        "OO.O",
        "0 1 0",
        "[(1,2),(3,4)]",
        "xq4_153",
    ];
    let formats =
        [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Grid];
    let meaning = |pattern: Pattern| (pattern.cells, pattern.rule, pattern.generation);
    for plain in [pattern(SOURCE), Pattern::default()] {
        for (format, text) in formats.into_iter().flat_map(|each| texts.map(|text| (each, text))) {
            let about = About {
                name: Some(text.into()),
                author: Some(text.into()),
                comments: vec![text.into()],
            };
            let described = Pattern { about: Arc::new(about), ..plain.clone() };
            assert_eq!(
                meaning(written_and_read(&described, format)),
                meaning(written_and_read(&plain, format)),
                "{text} in {format:?}"
            );
        }
    }
}

#[test]
fn plaintext_overrides_a_comment_that_names_another_rule() {
    let high_life = pattern("! It is at its best in this\n! rule: HighLife\nOOO\n");
    assert_eq!(written_and_read(&high_life, Format::Plaintext), high_life);
    let life = Pattern { rule: Rule::LIFE, ..high_life };
    assert_eq!(written_and_read(&life, Format::Plaintext), life);
}
