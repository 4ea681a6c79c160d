//! Where rule files are found, and that they stay with the patterns that are saved.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use tempfile::TempDir;

use super::rules::RuleFinder;
use super::{read, read_file, zip_entries};
use crate::format::{self, Format, Reading};
use crate::limits::{DEFAULT_MEMORY, MAX_RULE_FILE_BYTES};
use crate::pattern::Pattern;
use crate::testing::zip;

const ROW: &str = "x = 3, y = 1, rule = Mine\nABA!\n";

/// The count of states tells the copies of a rule apart.
fn table(states: u16) -> String {
    format!("n_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n")
}

fn rule(name: &str, states: u16) -> String {
    format!("@RULE {name}\n@TABLE\n{}", table(states))
}

struct Folders(TempDir);

impl Folders {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    fn finder(&self) -> RuleFinder {
        RuleFinder::searching(vec![self.0.path().join("own")], vec![self.0.path().join("golly")])
    }

    fn open(&self, path: &Path) -> Result<Reading, String> {
        self.finder().read_file(path, None, DEFAULT_MEMORY).map_err(|error| error.to_string())
    }

    fn states(&self, path: &Path) -> u16 {
        self.open(path).unwrap().pattern.rule().states()
    }
}

fn written(pattern: &Pattern, format: Format) -> String {
    let mut text = Vec::new();
    format::write(pattern, format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn the_nearest_rule_file_wins() {
    let folders = Folders::new();
    let pattern = folders.put("here/row.rle", ROW);
    let error = folders.open(&pattern).unwrap_err();
    for part in ["Mine.rule", "here, ", "own, ", "golly"] {
        assert!(error.contains(part), "{error}");
    }
    let places = ["golly/Mine.rule", "own/Mine.rule", "here/Mine.table", "here/Mine.rule"];
    for (states, place) in (3..).zip(places) {
        let is_bare = place.ends_with("table");
        folders.put(place, if is_bare { table(states) } else { rule("Mine", states) });
        assert_eq!(folders.states(&pattern), states, "{place}");
    }
    let archive = zip(&[("row.rle", ROW), ("rules/Mine.rule", &rule("Mine", 7))]);
    assert_eq!(folders.states(&folders.put("here/row.zip", archive)), 7);
    assert_eq!(folders.states(&folders.put("here/all.rle", ROW.to_owned() + &rule("Mine", 8))), 8);
    assert_eq!(folders.finder().names(), ["Mine"]);
}

#[test]
fn a_built_in_rule_comes_between_the_users_and_gollys() {
    let folders = Folders::new();
    folders.put("golly/WireWorld.rule", rule("WireWorld", 5));
    assert_eq!(folders.finder().parse("WireWorld").unwrap().states(), 4);
    folders.put("own/WireWorld.rule", rule("WireWorld", 6));
    assert_eq!(folders.finder().parse("WireWorld").unwrap().states(), 6);
}

#[test]
fn a_name_in_a_pattern_never_leaves_the_folders() {
    let folders = Folders::new();
    let outside = folders.put("Mine.rule", rule("Mine", 3));
    folders.put("own/inner/Mine.rule", rule("Mine", 3));
    let absolute = outside.with_extension("");
    let paths = [absolute.to_str().unwrap(), outside.to_str().unwrap()];
    for name in ["../Mine", "..\\Mine", "inner/Mine", "../Mine.rule", ".."].iter().chain(&paths) {
        let pattern = folders.put("here/row.rle", ROW.replace("Mine", name));
        assert!(folders.open(&pattern).is_err(), "{name}");
        assert!(folders.finder().find(name).is_err(), "{name}");
    }
    assert!(folders.finder().find("Mine\0").is_err());
}

#[cfg(unix)]
#[test]
fn a_device_is_no_rule_file() {
    let folders = Folders::new();
    let pattern = folders.put("row.rle", ROW);
    let link = pattern.with_file_name("Mine.rule");
    std::os::unix::fs::symlink("/dev/zero", &link).unwrap();
    assert!(folders.open(&pattern).unwrap_err().contains("there is no Mine.rule"));
    assert!(folders.finder().parse(link.to_str().unwrap()).unwrap_err().contains("ordinary"));
}

#[test]
fn a_saved_pattern_opens_without_its_rule_file() {
    let folders = Folders::new();
    let odd = format!("> x = 1, y = 1 `é` \x1b[2J\r\n\r\n{}\r\n\t#T !\r\n", "long ".repeat(3000));
    let text = rule("Other", 3).replace("@TABLE", &format!("{odd}@TABLE"));
    let files = [("a b.rule", &text), ("Life.rule", &text), ("WireWorld.table", &table(3))];
    for (file, text) in files {
        let typed = format!("{}:T20,10", folders.put(file, text).display());
        let rule = folders.finder().parse(&typed).unwrap();
        assert_eq!(rule.grid().unwrap().width, 20);
        let pattern = Pattern::parse("x = 3, y = 1, rule = /2/3\nABA!").unwrap();
        let pattern = pattern.with_rule(rule).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            let saved = written(&pattern, format);
            assert!(!saved.contains('\x1b'));
            assert!(format::estimated_bytes(&pattern, format).abs_diff(saved.len() as u128) < 100);
            let reading = read(saved.as_bytes()).unwrap();
            assert_eq!(reading.pattern, pattern, "{file} as {format:?}");
            assert_eq!([reading.warnings, reading.lost_on_rewriting].concat(), [""; 0]);
        }
        let dropped = format::dropped(&pattern, Format::Plaintext, None);
        assert_eq!(dropped[0], format::Dropped::Rule(rule.transition()));
    }
}

#[test]
fn a_built_in_rule_is_carried_too() {
    let folders = Folders::new();
    folders.put("SumModThree.rule", rule("SumModThree", 5));
    let pattern = Pattern::parse(&ROW.replace("Mine", "SumModThree")).unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        let saved = folders.put("row", written(&pattern, format));
        assert_eq!(folders.open(&saved).unwrap().pattern, pattern);
    }
}

