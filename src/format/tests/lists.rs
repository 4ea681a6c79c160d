//! Lists of cells, addresses, and remarks that are no cells.

use super::GLIDER;
use crate::format::Format;
use crate::geometry::{Point, Rect};
use crate::library::read;
use crate::testing::{pattern, picture};

#[test]
fn a_list_is_read_in_any_usual_notation() {
    let lists = [
        "1,0\n2,1\n0,2\n1,2\n2,2",
        "2 2\n1 0\n2 1\n0 2\n1 2\n",
        "A glider\n\"X\";\"Y\"\n1;0\n2;1\n0;2\n1;2\n2.0;2E+00",
        "row,col\n0,1\n1,2\n2,0\n2,1\n2,2",
        "world = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}  # a glider",
        "{\"cells\": [[1,\n0], [2,1],\n[0,2], [1,2], [2,2]]}",
    ];
    for text in lists {
        let reading = read(text.as_bytes()).expect(text);
        assert_eq!(reading.format, Format::CellList, "{text}");
        assert_eq!(picture(&reading.pattern.cells), GLIDER, "{text}");
        assert_eq!(reading.pattern.bounds(), Some(Rect::at(Point::new(0, 0), 3, 3)), "{text}");
        assert!(reading.warnings.is_empty(), "{text}");
    }
    assert_eq!(pattern("-5,7").bounds(), Some(Rect::at(Point::new(-5, 7), 1, 1)));
    assert_eq!(picture(&pattern("x,y\n0,0\n1,0").cells), "OO");
}

#[test]
fn a_grid_of_two_columns_is_no_list() {
    for text in ["1 1\n1 0", "3 2\n1 0\n0 1\n1 1", "[[0,1],[1,0]]", "10,11", "[(0, 1), (1, 0)]"] {
        assert_eq!(read(text.as_bytes()).unwrap().format, Format::Grid, "{text}");
    }
    assert!(read(&b"[(0, 1), (1, 0)]"[..]).unwrap().warnings[0].contains("if they are live cells"));
    for faulty in ["4 2\n1 0\n0 1", "0 1\n0 1\n2 1\n1 0"] {
        assert!(read(faulty.as_bytes()).is_err(), "{faulty}");
    }
}

#[test]
fn a_fault_in_a_list_names_its_line() {
    for (text, line) in [
        ("3,4\n5,6\n7", 3),
        ("#DIV/0!,4\n5,6\n7,8", 1),
        ("about 3,4\n5,6\n7,8", 1),
        ("NaN,4\n5,6\n7,8", 1),
        ("x,y\n5,6\n7.5,8", 3),
    ] {
        let error = read(text.as_bytes()).unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(error.to_string().contains("list of cells"), "{error}");
    }
}

#[test]
fn a_catagolue_address_gives_the_cells_and_the_rule() {
    let block = pattern("https://catagolue.hatsya.com/object/xs4_33/b36s23?x=1\n");
    assert_eq!(picture(&block.cells), "OO/OO");
    assert_eq!(block.rule.to_string(), "B36/S23");
    let error = read(&b"catagolue.appspot.com/object/yl144_1_16_afb5/b3s23"[..]).unwrap_err();
    assert!(error.to_string().contains("does not spell its cells"));
}

#[test]
fn a_cursor_line_of_dblife_holds_no_cells() {
    assert_eq!(picture(&pattern("! a glider\n5k10h@!\n.O\n2.O\n3O").cells), GLIDER);
}

#[test]
fn a_rule_in_a_remark_keeps_its_grid() {
    for (rows, left, top) in [("OOO", -1, 0), (".OOO\n....\n....\n....", -1, -2), ("111", -1, 0)] {
        let blinker = pattern(&format!("!Rule: B3/S23:T4,4\n{rows}"));
        assert_eq!(blinker.rule.to_string(), "B3/S23:T4,4");
        assert_eq!(blinker.bounds(), Some(Rect::at(Point::new(left, top), 3, 1)), "{rows}");
    }
    assert!(read(&b"!Rule: B3/S23:T2,2\nOOO"[..]).unwrap_err().to_string().contains("2x2 grid"));
}
