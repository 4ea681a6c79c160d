//! Odd files that have one right reading.

use super::{GLIDER, GLIDERS, gzip};
use crate::format::Format;
use crate::geometry::Point;
use crate::library::read;
use crate::rule::Rule;
use crate::testing::{pattern, picture};

#[track_caller]
fn assert_glider(bytes: impl AsRef<[u8]>) {
    let text = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let reading = read(bytes.as_ref()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(picture(&reading.pattern.cells), GLIDER, "{text:?}");
}

#[test]
fn encodings_and_line_ends_in_every_format() {
    for text in GLIDERS {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let marked = format!("\u{feff}{text}");
        for end in ["\r\n", "\r", "\r\r\n", " \t\n", "\u{2028}"] {
            assert_glider(text.replace('\n', end));
        }
        assert_glider(&marked);
        assert_glider(utf16(&marked, u16::to_le_bytes));
        assert_glider(utf16(&marked, u16::to_be_bytes));
        let unmarked = read(&utf16(text, u16::to_le_bytes)[..]).unwrap_err();
        assert!(unmarked.to_string().contains("save it as UTF-8"));
        assert_glider(gzip(marked.as_bytes()));
        assert_glider(text.trim_end());
        assert_glider(format!("{text}\x1a"));
    }
}

#[test]
fn a_stray_byte_in_a_comment_is_replaced_and_saving_over_it_would_lose_it() {
    let reading = read(&b"#O Ren\xe9\nbo$2bo$3o!"[..]).unwrap();
    assert_eq!(picture(&reading.pattern.cells), GLIDER);
    assert_eq!(reading.pattern.author(), Some("Ren\u{fffd}"));
    assert_eq!(reading.lost_on_rewriting, ["the characters that are not UTF-8"]);
    assert!(read("#O Ren\u{fffd}\no!".as_bytes()).unwrap().lost_on_rewriting.is_empty());
}

#[test]
fn the_debris_of_copying_in_every_format() {
    for text in GLIDERS {
        let prefixed =
            |prefix| text.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
        assert_glider(prefixed("    "));
        assert_glider(prefixed("> "));
        assert_glider(prefixed("\u{200b}"));
        assert_glider(text.replace(' ', "\u{a0}"));
        assert_glider(format!("```text\n{text}```\n"));
        assert_glider(format!("[code]{text}[/code]"));
        assert_glider(format!("Look what I found today:\n\n{text}\nBest wishes from the attic\n"));
    }
}

#[test]
fn grids_as_programs_spreadsheets_and_people_write_them() {
    let grids = [
        "010\n001\n111",
        "010/001/111",
        "0,1,0\n0,0,1\n,,\n1,1,1",
        "010\n\n001\n111",
        "0,1,0\n0,0,1\n1,1,1",
        "0;1;0\n0;0;1\n1;1;1",
        "0\t1\t0\n\n0\t0\t1\n\n1\t1\t1",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "board = [\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1],\n]",
        "array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]])",
        "int grid[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "[0 1 0; 0 0 1; 1 1 1]",
        "[[0, 1, 0],  # top row\n [0, 0, 1],\n [1, 1, 1]]  // 3 cells",
        "0E+00,1E+00,0E+00\n0,0,1\n1,1,1",
        ",0,1,0\n,0,0,1\n,1,1,1",
        "Generation 1\n010\n001\n111",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "Exercise one\nN = 3, M = 3\n010\n001\n111",
        "3 3\n0 1 0\n0 0 1\n1 1 1",
    ];
    for grid in grids {
        assert_glider(grid);
        assert_eq!(pattern(grid).rule.to_string(), "B3/S23:P3,3", "{grid}");
    }
    assert_eq!(picture(&pattern("1 1\n1 0").cells), "OO/O.");
}

#[test]
fn rle_as_it_occurs() {
    let variants = [
        "bo$2bo$3o!",
        "x=3,y=3\nbo$2bo$3o!",
        "X = 1, Y = 1, RULE = 23/3\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3,\nrule = Life\nbo$2bo$3o!",
        "#C seen at x = 5, y = 7 box\nbo$2bo$3o!",
        "It starts at x = 5, y = 7 or so.\nx = 3, y = 3\nbo$2bo$3o!",
        "#C joined x = 3, y = 3\nbo$2bo$3o!",
        "#P 46 gun\n#R is for Life\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3\nbx$2by$3z!",
        "x = 3, y = 3\n$2$bob$2\nbo$3o2$5!",
        "x = 3, y = 3\nbo$\n#C between\n2bo$3o! 5o$5o!",
    ];
    variants.into_iter().for_each(assert_glider);
}

#[test]
fn the_other_formats_as_they_occur() {
    let variants = [
        (".*\n..X\nooo", Format::Plaintext),
        (".O\n2.O\n3O", Format::Plaintext),
        ("#Pattern: glider\n.O\n..O\nOOO", Format::Plaintext),
        ("[M2]\n#Generated today\n.*$..*$***$\n4 0 0 0 1", Format::Macrocell),
        ("#P 0 0\n.*\n#P 2 1\n*\n#P 0 2\n***", Format::Life105),
        ("[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4", Format::Macrocell),
        ("xq4_456", Format::Apgcode),
    ];
    for (text, format) in variants {
        assert_glider(text);
        assert_eq!(read(text.as_bytes()).unwrap().format, format);
    }
    assert_eq!(picture(&pattern("O\n\n\n.O").cells), "O./../../.O");
}

#[test]
fn cells_are_placed_as_golly_places_them() {
    let corners = [
        ("x = 3, y = 3\n3o!", (0, 0)),
        ("#CXRLE Pos=-7,9\nx = 3, y = 1\n3o!", (-7, 9)),
        ("#P 4 -5\n3o!", (4, -5)),
        ("x = 3, y = 1\n#CXRLE Pos=2,3\n3o!", (2, 3)),
        ("x = 3, y = 5, rule = B3/S23:T10,10\n3o!", (-1, -2)),
        ("x = 0, y = 0, rule = B3/S23:T10,7\n3o!", (-5, -3)),
        ("[M2]\n*$\n4 1 0 0 0", (-8, -7)),
    ];
    for (text, (x, y)) in corners {
        assert_eq!(pattern(text).bounds().unwrap().corner(), Point::new(x, y), "{text}");
    }
}

#[test]
fn a_doubt_or_a_loss_is_a_warning() {
    let doubts = [
        ("x = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!", "more than one pattern"),
        ("010\n001\n111\nThat is all", "was skipped"),
    ];
    for (text, warning) in doubts {
        assert_glider(text);
        assert!(read(text.as_bytes()).unwrap().warnings.join(" ").contains(warning), "{text}");
    }
    assert!(GLIDERS.iter().all(|text| read(text.as_bytes()).unwrap().warnings.is_empty()));
}

#[test]
fn a_label_does_not_hide_the_first_row() {
    let texts = [
        "Input: 0 1 0\n0 0 1\n1 1 1",
        "board = 010\n001\n111",
        "Exercise one\n3 3\nMine 010\n001\n111",
        "Input: FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "Input: .#.\n       ..#\n       ###",
        "glider: .O.\n..O\nOOO",
        "RLE: bo$\n2bo$3o!",
        "cells: 1 0\n2 1\n0 2\n1 2\n2 2",
        "Steps: 10\nalive = 1\nExercise 101\n010\n001\n111",
        "Generation: 100\n010\n001\n111",
    ];
    texts.into_iter().for_each(assert_glider);
    assert_eq!(picture(&pattern("grid = 110\n011").cells), "OO./.OO");
}

#[test]
fn runs_that_are_whole_but_for_their_end_mark_need_no_warning() {
    for text in ["x = 3, y = 3\nbo$2bo$3o", "x = 3, y = 3\nbo$2bo$3o$\n", "bo$2bo$3o"] {
        assert_glider(text);
        assert_eq!(read(text.as_bytes()).unwrap().warnings, [""; 0], "{text}");
    }
}

#[test]
fn a_rule_is_heeded_wherever_it_is_named() {
    let texts = [
        "x = 3, y = 1\n#r 23/36\n3o!",
        "x = 3, y = 1, rule = B36/S23\n#r B3/S23\n3o!",
        "rule = B36/S23\nbo$2bo$3o!",
        "!Rule: HighLife\nOOO",
        "#R 23/36\nOOO",
        "Rule: B36/S23\n010\n011",
    ];
    for text in texts {
        assert_eq!(pattern(text).rule.transition().to_string(), "B36/S23", "{text}");
    }
    assert_eq!(pattern("#C Rule: HighLife\nx = 1, y = 1, rule = Life\no!").rule, Rule::LIFE);
}

#[test]
fn macrocell_files_as_golly_writes_them() {
    let reading =
        |body: &str| read(format!("[M2] (golly 4.3)\n#R B3/S23\n{body}").as_bytes()).unwrap();
    assert!(reading("").warnings.is_empty());

    let frames = "#FRAMES 2 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 0 0 0 3\n#FRAME 1 4\n";
    assert!(reading(frames).warnings.is_empty());
    assert_eq!(reading(frames).pattern.population(), 2);

    let named = reading("#C #N dot\n#C #O Guy\n*$\n4 0 0 0 1\n").pattern;
    assert_eq!((named.name(), named.author()), (Some("dot"), Some("Guy")));
}

#[test]
fn view_keys_a_full_rule_name_and_an_empty_line_in_a_block_change_no_cell() {
    let texts = [
        "x=2, y=2, h=-1, v=0\n2o$2o!",
        "x = 2, y = 2, rule = B3/S23, h = 4, v = -7\n2o$2o!",
        "x = 2, y = 2, rule = Conway's Game of Life\n2o$2o!",
        "#Life 1.05\n#P 0 0\n**\n\n**\n",
    ];
    for text in texts {
        assert_eq!(pattern(text), pattern("2o$2o!"), "{text}");
    }
}

#[test]
fn a_comment_may_start_with_the_letter_that_marks_a_rule() {
    for (heading, cell) in [("#Life 1.06", "0 0"), ("[M2]", "*$")] {
        let rule_of = |line| read(format!("{heading}\n{line}\n{cell}\n").as_bytes());
        assert_eq!(rule_of("#Random soup").unwrap().pattern.rule, Rule::LIFE);
        for line in ["#Rule: B36/S23", "#Rhighlife"] {
            assert_eq!(rule_of(line).unwrap().pattern.rule.to_string(), "B36/S23", "{line}");
        }
        assert!(rule_of("#Rule B36/S23").is_err());
    }
}
