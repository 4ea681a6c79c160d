//! What saving over a file would drop.

use super::GLIDERS;
use crate::format::kind::Format;
use crate::format::write::write;
use crate::library::read;

fn lost(text: &str) -> String {
    read(text.as_bytes()).unwrap().lost_on_rewriting.join("; ")
}

#[test]
fn text_that_the_writer_has_no_place_for_is_named() {
    let cases = [
        ("Look:\n```\nx = 1, y = 1\no!\n```\n", "the text on line 1"),
        ("a\nb c\nd\ne\nf\nx = 1, y = 1\no!", "the text on lines 1, 2, 3 and 2 more"),
        ("Try this: x = 2, y = 1, rule = B3/S23\n2o!", "the text on line 1"),
        ("#CXRLE Pos=1,1 Mine=3\nx = 1, y = 1\no!", "the text on line 1"),
        ("#r B36/S23\nx = 1, y = 1, rule = B3/S23\no!", "a second rule"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "every pattern but the first"),
        ("x = 9, y = 1, rule = LifeHistory:T4,4\nA7.D!", "the marks outside the grid"),
        ("#Life 1.06 by me\n0 0\nthe end\n", "the text on lines 1 and 3"),
        ("010\n010\n# homework 3\n", "the text on line 3"),
        ("Input: 010\n010\n", "the label of its first row"),
        ("[[0, 1],  # top row\n [1, 1]]\n", "the text on line 1"),
        ("A glider\n.O.\n..O\nOOO\nthat is all\n", "the text on lines 1 and 5"),
        ("Here it is\n[M2] (golly 4.2)\n.*$\n4 0 0 0 1\n", "the text on line 1"),
        ("[M2] (golly 4.2) mine\n.*$\n4 0 0 0 1\n", "the text on line 1"),
    ];
    for (text, expected) in cases {
        assert_eq!(lost(text), expected, "{text}");
    }
}

#[test]
fn layout_and_what_we_write_ourselves_are_no_loss() {
    let commented = "#N a\n#O b\n#C c\n```\n#CXRLE Pos=1,2 Gen=3\nx = 1, y = 1\no! d\n```\n";
    for text in GLIDERS.into_iter().chain([commented, "2 3\n[0, 1, 0]\n[1, 1, 1]\n"]) {
        assert_eq!(lost(text), "", "{text}");
    }
    let pattern = read(commented.as_bytes()).unwrap().pattern;
    for format in [Format::Rle, Format::Plaintext, Format::Grid, Format::Life106, Format::Macrocell]
    {
        let mut written = Vec::new();
        write(&pattern, format, &mut written).unwrap();
        assert_eq!(lost(str::from_utf8(&written).unwrap()), "", "{format:?}");
    }
}