#[test]
fn a_file_takes_any_name_that_golly_would_look_for() {
    for name in ["Maze", "Worms", "JvN29", "B45/S34L", "a/../b", "a,b", "Wow!"] {
        let folders = Folders::new();
        let row = ROW.replace("Mine", name);
        let file = format!("{}.rule", name.replace('/', "_"));
        let archive = folders.put("row.zip", zip(&[("row.rle", &row), (&file, &rule(name, 8))]));
        assert_eq!(folders.states(&archive), 8, "{name}");
        let path = folders.put("row.rle", &row);
        folders.put(&file, rule(name, 7));
        let pattern = folders.open(&path).unwrap().pattern;
        assert_eq!((pattern.rule().to_string(), pattern.rule().states()), (name.to_owned(), 7));
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(Pattern::parse(&written(&pattern, format)).unwrap(), pattern, "{name}");
        }
        folders.put(&file, rule(name, 2));
        assert!(folders.open(&path).unwrap_err().contains("no state 2"), "{name}");
    }
}

#[test]
fn a_file_without_transitions_adds_its_colours_to_the_rule_of_its_name() {
    const COLOURS: &str = "@RULE WireWorld\n@COLORS\n1 9 8 7\n@NAMES\n2 wake\n";
    let row = ROW.replace("Mine", "WireWorld");
    let folders = Folders::new();
    folders.put("beside/WireWorld.rule", COLOURS);
    for path in [
        folders.put("beside/row.rle", &row),
        folders.put("row.zip", zip(&[("row.rle", &row), ("WireWorld.rule", COLOURS)])),
        folders.put("row.rle", row.clone() + COLOURS),
    ] {
        let pattern = folders.open(&path).unwrap().pattern;
        let transition = pattern.rule().transition();
        let colours = [1, 3].map(|state| transition.file().unwrap().colour(state));
        assert_eq!(colours, [Some([9, 8, 7]), Some([205, 120, 40])]);
        assert_eq!(transition.state_name(2), Some("wake"));
        assert_eq!(Pattern::parse(&written(&pattern, Format::Rle)).unwrap(), pattern);
    }
    let parse = |name| {
        folders.put(&format!("own/{name}.rule"), COLOURS);
        folders.finder().parse(name)
    };
    assert_eq!(parse("Maze").ok(), "B3/S12345".parse().ok());
    assert!(parse("JvN29").unwrap_err().contains("not supported"));
    assert!(parse("Mine").unwrap_err().contains("neither a @TABLE"));
    folders.put("own/Mine.table", table(5));
    assert_eq!(parse("Mine").unwrap().states(), 5);
}

#[test]
fn faults_in_a_carried_rule_are_named() {
    let wrong = ROW.to_owned() + &rule("Mine", 3) + "1,0,0,0,9,2\n";
    assert_eq!(Pattern::parse(&wrong).unwrap_err().line(), Some(9));
    let alone = Pattern::parse(&rule("Mine", 3)).unwrap_err();
    assert!(alone.to_string().contains("is a rule file"));
    let unused = read(format!("#r Life\n3o!\n{}", rule("Mine", 3)).as_bytes()).unwrap();
    assert_eq!(unused.lost_on_rewriting, ["the rule below the pattern"]);
}

