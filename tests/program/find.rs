//! `lifescope find`

use std::io::Write;

use crate::Home;

/// A block, and a block that a fifth cell touches.
const BLOCKS: &str = "#CXRLE Pos=10,20\nx = 9, y = 3\n2o4b2o$2o4b2o$8bo!\n";

#[test]
fn folders_and_archives_are_searched_in_order_and_bad_files_skipped() {
    let home = Home::new();
    home.write("all/bad.rle", "x = 3, y = 3\nb?o!");
    home.write("all/deep/a.rle", BLOCKS);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(home.path("all/z.zip")).unwrap());
    for (name, text) in [("\x1b[2J.rle", BLOCKS), ("cut.rle", "x = 3, y = 3\nb?o!")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    let (status, output, errors) = home.run("find block all", "");
    let lines = Vec::from_iter(output.lines());
    assert_eq!((status, lines.len()), (0, 2), "{output}{errors}");
    assert!(lines[0].ends_with("a.rle: 2x2 at 10,20, upright, phase 0"), "{output}");
    assert!(lines[1].contains("z.zip/") && !output.contains('\x1b'), "{output}");
    assert!(errors.contains("bad.rle: line 2") && errors.contains("z.zip/cut.rle"), "{errors}");
}

#[test]
fn finding_nothing_is_no_failure_but_a_missing_place_is() {
    let home = Home::new();
    home.write("a.rle", BLOCKS);
    assert_eq!(home.output("find glider a.rle --json"), "{\"matches\":[]}\n");
    let row = r#"{"file":"a.rle","x":10,"y":20,"width":2,"height":2,"turn":"upright","phase":0}"#;
    let (status, output, _) = home.run("find block a.rle missing.rle a.rle --json", "");
    assert_eq!((status, output), (1, format!("{{\"matches\":[{row},{row}]}}\n")));
}

#[test]
fn a_part_that_names_no_rule_runs_under_that_of_each_pattern() {
    let home = Home::new();
    // Among hexagons, a diagonal is a column that has been turned.
    home.write("line.rle", "x = 1, y = 3, rule = B2/S01H\no$o$o!");
    assert_eq!(home.output("find o$bo$2bo! line.rle").lines().count(), 1);
    assert_eq!(home.output("find o$bo$2bo! o$o$o!"), "");
}

#[test]
fn replacing_writes_the_pattern_and_loses_nothing() {
    let home = Home::new();
    home.write("a.rle", BLOCKS);
    home.write("with.rle", "3o!");
    home.output("find 2o$2o! a.rle --replace with.rle -o b.rle");
    assert!(home.output("run b.rle -g 0").contains("3o3b2o$6b2o$8bo!"));
    for refused in ["a.rle -o with.rle", "a.rle b.rle -o c.rle", "a.rle --format json -o a.rle"] {
        assert_ne!(home.run(&format!("find block --replace with.rle {refused}"), "").0, 0);
    }
    let read = |name| std::fs::read_to_string(home.path(name)).unwrap();
    assert_eq!([read("a.rle"), read("with.rle")], [BLOCKS, "3o!"]);
}
