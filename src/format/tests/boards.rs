//! Boards in notations of their own, read and written back.

use proptest::prelude::*;
use proptest::sample::select;

use super::GLIDER;
use crate::format::kind::Format;
use crate::format::write::{reads_back, write_board};
use crate::library::read;
use crate::pattern::Pattern;
use crate::testing::{pattern, picture, seeded};

/// `board` in the notation of `text`.
fn written_like(text: &str, board: &Pattern) -> String {
    let mut out = Vec::new();
    write_board(board, &read(text.as_bytes()).unwrap().notation.unwrap(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn a_board_is_read_and_written_back_as_it_came() {
    let boards = [
        ".#..\n..#.\n###.\n",
        ". # . .\n. . # .\n# # # .\n",
        "-X--\n--X-\nXXX-\n",
        "_@__\n__@_\n@@@_\n",
        "░█░░\n░░█░\n███░\n",
        "XOXX\nXXOX\nOOOX\n",
        " x  \n  x \nxxx \n",
        "|.|o|.|.|\n|.|.|o|.|\n|o|o|o|.|\n",
        "rows = [\n  \".#..\",\n  \"..#.\",\n  \"###.\",\n]\n",
        "Generation 7:\n3 4\n.*..\n..*.\n***.\n",
        "My homework\n# due on the 3rd\n3 4\n0100\n0010\n1110\n",
        "4x3\n.O..\n..O.\nOOO.\n",
        "3\n4\n0100\n0010\n1110\n",
        "4 3\n0 1 0 0\n0 0 1 0\n1 1 1 0\n",
        "Exercise 3: N = 3, M = 4\n0100\n0010\n1110\n",
        "P1\n4 3\n0 1 0 0\n0 0 1 0\n1 1 1 0\n",
        "[[0,1,0,0],[0,0,1,0],[1,1,1,0]]\n",
        "array([[0., 1., 0., 0.],\n       [0., 0., 1., 0.],\n       [1., 1., 1., 0.]], dtype=f)\n",
    ];
    for text in boards {
        let reading = read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(picture(&reading.pattern.cells), GLIDER, "{text}");
        assert_eq!(reading.pattern.rule.to_string(), "B3/S23:P4,3", "{text}");
        assert_eq!(reading.format, Format::Grid);
        assert!(reading.lost_on_rewriting.is_empty(), "{text}");
        assert_eq!(written_like(text, &reading.pattern), text);
    }
}

#[test]
fn dots_with_a_usual_symbol_and_no_size_are_plaintext() {
    for text in [".x.\n..x\nxxx", "#####\n.O.\n..O\nOOO", ". * .\n. . *\n* * *"] {
        let reading = read(text.as_bytes()).unwrap();
        assert_eq!(picture(&reading.pattern.cells), GLIDER, "{text}");
        assert_eq!(reading.format, Format::Plaintext, "{text}");
    }
}

#[test]
fn a_heading_follows_the_board() {
    let kata = "Generation 7:\n1 2\n*.\n";
    assert_eq!(pattern(kata).generation, 7);
    let later = Pattern { generation: 8, ..pattern("010\n110") };
    assert_eq!(written_like(kata, &later), "Generation 8:\n2 3\n.*.\n**.\n");
    assert_eq!(written_like("2 1\n#.\n", &later), "3 2\n.#.\n##.\n");
    assert_eq!(written_like("[[False, False]]", &pattern("01")), "[[False, True]]\n");
    assert_eq!(picture(&pattern("P1 # small\n3 3 01000\n1111").cells), GLIDER);
}

#[test]
fn a_doubtful_board_is_refused() {
    let faults = [
        ("#@#\n@@#", "unclear whether"),
        ("#.#\n#.\n...", "line 2: this row has 2 cells"),
        ("#.?#\n#..#\n....", "line 1: \"#.?#\" is not a cell"),
        ("# # . x\n# . . #\n. . . .", "line 1: \"x\" is not a cell"),
        ("3 3\n#..\n.#.", "3 rows of 3 columns"),
        ("P1\n2 2\n1 0 1", "holds 3"),
        ("[.][#]\n[#][.]", "a whole row"),
        ("1\n.O.\n..O\nOOO?", "a board"),
        ("010\n.O.\n..O\n2O.", "(read as plaintext)"),
    ];
    for (text, cause) in faults {
        let error = read(text.as_bytes()).expect_err(text).to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn an_empty_result_from_skipped_lines_is_a_warning() {
    let warnings = |text: &str| read(text.as_bytes()).unwrap().warnings.join(" ");
    assert!(warnings("live dead live\n...").contains("no live cells, and the text on line 1"));
    assert_eq!(warnings("Generation 2\n000\n000"), "");
}

#[test]
fn spaces_without_a_size_are_a_warning() {
    let warnings = |text: &str| read(text.as_bytes()).unwrap().warnings.join(" ");
    assert!(warnings(" x \nxx \n").contains("3x2 board"));
    assert_eq!(warnings("2 3\n x\nxx\n"), "");
}

#[test]
fn a_notation_may_be_unable_to_show_a_board() {
    let spaces = read(&b" x\nxx\n"[..]).unwrap().notation.unwrap();
    assert!(reads_back(&pattern("011\n110"), &spaces));
    assert!(!reads_back(&pattern("000\n000"), &spaces));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_board_survives_any_notation(
        mut cells in prop::collection::vec(prop::collection::vec(any::<bool>(), 9), 2..7),
        width in 3usize..9,
        symbols in select(vec![[".", "#"], ["-", "X"], ["░", "█"], ["X", "O"], ["0", "1"]]),
        separator in select(vec!["", " ", ",", ", ", "\t"]),
        frame in select(vec![["", "\n", "\n"], ["[[", "], [", "]]\n"], ["{\n {", "},\n {", "}\n}\n"]]),
        has_size in any::<bool>(),
    ) {
        cells[0][..2].copy_from_slice(&[true, false]);
        let rows = |symbols: [&str; 2], separator: &str| -> Vec<String> {
            let row = |row: &Vec<bool>| {
                let words: Vec<_> = row[..width].iter().map(|&alive| symbols[usize::from(alive)]).collect();
                words.join(separator)
            };
            cells.iter().map(row).collect()
        };
        let [opening, row_break, closing] = frame;
        let size = if has_size { format!("{} {width}\n", cells.len()) } else { String::new() };
        let text = format!("{size}{opening}{}{closing}", rows(symbols, separator).join(row_break));
        let board = pattern(&rows(["0", "1"], "").join("\n"));
        prop_assert_eq!(&pattern(&text), &board);
        prop_assert_eq!(written_like(&text, &board), text);
    }
}
