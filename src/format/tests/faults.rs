//! Files that must be refused, with the line and the cause.

use super::gzip;
use crate::format::{Format, WriteError, write};
use crate::library::{read, read_file};
use crate::testing::pattern;

#[test]
fn a_fault_names_its_line_and_cause() {
    let faults = [
        ("010\n01\n111", Some(2), "has 2 cells but the first has 3"),
        ("0 1 0\n0 2 1", Some(2), "only 0 and 1"),
        ("0,1,0\n0,,1", Some(2), "a cell is empty"),
        (",1,\n,1,\n,1,", Some(3), "a cell is empty"),
        ("NaN,1,0\n0,0,1\n1,1,1", Some(1), "\"NaN\" is not a cell"),
        ("Infinity 1 0\n0 0 1", Some(1), "\"Infinity\" is not a cell"),
        ("dead,dead,1\n0,0,1", Some(1), "\"dead\" is not a cell"),
        ("#DIV/0!,1,0\n0,0,1", Some(1), "is not a cell"),
        ("N = 3, M = 3\n010\n001", Some(1), "3 rows of 3 columns"),
        ("x = 3, y = 3\nbo$\n2b?o!", Some(3), "'?'"),
        ("x = 3, y = 3\n99999999999999999999o!", Some(2), "too large"),
        ("x = 3, y = 3\n9000000000000000000bo!", Some(2), "2^62"),
        ("x = 3, y = 3\nbo$2bo$3o\nthanks for looking", Some(3), "text among the runs"),
        ("x = 3, y = 3\n2A$B!", Some(2), "no such state"),
        ("#C fine\nx = 3, y = 3, rule = NoSuchRule\n3o!", Some(2), "NoSuchRule"),
        ("x = 3, y = 3, rule = 345/2/4\n3A$\nD!", Some(3), "state 4"),
        ("x = 3, y = 3, rule = /2/256\nyP!", Some(2), "state 256"),
        ("x = 3, y = 3, rule = LifeHistory\npA!", Some(2), "state 25"),
        ("[M2]\n#R /2/3\n1 0 1 2 3", Some(3), "state 3"),
        ("[M2]\n#R /2/4\n1 0 1 2 3\n#R /2/3", Some(3), "state 3"),
        ("x = 9, y = 1, rule = Life:T5,5\n9o!", None, "outside the 5x5 grid"),
        (".O.\n..0\nOOO", Some(2), "'0'"),
        (".O.\nand then\nOOO", Some(2), "text in the middle"),
        ("O O\nO O", Some(1), "unclear whether the spaces"),
        ("#Life 1.06\n0 0\n1", Some(3), "two whole numbers"),
        ("[M2]\n*$\n4 0 2 0 0", Some(3), "before it is defined"),
        ("[M2]\n*$\n5 0 1 0 0", Some(3), "level"),
        ("#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A", Some(2), "Cyclic CA"),
        ("#MCell 4.20\n#GAME Generations\n#L A", Some(2), "needs a #RULE"),
        ("#MCell 4.20\n#BOARD 80\n#L A", Some(2), "needs a size"),
        ("#MCell 4.20\n#BOARD 4x4\n#L 5A", None, "outside the 4x4 grid"),
        ("#MCell 4.20\n#L A$\n2A", Some(3), "must start with #L"),
        ("#MCell 4.20\n#D a glider #L .A$\n#L 2.A$3A", Some(2), "run together"),
        ("#MCell 4.20\n#L A$3", Some(2), "cut short"),
        ("#MCell 4.20\n#RULE 23/3", None, "cut short"),
        ("#MCell 4.20\n#L AC", Some(2), "state 3"),
        ("#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#CCOLORS 9\n#L AC", Some(5), "state 3"),
        ("#MCell 4.20\n#DIV #NOISE,act=1,cycl=1\n#L A", Some(2), "diversities"),
        ("x = 3, y = 3\nbo$2bo$", None, "cut short"),
        ("x = 3, y = 2\nbo$2o", None, "cut short"),
        ("bo$2bo$3", None, "cut short"),
        ("[[0,1,0],\n[0,0,1],", Some(2), "never closed"),
        ("[(3,4),\n(5,6),", Some(2), "never closed"),
        ("[M2]\n*$\n4 0 0 0 1\n**$", None, "one tree"),
        ("010\n001\n\n111\n000", Some(5), "two boards"),
        (".#.\n\n..#\n\n\n\n###\n\n...", Some(9), "two boards"),
        ("010/001\n\n111/000", Some(3), "two boards"),
        ("[[0,1,0],[0,0,1]]\n[[1,1,1],[0,0,0]]", Some(2), "a second board"),
        ("[[[0,1,0],[0,0,1]],[[1,1,1],[0,0,0]]]", Some(1), "a second board"),
        ("Input: 0 1\n0 0 1\n1 1 1", Some(2), "the first has 2"),
        ("steps = 100\n010\n001", Some(1), "unclear whether \"100\" is the first row"),
        ("Row 1: 010\nRow 2: 001", Some(2), "a second row has a label"),
        ("6X\n2X2O2X\n1X2O3X\n2X1O3X\n6X", None, "unclear whether X"),
        ("!Rule: HighLfe\nOOO", Some(1), "HighLfe"),
        ("[[null,1,0],[0,0,1]]", Some(1), "\"null\" is not a cell"),
        ("[[0,1,0],[0,null,1]]", Some(1), "\"null\" is not a cell"),
        ("[[null,null,null],[null,1,null]]", Some(1), "\"null\" is not a cell"),
        ("[\n  [null, null, null],\n  [0, 1, 0]\n]", Some(2), "\"null\" is not a cell"),
        ("[\n [\n  null,\n  1\n ],\n [\n  0,\n  1\n ]\n]", Some(3), "\"null\" is not a cell"),
        ("{\"board\": [[0,1,0],[0,0,null]]}", Some(1), "\"null\" is not a cell"),
        ("3o!\n@RULE Mine\n@TABLE", None, "names no rule"),
        ("xq1_03_3", None, "needs its rule"),
        ("xq1_3_3/g3b2s", None, "a state that"),
        ("xs5_33", None, "not a whole apgcode"),
        (" \n", None, "empty"),
        ("<!DOCTYPE html><p>bo$2bo$3o!", None, "web page"),
        ("PK\x03\x04\0\0data", None, "zip archive is cut off"),
        ("\x7fELF\0\0data", None, "binary"),
        ("a boring book of poems", None, "no pattern found"),
    ];
    for (text, line, cause) in faults {
        let error = read(text.as_bytes()).expect_err(text);
        assert!(error.line() == line && error.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_cut_off_gzip_a_folder_and_a_missing_file() {
    let zipped = gzip(b"bo$2bo$3o!");
    assert!(read(&zipped[..zipped.len() - 3]).unwrap_err().to_string().contains("cut off"));
    assert!(read_file("src").unwrap_err().to_string().starts_with("src: this is a folder"));
    assert!(read_file("no\x1b.rle").unwrap_err().to_string().starts_with("no\u{fffd}.rle: "));
}

#[test]
fn a_tiny_file_of_a_vast_pattern_is_read_or_refused() {
    assert!(read(&b"4000000000000000000o!"[..]).unwrap_err().to_string().contains("memory"));
    assert_eq!(
        pattern("o4000000000000000000$o!").bounds().unwrap().height(),
        4 * 10u64.pow(18) + 1
    );

    let levels = (4..=60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let vast = pattern(&format!("[M2]\n**$**$\n{}", levels.collect::<String>()));
    assert_eq!(vast.population(), 1 << 116);
    let mut out = Vec::new();
    for format in [Format::Grid, Format::Plaintext, Format::Rle, Format::Life106] {
        assert!(matches!(write(&vast, format, &mut out), Err(WriteError::TooLarge(_))));
    }
    assert!(out.is_empty());
    write(&vast, Format::Macrocell, &mut out).unwrap();
    assert_eq!(read(&out[..]).unwrap().pattern, vast);
}