#[test]
fn every_way_to_state_a_rule_takes_names_and_larger_than_life() {
    let long = format!("R20,C0,S1,B2,N@{}", "f".repeat(420));
    for name in ["WireWorld", "R5,C0,M1,S34..58,B34..45,NM", "R2,C0,S2,4-6,B3,N+", &long] {
        let texts = [
            format!("x = 1, y = 1, rule = {name}\no!"),
            format!("x = 1, y = 2, rule = {name} o$o!"),
            format!("#MCell 4.00\n#GOLLY {name}\n#BOARD 90x90\n#L A"),
            format!("https://catagolue.hatsya.com/object/xp2_7/{}", name.replace(',', "%2C")),
        ];
        for text in texts {
            let pattern = Pattern::parse(&text).unwrap();
            assert_eq!(pattern.rule().on(None), name.parse().unwrap(), "{text}");
            assert!(pattern.population() > 0, "{text}");
        }
    }
}

#[test]
fn each_pattern_of_a_zip_opens_with_its_own_rule() {
    let folders = Folders::new();
    let files = [
        ("b/row.rle", ROW),
        ("b/Mine.rule", &rule("Mine", 4)),
        ("../row.rle", ROW),
        ("Mine.rule", &rule("Mine", 3)),
        ("start.lua", "error()"),
    ];
    let path = folders.put("both.zip", zip(&files));
    assert!(read_file(&path).unwrap_err().to_string().contains("\"b/row.rle\""));
    let entries = zip_entries(&path).unwrap();
    let states = |index: usize| entries[index].read().unwrap().pattern.rule().states();
    assert_eq!((entries.len(), states(0), states(1)), (2, 3, 4));
    assert_eq!(entries[0].path(), None);
}

#[test]
fn a_zip_says_why_it_does_not_open() {
    let huge = " ".repeat(MAX_RULE_FILE_BYTES + 1);
    let faults = [
        (zip(&[("make.lua", "3o!")]), "scripts are not run"),
        (zip(&[("Mine.rule", &rule("Mine", 3))]), "no pattern"),
        (zip(&[("row.rle", ROW), ("Mine.rule", &huge)]), "16 MiB"),
        (zip(&[("row.rle", ROW), ("Mine.rule", &rule("Mine", 2))]), "archive: line 6"),
    ];
    for (archive, cause) in faults {
        let error = read(&archive[..]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #[test]
    fn damaged_zips_and_carried_rules_are_refused_or_saved_whole(
        form in 0..3usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let carried = ROW.to_owned() + &rule("Mine", 3);
        let mut bytes = match form {
            0 => zip(&[("row.rle", ROW), ("Mine.rule", &rule("Mine", 3))]),
            1 => written(&Pattern::parse(&carried).unwrap(), Format::Macrocell).into_bytes(),
            _ => carried.into_bytes(),
        };
        for (index, byte) in edits {
            *index.get_mut(&mut bytes) = byte;
        }
        match read(&bytes[..]) {
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            Ok(Reading { pattern, .. }) => {
                let again = Pattern::parse(&written(&pattern, Format::Rle)).unwrap();
                prop_assert_eq!((again.rule, again.cells), (pattern.rule, pattern.cells));
            }
        }
    }
}

#[test]
fn each_of_lifewikis_names_opens_its_own_object() {
    let objects = super::lifewiki::objects();
    assert!(objects.len() > 1000);
    assert!(objects.windows(2).all(|pair| pair[0].slug != pair[1].slug));
    for object in objects {
        assert!(
            object.slug.chars().all(|c| c.is_alphanumeric() || "-.+".contains(c)),
            "{object:?}"
        );
        assert_eq!(super::lifewiki::find(object.name), Some(object));
        let pattern = super::Entry::object(object).read().unwrap().pattern;
        assert_eq!(pattern.name(), Some(object.name));
    }
}

#[test]
fn a_built_in_pattern_is_found_by_a_name_with_an_apostrophe() {
    for name in ["Langton's ant", "Kok's galaxy"] {
        assert!(matches!(super::find(name).unwrap().source, super::Source::BuiltIn(_)), "{name}");
    }
}

#[test]
fn a_typed_rule_is_looked_for_in_the_zip_of_the_pattern() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("all.zip");
    fs::write(&path, zip(&[("row.rle", "3o!"), ("Maze.rule", &rule("Maze", 3))])).unwrap();
    let finder = RuleFinder::searching(Vec::new(), Vec::new());
    assert_eq!(finder.parse("Maze").unwrap().states(), 2);
    assert_eq!(finder.within(&path, None).parse("Maze").unwrap().states(), 3);
}
