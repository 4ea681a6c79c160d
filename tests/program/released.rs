//! What users stored with a release opens whole. The files in `tests/released/` never change.

use std::path::{Path, PathBuf};

use lifescope::{Format, Pattern, Point, read_file};

use crate::Home;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/format-1").join(name)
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
    for (name, format, corner, rule, generation) in files {
        let reading = read_file(stored(name)).unwrap();
        let pattern = reading.pattern;
        assert_eq!((reading.format, reading.warnings), (format, Vec::new()), "{name}");
        assert_eq!(cells(&pattern), two_gliders_at(corner), "{name}");
        assert_eq!((&*pattern.rule().to_string(), pattern.generation()), (rule, generation));
        if !matches!(format, Format::Life106 | Format::Grid) {
            assert_eq!(pattern.name(), Some("Two gliders"), "{name}");
            assert_eq!(pattern.author(), Some("The lifescope project"), "{name}");
            assert_eq!(pattern.comments(), ["A first comment.", "", "A third, with an é."]);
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
        std::fs::copy(stored("recovery").join(name), folder.join(name)).unwrap();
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
    home.write("lifescope/config.toml", &std::fs::read_to_string(stored("config.toml")).unwrap());
    let mut terminal = crate::terminal::Terminal::running(&home, "lifescope --paused");
    terminal.shows("30/s").shows("wrap").shows("gen 0");
    terminal.types(".").shows("gen 1").types("1").shows("gen 2");
    terminal.types("\x1bt").shows("theme: moss").types("P").shows("running").types("\x11");
    assert_eq!(terminal.exit_status(), 0);
}
