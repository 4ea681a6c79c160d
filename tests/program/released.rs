//! What users stored with a release opens whole. The files in `tests/released/` never change.

use std::path::{Path, PathBuf};

use lifescope::{Format, Pattern, Point, read_file};

use crate::Home;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn cells(pattern: &Pattern) -> Vec<Point> {
    pattern.cells_in(pattern.bounds().unwrap()).collect()
}

fn two_gliders_at(corner: Point) -> Vec<Point> {
    let at_origin = cells(&Pattern::parse("bo5bo$2bo5bo$3o3b3o!").unwrap());
    at_origin.iter().map(|cell| Point::new(cell.x + corner.x, cell.y + corner.y)).collect()
}

#[test]
fn saved_patterns_open_with_all_that_their_format_keeps() {
    let placed = Point::new(-7, -3);
    let files = [
        ("saved.rle", Format::Rle, placed, "B36/S23:T40,30", 12),
        ("saved.rle.gz", Format::Rle, placed, "B36/S23:T40,30", 12),
        ("saved.mc", Format::Macrocell, placed, "B36/S23:T40,30", 12),
        ("saved.mc.gz", Format::Macrocell, placed, "B36/S23:T40,30", 12),
        ("saved.cells", Format::Plaintext, Point::new(0, 0), "B3/S23", 0),
        ("saved.lif", Format::Life106, placed, "B3/S23", 0),
        ("saved.txt", Format::Grid, placed, "B3/S23:P40,30", 0),
        ("saved.csv", Format::Grid, placed, "B3/S23:P40,30", 0),
    ];
    for set in ["format-1", "format-2"] {
        for (name, format, corner, rule, generation) in files {
            let reading = read_file(stored(set).join(name)).unwrap();
            let pattern = reading.pattern;
            assert_eq!((reading.format, reading.warnings), (format, Vec::new()), "{set}/{name}");
            assert_eq!(cells(&pattern), two_gliders_at(corner), "{set}/{name}");
            assert_eq!((&*pattern.rule().to_string(), pattern.generation()), (rule, generation));
            if !matches!(format, Format::Life106 | Format::Grid) {
                assert_eq!(pattern.name(), Some("Two gliders"), "{set}/{name}");
                assert_eq!(pattern.author(), Some("The lifescope project"), "{set}/{name}");
                assert_eq!(pattern.comments(), ["A first comment.", "", "A third, with an é."]);
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn recovery_files_are_resumed_and_listed() {
    let home = Home::new();
    let folder = home.path("lifescope/recovery");
    std::fs::create_dir_all(&folder).unwrap();
    for name in ["1798203430890-5754-0.rle", "1798203430890-5754-1.rle"] {
        std::fs::copy(stored("format-1/recovery").join(name), folder.join(name)).unwrap();
    }
    let mut terminal = crate::terminal::Terminal::running(&home, "lifescope --resume");
    terminal.shows("gen 2  pop 4  *unsaved").types("o").shows("Open");
    // Shift-Tab goes to the last category, where the earliest edit is too.
    terminal.types("\x1b[Z").shows("Open: recovered").shows("2 patterns").types("\x03");
    assert_eq!(terminal.exit_status(), 0);
    assert_eq!(read_file(folder.join("1798203430890-5754-0.rle")).unwrap().pattern.population(), 6);
}

#[cfg(unix)]
#[test]
fn a_configuration_loads_and_its_keys_win_over_any_default() {
    let home = Home::new();
    home.write(
        "lifescope/config.toml",
        &std::fs::read_to_string(stored("format-1/config.toml")).unwrap(),
    );
    let mut terminal = crate::terminal::Terminal::running(&home, "lifescope --paused");
    terminal.shows("30/s").shows("wrap").shows("gen 0");
    terminal.types(".").shows("gen 1").types("1").shows("gen 2");
    terminal.types("\x1bt").shows("theme: moss").types("P").shows("running").types("\x11");
    assert_eq!(terminal.exit_status(), 0);
}

/// Opens a file where no rule is installed, and gives it as RLE.
fn as_rle(name: &str, generations: u64) -> String {
    let home = Home::new();
    std::fs::copy(stored("format-2").join(name), home.path("stored")).unwrap();
    let (status, rle, warnings) =
        home.run(&format!("run stored -g {generations} --format rle"), "");
    assert_eq!((status, &*warnings), (0, ""), "{name}");
    rle
}

#[test]
fn every_family_of_rules_opens_with_its_states() {
    let files = [
        ("generations", "x = 3, y = 2, rule = 345/2/200\nABpA$.vE!"),
        ("history", "x = 3, y = 2, rule = LifeHistory\nABC$DEF!"),
        ("larger", "x = 3, y = 2, rule = R5,C0,M1,S34..58,B34..45,NM\n3o$obo!"),
        // The file holds only the name of this built-in rule.
        ("wireworld", "x = 5, y = 1, rule = WireWorld\nBA3C!"),
    ];
    for (stem, expected) in files {
        for extension in ["rle", "mc"] {
            let rle = as_rle(&format!("{stem}.{extension}"), 0);
            assert!(rle.starts_with(&format!("#CXRLE Pos=-7,-3 Gen=12\n{expected}\n")), "{rle}");
        }
    }
}

#[test]
fn a_carried_rule_opens_with_all_its_text_and_runs() {
    let whole = std::fs::read_to_string(stored("format-2/carried.rle")).unwrap();
    for name in ["carried.rle", "carried.mc"] {
        assert_eq!(as_rle(name, 0), whole, "{name}");
        let next = "#CXRLE Pos=-6,-3 Gen=13\nx = 2, y = 2, rule = Drift\nBA$.B!\n";
        assert!(as_rle(name, 1).starts_with(next), "{name}");
    }
}

#[test]
fn plaintext_keeps_the_rule_in_its_comment_and_a_board_its_brackets() {
    let pattern = read_file(stored("format-2/rule-line.cells")).unwrap().pattern;
    assert_eq!(pattern.rule().to_string(), "B36/S23");
    assert_eq!(cells(&pattern), cells(&Pattern::parse("bo$2bo$3o!").unwrap()));

    let board = std::fs::read_to_string(stored("format-2/original.txt")).unwrap();
    let (_, next, _) = Home::new().run("run - --format original", &board);
    assert_eq!(next, "[[0,1,0],\n [0,1,0],\n [0,1,0]]\n");
}

#[cfg(unix)]
#[test]
fn recovery_files_are_resumed_with_their_names_grids_and_rules() {
    let files = [
        ("1798615335753-30633-2-latest.rle", "gen 12  pop 11  *unsaved", "Two gliders"),
        ("1798615338781-30738-2-latest.rle", "gen 12  pop 4  *unsaved", "Drift"),
    ];
    for (name, status, title) in files {
        let text = std::fs::read_to_string(stored("format-2/recovery").join(name)).unwrap();
        assert_eq!(as_rle(&format!("recovery/{name}"), 0), text);
        let home = Home::new();
        home.write(&format!("lifescope/recovery/{name}"), &text);
        let mut terminal = crate::terminal::Terminal::running(&home, "lifescope --resume");
        terminal.shows(status).shows(title).types("\x03");
        assert_eq!(terminal.exit_status(), 0);
    }
}

#[cfg(unix)]
#[test]
fn a_configuration_with_every_setting_and_action_loads() {
    let home = Home::new();
    let config = std::fs::read_to_string(stored("format-2/config.toml")).unwrap();
    home.write("lifescope/config.toml", &config);
    let mut terminal = crate::terminal::Terminal::running(&home, "lifescope --paused");
    terminal.shows("30/s").shows("wrap").shows("gen 0").types("\x1b[15~").shows("gen 1");
    terminal.types("\x1bt").shows("theme: moss").types("\x1b[17~").shows("D8_1");
    terminal.types("\x03");
    assert_eq!(terminal.exit_status(), 0);
}
